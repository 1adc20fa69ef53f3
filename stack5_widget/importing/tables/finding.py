"""Finds a table's heading and separator, and hands its rows to the reader for its layout."""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import islice

from ...records.comments import MOVE
from ...records.errors import RecordError
from ...records.game import Game
from ...records.lines import Line, Lines
from ...records.spelling import plain
from ...records.table_cells import WIDELY_GUARDED, is_moves_heading, is_ours
from ...records.tags import RESULT, find_tag, starts_tag
from ...text.errors import Message
from ..headings import tags_in_cells, typed_tags
from ..prose import has_label
from .columns import role_of
from .game_columns import GameColumns, game_columns
from .layout import STARTS_WITH_MOVE, Layout, Sample, is_sideways, layout_of
from .reader import TableReader, wide_columns
from .results import as_results_heading
from .rows import Row, take_row, text_of, words_of
from .score_sheet import ScoreSheet

_SEPARATORS = "\t;,|"
_TITLE_ROWS = 200
_SAMPLE_ROWS = 60
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\s,;]*$', re.IGNORECASE)
_NO_TITLE = re.compile(rf"\s*(?:\{{|(?:[0-9]{{1,3}}[.)]?\s*)?{MOVE})", re.IGNORECASE)
_MAY_BE_HEADING = re.compile(
    r"(?i)move|game|partie|spiel|z.{1,2}g|result|ergebnis|ring|kreis|black|schwarz|stein|tile|\bo\b|2"
)
_ONLY_RESULT = re.compile(rf"(?=...){RESULT}")
_DIGIT = re.compile("[0-9]")
_RULE_ROW = re.compile(r"[\s|:+=-]+")


def find_table(lines: Lines) -> Tables | None:
    """A reader for the table, if the coming lines have a heading for moves or for results."""
    declared, has_tags = None, False
    found: tuple[int, str, int] | None = None  # the heading's index, separator and width
    for index, line in enumerate(lines.ahead(_TITLE_ROWS)):
        in_table = found and found[2] > 1 and found[1] in line.text
        if starts_tag(line) and find_tag(line) and not in_table and (found or '"' in line.text):
            return None  # what looked like a heading was the title of a record
        if not line.plain.strip(_SEPARATORS + ' "'):
            continue
        if has_tags and not found and has_label(line) and line.plain.rstrip().endswith(":"):
            return None  # the last of lines like `Event: Club night`
        if hint := _SEPARATOR_LINE.match(line.text):
            declared = hint[1]
        heading = _heading(lines, index, line, declared or _SEPARATORS)
        # A title may hold the word Moves, and so may a game's row; but that has digits too.
        if heading and (not found or (heading[1] >= found[2] and not _DIGIT.search(line.text))):
            found = index, *heading
        elif found or _NO_TITLE.match(line.plain):
            break
        has_tags = has_tags or bool(typed_tags(line))
    return Tables(lines, found[1], found[0]) if found else None


def _heading(lines: Lines, index: int, line: Line, separators: str) -> tuple[str, int] | None:
    """The separator that makes a heading of `line`, which is `index` ahead, and how many cells it fills."""
    headings = []
    for separator in separators if _MAY_BE_HEADING.search(line.text) else "":
        if not (names := next(iter(_cells([line], separator)), None)):
            continue
        ours = line.text.startswith((f"Format{separator}", WIDELY_GUARDED + separator))
        if not ours and any(
            STARTS_WITH_MOVE.match(plain(name)) or _ONLY_RESULT.fullmatch(name) for name in names
        ):
            continue
        if (
            any(map(is_moves_heading, names))
            or as_results_heading(names)
            or (game_columns(names) and _has_moves(lines, index, separator))
            or _heads_moves(lines, index, names, separator)
        ):
            headings.append((ours, sum(map(bool, names)), len(names), separator))
    if not headings:
        return None
    _, filled, _, separator = max(headings)
    return separator, filled


def _heads_moves(lines: Lines, index: int, names: list[str], separator: str) -> bool:
    """Headings like Move, Crosses or 1 count only with moves below them."""
    roles, wide = set(map(role_of, names)), wide_columns(names)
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
    rows = _cells(list(islice(lines.ahead(index + _SAMPLE_ROWS), index + 1, None)), separator)
    return any(STARTS_WITH_MOVE.match(plain(cell)) for row in rows for cell in row[1:])


