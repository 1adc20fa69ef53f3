"""The notebook widget, and the functions that open it in each of its modes."""

from .launchers import editor, learn, play, puzzles, view
from .widget import Stack5Widget

__all__ = ["Stack5Widget", "editor", "learn", "play", "puzzles", "view"]
