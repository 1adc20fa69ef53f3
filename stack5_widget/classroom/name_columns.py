"""Finds the heading of a class list, and the columns that make up a name."""

import re
import unicodedata
from typing import NamedTuple

ROWS_SEARCHED = 30  # from the top, for the heading

_OWNER = (
    r"(?:students?|pupils?|learners?|child(?:ren|s)?|participants?|players?|members?|sus"
    r"|schu(?:e)?ler(?:in(?:nen)?|s)?|kind(?:er|es)?|teilnehmer(?:in(?:nen)?|s)?)"
)
_FIRST = r"(?:first(?:names?)?|givennames?|forenames?|fname|vornamen?)"
_LAST = r"(?:last(?:names?)?|surnames?|familynames?|lname|nachnamen?|fam(?:ilien)?namen?|zuname)"
_PART = rf"(?:{_FIRST}|{_LAST}|vor|nach|name)"
_BOTH = rf"{_PART}(?:and|und)?{_PART}"
# What a column holds -> its headings, in lower case and with nothing but letters and digits.
_KINDS = {
    "first": rf"(?:legal)?{_FIRST}",
    "last": rf"(?:legal)?{_LAST}",
    "whole": rf"(?:full|display|vollstandiger|anzeige|your|dein)?name[ns]?|{_OWNER}|{_BOTH}",
    "called": r"rufname",
    "long": r"longname|langname",  # Untis keeps the family name here, and a short code under "name"
    "team": r"teams?(?:name)?|gruppe|group",
}
_HEADINGS = {
    kind: re.compile(rf"{_OWNER}?(?:{words})(?:(?:of|ofthe|des|der){_OWNER})?")
    for kind, words in _KINDS.items()
}
# Words in the heading of a column that is not a part of the learner's name, even if it holds names.
_SOMETHING_ELSE = re.compile(
    r"user|login|benutzer|anmelde|mail|nick|spitz|kurz|short|middle|class|klasse|course|kurs|school|schule"
    r"|teacher|lehr|parent|eltern|mother|mutter|father|vater|guardian|contact|kontakt|team|group|gruppe"
    r"|note|comment|remark|bemerkung|kommentar|city|town|wohnort|gender|geschlecht"
)
_LETTER = re.compile(r"[^\W\d_]")
_LIKE_A_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .'’-])+")


class Row(NamedTuple):
    """A row of a table that is not empty, with its number from 1."""

    number: int
    cells: list[str]

    def at(self, column: int) -> str:
        """The cell in a column, or '' if the row ends before it."""
        return self.cells[column] if column < len(self.cells) else ""


class Heading(NamedTuple):
    """The `place` of the heading among the rows, and the `columns` of a name in spoken order.

    With `rivals`, the table can be read in more than one way: the name could also be in those columns.
    """

    place: int
    columns: tuple[int, ...]
    rivals: tuple[int, ...] = ()


def find_heading(rows: list[Row]) -> Heading | None:
    """The row that heads the names, or None if no row does. Titles may stand above it."""
    candidates = []
    for place, row in enumerate(rows[:ROWS_SEARCHED]):
        if any(map(_kind_of, row.cells)):
            heading = _as_heading(rows, place)
            if len(heading.columns) == 2:
                return heading
            candidates.append(heading)
    return max(candidates, key=lambda heading: _likelihood(rows, heading), default=None)


def has_letter(text: str) -> bool:
    """Whether a cell holds a word, and not only a number, a date or signs."""
    return bool(_LETTER.search(text))


def _as_heading(rows: list[Row], place: int) -> Heading:
    """How the table reads if the row at `place`, which names a kind of column, is its heading."""
    heading, body = rows[place], rows[place + 1 :]
    by_kind = _columns_by_kind(heading, body)
    kinds = _kinds_of_name({kind: columns[0] for kind, columns in by_kind.items()}, body)
    columns = tuple(by_kind[kind][0] for kind in kinds)
    rivals = [
        other
        for column, *others in (by_kind[kind] for kind in kinds)
        for other in others
        if any(row.at(other) not in ("", row.at(column)) for row in body)
    ]
    if len(columns) == 1:
        rivals += _other_halves(heading, body, columns[0], is_half=kinds[0] not in ("whole", "team"))
    return Heading(place, columns, tuple(sorted(set(rivals))))


