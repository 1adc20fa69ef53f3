"""Reads a sheet with a game in each column."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable

from ...records.facts import side_called
from ...records.game import Game
from ...records.lines import Lines
from ..movetext import MoveText
from ..result_tags import gives_result
from ..typed_tags import TagsByKey, TypedTag, add_once, interpret, is_usual
from .rows import Row, feed_cell, take_row, text_of

_GAME = re.compile(r"(?:game|partie|spiel)\W{0,3}(?:n[or]\W{0,2})?[0-9]{1,4}", re.IGNORECASE)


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
        tags: TagsByKey = {}
        cells = []
        for row in self._filled(column):
            cell = row[column]
            label = "" if _GAME.fullmatch(self._names[0]) else text_of(row[0]).rstrip(":")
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

    def _filled(self, column: int) -> list[Row]:
        return [row for row in self._rows if column < len(row) and text_of(row[column])]
