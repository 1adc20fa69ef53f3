"""The notebook widget, and the functions that open it in each of its modes."""

from ..tournaments.tournament import tournament
from .launchers import editor, home, learn, play, puzzles, view, watch
from .widget import Stack5Widget

__all__ = ["Stack5Widget", "editor", "home", "learn", "play", "puzzles", "tournament", "view", "watch"]
