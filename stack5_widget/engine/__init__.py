"""Computer players, analysis, the exact solver and fast counting. Numba loads on first need."""

from .limits import Stopped
from .player import Engine

__all__ = ["Engine", "Stopped"]
