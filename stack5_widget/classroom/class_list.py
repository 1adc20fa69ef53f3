"""A class list as a table, and how it is read: which columns hold the name, and which rows hold none."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from ..text import CODE_FENCE, clipped, name_key
from ..text.errors import UserError
from .name_columns import ROWS_SEARCHED, Row, find_heading, has_letter

LONGEST_NAME = 80
_SAMPLES = 3
_MOST_TITLES = 3
# Rows that spreadsheets and learning platforms add above or below the learners.
_LABEL = re.compile(
    r"(?:(?:grand |sub)?totals?|sum|(?:class |overall )?average|mean|count|(?:due )?date"
    r"|(?:max\w*\.? )?points(?: possible)?|summe|(?:ins)?gesamt|(?:klassen|gesamt)?durchschnitt"
    r"|mittelwert|anzahl|(?:mögliche |max\w*\.? )?punkte|datum)(?:\W*$|:| \(?\d)"
    r"|(?:(?:class |form )?(?:teacher|tutor)|signature|(?:klassen)?(?:lehr\w+|leitung)|unterschrift):"
)
_TITLE = re.compile(
    r"(?:class|klasse|course|kurs)(?: ?n?liste?)?\b(?!,)|sep=|#\s|.*(?::|liste|\blist|roster)$"
)
_CLASS = re.compile(r"(?:class|klasse|course|kurs)\W*\d", re.IGNORECASE)
_NUMBERING = re.compile(r"^(?:\d{1,5}[.)]|[-•*])\s+")
_CANVAS_HEADINGS = ({"SIS Login ID"}, {"Student", "ID", "Section"})  # with and without the school's own ids
_CANVAS_DUMMIES = ("student, test", "test student")  # the teacher's view of a course is listed as a learner


class Roster(NamedTuple):
    """The names of a class, and notes on what the teacher should look at. Namesakes each have an entry."""

    names: list[str]
    notes: list[UserError]


class Column(NamedTuple):
    """A column to choose from: its number from 0, its heading or '', and its first few values."""

    number: int
    heading: str
    samples: list[str]


class PassedRow(NamedTuple):
    """A row that was not taken for a learner, with its number from 1."""

    number: int
    text: str


@dataclass(frozen=True)
class ClassList:
    """The rows of a `file`, and one way to read them.

    The name is made of the `picked` columns, in that order. If the rows can be read in several ways,
    none are picked, and `doubt` says why. `pick` gives another reading.
    """

    file: str
    rows: list[Row] = field(repr=False)
    heading_place: int | None = None  # among the rows
    picked: tuple[int, ...] = ()
    doubt: UserError | None = None

    @classmethod
    def of(cls, file: str, rows: list[Row], *, is_headed: bool = False) -> ClassList:
        """Read rows by their heading. With none that we know, a single column of words holds the names.

        `is_headed` says that the first row is a heading, whatever its words are.
        """
        heading = find_heading(rows)
        if heading and heading.rivals:
            cells = rows[heading.place].cells
            headings = " / ".join(cells[column] for column in sorted({*heading.columns, *heading.rivals}))
            doubt = UserError("class.trouble.which_columns", file=file, headings=headings)
            return cls(file, rows, heading.place, doubt=doubt)
        if heading:
            return cls(file, rows, heading.place, heading.columns)._of_one_class()
        unread = cls(file, rows, 0 if is_headed else None)
        body = [row for row in unread._body() if not _is_label(_text_of(row))]
        worded = {column for row in body for column, cell in enumerate(row.cells) if has_letter(cell)}
        if len(worded) == 1:
            return replace(unread, picked=tuple(worded))._of_one_class()
        return replace(unread, doubt=UserError("class.trouble.no_names", file=file))

    @property
    def has_heading(self) -> bool:
        """Whether a row is taken as the heading."""
        return self.heading_place is not None

    @property
    def names(self) -> list[str]:
        """The learners' names, in the order of the list."""
        return list(self.names_by_row.values())

    @cached_property
    def names_by_row(self) -> dict[int, str]:
        """The name in each row that has one, by the row's number."""
        heading = self._heading().cells
        is_canvas = any(columns <= set(heading) for columns in _CANVAS_HEADINGS)
        names = {}
        for row in self._body():
            name = tidy_name(_NUMBERING.sub("", " ".join(row.at(column) for column in self.picked).strip()))
            is_dummy = is_canvas and name.casefold() in _CANVAS_DUMMIES
            is_label = row.cells == heading or _is_label(name) or _is_label(_text_of(row))
            # Only under a heading can a bare number stand for a learner.
            if (has_letter(name) or (name and heading)) and not (is_label or is_dummy):
                names[row.number] = name
        return names

    @property
    def passed_over(self) -> list[PassedRow]:
        """The rows, but for the heading, that give no learner. None while no column is picked."""
        if not self.picked:
            return []
        taken = {*self.names_by_row, self._heading().number}
        return [
            PassedRow(row.number, clipped(_text_of(row), 80)) for row in self.rows if row.number not in taken
        ]

    @cached_property
    def columns(self) -> list[Column]:
        """The columns that hold anything."""
        heading = self._heading()
        body = [row for row in self._body() if not _is_label(_text_of(row))]
        columns = []
        for number in sorted({number for row in body for number, cell in enumerate(row.cells) if cell}):
            samples = islice(filter(None, (row.at(number) for row in body)), _SAMPLES)
            columns.append(Column(number, tidy_name(heading.at(number)), list(map(tidy_name, samples))))
        return columns

    def pick(self, columns: int | str | Iterable[int | str], has_heading: bool | None = None) -> ClassList:
        """The same rows, with the name taken from these columns: headings, or numbers from 0.

        `has_heading` says whether the list has a heading, where none was known or one was wrongly seen.
        """
        wanted = [columns] if isinstance(columns, int | str) else list(columns)
        headings = [each for each in wanted if isinstance(each, str)]
        place = self.heading_place
        if headings:
            place = self._place_of(headings)
        elif has_heading is False:
            place = None
        elif has_heading and place is None:
            place = _first_of_full_width(self.rows)
        read = replace(self, heading_place=place)
        picked = tuple(dict.fromkeys(map(read._number_of, wanted)))
        doubt = None if picked else UserError("class.trouble.no_names", file=self.file)
        return replace(read, picked=picked, doubt=doubt)

    def roster(self) -> Roster:
        """The names. Raises UserError if the list is in doubt, or has no names."""
        if self.doubt or not self.names:
            raise self.doubt or UserError("class.trouble.no_names", file=self.file)
        return Roster(self.names, [])

    def _of_one_class(self) -> ClassList:
        """This reading, or a doubt if the titles among the names are those of several classes."""
        titles = [_text_of(row) for row in self._titles()]
        classes = dict.fromkeys(filter(_CLASS.match, titles))
        if len(classes) < 2:
            return self
        doubt = UserError("class.trouble.classes", file=self.file, classes=clipped(", ".join(classes), 200))
        return replace(self, picked=(), doubt=doubt)

    def _titles(self) -> list[Row]:
        """The rows that stand above names: with a heading, those above each time that it comes."""
        if self.heading_place is None:
            titles = [row for row in self.rows if _TITLE.match(_text_of(row).casefold())]
            return titles if len(titles) < len(self.rows) else []
        heading = self._heading().cells
        above = [row for row, below in pairwise(self.rows) if below.cells == heading]
        return [row for row in above if _TITLE.match(_text_of(row).casefold())]

    def _heading(self) -> Row:
        return Row(0, []) if self.heading_place is None else self.rows[self.heading_place]

    def _body(self) -> list[Row]:
        """The rows below any heading that are no titles."""
        titles = {row.number for row in self._titles()}
        if self.heading_place is not None:
            return [row for row in self.rows[self.heading_place + 1 :] if row.number not in titles]
        rows = [row for row in self.rows if row.number not in titles]
        numbered = [place for place, row in enumerate(rows) if _NUMBERING.match(_text_of(row))]
        # What stands above a numbered list is its title.
        is_numbered = len(numbered) > 1 and numbered[0] <= _MOST_TITLES
        return rows[numbered[0] :] if is_numbered else rows

    def _place_of(self, headings: list[str]) -> int | None:
        """Where the row with all these headings is, or else the heading that was found."""
        wanted = set(map(name_key, headings))
        for place, row in enumerate(self.rows[:ROWS_SEARCHED]):
            if wanted <= set(map(name_key, row.cells)):
                return place
        return _first_of_full_width(self.rows) if self.heading_place is None else self.heading_place

    def _number_of(self, wanted: int | str) -> int:
        """The number of the one column that has this heading or number."""
        if isinstance(wanted, str):
            found = [column for column in self.columns if name_key(column.heading) == name_key(wanted)]
        else:
            found = [column for column in self.columns if column.number == wanted]
        if len(found) != 1:
            columns = ", ".join(
                f"{column.number} ({column.heading or column.samples[0]})" for column in self.columns
            )
            raise UserError("class.trouble.no_column", file=self.file, column=str(wanted), columns=columns)
        return found[0].number


def tidy_name(text: str) -> str:
    """A name with single spaces, cut to a length that can be shown."""
    return clipped(unicodedata.normalize("NFC", " ".join(text.split())), LONGEST_NAME)


def _first_of_full_width(rows: list[Row]) -> int:
    """The place of the row that would be the heading. Titles above it fill fewer cells."""
    widths = [sum(map(bool, row.cells)) for row in rows[:ROWS_SEARCHED]]
    return next((place for place, width in enumerate(widths) if 2 * width > max(widths)), 0)


def _text_of(row: Row) -> str:
    return " ".join(filter(None, row.cells))


def _is_label(text: str) -> bool:
    """Whether a text is the label of a total or the like, a ruled line, or a chat's code fence."""
    return bool(
        _LABEL.match(text.casefold()) or CODE_FENCE.fullmatch(text) or not re.search(r"[^-=_:~. ]", text)
    )
