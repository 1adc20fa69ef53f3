"""Computer players, analysis, the exact solver and fast counting. The kernel loads on first need."""

from ..runtime.scheduler import Stopped
from .arguments import TooLargeError
from .backends.loading import is_ready, warm_up
from .counting.tallies import Tally, perft, playouts
from .player import Engine
from .searching.lines import Analysis, Line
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
