"""Reads a sheet with a game in each column."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable

from ...records.facts import side_called
from ...records.game import Game
from ...records.lines import Lines
from ...records.table_cells import is_moves_heading
from ...text.errors import quote
from ..movetext import MoveText
from ..result_tags import gives_result
from ..typed_tags import TagsByKey, TypedTag, add_once, interpret, is_usual
from .other_rows import is_total
from .rows import Row, feed_cell, take_row, text_of

_GAME = re.compile(r"(?:game|partie|spiel)\W{0,3}(?:n[or]\W{0,2})?[0-9]{1,4}", re.IGNORECASE)


def game_columns(names: list[str]) -> list[int]:
    """The columns headed like Game 1 and Game 2, if there are several.

    Beside columns for the players, the result or all the moves, those are something else, such as scores.
    """
    found = [index for index, name in enumerate(names) if _GAME.fullmatch(name)]
    if len(found) < 2:
        return []
    is_table = any(is_moves_heading(name) or side_called(name) or gives_result(name) for name in names[1:])
    return [] if is_table else found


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
        games = game_columns(names)
        others = [index for index in range(len(names)) if index not in games and self._filled(index)]
        if others[1:]:
            cell = self._filled(others[1])[0][others[1]]
            raise cell[0].blame("beside_games", text=quote(text_of(cell)))
        self._labels = others[0] if others else None  # the column that numbers or names the rows
        self._coming = deque(column for column in games if self._filled(column))

    def has_more(self) -> bool:
        """Whether a column with a game is left."""
        return bool(self._coming)

    def read(self) -> Game:
        """Take the next column's game."""
        column = self._coming.popleft()
        tags: TagsByKey = {}
        cells = []
        for row in self._filled(column):
            cell = row[column]
            label = self._label(row)
            if is_total([label, text_of(cell)]) and not gives_result(label):
                continue
            if is_usual(label) or gives_result(label) or side_called(label):
                add_once(tags, TypedTag(label, text_of(cell), cell[0].number, cell[0].shift + 1))
            else:
                cells += cell
        heading = interpret(tags.values())
        heading.tags.setdefault("Game", self._names[column])
        cell_lines = Lines([], self._lines.warnings)
        moves = MoveText(heading, cell_lines)
        moves.other_tags = [tag for tag in tags.values() if not tag.meaning]
        if self._title:
            moves.add_title(self._title)
            self._title = ""
        feed_cell(moves, cell_lines, cells)
        return moves.finish()

    def skip(self) -> None:
        """Do nothing, since the bad column has been taken already."""

    def _label(self, row: Row) -> str:
        if self._labels is None or self._labels >= len(row):
            return ""
        return text_of(row[self._labels]).rstrip(":")

    def _filled(self, column: int) -> list[Row]:
        return [row for row in self._rows if column < len(row) and text_of(row[column])]
