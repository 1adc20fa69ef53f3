"""Reads a class list, from wherever a teacher keeps it."""

import csv
import io
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from ..storage.decoding import UNDECODED
from ..storage.errors import ForeignFileError, UnreadableFileError
from ..storage.files import File, name_of, suffix_of
from ..storage.intake import Intake, Part
from ..storage.kinds import binary_kind, known_kind
from ..text import CODE_FENCE, as_sentence, clipped, name_key
from ..text.errors import UserError

MOST_ROWS = 5000
LONGEST_NAME = 80
_MOST_COLUMNS = 1000
_OWNER = r"(?:student|pupil|learner|child|participant|player|schuler(?:in(?:nen)?)?|kind|teilnehmer(?:in)?)"
# What a column holds -> its headings, in lower case and without accents or spaces.
_HEADINGS = {
    "first": rf"(?:{_OWNER}s?)?(?:first(?:names?)?|givenname|forenames?|vornamen?|rufname)",
    "last": rf"(?:{_OWNER}s?)?(?:last(?:name)?|surname|familyname|nachname|familienname|zuname)",
    "whole": rf"(?:{_OWNER}s?|full|vollstandiger|team)?name[ns]?(?:(?:of|des|der)\w+|,\w+)?|{_OWNER}(?:s|er)?"
    r"|children|(?:nach|vor)name,\w+|(?:last|first|sur)\w*,\w+",
    "team": r"teams?|gruppe|group",
}
_SUMMARY = re.compile(r"(?:total|sum|average|mean|count|summe|gesamt|durchschnitt|anzahl)(?:\W*$|:| \d)")
_WORDED = re.compile(r"[^\W\d_]")
_NUMBERING = re.compile(r"^(?:\d{1,3}[.)]|[-•*])\s+")


class Roster(NamedTuple):
    """The names of a class, and notes on what the teacher should look at."""

    names: list[str]
    notes: list[UserError]


def read_roster(source: Any) -> Roster:
    """Read a class list from names, a frame, or a file: a workbook, a table as text, or a name a line."""
    if isinstance(source, str | os.PathLike) or hasattr(source, "read"):
        return _from_file(source)
    if hasattr(source, "columns"):
        frame = source.reset_index() if source.index.name else source
        rows = [list(map(_cell_text, row)) for row in [frame.columns, *frame.itertuples(index=False)]]
        return _roster(_names_under_heading(rows) or _names_without_heading(rows[1:]), "roster")
    if not isinstance(source, Iterable):
        raise TypeError(f"roster takes a list of names, or the path of a spreadsheet, not {source!r:.60}.")
    return _tidied(map(_cell_text, source))


def typed_roster(text: str, where: str, *, commas: bool = False) -> Roster:
    """Read a class list from text, which errors call `where`.

    A comma is taken to be that of 'Last, First', unless `commas` part the columns or a heading says so.
    """
    separators = "\t;," if commas else "\t;"
    tried = "\t;," if "name" in text.casefold() else separators
    try:
        tables = {separator: _split(text, separator) for separator in tried}
    except csv.Error as error:
        raise UserError("class.trouble.roster", f"{error}.", file=where) from None
    widest = max(tables.values(), key=_width_of_heading)
    separator = next((each for each in separators if each in text), "\t")
    return _roster(_names_under_heading(widest) or _names_without_heading(tables[separator]), where)


def _split(text: str, separator: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))[:MOST_ROWS]


def _tidied(names: Iterable[str]) -> Roster:
    """A roster with each name once, and a note on each that came again."""
    kept: dict[str, str] = {}
    notes = []
    for typed in names:
        name = clipped(" ".join(typed.split()), LONGEST_NAME)
        if not name:
            continue
        if name_key(name) in kept:
            notes.append(UserError("class.trouble.namesakes", name=name))
        kept.setdefault(name_key(name), name)
    return Roster(list(kept.values()), notes)


def _from_file(file: File) -> Roster:
    """The class list in a text file, or on the first sheet of a workbook that has one."""
    name = name_of(file)
    tables = []
    try:
        for part in Intake().parts(file):
            if part.rows is None:
                return typed_roster(_text_of(part), name, commas=suffix_of(file) == ".csv")
            tables.append((part.sheet, _table_of(part)))
    except UnreadableFileError as error:
        raise UserError("class.trouble.roster", as_sentence(error), file=name) from None
    lists = [(sheet, names) for sheet, rows in tables if (names := _names_under_heading(rows))]
    lists = lists or [(sheet, names) for sheet, rows in tables if (names := _names_without_heading(rows))]
    first_sheet, first_names = lists[0] if lists else ("", [])
    roster = _roster(first_names, name)
    if any(set(names) - set(first_names) for _, names in lists[1:]):
        roster.notes.append(UserError("class.trouble.sheets", file=name, sheet=first_sheet))
    return roster


