"""Reads tables with a game in each row, or in each column, and tables of results, which need no moves."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable
from itertools import pairwise, takewhile, zip_longest

from ...records.facts import FORFEITS, PLAYER_TAGS, set_score, side_called
from ...records.game import Game
from ...records.lines import Lines
from ...records.table_cells import WIDELY_GUARDED, cell_name, cell_value, is_moves_heading, is_ours, unguard
from ...records.tags import Heading
from ...rules.outcome import UNFINISHED
from ...text import name_key
from ...text.errors import quote
from ..endings import whole_ending
from ..movetext import MoveText
from ..spelling import ANY_MOVE, MOVE, RESULT, parse_result, parse_score, plain
from ..typed_comments import unwrap
from ..typed_tags import TagsByKey, TypedTag, add_new, interpret, is_usual
from .layout import STARTS_WITH_MOVE, role_of
from .rows import Row, TableCell, feed_cell, tags_of, take_row, text_of, words_of

_ALSO_PLAYERS = (
    ("white", "black"),
    ("weiß", "schwarz"),
    ("player 1", "player 2"),
    ("spieler 1", "spieler 2"),
)
_MOVES = re.compile(rf"\s*(?:[0-9]{{1,3}}[.)]?\s*)?{MOVE}", re.IGNORECASE)


def as_results_heading(names: list[str]) -> list[str] | None:
    """`names` with our own for the players' columns. None unless it has those two, and the result's."""
    for pair in _ALSO_PLAYERS:
        if {name.lower() for name in names}.issuperset(pair) and not any(map(side_called, names)):
            ours = dict(zip(pair, PLAYER_TAGS.values(), strict=True))
            names = [ours.get(name.lower(), name) for name in names]
    has_result = any(TypedTag(name, "", 0, 0).meaning == "Result" for name in names)
    return names if has_result and set(map(side_called, names)).issuperset(PLAYER_TAGS) else None


def check_no_moves(tags: list[TypedTag]) -> None:
    """Raise if a tag holds moves, which under an unknown heading must not pass for a name or a note."""
    for tag in tags:
        if _MOVES.match(plain(tag.value)):
            raise tag.blame("moves_elsewhere", name=quote(tag.name))


def is_nobody(name: str) -> bool:
    """Whether `name` is what a list of pairings puts opposite a player who has a bye."""
    return name_key(plain(name)) in ("", "-", "?", "bye", "free", "freilos", "spielfrei")


def note_bye(heading: Heading) -> None:
    """In a row with one player, move what stands in place of the result, such as 1, to the tag Bye."""
    players = [name for tag, name in heading.tags.items() if side_called(tag) and not is_nobody(name)]
    tag = heading.special.get("Result")
    if len(players) == 1 and tag and not parse_score(tag.value):
        heading.tags["Bye"] = heading.special.pop("Result").value


def take_forfeit(heading: Heading) -> str | None:
    """Take a score like +/- out of the Result, where it would be refused, and give it."""
    tag = heading.special.get("Result")
    score = parse_score(tag.value) if tag else None
    if score in FORFEITS:
        del heading.special["Result"]
        return score
    return None


_MOVES_FIRST = re.compile(rf"\s*(?:[0-9.…)]{{0,6}}\s*{MOVE}|[{{(*]|[01½])", re.IGNORECASE)
_HALF_A_MOVE = re.compile(rf"\s*(?:[a-z]?[0-9]{{0,2}}-?[a-l][0-9]|{RESULT}\s*$)", re.IGNORECASE)
_DATE_OR_TIME = re.compile(
    r"\d{0,2}[-. ]{0,2}[^\W\d]{3,9}[-. /]{0,2}\d{1,4}|\d{1,4}[-./]\d{1,2}[-./]\d{1,4}( [\d:]+)?"
    r"|\d\d?[-. ]{1,2}[^\W\d]{3,4}\.?|\d{5}|\d\d?:\d\d(:\d\d)?( [AP]M)?|0[.,]0\d+"
)
_GAME = re.compile(r"(?:game|partie|spiel)\W{0,3}(?:n[or]\W{0,2})?[0-9]{1,4}", re.IGNORECASE)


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

    Rows `above` the heading become the first game's opening comment. Those like `Event:;Club night` become
    every game's tags.
    """

    def __init__(
        self, lines: Lines, separator: str, heading: Row, above: list[Row], has_row: Callable[[], bool]
    ) -> None:
        """Take the heading. Raises RecordError if that cannot be used, since then no row can."""
        self._lines = lines
        self._separator = separator
        self.has_more = has_row
        self._shared: TagsByKey = {}
        self._title = [(row[0][0].gap, words_of(row)) for row in above if not self._shares_tags(row)]
        above.clear()
        self._warned_of_results = False
        self._may_go_on = False  # the game in the row above
        self._take_heading(heading)

    def read(self) -> Game:
        """Take the next row's game."""
        self._lines.start_game()
        row = take_row(self._lines, self._separator)
        cell = [] if self._moves_column is None else self._moves_cell(row, self._moves_column)
        tags = self._tags(row)
        heading = interpret([*self._shared.values(), *tags])
        if not cell:
            check_no_moves(tags)
            note_bye(heading)
            self._warn_if_moves_are_lost(tags)
        cell_lines = Lines([], self._lines.warnings)
        moves = MoveText(heading, cell_lines)
        title = unwrap(self._title)
        if title:
            moves.add_title(title)
        feed_cell(moves, cell_lines, cell)
        forfeit = None if moves.position.moves else take_forfeit(heading)
        self._mend_result(heading, moves)
        game = moves.finish()
        if forfeit:
            set_score(game, forfeit)
        self._check_whole(heading, moves)
        if cell and not (game.root.children or moves.closed or forfeit or "Result" in heading.special):
            self._lines.warn(cell[0].blame("no_moves"))  # it may be a row of totals, or a footnote
        if cell and not (self._is_ours or moves.closed):
            self._warn_of_move_as_tag(tags, len(game))
        if self._may_go_on and game.root.children and not tags:
            self._lines.warn(cell[0].blame("row_goes_on"))
        self._may_go_on = bool(tags) and not (self._is_ours or moves.closed or moves.position.outcome())
        self._title = []
        return game

    def skip(self) -> None:
        """Do nothing, since the bad row has been taken already."""

    def _shares_tags(self, row: Row) -> bool:
        """Keep a row like `Event:;Club night` as tags for every game, and say whether it was one."""
        tags = tags_of(row)
        return all(is_usual(tag.name) for tag in tags) and add_new(self._shared, tags)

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
            if is_next or tag.quoted or role_of(tag.name) == "numbered":
                warning = tag.blame("move_as_tag", text=quote(tag.value), name=quote(tag.name))
                self._lines.warn(warning)
                return

    def _take_heading(self, row: Row) -> None:
        """Find the column of moves, and the tag's name for each of the others."""
        self._heading = [text_of(cell) for cell in row]
        self._is_ours = is_ours(self._heading)
        with_moves = [index for index, name in enumerate(self._heading) if is_moves_heading(name)]
        if with_moves[1:]:
            raise row[with_moves[1]][0].blame("two_move_columns")
        self._moves_column = next(iter(with_moves or wide_columns(self._heading)), None)
        after = [] if self._moves_column is None else self._heading[self._moves_column + 1 :]
        spread = takewhile(lambda name: role_of(name) in ("blank", "numbered", "move"), after)
        self._spread = len(list(spread))  # how many more columns the moves may run on into
        self._is_open_ended = self._spread == len(after)
        if not with_moves:
            self._heading = as_results_heading(self._heading) or self._heading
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
        for index, (cell, column) in enumerate(zip_longest(row, self._columns)):
            if cell is None or index == self._moves_column:
                continue
            text = text_of(cell)
            if not text:
                continue
            if column is None:
                raise cell[0].blame("no_heading", text=quote(text), separator=repr(self._separator))
            name, quoted = column
            value = cell_value(text, self._widely)
            tags.append(TypedTag(name, value, cell[0].number, cell[0].shift + 1, quoted))
        return tags

    def _mend_result(self, heading: Heading, moves: MoveText) -> None:
        """Take the result from the moves, with a warning, if a spreadsheet has turned it into a date."""
        tag = heading.special.get("Result")
        if not tag or parse_result(tag.value) or not _DATE_OR_TIME.fullmatch(tag.value):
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


