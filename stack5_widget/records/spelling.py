"""How text is spelled in a record: escapes for writing, and look-alike characters for reading.

A character that a record cannot hold as it is becomes a numeric reference, as in HTML: `}` is `&#125;`.
Backslashes would be shorter, but people type those in paths and smileys and mean nothing by them.
"""

import re
from collections import deque

# For a character class. Tabs and line breaks are left to each kind of text.
UNSAFE = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff"
LOOKS_ESCAPED = r"&(?=#[0-9])"
AT_EDGES = r"\A\s|\s\Z"

_REFERENCES = re.compile(r"(?:&#[0-9]{1,7};)+")
_SURROGATES = range(0xD800, 0xE000)
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212\u2e3a\ufe58\ufe63"
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2067\u2068\u2069\ufeff"
_SPACES = "\u00a0\u1680\u202f\u205f\u3000\u2028\u2029\x85" + "".join(map(chr, range(0x2000, 0x200B)))
_LOOK_ALIKES: dict[int, str | int] = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5B)},  # full-width forms
    **dict.fromkeys(map(ord, _DASHES + "\x1e"), "-"),  # Word saves its no-break hyphen as \x1e
    **dict.fromkeys(map(ord, _INVISIBLE + _SPACES + "\x1a"), " "),  # DOS ends a file with \x1a
    **dict.fromkeys(map(ord, "\u2044\u2215"), "/"),
    **dict.fromkeys(map(ord, "\u2217\u204e"), "*"),
    **str.maketrans("İıſ\u212a×", "IisKx"),  # the first four would pass for letters when case is ignored
    ord("\u22ef"): "…",
}


def escape(text: str, unsafe: re.Pattern[str]) -> str:
    return unsafe.sub(lambda found: "".join(map(_reference, map(ord, found[0]))), text)


def unescape(text: str) -> str:
    return _REFERENCES.sub(_characters, text) if "&#" in text else text


def _reference(code: int) -> str:
    return f"&#{code:07};" if code in _SURROGATES else f"&#{code};"


def _characters(run: re.Match[str]) -> str:
    """Other programs write an emoji as two halves. One half is no text, unless it has our own zeros."""
    numbers, text = deque(re.findall("[0-9]+", run[0])), ""
    while numbers:
        code = int(written := numbers.popleft())
        foreign_half = code in _SURROGATES and len(written) < 7
        if foreign_half and numbers and code < 0xDC00 <= int(numbers[0]) < 0xE000:
            text += chr(0x10000 + (code - 0xD800 << 10) + int(numbers.popleft()) - 0xDC00)
        else:
            text += f"&#{written};" if foreign_half or code > 0x10FFFF else chr(code)
    return text


def plain(text: str) -> str:
    """`text` with ASCII for what word processors put in its place. Each character keeps its column."""
    if text.isascii() and "\x1e" not in text and "\x1a" not in text:
        return text
    return text.translate(_LOOK_ALIKES)


def unwrap(lines: list[tuple[bool, str]]) -> str:
    """Lines as running text. Each comes with whether a blank line, which starts a paragraph, is above it."""
    pieces = (("\n\n" if gap else " ") + text.strip() for gap, text in lines if text.strip())
    return "".join(pieces).lstrip()
