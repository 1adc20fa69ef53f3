"""Tiles as solids on 3-D axes.

Matplotlib orders polygons by their centres, which puts a symbol behind its own tile. Columns on a grid have
a true order, far to near, so this collection keeps that one.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from mpl_toolkits.mplot3d import proj3d
from numpy.typing import NDArray

from ..picture import Tile, palette
from ..picture.scene import Spot
from ..rules import Position

_GAP = 0.04  # round a tile, so that one can see which two cells it joins
_SHADES = {(1, 0): 0.7, (-1, 0): 0.7, (0, 1): 0.84, (0, -1): 0.84}
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


class _Face(NamedTuple):
    corners: NDArray[np.float64]
    colour: Any


class Stacks(PolyCollection):
    def __init__(self, position: Position) -> None:
        super().__init__([], linewidths=0.3)
        self._scene = position.diagram()

    def do_3d_projection(self) -> float:
        """Called by 3-D axes before each drawing."""
        axes: Any = self.axes
        turn = np.radians(axes.azim)
        faces = list(self._faces(np.array([np.cos(turn), np.sin(turn)])))
        self.set_verts([np.column_stack(proj3d.proj_transform(*f.corners.T, axes.M)[:2]) for f in faces])
        self.set_color([face.colour for face in faces])
        return 0.0

    def _faces(self, towards_eye: NDArray[np.float64]) -> Iterator[_Face]:
        cells = sorted(np.ndindex(self._scene.width, self._scene.height), key=lambda c: towards_eye @ c)
        for cell in cells:
            yield _Face(_at(0.5 * _SQUARE + cell, 0), palette.FRAME)
            yield _Face(_at(0.46 * _SQUARE + cell, 0), palette.CELL)
        for file, rank in cells:
            for tile in self._scene.tiles:
                if (file, rank) in (tile.cross, tile.ring):
                    yield from _half(tile, (file, rank), towards_eye)


def _half(tile: Tile, cell: Spot, towards_eye: NDArray[np.float64]) -> Iterator[_Face]:
    joint = np.subtract(tile.ring if cell == tile.cross else tile.cross, cell)
    outline = cell + (0.5 - _GAP) * _SQUARE + _GAP * np.outer(_SQUARE @ joint > 0, joint)
    colour = np.array(to_rgb(palette.level_colour(tile.level)))
    # The far walls first: perspective can show a wall that the direction of view alone would hide.
    for outward in sorted(_SHADES, key=lambda side: towards_eye @ side):
        if outward != tuple(joint):
            edge = outline[_SQUARE @ outward > 0]
            for low, shade in ((tile.level - 1, 0.5), (tile.level - 0.9, _SHADES[outward])):
                yield _Face(np.vstack([_at(edge, low), _at(edge[::-1], tile.level)]), colour * shade)
    yield _Face(_at(outline, tile.level), colour)
    if cell == tile.cross:
        for slant in (1, -1):
            bar = (_SQUARE * (0.22, 0.035)) @ np.array([(1, slant), (-slant, 1)])
            yield _Face(_at(cell + bar, tile.level), palette.CROSS)
    else:
        angles = np.linspace(0, 2 * np.pi, 28)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        yield _Face(_at(cell + 0.28 * circle, tile.level), palette.RING)
        yield _Face(_at(cell + 0.18 * circle, tile.level), colour)


def _at(points: NDArray[Any], height: float) -> NDArray[np.float64]:
    return np.column_stack([points, np.full(len(points), float(height))])