def _sample(lines: Lines, start: int, separator: str, width: int) -> Sample:
    """The coming rows from line `start` to another heading. Cells beyond `width` join the last."""
    sample = []
    for cells in _cells(list(islice(lines.ahead(start + _SAMPLE_ROWS), start, None)), separator):
        if any(map(is_moves_heading, cells)) or (
            {"cross", "ring"} <= set(map(role_of, cells)) and not any(map(STARTS_WITH_MOVE.match, cells))
        ):
            break
        if any(cell.strip("-:= ") for cell in cells):
            cells = [*cells[: width - 1], " ".join(cells[width - 1 :]).strip()]
            sample.append([*map(plain, cells), *[""] * (width - len(cells))])
    return sample


def _cells(coming: list[Line], separator: str) -> Sample:
    """The rows in these lines, as far as they are sound."""
    apart, rows = Lines(coming, []), []
    with suppress(RecordError):
        while apart.peek():
            rows.append([text_of(cell) for cell in take_row(apart, separator)])
    return rows


class Tables:
    """Reads a table, and any that were joined to it, each under its own heading."""

    is_between_games = False  # as a record is, for a shortcut

    def __init__(self, lines: Lines, separator: str, title_rows: int) -> None:
        self._lines = lines
        self._separator = separator
        self._title_rows = title_rows
        self._above: list[Row] = []
        self._heading_line = ""
        self._last_sheet: tuple[str, Layout | None] = "", None  # with its heading
        self._reader: TableReader | ScoreSheet | GameColumns | None = None

    def has_more(self) -> bool:
        """Raises Fault for a heading that cannot be used, since then no row can."""
        if not self._reader:
            self._read_title()
        while not (self._reader and self._reader.has_more()):
            if not self._lines.peek():
                return False
            self._reader = self._take_heading()
        return True

    def read(self) -> Game:
        assert self._reader
        return self._reader.read()

    def skip(self) -> None:
        assert self._reader
        self._reader.skip()

    def _has_row(self) -> bool:
        """Whether a row comes next, and no new heading. Empty rows are passed over."""
        while (line := self._lines.peek()) and self._is_empty(line):
            self._lines.drop()
        if not line or line.text == self._heading_line:
            return False
        return bool(_DIGIT.search(line.text)) or not _heading(self._lines, 0, line, self._separator)

    def _is_empty(self, line: Line) -> bool:
        if self._separator == "|" and _RULE_ROW.fullmatch(line.plain):
            return True
        return not line.plain.replace('""', "").replace(self._separator, "").strip()

    def _read_title(self) -> None:
        for _ in range(self._title_rows):
            line = self._lines.take()
            if not _SEPARATOR_LINE.match(line.text) and not self._is_empty(line):
                self._above.append(self._title_row(line))

    def _title_row(self, line: Line) -> Row:
        """Split into cells only if they are tags: a title's own commas need not be quoted."""
        cells = next(iter(_cells([line], self._separator)), [])
        if not (cells[1:] and tags_in_cells(cells, line)):
            text = line.text.strip(self._separator + " ")
            quoted = re.fullmatch(r'"((?:[^"]|"")*)"', text[:10_000])
            cells = [quoted[1].replace('""', '"') if quoted else text]
        return [[line._replace(text=text, plain=plain(text))] for text in cells]

    def _take_heading(self) -> TableReader | ScoreSheet | GameColumns:
        lines, separator = self._lines, self._separator
        lines.start_game()
        row = take_row(lines, separator)
        self._heading_line = lines.last.text
        names = [text_of(cell) for cell in row]
        if game_columns(names):
            title = " ".join(map(words_of, self._above))
            self._above.clear()
            return GameColumns(lines, separator, names, title, self._has_row)
        if not is_ours(names) and (layout := self._layout(names)):
            self._last_sheet = self._heading_line, layout
            return ScoreSheet(lines, separator, layout, self._above, self._has_row)
        return TableReader(lines, separator, row, self._above, self._has_row)

    def _layout(self, names: list[str]) -> Layout | None:
        """A form that was left blank has that of the last sheet, if their headings are the same."""
        lines = self._lines
        if is_sideways(names, sample := _sample(lines, 0, self._separator, len(names))):
            raise RecordError(Message("records.sideways"), lines.last.number)
        layout, warning = layout_of(names, sample)
        if warning:
            lines.warnings.append(RecordError(warning, lines.last.number))
        if layout or any(STARTS_WITH_MOVE.match(cell) for row in sample for cell in row):
            return layout
        heading, last = self._last_sheet
        return last if heading == self._heading_line else None
