"""Reads a class list, from wherever a teacher keeps it."""

import csv
import io
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from ..storage.decoding import UNDECODED, without_invisibles
from ..storage.errors import ForeignFileError, UnreadableFileError
from ..storage.files import File, name_of
from ..storage.intake import Intake, Part
from ..storage.kinds import binary_kind, known_kind
from ..text import as_sentence, clipped
from ..text.errors import UserError
from .class_list import ClassList, Roster, tidy_name
from .name_columns import ROWS_SEARCHED, Row, find_heading

MOST_NAMES = 20_000
_MOST_ROWS = MOST_NAMES + 100  # with titles and totals
_MOST_TEXT = 10_000_000  # characters
_MOST_COLUMNS = 1000
_SEPARATORS = "\t;,|"


def read_roster(source: Any, columns: int | str | Iterable[int | str] | None = None) -> Roster:
    """The names in a list, a frame, or a file: a workbook, a table as text, or a name a line.

    `columns` are those that make up a name, as headings or as numbers from 0. Without them, a table that
    can be read in several ways raises UserError.
    """
    if _is_file(source) or hasattr(source, "columns"):
        class_list = read_class_list(source)
        if columns is not None:
            return class_list.pick(columns).roster()
        if class_list.doubt:
            class_list.doubt.detail = "In Python, name_columns= says which they are."
        return class_list.roster()
    if not isinstance(source, Iterable) or isinstance(source, bytes):
        raise TypeError(f"roster takes a list of names, or the path of a spreadsheet, not {source!r:.60}.")
    if columns is not None:
        raise TypeError("name_columns is for a class list in a file or a frame, not for a list of names.")
    rows = _rows(enumerate(([_cell_text(name)] for name in source), 1), "roster")
    return Roster([tidy_name(row.at(0)) for row in rows], [])


def read_class_list(source: Any) -> ClassList:
    """The table in a file or a frame, and how it is read. Raises UserError if there is no table at all."""
    if _is_file(source):
        return _from_file(source)
    frame = source.reset_index() if source.index.name else source
    lines = chain([frame.columns], frame.itertuples(index=False))
    rows = _rows(enumerate((list(map(_cell_text, line)) for line in lines), 1), "roster")
    return ClassList.of("roster", rows, is_headed=True)


def typed_class_list(text: str, where: str, *, commas: bool = False) -> ClassList:
    """The table in a text, which errors call `where`, and how it is read.

    A comma is taken to be that of 'Last, First', unless `commas` part the columns or a heading says so.
    """
    text = without_invisibles(text)
    try:
        separator = _separator(text, where, commas=commas)
        rows = _rows(_split(text, separator, where), where)
    except csv.Error as error:
        raise UserError("class.trouble.roster", f"{error}.", file=where) from None
    if len(rows) == 1 and len(rows[0].cells) == 1 and rows[0].at(0).count(",") > 1:
        rows = _rows(enumerate(([name] for name in rows[0].at(0).split(",")), 1), where)
    if not rows:
        raise UserError("class.trouble.no_names", file=where)
    return ClassList.of(where, rows)


def class_list_of(table: str | Iterable[tuple[int, Sequence[str]]], where: str) -> ClassList:
    """The class list in the text of a CSV file, or in a sheet's numbered rows."""
    if isinstance(table, str):
        return typed_class_list(table, where, commas=True)
    return ClassList.of(where, _rows(table, where))


def _in_part(part: Part, where: str) -> ClassList:
    """The table in one text or sheet. Raises UnreadableFileError for a photo and the like."""
    if part.rows is not None:
        return class_list_of(part.rows, where)
    is_foreign = isinstance(part.error, ForeignFileError) or known_kind(part.head)
    text = "" if is_foreign else part.text(_MOST_TEXT)
    if is_foreign or binary_kind(text) or UNDECODED in text:
        raise UnreadableFileError("class.trouble.no_list")
    return typed_class_list(text, where, commas=part.name.lower().endswith(".csv"))


def _is_file(source: object) -> bool:
    return isinstance(source, str | os.PathLike) or hasattr(source, "read")


def _from_file(file: File) -> ClassList:
    """The class list in a text file, on the one sheet of a workbook that has one, or in a zip of either."""
    name = name_of(file)
    sheets: dict[str, ClassList] = {}
    first_file = None
    try:
        for part in Intake().parts(file):
            if first_file not in (None, part.name):
                raise UserError("class.trouble.several_lists", file=name)
            first_file = part.name
            sheets[part.sheet] = _in_part(part, name)
    except UnreadableFileError as error:
        raise UserError("class.trouble.roster", as_sentence(error), file=name) from None
    if not sheets:
        raise UserError("class.trouble.no_names", file=name)
    headed = {
        sheet: each for sheet, each in sheets.items() if each.has_heading and (each.names or each.doubt)
    }
    lists = headed or {sheet: each for sheet, each in sheets.items() if each.names} or sheets
    first, *others = lists.values()
    if any(other.doubt or set(other.names) - set(first.names) for other in others):
        raise UserError("class.trouble.sheets", file=name, sheets=clipped(", ".join(lists), 200))
    return first


def _separator(text: str, where: str, *, commas: bool) -> str:
    """The sign between a text's columns: that which gives the widest heading, or else the first in it."""
    plain = next((each for each in ("\t;," if commas else "\t;") if each in text), "\t")
    widths = {}
    for separator in _SEPARATORS:
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        filled = ((number, cells) for number, cells in enumerate(lines, 1) if any(cells))
        rows = _rows(islice(filled, 2 * ROWS_SEARCHED), where)
        heading = find_heading(rows)
        cells = rows[heading.place].cells if heading else []
        is_last_and_first = separator != plain and len(cells) == 2 and "name" not in "".join(cells).casefold()
        widths[separator] = 0 if is_last_and_first else len(cells)
    widest = max(widths, key=lambda separator: widths[separator])
    return widest if widths[widest] else plain


def _split(text: str, separator: str, where: str) -> Iterator[tuple[int, list[str]]]:
    """The cells of each line, with its number. Raises UserError if a quotation mark swallows the rest."""
    lines = csv.reader(io.StringIO(text + "\n\n", newline=""), delimiter=separator, skipinitialspace=True)
    number, cells = 0, [""]
    for number, cells in enumerate(lines, 1):
        yield number, cells
    if cells:  # the empty line that was added has become a part of a cell
        raise UserError("class.trouble.open_quote", file=where, row=number)


def _rows(lines: Iterable[tuple[int, Sequence[str]]], where: str) -> list[Row]:
    """The rows that hold anything, with tidy cells. Raises UserError past the limit."""
    rows = []
    for number, cells in lines:
        tidy = [without_invisibles(cell).strip() for cell in cells[:_MOST_COLUMNS]]
        if any(tidy):
            rows.append(Row(number, tidy))
        if len(rows) > _MOST_ROWS:
            raise UserError("class.trouble.long_list", file=where, most=MOST_NAMES)
    return rows


def _cell_text(value: object) -> str:
    """A frame's cell as text. pandas has several ways to say nothing, which all give ''."""
    is_missing = value is None or (not isinstance(value, str) and str(value) in ("nan", "<NA>"))
    return "" if is_missing else str(value)
