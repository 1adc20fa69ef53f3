"""Finds a table's heading and separator, and hands its rows to the reader for its layout."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ...records.errors import MAX_BYTES, RecordError, RecordWarning
from ...records.facts import side_called
from ...records.game import Game
from ...records.lines import Lines, TextLine
from ...records.table_cells import WIDELY_GUARDED, is_moves_heading, is_ours
from ...text.errors import Message
from ..prose import has_label
from ..spelling import MOVE, RESULT, plain
from ..typed_tags import find_tag, starts_tag, tags_in_cells, typed_tags
from .game_columns import GameColumns, game_columns
from .layout import STARTS_WITH_MOVE, Layout, Sample, is_our_heading, is_sideways, layout_of, role_of
from .other_rows import is_units
from .reader import TableReader, wide_columns
from .results import heads_results
from .rows import MOST_COLUMNS, Row, take_cells, take_row, text_of, words_of
from .score_sheet import ScoreSheet

_SEPARATORS = "\t;,|"
_TITLE_ROWS = 200
_TITLE_SIZE = 20_000  # characters; each row is tried as a heading, which is slow
_SAMPLE_ROWS = 60
_SAMPLE_CELLS = 3_000  # the rows below each possible heading are split anew
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\s,;]*$', re.IGNORECASE)
_NO_TITLE = re.compile(rf"\s*(?:\{{|(?:[0-9]{{1,3}}[.)]?\s*)?{MOVE})", re.IGNORECASE)
_MAY_BE_HEADING = re.compile(
    r"(?i)move|game|partie|spiel|z.{1,2}g|result|ergebnis|ring|kreis|black|schwarz|stein|tile|player|away|gast|\bo\b|2"
)
_ONLY_RESULT = re.compile(rf"(?=...){RESULT}")
_DIGIT = re.compile("[0-9]")
_RULE_ROW = re.compile(r"[\s|:+=-]+")


class _HeadingRow(NamedTuple):
    """A line that may head a table: how far `ahead` it is, its separator, and the `names` that it has."""

    ahead: int
    separator: str
    names: list[str]

    @property
    def width(self) -> int:
        return sum(map(bool, self.names))

    def yields_to(self, below: _HeadingRow) -> bool:
        """Whether this is only a title above the table's real heading.

        A title may hold the word Moves, and so may a row of units or a game's row; but that has digits too.
        """
        has_digits = any(map(_DIGIT.search, below.names))
        has_players = any(map(side_called, self.names))
        return below.width >= self.width and not has_digits and not (has_players and is_units(below.names))


def find_table(lines: Lines) -> Tables | None:
    """A reader for the table, if the coming lines have a heading for moves or for results."""
    declared = None  # the separator that a `sep=` line names
    has_tags = False
    title_size = 0
    found: _HeadingRow | None = None
    for index, line in enumerate(lines.ahead(_TITLE_ROWS)):
        in_table = found and found.width > 1 and found.separator in line.text
        if starts_tag(line) and find_tag(line) and not in_table and (found or '"' in line.text):
            return None  # what looked like a heading was the title of a record
        if not line.plain.strip(_SEPARATORS + ' "'):
            continue
        if has_tags and not found and has_label(line) and line.plain.rstrip().endswith(":"):
            return None  # the last of lines like `Event: Club night`
        hint = _SEPARATOR_LINE.match(line.text)
        if hint:
            declared = hint[1]
        heading = _heading(lines, index, line, declared or _SEPARATORS)
        if heading and (not found or found.yields_to(heading)):
            found = heading
        elif found or _NO_TITLE.match(line.plain):
            break
        has_tags = has_tags or bool(typed_tags(line))
        title_size += 0 if heading else len(line.text.rstrip(_SEPARATORS))
        if title_size > _TITLE_SIZE:
            break
    return Tables(lines, found.separator, found.ahead) if found else None


def _heading(lines: Lines, index: int, line: TextLine, separators: str) -> _HeadingRow | None:
    """`line`, which is `index` ahead, as a heading, if one of the `separators` makes one of it."""
    if not _MAY_BE_HEADING.search(line.text):
        return None
    headings = []
    for separator in separators:
        names = next(_cells([line], separator, _most_columns(line, separator)), None)
        if not names:
            continue
        ours = line.text.startswith((f"Format{separator}", WIDELY_GUARDED + separator))
        if not ours and any(
            STARTS_WITH_MOVE.match(plain(name)) or _ONLY_RESULT.fullmatch(name) for name in names
        ):
            continue
        if (
            any(map(is_moves_heading, names))
            or heads_results(names)
            or (game_columns(names) and _has_moves(lines, index, separator))
            or _heads_moves(lines, index, names, separator)
        ):
            headings.append((ours, sum(map(bool, names)), len(names), separator, names))
    if not headings:
        return None
    *_, separator, names = max(headings)
    return _HeadingRow(index, separator, names)


def _heads_moves(lines: Lines, index: int, names: list[str], separator: str) -> bool:
    """Whether headings like Move, Crosses or 1 have moves below them, without which they do not count."""
    roles = set(map(role_of, names))
    wide = wide_columns(names)
    if not (wide or "move" in roles or {"cross", "ring"} <= roles):
        return False
    if any(tag.value for tag in tags_in_cells(names, lines.last)) and not {"number", "move"} & roles:
        return False
    sample = _sample(lines, index + 1, separator, len(names))
    if not any(islice(lines.ahead(index + 2), index + 1, None)):  # a sheet with no games yet
        return bool({"game", "ply", "number"} & roles)
    if (
        wide
        and any(names[column] for column in wide[1:])
        and any(STARTS_WITH_MOVE.match(row[wide[0]]) for row in sample[:1])
    ):
        return True
    return layout_of(names, sample)[0] is not None or bool(
        wide and "move" in roles and any(STARTS_WITH_MOVE.match(row[wide[1]]) for row in sample)
    )


def _has_moves(lines: Lines, index: int, separator: str) -> bool:
    """Whether the rows below the line at `index` have a move in an early column other than the first."""
    coming = islice(lines.ahead(index + _SAMPLE_ROWS), index + 1, None)
    rows = _cells(coming, separator, _SAMPLE_CELLS // _SAMPLE_ROWS)
    return any(STARTS_WITH_MOVE.match(plain(cell)) for row in rows for cell in row[1:])


def _sample(lines: Lines, start: int, separator: str, width: int) -> Sample:
    """The coming rows from line `start` to another heading. Cells beyond `width` join the last."""
    sample = []
    for cells in _cells(_first_lines(lines, start, separator), separator):
        if any(map(is_moves_heading, cells)) or (
            {"cross", "ring"} <= set(map(role_of, cells)) and not any(map(STARTS_WITH_MOVE.match, cells))
        ):
            break
        if any(cell.strip("-:= ") for cell in cells):
            cells = [*cells[: width - 1], " ".join(cells[width - 1 :]).strip()]
            sample.append([*map(plain, cells), *[""] * (width - len(cells))])
    return sample


def _first_lines(lines: Lines, start: int, separator: str) -> Iterator[TextLine]:
    """Enough lines from `start` to tell a layout by, without the empty cells at their ends."""
    cells = 0
    for line in islice(lines.ahead(start + _SAMPLE_ROWS), start, None):
        text = line.text.rstrip(separator)
        yield line._replace(text=text)
        cells += text.count(separator)
        if cells > _SAMPLE_CELLS:
            return


def _most_columns(heading: TextLine, separator: str) -> int:
    """How wide the table under `heading` may be. One of ours is limited only by the length of a line."""
    return MAX_BYTES if is_ours(heading.text.rstrip(separator).split(separator)) else MOST_COLUMNS


def _cells(coming: Iterable[TextLine], separator: str, most: int = MOST_COLUMNS) -> Iterator[list[str]]:
    """The rows in these lines, as far as they are sound, each cut to `most` cells."""
    apart = Lines(coming, [])
    with suppress(RecordError):
        while apart.peek():
            yield [text_of(cell) for cell in islice(take_cells(apart, separator), most)]


class Tables:
    """Reads a table, and any that were joined to it, each under its own heading."""

    def __init__(self, lines: Lines, separator: str, title_rows: int) -> None:
        self._lines = lines
        self._separator = separator
        self._title_rows = title_rows
        self._above: list[Row] = []
        self._heading_line = ""
        self._last_sheet: tuple[str, Layout | None] = "", None  # with its heading
        self._reader: TableReader | ScoreSheet | GameColumns | None = None

    def has_more(self) -> bool:
        """Whether a game is left. Raises RecordError for a heading that cannot be used."""
        if not self._reader:
            self._read_title()
        while not (self._reader and self._reader.has_more()):
            if not self._lines.peek():
                return False
            self._reader = self._take_heading()
        return True

    def read(self) -> Game:
        """Take the next game."""
        assert self._reader
        return self._reader.read()

    def skip(self) -> None:
        """Pass over what is left of a bad game."""
        assert self._reader
        self._reader.skip()

    def _has_row(self) -> bool:
        """Whether a row comes next, and no new heading. Empty rows are passed over."""
        while (line := self._lines.peek()) and self._is_empty(line):
            self._lines.drop()
        if not line or line.text == self._heading_line:
            return False
        heading = None if _DIGIT.search(line.text) else _heading(self._lines, 0, line, self._separator)
        is_first_row = self._lines.last.text == self._heading_line
        return not heading or (is_first_row and is_units(heading.names))

    def _is_empty(self, line: TextLine) -> bool:
        """Whether the line has only empty cells, or is the rule below a Markdown heading."""
        if self._separator == "|" and _RULE_ROW.fullmatch(line.plain):
            return True
        return not line.plain.replace('""', "").replace(self._separator, "").strip()

    def _read_title(self) -> None:
        for _ in range(self._title_rows):
            line = self._lines.take()
            if not _SEPARATOR_LINE.match(line.text) and not self._is_empty(line):
                self._above.append(self._title_row(line))

    def _title_row(self, line: TextLine) -> Row:
        """A line above the heading as a row. Only tags are split: a title's commas need not be quoted."""
        cells = next(_cells([line], self._separator), [])
        if not (cells[1:] and tags_in_cells(cells, line)):
            text = line.text.strip(self._separator + " ")
            quoted = re.fullmatch(r'"((?:[^"]|"")*)"', text[:10_000])
            cells = [quoted[1].replace('""', '"') if quoted else text]
        return [[line._replace(text=text, plain=plain(text))] for text in cells]

    def _take_heading(self) -> TableReader | ScoreSheet | GameColumns:
        """Take a heading, and give the reader for the rows below it."""
        lines = self._lines
        separator = self._separator
        lines.start_game()
        row = take_row(lines, separator, _most_columns(lines.peek() or lines.last, separator))
        self._heading_line = lines.last.text
        names = [text_of(cell) for cell in row]
        if game_columns(names):
            title = " ".join(map(words_of, self._above))
            self._above.clear()
            return GameColumns(lines, separator, names, title, self._has_row)
        layout = None if is_our_heading(names) else self._layout(names)
        if layout:
            self._last_sheet = self._heading_line, layout
            return ScoreSheet(lines, separator, layout, self._above, self._has_row)
        return TableReader(lines, separator, row, self._above, self._has_row)

    def _layout(self, names: list[str]) -> Layout | None:
        """The score sheet's layout, if it is one. A blank form has that of the last with its heading."""
        lines = self._lines
        sample = _sample(lines, 0, self._separator, len(names))
        if is_sideways(names, sample):
            raise RecordError(Message("records.sideways"), lines.last.number)
        layout, warning = layout_of(names, sample)
        if warning and warning.key == "records.rows_unclear":
            raise RecordError(warning, lines.last.number)
        if warning:
            lines.warnings.append(RecordWarning(warning, lines.last.number))
        if layout or any(STARTS_WITH_MOVE.match(cell) for row in sample for cell in row):
            return layout
        heading, last = self._last_sheet
        return last if heading == self._heading_line else None
