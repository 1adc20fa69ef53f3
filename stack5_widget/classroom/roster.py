"""A class list, from wherever a teacher keeps it."""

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
from ..text import as_sentence, clipped, name_key
from ..text.errors import UserError

MOST_ROWS = 5000
LONGEST_NAME = 80
_MOST_COLUMNS = 1000
_OWNER = r"(?:student|pupil|learner|child|participant|player|schuler(?:in(?:nen)?)?|kind|teilnehmer(?:in)?)"
_HEADINGS = {
    "first": rf"(?:{_OWNER}s?)?(?:first(?:names?)?|givenname|forenames?|vornamen?|rufname)",
    "last": rf"(?:{_OWNER}s?)?(?:last(?:name)?|surname|familyname|nachname|familienname|zuname)",
    "whole": rf"(?:{_OWNER}s?|full|vollstandiger|team)?name[ns]?(?:(?:of|des|der)\w+|,\w+)?|{_OWNER}(?:s|er)?"
    r"|children|(?:nach|vor)name,\w+|(?:last|first|sur)\w*,\w+",
    "team": r"teams?|gruppe|group",
}
_NO_NAMES = re.compile(r"(?:total|sum|average|mean|count|summe|gesamt|durchschnitt|anzahl)(?:\W*$|:| \d)")
_WORDED = re.compile(r"[^\W\d_]")
_NUMBERING = re.compile(r"^(?:\d{1,3}[.)]|[-•*])\s+")


class Roster(NamedTuple):
    names: list[str]
    notes: list[UserError]


def read_roster(source: Any) -> Roster:
    """From names, a frame, or a file: a workbook, a table as text, or a name a line."""
    if isinstance(source, str | os.PathLike) or hasattr(source, "read"):
        return _from_file(source)
    if hasattr(source, "columns"):
        frame = source.reset_index() if source.index.name else source
        rows = [list(map(_cell, row)) for row in [frame.columns, *frame.itertuples(index=False)]]
        return _roster(_headed(rows) or _bare(rows[1:]), "roster")
    if not isinstance(source, Iterable):
        raise TypeError(f"roster takes a list of names, or the path of a spreadsheet, not {source!r:.60}.")
    return tidied(map(_cell, source))


def typed_roster(text: str, where: str, *, commas: bool = False) -> Roster:
    """Unless `commas` part the columns, or a heading says so, one is taken to be that of 'Last, First'."""
    try:
        tables = {
            separator: list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))[:MOST_ROWS]
            for separator in "\t;" + "," * (commas or "name" in text.casefold())
        }
    except csv.Error as error:
        raise UserError("class.trouble.roster", f"{error}.", file=where) from None
    by_width = sorted(tables.values(), key=_width_of_heading, reverse=True)
    separator = next((each for each in "\t;" + "," * commas if each in text), "\t")
    return _roster(_headed(by_width[0]) or _bare(tables[separator]), where)


def tidied(names: Iterable[str]) -> Roster:
    kept: dict[str, str] = {}
    notes = []
    for name in filter(None, (clipped(" ".join(name.split()), LONGEST_NAME) for name in names)):
        if name_key(name) in kept:
            notes.append(UserError("class.trouble.namesakes", name=name))
        kept.setdefault(name_key(name), name)
    return Roster(list(kept.values()), notes)


def _from_file(file: File) -> Roster:
    """The class list in a text file, or on the first sheet of a workbook that has one."""
    name, tables = name_of(file), []
    try:
        for part in Intake().parts(file):
            if part.rows is None:
                return typed_roster(_text_of(part), name, commas=suffix_of(file) == ".csv")
            tables.append((part.sheet, _table_of(part)))
    except UnreadableFileError as error:
        raise UserError("class.trouble.roster", as_sentence(error), file=name) from None
    lists = [(sheet, names) for sheet, rows in tables if (names := _headed(rows))]
    lists = lists or [(sheet, names) for sheet, rows in tables if (names := _bare(rows))]
    roster = _roster(lists[0][1] if lists else [], name)
    if any(set(names) - set(lists[0][1]) for _, names in lists[1:]):
        roster.notes.append(UserError("class.trouble.sheets", file=name, sheet=lists[0][0]))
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
    if not (roster := tidied(_NUMBERING.sub("", name.strip()) for name in names)).names:
        raise UserError("class.trouble.no_names", file=where)
    return roster


def _heading(rows: list[list[str]]) -> tuple[int, list[int]]:
    """The row of the headings, and the columns that make a name. Titles may stand above it."""
    single: list[tuple[int, list[int]]] = []
    for number, row in enumerate(rows[:30]):
        at = {kind: column for column, cell in reversed(list(enumerate(row))) for kind in _kinds(cell)}
        whole = at.get("whole")
        first, last = at.get("first", whole), at.get("last", whole)
        if first is not None and last is not None and first != last:
            if whole in (first, last) and _holds(rows[number + 1 :], whole, first + last - whole):
                return number, [whole]
            return number, [first, last]
        if at:
            single.append(
                (number, [next(at[kind] for kind in ("whole", "first", "last", "team") if kind in at)])
            )
    return max(single, key=lambda found: _names_below(rows, *found), default=(0, []))


def _holds(rows: list[list[str]], whole: int, part: int) -> bool:
    """Whether, all the way down, the one column has the other's name within it."""
    pairs = [(_at(row, whole).replace(",", " ").split(), _at(row, part).split()) for row in rows]
    return all(set(words) > set(some) for words, some in pairs if words and some)


def _names_below(rows: list[list[str]], number: int, columns: list[int]) -> tuple[int, int]:
    """A title such as 'Name: the teacher's' has few before the next gap."""
    run = list(takewhile(lambda row: _WORDED.search(_at(row, columns[0])), rows[number + 1 :]))
    return len(run), sum(map(bool, rows[number]))


def _width_of_heading(rows: list[list[str]]) -> int:
    start, columns = _heading(rows)
    return len(rows[start]) if columns else 0


def _headed(rows: list[list[str]]) -> list[str]:
    start, columns = _heading(rows)
    below = (row for row in rows[start + 1 :] if row != rows[start] and _is_name(" ".join(row).strip()))
    names = ([_at(row, column) for column in columns] for row in below)
    return [name for parts in names if (name := " ".join(parts).strip()) and _is_name(name)]


def _bare(rows: list[list[str]]) -> list[str]:
    """With no heading, only a single column of words is sure to hold the names."""
    worded = {column for row in rows for column, cell in enumerate(row) if _WORDED.search(cell)}
    if len(worded) != 1:
        return []
    names = [name for row in rows if (name := _at(row, min(worded))) and _is_name(name)]
    if len(names) == 1 and names[0].count(",") > 1:
        return names[0].split(",")
    numbered = [number for number, name in enumerate(names) if _NUMBERING.match(name)]
    return names[numbered[0] :] if numbered[1:] else names  # what stands above a numbered list is its title


def _kinds(cell: str) -> Iterator[str]:
    letters = re.sub(r"[^a-z0-9,]", "", unicodedata.normalize("NFKD", cell[:60].partition("(")[0].casefold()))
    return (kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, letters))


def _is_name(text: str) -> bool:
    return not _NO_NAMES.match(text.casefold())


def _at(row: list[str], column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def _cell(value: object) -> str:
    """pandas has several ways to say nothing."""
    return (
        "" if value is None or (not isinstance(value, str) and str(value) in ("nan", "<NA>")) else str(value)
    )
