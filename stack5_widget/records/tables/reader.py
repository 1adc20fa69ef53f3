"""Reads a CSV or TSV table with one game a row."""

from __future__ import annotations

import re
from itertools import zip_longest

from ...rules.outcome import UNFINISHED
from ..errors import Fault, quote
from ..game import Game
from ..notation.comments import MOVE
from ..notation.movetext import MoveText
from ..notation.tags import Heading, Tag, find_tag, interpret, parse_result, starts_tag
from ..sources.lines import Line, Lines
from ..sources.spelling import plain, unwrap
from .cells import WIDELY_GUARDED, cell_name, cell_value, is_moves_heading, unguard
from .rows import Cell, take_row, text_of

_SEPARATORS = "\t;,|"
_TITLE_ROWS = 200
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\s,;]*$', re.IGNORECASE)
_NO_TITLE = re.compile(rf"\s*(?:\{{|(?:[0-9]{{1,3}}[.)]?\s*)?{MOVE})", re.IGNORECASE)
_MOVES_FIRST = re.compile(rf"\s*(?:[0-9.…)]{{0,6}}\s*{MOVE}|[{{(*]|[01½])", re.IGNORECASE)
_DIGIT = re.compile("[0-9]")
_RULE_ROW = re.compile(r"[\s|:+=-]+")
_DATE_OR_TIME = re.compile(
    r"\d{0,2}[-. ]{0,2}[^\W\d]{3,9}[-. /]{0,2}\d{1,4}|\d{1,4}[-./]\d{1,2}[-./]\d{1,4}( [\d:]+)?"
    r"|\d{5}|\d\d?:\d\d(:\d\d)?( [AP]M)?|0[.,]0\d+"
)


def find_table(lines: Lines) -> TableReader | None:
    """A reader for the table, if the coming lines have a heading with a column of moves."""
    declared = None
    found: tuple[int, str, int] | None = None  # the heading's index, separator and width
    for index, line in enumerate(lines.ahead(_TITLE_ROWS)):
        in_table = found and found[2] > 1 and found[1] in line.text
        if starts_tag(line) and find_tag(line) and not in_table and (found or '"' in line.text):
            return None  # what looked like a heading was the title of a record
        if not line.plain.strip(_SEPARATORS + ' "'):
            continue
        if hint := _SEPARATOR_LINE.match(line.text):
            declared = hint[1]
        heading = _heading(line, declared or _SEPARATORS)
        # A title may hold the word Moves, and so may a game's row; but that has digits too.
        if heading and (not found or (heading[1] >= found[2] and not _DIGIT.search(line.text))):
            found = index, *heading
        elif found or _NO_TITLE.match(line.plain):
            break
    return TableReader(lines, found[1], found[0]) if found else None


def _heading(line: Line, separators: str) -> tuple[str, int] | None:
    """The separator that gives `line` a cell called Moves, and how many cells are then filled."""
    headings = []
    for separator in separators if re.search("(?i)move|z.{1,2}g", line.text) else "":
        alone = Lines([line], [])
        alone.peek()
        try:
            names = [text_of(cell) for cell in take_row(alone, separator)]
        except Fault:
            continue
        if any(map(is_moves_heading, names)):
            ours = line.text.startswith((f"Format{separator}", WIDELY_GUARDED + separator))
            headings.append((ours, sum(map(bool, names)), len(names), separator))
    if not headings:
        return None
    _, filled, _, separator = max(headings)
    return separator, filled


