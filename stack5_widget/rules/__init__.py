"""The rules of Stack5, in plain Python."""

from .errors import IllegalMoveError, InvalidMoveError, Obstacle, Rule
from .move import Cell, CellLike, Move, MoveLike, Side
from .options import Rules, check_range
from .outcome import Ending, Outcome
from .position import Position

__all__ = [
    "Cell",
    "CellLike",
    "Ending",
    "IllegalMoveError",
    "InvalidMoveError",
    "Move",
    "MoveLike",
    "Obstacle",
    "Outcome",
    "Position",
    "Rule",
    "Rules",
    "Side",
    "check_range",
]