def game_columns(names: list[str]) -> list[int]:
    """The columns headed like Game 1 and Game 2, if there are several.

    Only the first column may be another, which numbers or names the rows.
    """
    found = [index for index, name in enumerate(names) if _GAME.fullmatch(name)]
    others = [index for index, name in enumerate(names) if name and index not in found]
    return found if found[1:] and others in ([], [0]) else []


class GameColumns:
    """Reads a sheet with a game in each column. A row named like Crosses or Result gives that tag."""

    def __init__(
        self, lines: Lines, separator: str, names: list[str], title: str, has_row: Callable[[], bool]
    ) -> None:
        self._lines = lines
        self._names = names
        self._title = title
        self._rows: list[Row] = []
        while has_row():
            self._rows.append(take_row(lines, separator))
        self._coming = deque(column for column in game_columns(names) if self._filled(column))

    def has_more(self) -> bool:
        """Whether a column with a game is left."""
        return bool(self._coming)

    def read(self) -> Game:
        """Take the next column's game."""
        column = self._coming.popleft()
        tags, cells = [], []
        for row in self._filled(column):
            cell = row[column]
            label = "" if _GAME.fullmatch(self._names[0]) else text_of(row[0]).rstrip(":")
            if is_usual(label):
                tags.append(TypedTag(label, text_of(cell), cell[0].number, cell[0].shift + 1))
            else:
                cells += cell
        heading = interpret(tags)
        heading.tags.setdefault("Game", self._names[column])
        cell_lines = Lines([], self._lines.warnings)
        moves = MoveText(heading, cell_lines)
        if self._title:
            moves.add_title(self._title)
            self._title = ""
        feed_cell(moves, cell_lines, cells)
        return moves.finish()

    def skip(self) -> None:
        """Do nothing, since the bad column has been taken already."""

    def _filled(self, column: int) -> list[Row]:
        return [row for row in self._rows if column < len(row) and text_of(row[column])]
