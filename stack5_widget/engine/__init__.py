"""Computer players, analysis, the exact solver and fast counting. Numba loads on first need."""

from .counting import Tally, perft, playouts
from .limits import Stopped, TooLargeError
from .lines import Analysis, Line
from .loading import is_ready, warm_up
from .player import Engine
from .solver import Solution, solve, solve_moves

__all__ = [
    "Analysis",
    "Engine",
    "Line",
    "Solution",
    "Stopped",
    "Tally",
    "TooLargeError",
    "is_ready",
    "perft",
    "playouts",
    "solve",
    "solve_moves",
    "warm_up",
]
