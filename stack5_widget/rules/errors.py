"""Why a move is refused."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from ..text import say

if TYPE_CHECKING:
    from .move import Cell, Move


class Rule(str, Enum):
    """The ways in which a move can be illegal."""

    OFF_BOARD = "off_board"
    NOT_NEIGHBOURS = "not_neighbours"
    NOT_FLAT = "not_flat"
    ONE_TILE = "one_tile"
    GAME_OVER = "game_over"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True)
class Obstacle:
    """The rule that forbids a move, and the cells involved (the higher first, if they are not level).

    `problem` completes a sentence that starts with the move.
    """

    rule: Rule
    cells: tuple[Cell, ...]
    problem: str

    def explain(self, lang: str = "en") -> str:
        """What forbids the move, in words for a child."""
        return say(lang, f"rules.{self.rule}")


class InvalidMoveError(ValueError):
    """Text that is not a move or a cell at all."""


class IllegalMoveError(ValueError):
    """A well-formed move that the rules forbid here. `rule` and `cells` say why and where."""

    def __init__(self, move: Move, obstacle: Obstacle) -> None:
        super().__init__(move, obstacle)
        self.move = move
        self.obstacle = obstacle
        self.rule = obstacle.rule
        self.cells = obstacle.cells

    def __str__(self) -> str:
        return f"{self.move} {self.obstacle.problem}."
