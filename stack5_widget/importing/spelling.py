"""The many ways in which people and their word processors spell a character, a move or a result."""

import re

from ..rules.outcome import DRAW, UNFINISHED

MOVE = r"[a-z][0-9]{1,2}\s{0,9}-{0,2}\s{0,9}[a-z][0-9]{1,2}(?![0-9])"
ANY_MOVE = re.compile(MOVE, re.IGNORECASE)
_HALF = r"(?:1/2|½|0?[.,]5)"
_TO = r"[ ]{0,3}(?:--?|:)[ ]{0,3}"
RESULT = rf"(?:1{_TO}0|0{_TO}1|{_HALF}{_TO}{_HALF}|1/2|½|\*)"
_RESULT_WORDS = {
    **dict.fromkeys(("", "?", "-", "unfinished", "offen", "n/a", "nan"), UNFINISHED),
    **dict.fromkeys(("draw", "drawn", "tie", "tied", "remis", "unentschieden", "0.5", "0,5"), DRAW),
}
_FORFEITS = {
    **dict.fromkeys(("+-", "+--", "1-0f", "1-0ff", "1f-0f", "1-0forfeit", "1-0kampflos"), "+/-"),
    **dict.fromkeys(("-+", "--+", "0-1f", "0-1ff", "0f-1f", "0-1forfeit", "0-1kampflos"), "-/+"),
    **dict.fromkeys(("0-0", "00", "--", "0f-0f"), "0-0"),
}
_DATE_OR_TIME = re.compile(
    r"\d{0,2}[-. ]{0,2}[^\W\d]{3,9}[-. /]{0,2}\d{1,4}|\d{1,4}[-./]\d{1,2}[-./]\d{1,4}( [\d:]+)?"
    r"|\d\d?[-. ]{1,2}[^\W\d]{3,4}\.?|\d{5}|\d\d?:\d\d(:\d\d)?( [AP]M)?|0[.,]0\d+"
)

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


def plain(text: str) -> str:
    """`text` with ASCII for what word processors put in its place. Each character keeps its column."""
    if text.isascii() and "\x1e" not in text and "\x1a" not in text:
        return text
    return text.translate(_LOOK_ALIKES)


def simplified(text: str) -> str:
    """`text` with plain characters, in lower case, and without the spaces around it."""
    return plain(text).strip().lower()


def parse_result(text: str) -> str | None:
    """'1-0', '0-1', '1/2-1/2' or '*' for any usual spelling of them, else None."""
    if text in ("1-0", "0-1", DRAW, UNFINISHED):
        return text
    text = simplified(text)
    if not re.fullmatch(RESULT, text):
        return _RESULT_WORDS.get(text)
    return {"10": "1-0", "01": "0-1", "*": UNFINISHED}.get(re.sub("[-: ]", "", text), DRAW)


def parse_score(text: str) -> str | None:
    """As `parse_result`, but also '+/-', '-/+' or '0-0' for a forfeit."""
    return parse_result(text) or _FORFEITS.get(re.sub(r"[\s/:()]", "", simplified(text)))


def looks_like_date(text: str) -> bool:
    """Whether `text` is what a spreadsheet makes of 1-0 or 1:0: a date or a time."""
    return _DATE_OR_TIME.fullmatch(text) is not None
