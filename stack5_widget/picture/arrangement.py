"""A small picture of a few crosses on a patch of board, with no tiles and no coordinates."""

from collections.abc import Collection, Iterator
from itertools import product

from . import palette
from .scene import Spot, Tile
from .shapes import Box, Shape, symbol_on
from .svg import svg_of


def arrangement_bounds(side: int) -> tuple[float, float, float, float]:
    """The left, bottom, right and top edges of a patch that is `side` cells across."""
    return -0.6, -0.6, side - 0.4, side - 0.4


def arrangement_shapes(spots: Collection[Spot], side: int) -> Iterator[Shape]:
    """The patch with crosses on `spots`, which are moved from its corner towards its middle."""
    right, up = ((side - 1 - max(along)) // 2 for along in zip(*spots, strict=True))
    middle = (side - 1) / 2
    yield Box(middle, middle, side + 0.2, side + 0.2, 0.2, palette.FRAME)
    for file, rank in product(range(side), repeat=2):
        is_taken = (file - right, rank - up) in spots
        yield Box(file, rank, 0.92, 0.92, 0.1, palette.level_colour(3) if is_taken else palette.CELL)
        if is_taken:
            yield from symbol_on(Tile((file, rank), (file + 1, rank), 1), (file, rank), 1)


def arrangement_svg(spots: Collection[Spot], side: int) -> str:
    """The patch as an SVG image."""
    return svg_of(arrangement_shapes(spots, side), arrangement_bounds(side), "Stack5")
