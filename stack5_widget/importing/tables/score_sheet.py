"""Finds where each game of a score sheet starts and ends: a table with a move, or a pair of them, a row."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable
from itertools import pairwise

from ...records.errors import MAX_BYTES, RecordError
from ...records.facts import side_called
from ...records.game import Game
from ...records.lines import Lines, TextLine
from ...text.errors import quote
from ..endings import whole_ending
from ..movetext import MoveText
from ..result_tags import gives_result
from ..spelling import RESULT, plain
from ..typed_tags import TagsByKey, TypedTag, add_new, interpret, is_usual, moveless_length, names_players
from .layout import Layout, count_in
from .other_rows import is_total, is_units
from .rows import Row, row_on, tags_of, take_row, text_of, words_of
from .sheet_game import SheetGame

_MOST_LABELS = 10_000  # of games, remembered to notice rows that were sorted by something else
_MAY_BE_MOVE = re.compile(
    rf"\W*(?:[0-9]+\W*)?[a-z]{{0,2}}[0-9]{{1,2}}(?![0-9.,/:])|\s*(?:{RESULT}|\{{)", re.IGNORECASE
)
_STARTS_WITH_CELL = re.compile(r"\W*(?:[0-9]+\W*)?[a-l][0-9]", re.IGNORECASE)
_NUMBER_IN_CELL = re.compile(r"\s*([0-9]{1,3})[.):]?\s*[a-l][0-9]", re.IGNORECASE)


class ScoreSheet:
    """Reads one game at a time, for as long as `has_row` says that a row of this sheet comes next.

    `above` holds the rows above the next game. What is left in it belongs to the table after this one.
    """

    def __init__(
        self, lines: Lines, separator: str, layout: Layout, above: list[Row], has_row: Callable[[], bool]
    ) -> None:
        self._lines = lines
        self._separator = separator
        self._layout = layout
        self._above = above
        self._has_row = has_row
        self._waiting: deque[tuple[Row, bool]] = deque()  # each with whether an empty row is above it
        self._later_blocks: dict[int, list[Row]] = {}
        self._shared: TagsByKey = {}  # from above the sheet, for games with no such rows of their own
        self._game: SheetGame | None = None
        self._games = 0
        self._labels: dict[str, dict[int, str]] = {}  # the games so far, with their players and the like
        self._size = 0  # of the rows taken for this game, and of one that may be the next game's
        self._last_size = 0

    def has_more(self) -> bool:
        """Whether a game is left on this sheet."""
        while not self._games and self._has_row() and _is_only_number(self._lines.peek()):
            self._lines.drop()  # the whole form may be blank
            if not _is_only_number(self._lines.peek()):
                self._above += self._take_text()
        return bool(self._waiting or self._later_blocks) or self._has_row() or bool(self._moveless_rows())

    def read(self) -> Game:
        """Take the next game, with the rows of text above and below it."""
        self._size = self._last_size if self._waiting else 0
        earlier, self._game = self._game, None
        self._above += self._take_text()
        length = self._moveless_rows()
        if length:
            return self._game_without_moves(length)
        self._games += 1
        tags, title = self._heading(len(self._above))
        first = self._peek()
        if not first:
            raise self._lines.last.blame("no_game")
        self._waiting.popleft()
        game = self._game = SheetGame(self._layout, tags, first, self._lines.warnings)
        count = self._count(first)
        counts_on = count and earlier and "number" in self._layout.roles and earlier.count == count - 1
        if count is not None and (count == 0 or counts_on):
            game.offset = count - 1
        if game.label:
            self._note_label(game.label, first, is_counted=count is not None)
        if title:
            game.moves.add_title(title)
        game.add(first)
        while self._goes_on(game):
            game.add(self._waiting.popleft()[0])
        return game.finish(self._games)

    def skip(self) -> None:
        """Pass on to the next row that plainly starts a game."""
        while not names_players(_tags_in(self._above)):
            self._size = 0
            try:
                text = self._take_text()
                row = self._peek()
            except RecordError:
                if self._lines.peek():
                    continue
                return
            if not row or self._starts_game(row, self._game, is_apart=bool(text) or self._waiting[0][1]):
                self._above += text
                return
            self._waiting.popleft()

    def _note_label(self, label: str, first: Row, *, is_counted: bool) -> None:
        """Raise if a game's rows are scattered. Another round, or other players, may have a game 1 too."""
        usual = (index for index in self._layout.notes if is_usual(self._layout.names[index]))
        facts = {index: text_of(first[index]) for index in usual if text_of(first[index])}
        earlier = self._labels.get(label)
        is_same = earlier is not None and all(
            earlier.get(index, fact) == fact for index, fact in facts.items()
        )
        if is_same and not is_counted:
            raise first[0][0].blame("game_again", text=quote(label))
        if len(self._labels) < _MOST_LABELS:
            self._labels[label] = facts

    def _goes_on(self, game: SheetGame) -> bool:
        """Whether the next row of moves is still `game`'s. Deals with any text before that row."""
        gap = bool(self._peek()) and self._waiting[0][1]
        text = self._take_text()
        row = self._peek()
        is_apart = gap or any(map(tags_of, text)) or bool(text and row and self._waiting[0][1])
        if row and not self._starts_game(row, game, is_apart=is_apart):
            for each in text:
                if any(text_of(each[index]) for index in self._columns()) and not tags_of(each):
                    game.add(each)  # a mistyped move, as likely as not
                else:
                    game.moves.add_note(words_of(each))
            return True
        is_last = not (
            row or self._lines.peek() or all(map(names_players, (self._shared.values(), _tags_in(text))))
        )
        while text and (is_last or (not (gap or game.has_result) and self._is_result(text[0]))):
            each = text.pop(0)
            if not game.add_below(tags_of(each)):
                game.moves.add_note(words_of(each))
        if (
            row
            and gap
            and not (text or self._is_counted(row) or game.is_about_another(row))
            and game.could_go_on_with(row)
        ):
            raise row[0][0].blame("empty_row")
        self._above += text
        return False

    def _starts_game(self, row: Row, game: SheetGame | None, *, is_apart: bool) -> bool:
        """Whether `row` starts the game after `game`. It `is_apart` below an empty row or a heading."""
        roles = self._layout.roles
        count = self._count(row)
        label = text_of(row[roles["game"]]) if "game" in roles else ""
        if not game:
            return is_apart or count in (0, 1)
        if label and label != game.label:
            return True
        has_move = any(_STARTS_WITH_CELL.match(row[index][0].plain) for index in self._columns())
        if count is not None:
            # Both moves of a pair may have the number 1.
            is_reply = game.moves.position.ply == 1 and game.count in (None, 1) and not is_apart
            is_reply = is_reply and "ply" not in roles and not self._layout.moves[1:]
            first_number = 1 if game.offset >= 0 else 0
            return not label and count <= first_number and not is_reply
        if not has_move:
            return False
        if label or game.count is not None:
            return False
        return bool(
            is_apart or game.moves.closed or game.moves.position.outcome() or game.is_about_another(row)
        )

    def _count(self, row: Row) -> int | None:
        """The row's ply or move number, from its column or from before its move."""
        roles = self._layout.roles
        column = roles.get("ply", roles.get("number"))
        if column is not None:
            return count_in(text_of(row[column]))
        found = _NUMBER_IN_CELL.match(row[self._columns()[0]][0].plain)
        return int(found[1]) if found else None

    def _is_counted(self, row: Row) -> bool:
        """Whether numbers tell which game the row belongs to."""
        return "game" in self._layout.roles or self._count(row) is not None

    def _columns(self) -> list[int]:
        """The columns that hold the moves."""
        return self._layout.moves or self._layout.cells

    def _moveless_rows(self) -> int:
        """How many of the rows above are all there is to a game, such as a forfeit."""
        length = moveless_length([(row[0][0].number, tags_of(row)) for row in self._above])
        if length:
            return length
        is_final = not (self._peek() or self._lines.peek())
        return len(self._above) if is_final and names_players(_tags_in(self._above)) else 0

    def _game_without_moves(self, length: int) -> Game:
        tags, title = self._heading(length)
        moves = MoveText(interpret(list(tags.values())), Lines([], self._lines.warnings))
        moves.other_tags = [tag for tag in tags.values() if not tag.meaning]
        if title:
            moves.add_title(title)
        return moves.finish()

    def _heading(self, length: int) -> tuple[TagsByKey, str]:
        """Take `length` of the rows above, and give their tags and the title that the others make."""
        tags: TagsByKey = {}
        title = [row for row in self._above[:length] if not add_new(tags, tags_of(row))]
        del self._above[:length]
        row = next((row for row in title if self._may_name_players(row)), None)
        if row:
            self._lines.warn(row[0][0].blame("title", text=quote(words_of(row))))
        if tags:
            self._shared = {key: tag for key, tag in tags.items() if not gives_result(tag.name)}
        return tags or dict(self._shared), " ".join(map(words_of, title))

    def _may_name_players(self, row: Row) -> bool:
        sides = self._layout.moves[:2]
        is_under_sides = len(sides) == 2 and len(row) > sides[1] and all(text_of(row[each]) for each in sides)
        return is_under_sides or any(side_called(tag.name) for tag in tags_of(row))

    def _is_result(self, row: Row) -> bool:
        return [gives_result(tag.name) for tag in tags_of(row)] == [True]

    def _take_text(self) -> list[Row]:
        """Take the coming rows for as long as they are text."""
        rows = []
        while (row := self._peek()) and self._is_text(row):
            rows.append(self._waiting.popleft()[0])
        return rows

    def _is_text(self, row: Row) -> bool:
        """Whether the row is a title, a footnote or a tag like `Crosses:;Team A`."""
        texts = [plain(text_of(row[index])) for index in self._columns()]
        label = text_of(row[self._layout.roles["game"]]) if "game" in self._layout.roles else ""
        if self._count(row) is not None or label.isdecimal() or row[0][0].error:
            return False
        if tags_of(row):
            return True
        game = self._game.moves.game if self._game else Game()
        if any(_MAY_BE_MOVE.match(text) or whole_ending(text, 0, game) for text in texts):
            return False
        return any(texts) or not self._game or (bool(text_of(row[0])) and 0 not in self._layout.notes)

    def _peek(self) -> Row | None:
        """The next row, untaken. Those with only a number, as on an unfilled form, are passed over."""
        lines = self._lines
        above = lines.last.number
        while not self._waiting:
            if self._size > MAX_BYTES:  # only now, since the last row might have started the next game
                raise lines.last.blame("large_game")
            if not self._has_row():
                break
            gap = (lines.peek() or lines.last).number > above + 1
            row, *later = self._blocks_of(self._take_row())
            above = lines.last.number
            cells = [text_of(cell) for cell in row]
            if not row[0][0].error and (is_total(cells) or (not self._game and is_units(cells))):
                continue
            if later and (self._is_text(row) or self._count(row) == 1):
                self._turn_to_later_blocks()
            if self._is_filled(row):
                self._waiting.append((row, gap))
            for index, block in enumerate(later):
                if self._is_filled(block):
                    self._later_blocks.setdefault(index, []).append(block)
        if not self._waiting:
            self._turn_to_later_blocks()
        return self._waiting[0][0] if self._waiting else None

    def _take_row(self) -> Row:
        """Take a row. A damaged one carries its error, to be raised in the game that it belongs to."""
        lines = self._lines
        lines.start_game()
        line = lines.peek()
        if line and line.error:
            first, *others = row_on(lines.drop()._replace(error=None), self._separator) or [[line]]
            row = [[first[0]._replace(error=line.error)], *others]
        else:
            row = take_row(lines, self._separator)
        self._last_size = max(lines.used, len(self._layout.names))  # a short row is filled up with cells
        self._size += self._last_size
        return row

    def _turn_to_later_blocks(self) -> None:
        """Go on with the rows that stood to the right of the first block."""
        self._waiting += [(row, False) for _, rows in sorted(self._later_blocks.items()) for row in rows]
        self._later_blocks.clear()

    def _blocks_of(self, row: Row) -> list[Row]:
        """The row cut into the blocks that stand side by side, each as wide as the heading."""
        width = len(self._layout.names)
        starts = self._layout.blocks or [0]
        shifts = [start - starts[0] for start in starts]
        blocks = [row[start:end] for start, end in pairwise([*shifts, None])]
        stray = next(filter(text_of, blocks[-1][width:]), None)
        if stray and not row[0][0].error and any(_MAY_BE_MOVE.match(cell[0].plain) for cell in row):
            raise stray[0].blame("no_heading", text=quote(text_of(stray)), separator=repr(self._separator))
        return [self._padded(block) for block in blocks]

    def _padded(self, row: Row) -> Row:
        empty = [self._lines.last._replace(text="", plain="")]
        return row + [empty] * (len(self._layout.names) - len(row))

    def _is_filled(self, row: Row) -> bool:
        """Whether the row holds more than its number."""
        texts = [text for text in map(text_of, row) if text]
        return bool(texts[1:] or row[0][0].error) or (
            bool(texts) and (self._count(row) is None or count_in(texts[0]) is None)
        )


def _tags_in(rows: list[Row]) -> list[TypedTag]:
    return [tag for row in rows for tag in tags_of(row)]


def _is_only_number(line: TextLine | None) -> bool:
    return bool(line and re.fullmatch(r'[\s",;|]*[0-9]{1,3}[.)\s",;|]*', line.plain))
