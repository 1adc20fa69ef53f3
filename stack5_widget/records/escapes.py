"""Escapes, by which a record can hold any text.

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


def escape(text: str, unsafe: re.Pattern[str]) -> str:
    """`text` with a numeric reference for each character that `unsafe` matches."""
    return unsafe.sub(lambda found: "".join(map(_reference, map(ord, found[0]))), text)


def unescape(text: str) -> str:
    """`text` with its numeric references turned back into characters."""
    return _REFERENCES.sub(_characters, text) if "&#" in text else text


def _reference(code: int) -> str:
    """The reference for a character. Half an emoji gets leading zeros, which mark it as ours."""
    return f"&#{code:07};" if code in _SURROGATES else f"&#{code};"


def _characters(run: re.Match[str]) -> str:
    """The text for a run of references.

    Other programs write an emoji as two halves, which are joined. One half alone is no text and stays as
    typed, unless it has our own zeros.
    """
    numbers = deque(re.findall("[0-9]+", run[0]))
    text = ""
    while numbers:
        written = numbers.popleft()
        code = int(written)
        foreign_half = code in _SURROGATES and len(written) < 7
        if foreign_half and numbers and code < 0xDC00 <= int(numbers[0]) < 0xE000:
            text += chr(0x10000 + (code - 0xD800 << 10) + int(numbers.popleft()) - 0xDC00)
        else:
            text += f"&#{written};" if foreign_half or code > 0x10FFFF else chr(code)
    return text
