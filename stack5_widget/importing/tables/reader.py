"""Reads the rows of a table with one game a row."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise, takewhile, zip_longest

from ...records.comments import ANY_MOVE, MOVE
from ...records.facts import set_score
from ...records.game import Game
from ...records.lines import Lines
from ...records.spelling import plain, unwrap
from ...records.table_cells import WIDELY_GUARDED, cell_name, cell_value, is_moves_heading, is_ours, unguard
from ...records.tags import RESULT, Heading, Tag, interpret, parse_result
from ...rules.outcome import UNFINISHED
from ...text.errors import quote
from ..endings import whole_ending
from ..headings import add_new, is_usual
from ..movetext import MoveText
from .columns import role_of
from .layout import STARTS_WITH_MOVE
from .results import as_results_heading, check_no_moves, note_bye, take_forfeit
from .rows import Cell, Row, feed_cell, tags_of, take_row, text_of, words_of

_MOVES_FIRST = re.compile(rf"\s*(?:[0-9.…)]{{0,6}}\s*{MOVE}|[{{(*]|[01½])", re.IGNORECASE)
_HALF_A_MOVE = re.compile(rf"\s*(?:[a-z]?[0-9]{{0,2}}-?[a-l][0-9]|{RESULT}\s*$)", re.IGNORECASE)
_DATE_OR_TIME = re.compile(
    r"\d{0,2}[-. ]{0,2}[^\W\d]{3,9}[-. /]{0,2}\d{1,4}|\d{1,4}[-./]\d{1,2}[-./]\d{1,4}( [\d:]+)?"
    r"|\d\d?[-. ]{1,2}[^\W\d]{3,4}\.?|\d{5}|\d\d?:\d\d(:\d\d)?( [AP]M)?|0[.,]0\d+"
)


def wide_columns(names: list[str]) -> list[int]:
    """Those of a table with a move a cell, whose headings count: Move 1, Move 2; or that only repeat."""
    roles = [role_of(name) for name in names]
    first = next((index for index, role in enumerate(roles) if role in ("numbered", "move")), len(roles))
    run = list(
        takewhile(lambda index: roles[index] in ("numbered", "move", "blank"), range(first, len(roles)))
    )
    return run if run[1:] else []


class TableReader:
    """Reads one row at a time, for as long as `has_row` says that one of this table comes next.

    Rows `above` the heading become the first game's opening comment. Those like `Event:;Club night` become
    every game's tags.
    """

    def __init__(
        self, lines: Lines, separator: str, heading: Row, above: list[Row], has_row: Callable[[], bool]
    ) -> None:
        """Raises Fault for a heading that cannot be used, since then no row can."""
        self._lines = lines
        self._separator = separator
        self.has_more = has_row
        self._shared: dict[tuple[bool, str], Tag] = {}
        self._title = [(row[0][0].gap, words_of(row)) for row in above if not self._shares_tags(row)]
        above.clear()
        self._has_doubted = False
        self._may_go_on = False  # the game in the row above
        self._take_heading(heading)

    def read(self) -> Game:
        self._lines.start_game()
        row = take_row(self._lines, self._separator)
        cell = [] if self._moves_column is None else self._moves_cell(row, self._moves_column)
        tags = self._tags(row)
        heading = interpret([*self._shared.values(), *tags])
        if not cell:
            check_no_moves(tags)
            note_bye(heading)
            self._doubt_results(tags)
        moves = MoveText(heading, cell_lines := Lines([], self._lines.warnings))
        if title := unwrap(self._title):
            moves.add_title(title)
        feed_cell(moves, cell_lines, cell)
        forfeit = None if moves.position.moves else take_forfeit(heading)
        self._mend_result(heading, moves)
        game = moves.finish()
        if forfeit:
            set_score(game, forfeit)
        self._check_whole(heading, moves)
        if cell and not (game.root.children or moves.closed or forfeit or "Result" in heading.special):
            self._lines.warnings.append(cell[0].blame("no_moves"))  # it may be a row of totals, or a footnote
        if cell and not (self._is_ours or moves.closed):
            self._doubt_tags(tags, len(game))
        if self._may_go_on and game.root.children and not tags:
            self._lines.warnings.append(cell[0].blame("row_goes_on"))
        self._may_go_on = bool(tags) and not (self._is_ours or moves.closed or moves.position.outcome())
        self._title = []
        return game

    def skip(self) -> None:
        """The bad row has been taken already."""

    def _shares_tags(self, row: Row) -> bool:
        tags = tags_of(row)
        return all(is_usual(tag.name) for tag in tags) and add_new(self._shared, tags)

    def _doubt_results(self, tags: list[Tag]) -> None:
        """As in `games_frame`. Said once."""
        counts = (tag for tag in tags if tag.name.lower() in ("plies", "halbzüge") and tag.value != "0")
        if not self._has_doubted and (count := next(counts, None)):
            self._has_doubted = True
            self._lines.warnings.append(count.blame("only_results"))

    def _doubt_tags(self, tags: list[Tag], plies: int) -> None:
        """After one move, another in the next column is more likely the second than a note."""
        after = self._columns[(self._moves_column or 0) + 1 :][:1]
        for tag in (tag for tag in tags if ANY_MOVE.fullmatch(plain(tag.value))):
            is_next = (tag.name, tag.quoted) in after and plies == 1
            if is_next or tag.quoted or role_of(tag.name) == "numbered":
                warning = tag.blame("move_as_tag", text=quote(tag.value), name=quote(tag.name))
                self._lines.warnings.append(warning)
                return

    def _take_heading(self, row: Row) -> None:
        self._heading = [text_of(cell) for cell in row]
        self._is_ours = is_ours(self._heading)
        with_moves = [index for index, name in enumerate(self._heading) if is_moves_heading(name)]
        if with_moves[1:]:
            raise row[with_moves[1]][0].blame("two_move_columns")
        self._moves_column = next(iter(with_moves or wide_columns(self._heading)), None)
        after = [] if self._moves_column is None else self._heading[self._moves_column + 1 :]
        self._spread = len(
            list(takewhile(lambda name: role_of(name) in ("blank", "numbered", "move"), after))
        )
        self._is_open_ended = self._spread == len(after)
        if not with_moves:
            self._heading = as_results_heading(self._heading) or self._heading
        self._columns: list[tuple[str, bool]] = []
        self._widely = WIDELY_GUARDED in self._heading
        taken = set()
        for number, (text, cell) in enumerate(zip(self._heading, row, strict=True), 1):
            name, quoted = cell_name(text, self._widely) if text else (f"Column {number}", True)
            key = Tag(name, "", 0, 0, quoted).key
            if key in taken and key[0]:
                raise cell[0].blame("column_twice", name=key[1])
            self._columns.append((f"{name} (column {number})" if key in taken else name, quoted))
            taken.add(key)

    def _moves_cell(self, row: list[Cell], column: int) -> Cell:
        if len(row) <= column:
            raise row[-1][-1].blame("no_moves_cell", len(row[-1][-1].text), text=quote(text_of(row[0])))
        cell, *beyond = row[column : None if self._is_open_ended else column + 1 + self._spread]
        if self._are_moves(beyond):  # a move a cell, or commas between the moves and no quotation marks
            cell = cell + [part for more in beyond for part in more]
            self._doubt_gap(row[column : column + 1] + beyond)
            row[column + 1 : column + 1 + len(beyond)] = [[cell[0]._replace(text="", plain="")]] * len(beyond)
        if any(self._heading[max(len(row), column + 1 + self._spread) :]) and not self._lines.peek():
            self._lines.warnings.append(row[-1][-1].blame("short_row"))
        text = unguard(cell[0].text, self._widely)
        shift = cell[0].shift + len(cell[0].text) - len(text)
        return [cell[0]._replace(text=text, plain=plain(text), shift=shift), *cell[1:]]

    def _are_moves(self, cells: list[Cell]) -> bool:
        filled = [cell[0].plain for cell in cells if text_of(cell)]
        if any(STARTS_WITH_MOVE.match(text) or whole_ending(text, 0, Game()) for text in filled):
            return True
        if any(self._heading[(self._moves_column or 0) + 1 :][: self._spread]):
            return any(map(_HALF_A_MOVE.match, filled)) or all(map(parse_result, filled))
        return all(map(_MOVES_FIRST.match if self._is_open_ended else _HALF_A_MOVE.match, filled))

    def _doubt_gap(self, cells: list[Cell]) -> None:
        for left, cell in pairwise(cells):
            if not text_of(left) and ANY_MOVE.match(cell[0].plain.strip()):
                self._lines.warnings.append(cell[0].blame("empty_cell"))
                return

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
        self._lines.warnings.append(tag.blame("date_result_mended", text=quote(tag.value), result=result))
        del heading.special["Result"]

    def _check_whole(self, heading: Heading, moves: MoveText) -> None:
        """Our writer fills in Format and ends the moves with a result, so a lost end can be told."""
        ours = "Format" in heading.special and self._heading[-2:] == ["Result", "Moves"]
        if ours and not moves.closed and not self._lines.peek() and not moves.position.outcome():
            raise self._lines.last.blame("cut_off", len(self._lines.last.text), result=moves.game.result)
