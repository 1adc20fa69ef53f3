"""Reads tables with a game in each row, and tables of results, which need no moves."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise, takewhile

from ...records.errors import RecordError
from ...records.facts import set_score, side_called
from ...records.game import Game
from ...records.lines import Lines, TextLine
from ...records.table_cells import WIDELY_GUARDED, cell_name, cell_value, is_moves_heading, unguard
from ...records.tags import FORMAT, Heading
from ...rules import Position
from ...rules.options import RANGES, STANDARD
from ...rules.outcome import UNFINISHED
from ...text.errors import quote
from ..endings import whole_ending
from ..movetext import MoveText
from ..prose import played
from ..result_tags import gives_result
from ..spelling import ANY_MOVE, MOVE, RESULT, looks_like_date, parse_result, plain
from ..typed_comments import unwrap
from ..typed_tags import TagsByKey, TypedTag, interpret, is_size, is_usual
from .layout import STARTS_WITH_MOVE, count_in, is_our_heading, role_of
from .other_rows import are_numbers, is_total, is_units
from .results import (
    check_no_moves,
    check_no_result,
    check_starter,
    is_nobody,
    note_bye,
    take_forfeit,
    with_players_named,
)
from .rows import MOST_COLUMNS, Row, TableCell, feed_cell, row_on, tags_of, take_row, text_of, words_of

_MOST_ABOVE = 200  # rows of tags between two games
_ROUND = re.compile(r"(?:round|runde) ([0-9]{1,3})", re.IGNORECASE)
_MOVES_FIRST = re.compile(rf"\s*(?:[0-9.…)]{{0,6}}\s*{MOVE}|[{{(*]|[01½])", re.IGNORECASE)
_HALF_A_MOVE = re.compile(rf"\s*(?:[a-z]?[0-9]{{0,2}}-?[a-l][0-9]|{RESULT}\s*$)", re.IGNORECASE)


def wide_columns(names: list[str]) -> list[int]:
    """The columns of a table with a move a cell, whose headings count (Move 1, Move 2) or only repeat."""
    roles = [role_of(name) for name in names]
    first = next((index for index, role in enumerate(roles) if role in ("numbered", "move")), len(roles))
    run = list(
        takewhile(lambda index: roles[index] in ("numbered", "move", "blank"), range(first, len(roles)))
    )
    return run if run[1:] else []


class TableReader:
    """Reads one row at a time, for as long as `has_row` says that one of this table comes next.

    Rows `above` like `Event:;Club night` give tags to the games below them. Any others become the first
    game's opening comment. What is left in `above` belongs to the table after this one.
    """

    def __init__(
        self, lines: Lines, separator: str, heading: Row, above: list[Row], has_row: Callable[[], bool]
    ) -> None:
        """Take the heading. Raises RecordError if that cannot be used, since then no row can."""
        self._lines = lines
        self._separator = separator
        self._has_row = has_row
        self._above = above
        self._shared: TagsByKey = {}
        self._warned_of_results = False
        self._has_read = False
        self._numbers_boards = False  # in the column Board, which otherwise gives their size
        self._open_position: Position | None = None  # of the game in the row above, if that may go on
        self._is_in_cell = False  # an error has stopped the reading within quotation marks
        self._take_heading(heading)
        if self._is_ours:  # its rows hold their games whole
            above.clear()

    def has_more(self) -> bool:
        """Whether a game is left. Rows that are none, such as totals, are passed over."""
        lines = self._lines
        while self._has_row():
            line = lines.peek()
            if not (line and self._passes_over(line)):
                return True
            lines.drop()
        if self._has_read and self._above and not lines.peek():
            last = self._above.pop()
            lines.warn(last[0][0].blame("not_a_game", text=quote(words_of(last))))
            self._above.clear()
        return False

    def read(self) -> Game:
        """Take the next row's game."""
        self._has_read = True
        title = self._take_above()
        row = self._take_row()
        cell = [] if self._moves_column is None else self._moves_cell(row, self._moves_column)
        tags = self._tags(row)
        if not self._is_ours:
            tags = [self._as_board_number(tag, cell) for tag in tags]
        given = {**self._shared, **{tag.key: tag for tag in tags}}.values()
        heading = interpret(given)
        cell_lines = Lines([], self._lines.warnings)
        moves = MoveText(heading, cell_lines)
        if not self._is_ours:
            moves.other_tags = [tag for tag in given if not tag.meaning]
        if title:
            moves.add_title(title)
        feed_cell(moves, cell_lines, cell)
        forfeit = None
        if not moves.position.moves:
            if not self._is_ours:
                check_no_moves(tags)
                note_bye(heading, moves.other_tags)
                self._warn_if_moves_are_lost(tags)
            forfeit = take_forfeit(heading, moves.other_tags)
        self._mend_result(heading, moves)
        game = moves.finish()
        if forfeit:
            set_score(game, forfeit)
        self._check_whole(heading, moves)
        has_result = forfeit or game.result != UNFINISHED or "Result" in heading.special
        if cell and not (game.root.children or moves.closed or has_result or "Bye" in game.tags):
            self._lines.warn(cell[0].blame("no_moves"))
        if not self._is_ours:
            self._check_meaning(tags, cell, moves)
        return game

    def skip(self) -> None:
        """Pass over the rest of a quoted cell that was too long. Any other bad row has been taken already."""
        while self._is_in_cell and self._lines.peek():
            self._is_in_cell = self._lines.drop().text.count('"') % 2 == 0

    def _take_row(self) -> Row:
        lines = self._lines
        lines.start_game()
        first = lines.peek()
        try:
            return take_row(lines, self._separator, max(MOST_COLUMNS, len(self._heading) + 1))
        except RecordError:
            last = lines.last
            self._is_in_cell = last is not first and not last.error and last.text.count('"') % 2 == 0
            raise

    def _take_above(self) -> str:
        """Keep the tags in the rows above for all further games, and give the title that the others make."""
        if (True, "Result") in self._shared:  # and a game has had it already
            result = self._shared.pop((True, "Result"))
            raise result.blame("result_above")
        title = []
        for row in self._above:
            tags = _tags_above(row)
            self._shared.update({tag.key: tag for tag in tags if tag.value})
            if not tags:
                title.append((row[0][0].gap, words_of(row)))
        self._above.clear()
        return unwrap(title)

    def _passes_over(self, line: TextLine) -> bool:
        """Whether the row on `line` is no game. One that gives tags to the rows below is kept for them."""
        if line.error or (self._has_read and ANY_MOVE.search(line.plain)):
            return False
        row = row_on(line, self._separator)
        cells = [text_of(cell) for cell in row]
        if not row or (self._is_ours and cells[self._heading_start :][:1] == [str(FORMAT)]):
            return False
        if not self._has_read and is_units(cells):
            return True
        names = [cells[index] for index in self._player_columns if index < len(cells)]
        players = [name for name in names if not is_nobody(name)]
        if is_total(cells):
            return sum(not are_numbers([name]) for name in players) < 2
        if are_numbers(cells):
            return len(players) < 2
        filled = [index for index, cell in enumerate(cells) if cell]
        tags = _tags_above(row) if len(filled) == 1 or ":" in cells[filled[0]] else []
        if tags and not self._is_ours and not any(gives_result(tag.name) for tag in tags):
            self._above.append(row)
            return len(self._above) < _MOST_ABOVE
        if filled[1:] or filled[0] in self._game_columns:
            return False
        self._shared.pop((False, "Round"), None)  # the text may head another round
        self._lines.warn(line.blame("not_a_game", text=quote(cells[filled[0]])))
        return True

    def _as_board_number(self, tag: TypedTag, moves: TableCell) -> TypedTag:
        """`tag` as an ordinary one, if it is a Board like 3 that says where the game was played.

        Beside moves, a 7 could as well stand for 7x7, unless the column has had a number that is no size.
        """
        if tag.quoted or tag.name.lower() != "board" or is_size(tag.value):
            return tag
        number = count_in(tag.value)
        _, largest = RANGES["width"]
        if number is not None and not STANDARD.line <= number <= largest:
            self._numbers_boards = True
        has_moves = any(ANY_MOVE.search(part.plain) for part in moves)
        is_number = not has_moves or (self._numbers_boards and number is not None)
        return tag._replace(quoted=True) if is_number else tag

    def _check_meaning(self, tags: list[TypedTag], cell: TableCell, moves: MoveText) -> None:
        """Raise or warn if the row may mean something other than what was read."""
        game = moves.game
        above = self._open_position
        is_open = bool(tags) and not (moves.closed or moves.position.outcome())
        self._open_position = moves.position if is_open else None
        if above and game.root.children and not tags and played(above, map(str, game.moves)):
            raise cell[0].blame("row_goes_on")
        check_starter(tags, game, self._counts_players)
        check_no_moves([tag for tag in tags if role_of(tag.name) == "numbered"])
        if not self._has_result_column:
            check_no_result(tags, game)
        if cell and not moves.closed:
            self._warn_of_move_as_tag(tags, len(game))

    def _warn_if_moves_are_lost(self, tags: list[TypedTag]) -> None:
        """Warn once of a table that counts moves but does not hold them, as a saved `games_frame` does."""
        counts = (tag for tag in tags if tag.name.lower() in ("plies", "halbzüge") and tag.value != "0")
        count = None if self._warned_of_results else next(counts, None)
        if count:
            self._warned_of_results = True
            self._lines.warn(count.blame("only_results"))

    def _warn_of_move_as_tag(self, tags: list[TypedTag], plies: int) -> None:
        """Warn of a tag that is likely a move, such as one in the next column after a game of one move."""
        after = self._columns[(self._moves_column or 0) + 1 :][:1]
        for tag in (tag for tag in tags if ANY_MOVE.fullmatch(plain(tag.value))):
            is_next = (tag.name, tag.quoted) in after and plies == 1
            if is_next or tag.quoted:
                warning = tag.blame("move_as_tag", text=quote(tag.value), name=quote(tag.name))
                self._lines.warn(warning)
                return

    def _take_heading(self, row: Row) -> None:
        """Find the column of moves, and the tag's name for each of the others."""
        self._heading = [text_of(cell) for cell in row]
        self._is_ours = is_our_heading(self._heading)
        self._heading_start = next(index for index, name in enumerate(self._heading) if name)
        with_moves = [index for index, name in enumerate(self._heading) if is_moves_heading(name)]
        if with_moves[1:]:
            raise row[with_moves[1]][0].blame("two_move_columns")
        self._moves_column = next(iter(with_moves or wide_columns(self._heading)), None)
        after = [] if self._moves_column is None else self._heading[self._moves_column + 1 :]
        spread = takewhile(lambda name: role_of(name) in ("blank", "numbered", "move"), after)
        self._spread = len(list(spread))  # how many more columns the moves may run on into
        _check_order(row[self._moves_column or 0 :][: self._spread + 1])
        self._is_open_ended = self._spread == len(after)
        self._counts_players = any(side_called(name) and "1" in name for name in self._heading)
        if not self._is_ours:
            self._heading = with_players_named(self._heading)
        self._player_columns = [index for index, name in enumerate(self._heading) if side_called(name)]
        result_columns = {index for index, name in enumerate(self._heading) if gives_result(name)}
        self._has_result_column = bool(result_columns)
        # One such cell makes a game, or a mistyped one, though the rest of its row is empty.
        self._game_columns = result_columns
        if self._moves_column is not None:
            self._game_columns |= set(range(self._moves_column, self._moves_column + self._spread + 1))
        self._columns: list[tuple[str, bool]] = []
        self._widely = WIDELY_GUARDED in self._heading
        taken = set()
        for number, (text, cell) in enumerate(zip(self._heading, row, strict=True), 1):
            name, quoted = cell_name(text, self._widely) if text else (f"Column {number}", True)
            key = TypedTag(name, "", 0, 0, quoted).key
            if key in taken and key[0]:
                raise cell[0].blame("column_twice", name=key[1])
            self._columns.append((f"{name} (column {number})" if key in taken else name, quoted))
            taken.add(key)

    def _moves_cell(self, row: list[TableCell], column: int) -> TableCell:
        """The row's moves as one cell. Any further cells that they run on into are emptied in `row`."""
        if len(row) <= column:
            raise row[-1][-1].blame("no_moves_cell", len(row[-1][-1].text), text=quote(text_of(row[0])))
        cell, *beyond = row[column : None if self._is_open_ended else column + 1 + self._spread]
        if self._are_moves(beyond):  # a move a cell, or commas between the moves and no quotation marks
            cell = cell + [part for more in beyond for part in more]
            self._warn_of_empty_cell(row[column : column + 1] + beyond)
            empty = [cell[0]._replace(text="", plain="")]
            row[column + 1 : column + 1 + len(beyond)] = [empty] * len(beyond)
        if any(self._heading[max(len(row), column + 1 + self._spread) :]) and not self._lines.peek():
            self._lines.warn(row[-1][-1].blame("short_row"))
        text = unguard(cell[0].text, self._widely)
        shift = cell[0].shift + len(cell[0].text) - len(text)
        return [cell[0]._replace(text=text, plain=plain(text), shift=shift), *cell[1:]]

    def _are_moves(self, cells: list[TableCell]) -> bool:
        """Whether the cells beside that of the moves hold more of them."""
        filled = [cell[0].plain for cell in cells if text_of(cell)]
        if any(STARTS_WITH_MOVE.match(text) or whole_ending(text, 0, Game()) for text in filled):
            return True
        if any(self._heading[(self._moves_column or 0) + 1 :][: self._spread]):
            return any(map(_HALF_A_MOVE.match, filled)) or all(map(parse_result, filled))
        return all(map(_MOVES_FIRST.match if self._is_open_ended else _HALF_A_MOVE.match, filled))

    def _warn_of_empty_cell(self, cells: list[TableCell]) -> None:
        for left, cell in pairwise(cells):
            if not text_of(left) and ANY_MOVE.match(cell[0].plain.strip()):
                self._lines.warn(cell[0].blame("empty_cell"))
                return

    def _tags(self, row: list[TableCell]) -> list[TypedTag]:
        tags = []
        for index, cell in enumerate(row):
            text = text_of(cell)
            if not text or index == self._moves_column:
                continue
            if index >= len(self._columns):
                raise cell[0].blame("no_heading", text=quote(text), separator=repr(self._separator))
            name, quoted = self._columns[index]
            value = cell_value(text, self._widely)
            tags.append(TypedTag(name, value, cell[0].number, cell[0].shift + 1, quoted))
        return tags

    def _mend_result(self, heading: Heading, moves: MoveText) -> None:
        """Take the result from the moves, with a warning, if a spreadsheet has turned it into a date."""
        tag = heading.special.get("Result")
        if not tag or parse_result(tag.value) or not looks_like_date(tag.value):
            return
        result = moves.stated_result()
        if result == UNFINISHED:
            raise tag.blame("date_result", text=quote(tag.value))
        self._lines.warn(tag.blame("date_result_mended", text=quote(tag.value), result=result))
        del heading.special["Result"]

    def _check_whole(self, heading: Heading, moves: MoveText) -> None:
        """Raise if our own table is cut off. Our writer fills in Format and ends the moves with a result."""
        ours = "Format" in heading.special and self._heading[-2:] == ["Result", "Moves"]
        if ours and not moves.closed and not self._lines.peek() and not moves.position.outcome():
            raise self._lines.last.blame("cut_off", len(self._lines.last.text), result=moves.game.result)


def _check_order(heading: Row) -> None:
    """Raise if columns like Move 1 and Move 2 are out of order, as after sorting them by name."""
    numbered = [cell for cell in heading if role_of(text_of(cell)) == "numbered"]
    numbers = [int(re.findall(r"\d{1,3}", text_of(cell))[0]) for cell in numbered]
    for cell, (left, number) in zip(numbered[1:], pairwise(numbers), strict=True):
        if number < left:
            raise cell[0].blame("columns_unsorted", name=quote(text_of(cell)))


def _tags_above(row: Row) -> list[TypedTag]:
    """The tags that a row like `Event:;Club night` or `Round 2` gives to the games below it."""
    first = row[0][0]
    round = _ROUND.fullmatch(words_of(row))
    if round:
        return [TypedTag("Round", round[1], first.number, 1)]
    tags = tags_of(row)
    return tags if all(is_usual(tag.name) for tag in tags) else []
