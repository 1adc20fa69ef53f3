"""A scene (plain data about what lies on a board) and its still image."""

import logging

from .scene import Arrow, Mark, Scene, Tile

__all__ = ["Arrow", "Mark", "Scene", "Tile"]

# A board's first picture starts matplotlib, and a notebook would show this remark in red above it.
logging.getLogger("matplotlib.font_manager").addFilter(lambda said: "font cache" not in str(said.msg))