def _columns_by_kind(heading: Row, body: list[Row]) -> dict[str, list[int]]:
    """The columns of each kind. Those with no word below them count only if there are no others."""
    headed = {column: kind for column, cell in enumerate(heading.cells) if (kind := _kind_of(cell))}
    worded = [column for column in headed if any(has_letter(row.at(column)) for row in body)]
    by_kind: dict[str, list[int]] = {}
    for column in worded or headed:
        by_kind.setdefault(headed[column], []).append(column)
    return by_kind


def _kinds_of_name(columns: dict[str, int], body: list[Row]) -> tuple[str, ...]:
    """The kinds of column that make up the name, out of those that a table has."""
    first = next((kind for kind in ("first", "called") if kind in columns), None)
    if first and "last" in columns:
        return first, "last"
    if first and "long" in columns:
        return ("long",) if _includes(body, columns["long"], columns[first]) else (first, "long")
    half = first or ("last" if "last" in columns else None)
    if half and "whole" in columns and not _includes(body, columns["whole"], columns[half]):
        # Beside "First name", a plain "Name" is the family name, and the other way round.
        return (first, "whole") if first else ("whole", "last")
    return (next(kind for kind in ("whole", "first", "called", "last", "long", "team") if kind in columns),)


def _includes(body: list[Row], whole: int, part: int) -> bool:
    """Whether, all the way down, the one column has the other's name within it."""
    pairs = ((row.at(whole).replace(",", " ").split(), row.at(part).split()) for row in body)
    return all(set(words) > set(some) for words, some in pairs if words and some)


def _other_halves(heading: Row, body: list[Row], column: int, *, is_half: bool) -> list[int]:
    """The columns that may hold the rest of the names in `column`, under a heading that we do not know."""
    named = [row for row in body if row.at(column)]
    names = [row.at(column) for row in named]
    if not is_half and 2 * sum(" " in name or "," in name for name in names) > len(names):
        return []
    # A heading such as "Kind" may even be a learner's name, in a list that has no heading.
    seems_cut = is_half or len(set(names)) < len(names) or "name" not in _letters(heading.at(column))
    halves = []
    for other, cell in enumerate(heading.cells):
        words = _letters(cell)
        if other != column and (seems_cut or "name" in words) and not _SOMETHING_ELSE.search(words):
            unlike = {row.at(other) for row in named if row.at(other) != row.at(column)}
            if 2 * sum(bool(_LIKE_A_NAME.fullmatch(value)) for value in unlike) > len(named):
                halves.append(other)
    return halves


def _likelihood(rows: list[Row], heading: Heading) -> tuple[int, int]:
    """How likely a row is the heading: the names below it up to a gap, and then its own cells.

    A title such as 'Name: the teacher's' has few names before the next gap.
    """
    body = rows[heading.place + 1 :]
    run = 0
    for row in body:
        if row.number != body[0].number + run or not has_letter(row.at(heading.columns[0])):
            break
        run += 1
    is_set_apart = bool(body) and body[0].number > rows[heading.place].number + 1
    return 0 if is_set_apart else run, sum(map(bool, rows[heading.place].cells))


def _kind_of(cell: str) -> str | None:
    """The kind of column that a cell is the heading of, if any."""
    letters = _letters(cell)
    return next((kind for kind, pattern in _HEADINGS.items() if pattern.fullmatch(letters)), None)


def _letters(cell: str) -> str:
    """A heading in lower case, without accents, signs, spaces and a remark in brackets."""
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", cell[:60].partition("(")[0].casefold()))