def _text_of(part: Part) -> str:
    """The text of a file that is no workbook. Raises UserError for a photo, a folder and the like."""
    is_foreign = part.among_others or isinstance(part.error, ForeignFileError) or known_kind(part.head)
    text = "" if is_foreign else part.text()
    if is_foreign or binary_kind(text) or UNDECODED in text:
        raise UnreadableFileError("class.trouble.no_list")
    return text


def _table_of(part: Part) -> list[list[str]]:
    """The first rows of a sheet from where it starts, with the empty ones between."""
    table: list[list[str]] = []
    first = 0
    for number, cells in part.rows or ():
        first = first or number
        if number - first >= MOST_ROWS:
            break
        table += [[] for _ in range(number - first - len(table))]
        table.append(cells[:_MOST_COLUMNS])
    return table


def _roster(names: list[str], where: str) -> Roster:
    """A roster of the names without their numbers or bullets. Raises UserError if there are none."""
    roster = _tidied(_NUMBERING.sub("", name.strip()) for name in names)
    if not roster.names:
        raise UserError("class.trouble.no_names", file=where)
    return roster


def _heading(rows: list[list[str]]) -> tuple[int, list[int]]:
    """Find the row of the headings, and the columns that make a name. Titles may stand above it."""
    single_columns: list[tuple[int, list[int]]] = []
    for number, row in enumerate(rows[:30]):
        columns = _columns_by_kind(row)
        whole = columns.get("whole")
        first = columns.get("first", whole)
        last = columns.get("last", whole)
        if first is not None and last is not None and first != last:
            other = last if whole == first else first
            if whole in (first, last) and _includes_column(rows[number + 1 :], whole, other):
                return number, [whole]
            return number, [first, last]
        if columns:
            best = next(columns[kind] for kind in ("whole", "first", "last", "team") if kind in columns)
            single_columns.append((number, [best]))
    return max(single_columns, key=lambda found: _heading_score(rows, *found), default=(0, []))


def _columns_by_kind(row: list[str]) -> dict[str, int]:
    """For each kind in _HEADINGS, the first column of a row that is headed so."""
    columns: dict[str, int] = {}
    for column, cell in enumerate(row):
        for kind in _kinds(cell):
            columns.setdefault(kind, column)
    return columns


def _includes_column(rows: list[list[str]], whole: int, part: int) -> bool:
    """Whether, all the way down, the one column has the other's name within it."""
    pairs = [(_at(row, whole).replace(",", " ").split(), _at(row, part).split()) for row in rows]
    return all(set(words) > set(some) for words, some in pairs if words and some)


def _heading_score(rows: list[list[str]], number: int, columns: list[int]) -> tuple[int, int]:
    """How likely a row is the heading: the names below it up to a gap, and then its own cells.

    A title such as 'Name: the teacher's' has few names before the next gap.
    """
    run = list(takewhile(lambda row: _WORDED.search(_at(row, columns[0])), rows[number + 1 :]))
    return len(run), sum(map(bool, rows[number]))


def _width_of_heading(rows: list[list[str]]) -> int:
    start, columns = _heading(rows)
    return len(rows[start]) if columns else 0


def _names_under_heading(rows: list[list[str]]) -> list[str]:
    """The names below a table's heading; none if it has no heading."""
    start, columns = _heading(rows)
    names = []
    for row in rows[start + 1 :]:
        if row == rows[start] or not _is_name(" ".join(row).strip()):
            continue
        name = " ".join(_at(row, column) for column in columns).strip()
        if name and _is_name(name):
            names.append(name)
    return names


def _names_without_heading(rows: list[list[str]]) -> list[str]:
    """The names in a table with no heading. Only a single column of words is sure to hold them."""
    worded = {column for row in rows for column, cell in enumerate(row) if _WORDED.search(cell)}
    if len(worded) != 1:
        return []
    names = [name for row in rows if (name := _at(row, min(worded))) and _is_name(name)]
    if len(names) == 1 and names[0].count(",") > 1:
        return names[0].split(",")
    numbered = [number for number, name in enumerate(names) if _NUMBERING.match(name)]
    return names[numbered[0] :] if numbered[1:] else names  # what stands above a numbered list is its title


def _kinds(cell: str) -> Iterator[str]:
    """Yield the kinds in _HEADINGS that a cell could be the heading of."""
    letters = re.sub(r"[^a-z0-9,]", "", unicodedata.normalize("NFKD", cell[:60].partition("(")[0].casefold()))
    return (kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, letters))


def _is_name(text: str) -> bool:
    """Whether a text may be a name, and is no label of a total or an average, nor a chat's code fence."""
    return not (_SUMMARY.match(text.casefold()) or CODE_FENCE.fullmatch(text))


def _at(row: list[str], column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def _cell_text(value: object) -> str:
    """A frame's cell as text. pandas has several ways to say nothing, which all give ''."""
    is_missing = value is None or (not isinstance(value, str) and str(value) in ("nan", "<NA>"))
    return "" if is_missing else str(value)
