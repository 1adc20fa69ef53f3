"""A scene (plain data about what lies on a board) and its still image."""

from .scene import Arrow, Mark, Scene, Tile

__all__ = ["Arrow", "Mark", "Scene", "Tile"]