class TableReader:
    """Reads one row at a time. Rows above the heading become the first game's opening comment."""

    def __init__(self, lines: Lines, separator: str, title_rows: int) -> None:
        self._lines = lines
        self._separator = separator
        self._title_rows = title_rows
        self._title: list[tuple[bool, str]] = []
        self._heading: list[str] = []
        self._heading_line = ""
        self._columns: list[tuple[str, bool]] = []
        self._moves_column = 0
        self._widely = False
        self._row: list[Cell] = []

    def has_more(self) -> bool:
        """Raises Fault for a heading that cannot be used, since then no row can."""
        if not self._heading:
            self._read_title()
            self._take_heading()
        while line := self._lines.peek():
            if self._is_heading_again(line):
                self._take_heading()
                continue
            if not self._is_empty(line):
                return True
            self._lines.drop()
        return False

    def read(self) -> Game:
        self._lines.start_game()
        row = take_row(self._lines, self._separator)
        cell = self._moves_cell(row)
        heading = interpret(self._tags(row))
        cell_lines = Lines(cell, self._lines.doubts)
        moves = MoveText(heading, cell_lines)
        if title := unwrap(self._title):
            moves.add_title(title)
        while cell_lines.peek():
            moves.feed(cell_lines.take())
            rest, last = cell_lines.peek(), cell_lines.last
            if rest and (rest.number, rest.shift) == (last.number, last.shift):
                raise rest.blame("stray_in_cell", text=rest.quoted())
        self._mend_result(heading, moves)
        game = moves.finish()
        self._check_whole(heading, moves)
        if not (game.root.children or moves.closed or "Result" in heading.special):
            self._lines.doubts.append(cell[0].blame("no_moves"))  # it may be a row of totals, or a footnote
        self._title = []
        return game

    def skip(self) -> None:
        """The bad row has been taken already."""

    def _is_empty(self, line: Line) -> bool:
        if self._separator == "|" and _RULE_ROW.fullmatch(line.plain):
            return True
        return not line.plain.replace('""', "").replace(self._separator, "").strip()

    def _read_title(self) -> None:
        for _ in range(self._title_rows):
            line = self._lines.take()
            if not _SEPARATOR_LINE.match(line.text) and not self._is_empty(line):
                text = line.text.strip(self._separator + " ")
                quoted = re.fullmatch(r'"((?:[^"]|"")*)"', text[:10_000])
                self._title.append((line.gap, quoted[1].replace('""', '"') if quoted else text))

    def _is_heading_again(self, line: Line) -> bool:
        """As where two tables were joined."""
        if _DIGIT.search(line.text) and line.text != self._heading_line:
            return False
        return _heading(line, self._separator) is not None

    def _take_heading(self) -> None:
        self._lines.start_game()
        row = take_row(self._lines, self._separator)
        self._heading_line = self._lines.last.text
        self._heading = [text_of(cell) for cell in row]
        self._moves_column, *others = (i for i, name in enumerate(self._heading) if is_moves_heading(name))
        if others:
            raise row[others[0]][0].blame("two_move_columns")
        self._columns = []
        self._widely = WIDELY_GUARDED in self._heading
        taken = set()
        for number, (text, cell) in enumerate(zip(self._heading, row, strict=True), 1):
            name, quoted = cell_name(text, self._widely) if text else (f"Column {number}", True)
            key = Tag(name, "", 0, 0, quoted).key
            if key in taken and key[0]:
                raise cell[0].blame("column_twice", name=key[1])
            self._columns.append((f"{name} (column {number})" if key in taken else name, quoted))
            taken.add(key)

    def _moves_cell(self, row: list[Cell]) -> Cell:
        if len(row) <= self._moves_column:
            raise row[-1][-1].blame("no_moves_cell", len(row[-1][-1].text), text=quote(text_of(row[0])))
        cell, *beyond = row[self._moves_column :]
        if not any(self._heading[self._moves_column + 1 :]) and all(
            _MOVES_FIRST.match(more[0].plain) or not text_of(more) for more in beyond
        ):  # a move a cell, or commas between the moves and no quotation marks around them
            cell = cell + [part for more in beyond for part in more]
            del row[self._moves_column + 1 :]
        if any(self._heading[len(row) :]) and not self._lines.peek():
            self._lines.doubts.append(row[-1][-1].blame("short_row"))
        text = unguard(cell[0].text, self._widely)
        shift = cell[0].shift + len(cell[0].text) - len(text)
        return [cell[0]._replace(text=text, plain=plain(text), shift=shift), *cell[1:]]

    def _tags(self, row: list[Cell]) -> list[Tag]:
        tags = []
        for index, (cell, column) in enumerate(zip_longest(row, self._columns)):
            if cell is None or index == self._moves_column or not (text := text_of(cell)):
                continue
            if column is None:
                raise cell[0].blame("no_heading", text=quote(text), separator=repr(self._separator))
            tags.append(
                Tag(column[0], cell_value(text, self._widely), cell[0].number, cell[0].shift + 1, column[1])
            )
        return tags

    def _mend_result(self, heading: Heading, moves: MoveText) -> None:
        tag = heading.special.get("Result")
        if not tag or parse_result(tag.value) or not _DATE_OR_TIME.fullmatch(tag.value):
            return
        if (result := moves.stated_result()) == UNFINISHED:
            raise tag.blame("date_result", text=quote(tag.value))
        self._lines.doubts.append(tag.blame("date_result_mended", text=quote(tag.value), result=result))
        del heading.special["Result"]

    def _check_whole(self, heading: Heading, moves: MoveText) -> None:
        """Our writer fills in Format and ends the moves with a result, so a lost end can be told."""
        ours = "Format" in heading.special and self._heading[-2:] == ["Result", "Moves"]
        if ours and not moves.closed and not self._lines.peek() and not moves.position.outcome():
            raise self._lines.last.blame("cut_off", len(self._lines.last.text), result=moves.game.result)
