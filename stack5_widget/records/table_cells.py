"""Text in a table's cells: safe from spreadsheets on the way out, and the same on the way back."""

import re
import unicodedata
from collections.abc import Callable

from .escapes import AT_EDGES, escape, unescape
from .tags import UNSAFE_IN_TAG, is_reserved

_MONTH = (
    r"(?:jan(?:uary?)?|feb(?:ruary?)?|m[aä]r(?:ch|z)?|mrz|apr(?:il)?|ma[iy]|jun[ei]?|jul[iy]?|aug(?:ust)?"
    r"|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?)"
)
# What a spreadsheet would turn into a date, a time or another number. PGN's 2026.03.01 is left as it is.
_CONVERTED = (
    r"\d{1,2}\s?[-/.:]\s?\d{1,2}(?:\.|[-/.:]\d{1,4})?(?: \d{1,2}:[\d:]{2,5})?(?: ?[ap]m)?",
    r"\d{4}[-/]\d{1,2}(?:[-/]\d{1,2})?(?: \d{1,2}:[\d:]{2,5})?|\d{1,2}[-/.]\d{4}|\d{1,2} [ap]m",
    rf"\d{{1,2}}\.?[ /-]?{_MONTH}\.?(?:[ /-]\d{{2,4}})?|{_MONTH}\.?[ /-]?\d{{1,4}}(?:,? \d{{2,4}})?",
    r"0\d+|\d{12,}|\d*[.,]?\d+e[-+]?\d+|\d+[.,]\d*0|\(\d+\)|\d+ \d+/\d+|1/2-1/2",
)
_RISKY = re.compile(rf"'*(?:$|[=+\-@＝＋－＠]|(?=.{{,40}}$|\d*$)(?:{'|'.join(_CONVERTED)})$)", re.IGNORECASE)
# The first release guarded only this, so in its tables 'May 5 is the user's own text. A table that guards
# more says so by its first heading.
_FIRST_RISKY = re.compile(
    r"""'*(?:$|[=+\-@＝＋－＠]|(?:\d{1,2}\s?[-/.:]\s?\d{1,2}|0\d+|\d{12,})$|\d+[eE]\d+$|1/2-1/2$)"""
)
WIDELY_GUARDED = "format"
# Opened with another separator than ours, a cell is split here, and the part after could run.
_RISKY_WITHIN = re.compile(r"""(?<=[;,\t])["=+\-@]+""")
# Excel's own escape, and what XlsxWriter takes for markup.
_SPECIAL_IN_WORKBOOK = re.compile(r"_(?=x[0-9A-Fa-f]{4})|\A<(?=r>)")
_UNSAFE_IN_CELL = re.compile(rf"{UNSAFE_IN_TAG.pattern}|{AT_EDGES}")
# The headings that are reserved for the moves. A tag of such a name is written quoted.
_MOVES_HEADING = re.compile("(?:game)?moves(?:played)?|move(?:list|text)|(?:spiel)?zue?ge|zug(?:folge|liste)")
_IGNORED_IN_HEADING = re.compile(
    r"[(（].*"  # a note in brackets
    r"|[\x1a\xad\u200b-\u200f\u202a-\u202c\u2060\u2066-\u2069\ufeff]"  # what is invisible
    r"|[\u2010-\u2015\u2043\u2212\u2e3a\ufe58\u2217\u204e\u22ef]",  # dashes, stars and dots
    re.DOTALL,
)


def guard(text: str) -> str:
    """`text`, which is escaped already, as a cell that stays text."""
    text = escape(text, _RISKY_WITHIN)
    return "'" + text if _RISKY.match(text) else text


def guard_in_workbook(text: str) -> str:
    """`text` as a workbook's cell. That stays text anyway, so only what reading would change is guarded."""
    text = escape(text, _SPECIAL_IN_WORKBOOK)
    return "'" + text if not text or unguard(text) != text else text


def unguard(cell: str, widely: bool = True) -> str:
    """`cell` without the apostrophe that `guard` put before it. Older tables are not guarded `widely`."""
    risky = _RISKY if widely else _FIRST_RISKY
    return cell[1:] if cell.startswith("'") and risky.match(cell) else cell


def is_widely_guarded(cell: str) -> bool:
    """Whether `cell` has a guard that older tables lack, so that its table must say so."""
    return cell.startswith("'") and unguard(cell) != unguard(cell, widely=False)


def value_cell(value: str, guard: Callable[[str], str] = guard) -> str:
    """A tag's value as a cell: escaped, then guarded."""
    return guard(escape(value, _UNSAFE_IN_CELL))


def cell_value(cell: str, widely: bool) -> str:
    """The tag's value that `value_cell` made this cell from."""
    return unescape(unguard(cell, widely))


def name_cell(name: str, guard: Callable[[str], str] = guard) -> str:
    """A tag's name as a column's heading, in quotation marks if it could be taken for one of ours."""
    if is_reserved(name) or is_moves_heading(name) or not name or name.startswith('"'):
        name = f'"{name}"'
    return value_cell(name, guard)


def cell_name(cell: str, widely: bool) -> tuple[str, bool]:
    """A column's name, and whether it was in quotation marks."""
    name = cell_value(cell, widely)
    quoted = len(name) > 1 and name[0] == name[-1] == '"'
    return (name[1:-1] if quoted else name), quoted


def is_ours(names: list[str]) -> bool:
    """Whether our writer made this heading. Any other column is then a tag, whatever it is called."""
    return names[0] in ("Format", WIDELY_GUARDED) and names[-2:] == ["Result", "Moves"]


def is_moves_heading(cell: str) -> bool:
    """Whether `cell` is Moves, Züge or the like, whatever its case, spaces, colon or note in brackets."""
    if len(cell) > 60:
        return False
    name = _IGNORED_IN_HEADING.sub("", cell).replace("İ", "i").replace("ı", "i")
    letters = unicodedata.normalize("NFKD", name.lower())
    return bool(_MOVES_HEADING.fullmatch(re.sub(r"[\s_:.*\u0308-]", "", letters)))
