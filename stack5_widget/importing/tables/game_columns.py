"""Reads a sheet that has a column for each game, under headings like Game 1 and Game 2."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable

from ...records.game import Game
from ...records.lines import Lines
from ...records.tags import Tag, interpret
from ..headings import is_usual
from ..movetext import MoveText
from .rows import Row, feed_cell, take_row, text_of

_GAME = re.compile(r"(?:game|partie|spiel)\W{0,3}(?:n[or]\W{0,2})?[0-9]{1,4}", re.IGNORECASE)


def game_columns(names: list[str]) -> list[int]:
    """Several, beside one column at most, which is the first and numbers or names the rows."""
    found = [index for index, name in enumerate(names) if _GAME.fullmatch(name)]
    others = [index for index, name in enumerate(names) if name and index not in found]
    return found if found[1:] and others in ([], [0]) else []


class GameColumns:
    """A row that is named like a tag, such as Crosses or Result, gives each game that tag."""

    def __init__(
        self, lines: Lines, separator: str, names: list[str], title: str, has_row: Callable[[], bool]
    ) -> None:
        self._lines, self._names, self._title = lines, names, title
        self._rows: list[Row] = []
        while has_row():
            self._rows.append(take_row(lines, separator))
        self._coming = deque(column for column in game_columns(names) if self._filled(column))

    def has_more(self) -> bool:
        return bool(self._coming)

    def read(self) -> Game:
        column, tags, cells = self._coming.popleft(), [], []
        for row in self._filled(column):
            cell, label = row[column], "" if _GAME.fullmatch(self._names[0]) else text_of(row[0]).rstrip(":")
            if is_usual(label):
                tags.append(Tag(label, text_of(cell), cell[0].number, cell[0].shift + 1))
            else:
                cells += cell
        heading = interpret(tags)
        heading.tags.setdefault("Game", self._names[column])
        moves = MoveText(heading, cell_lines := Lines([], self._lines.warnings))
        if self._title:
            moves.add_title(self._title)
            self._title = ""
        feed_cell(moves, cell_lines, cells)
        return moves.finish()

    def skip(self) -> None:
        """The bad column has been taken already."""

    def _filled(self, column: int) -> list[Row]:
        return [row for row in self._rows if column < len(row) and text_of(row[column])]
