"""A scene as a few kinds of flat shape, from back to front. One unit is one cell, and y points up."""

import cmath
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from . import palette
from .heat import HeatCell, HeatMap, colour_at, heat_map
from .scene import Arrow, Scene, Spot, Tile

Point: TypeAlias = tuple[float, float]
CAPTION_SIZE = 0.32
CAPTION_LEADING = 0.45
# Marks and arrows have a dark edge, since on grey paper a light colour alone is no darker than a tile.
_DARK = "#1c1c1c"
_EDGE = 0.022
_LEGEND_BOTTOM = -1.7
_LEGEND_STEPS = 40
# A mark's colour -> its badge: the number of corners, and their distances from the middle, in turn.
_BADGES = {"yellow": (10, (0.21, 0.095)), "red": (3, (0.18,)), "blue": (4, (0.17,)), "green": (24, (0.11,))}


class Box(NamedTuple):
    """A rounded rectangle about its centre: filled, or only its outline if that has a width."""

    x: float
    y: float
    width: float
    height: float
    radius: float
    colour: str
    opacity: float = 1
    outline: float = 0
    degrees: float = 0


class Polygon(NamedTuple):
    """A filled polygon."""

    points: tuple[Point, ...]
    colour: str
    opacity: float


class Label(NamedTuple):
    """A line of text about its centre."""

    x: float
    y: float
    text: str
    size: float
    colour: str


Shape: TypeAlias = Box | Polygon | Label


def bounds(scene: Scene) -> tuple[float, float, float, float]:
    """The picture's left, bottom, right and top edges. A ghost may hang over the board's edge."""
    spots = [spot for ghost in scene.ghosts for spot in ghost[:2]]
    files, ranks = [file for file, _ in spots], [rank for _, rank in spots]
    return (
        min([-1.0, *(file - 0.55 for file in files)]),
        min([_LEGEND_BOTTOM if scene.heat else -1.0, *(rank - 0.55 for rank in ranks)]),
        max([scene.width - 0.2, *(file + 0.55 for file in files)]),
        max([scene.height - 0.2, *(rank + 0.55 for rank in ranks)]),
    )


def shapes(scene: Scene, *, ink_saving: bool = False) -> Iterator[Shape]:
    """All the shapes of a scene but its caption, from back to front. `ink_saving` makes the board pale."""
    tops = scene.tops()

    def on_top(spot: Spot) -> Point:
        return spot[0], spot[1] + (_lift(tops[spot].level) if spot in tops else 0)

    yield from _board(scene, ink_saving)
    for tile in sorted(scene.tiles, key=lambda tile: tile.level):
        yield from _tile(tile, is_last=scene.show_last and tile == scene.tiles[-1])
    if scene.heat:
        heat = heat_map(scene.heat)
        yield from _legend(heat, scene.width)
        for cell in heat.cells:
            yield from _heat_cell(cell, on_top(cell.spot), tops.get(cell.spot))
    for lines, colour in ((scene.losing_lines, "#ffffff"), (scene.lines, palette.WINNING_LINE)):
        for line in lines:
            band = _bar(on_top(line[0]), on_top(line[-1]), 0.76, colour)
            if scene.heat:  # a filled band would change the colours
                yield _bar(on_top(line[0]), on_top(line[-1]), 0.96, colour)._replace(
                    outline=0.06, radius=0.14
                )
                continue
            yield band._replace(opacity=0.55)
            yield band._replace(outline=0.04, colour=palette.FRAME)
            for spot in line:  # again, so that the band does not dim them
                yield from symbol_on(tops[spot], spot, 1)
    heights = {spot: tops[spot].level for spot, _ in (*scene.marks, *scene.heat) if spot in tops}
    for ghost in scene.ghosts:
        under = [(spot, tops[spot].level) for spot in (ghost.cross, ghost.ring) if spot in tops]
        yield from _ghost(ghost, under)
        heights |= {spot: ghost.level if scene.ghosts_count else level for spot, level in under}
    for mark in scene.marks:
        yield from _mark(on_top(mark.cell), mark.colour)
    # Again, since whether a tile fits depends on these, and ghosts, frames and heat would hide them.
    for spot, level in heights.items():
        if level > 1:
            number = _height_number(spot, level)
            yield Box(number.x, number.y, 0.24, 0.32, 0.1, "#ffffff")
            yield number
    for arrow in scene.arrows:
        if arrow.start != arrow.end:
            yield Polygon(_arrow(arrow, _EDGE), _DARK, 0.88)
            yield Polygon(_arrow(arrow), palette.ANNOTATIONS[arrow.colour], 1)


def _board(scene: Scene, ink_saving: bool) -> Iterator[Shape]:
    """The empty board: its frame, cells and coordinates."""
    frame, cell, ink = (palette.FRAME, palette.CELL, palette.COORDINATE)
    if ink_saving:
        frame, cell, ink = "#e4e8e6", "#ffffff", "#333333"
    width, height = scene.width + 0.8, scene.height + 0.8
    yield Box(width / 2 - 1, height / 2 - 1, width, height, 0.28, frame)
    for rank in range(scene.height):
        yield Label(-0.74, rank, str(rank + 1), 0.3, ink)
        for file in range(scene.width):
            yield Box(file, rank, 0.94, 0.94, 0.1, cell)
            if ink_saving:  # a photocopier drops the pale frame, and the cells with it
                yield Box(file, rank, 0.94, 0.94, 0.1, "#666666", outline=0.022)
    yield from (Label(file, -0.73, chr(ord("a") + file), 0.3, ink) for file in range(scene.width))


def _heat_cell(cell: HeatCell, centre: Point, top: Tile | None) -> Iterator[Shape]:
    """A cell's colour and value. On a tile, the symbol moves down for it, and is edged with white."""
    x, y = centre
    yield Box(x, y, 0.8, 0.8, 0.1, cell.colour)
    size = min(0.26, 1.25 / len(cell.text))
    if not top:
        yield Label(x, y, cell.text, size, cell.ink)
        return
    yield Label(x, y + 0.25, cell.text, size, cell.ink)
    yield Box(x, y - 0.14, 0.48, 0.48, 0.24, "#ffffff")
    yield from (_shrunk(part, 0.68, (0, -0.14)) for part in symbol_on(top, cell.spot, 1))


def _legend(heat: HeatMap, board_width: int) -> Iterator[Shape]:
    """The scale of colours below the board, between its least and its greatest value."""
    width = board_width + 0.8
    middle = width / 2 - 1
    y = _LEGEND_BOTTOM + 0.3
    yield Box(middle, y, width, 0.6, 0.2, palette.FRAME)
    step = (width - 2.6) / _LEGEND_STEPS
    for number in range(_LEGEND_STEPS):  # they overlap, or the ground would show between them
        yield Box(
            0.3 + step * (number + 0.5), y, 1.5 * step, 0.26, 0, colour_at(number / (_LEGEND_STEPS - 1))
        )
    yield Label(-0.35, y, heat.low, 0.3, palette.COORDINATE)
    yield Label(width - 1.65, y, heat.high, 0.3, palette.COORDINATE)


def _lift(level: int) -> float:
    """How far up a tile at `level` is drawn. It is capped, so that a tower never hides the cell behind it."""
    return 0.04 * min(level, 5)


def _slab(tile: Tile, colour: str) -> Box:
    """A tile's top face, without its symbols."""
    (f1, r1), (f2, r2) = tile.cross, tile.ring
    x, y = (f1 + f2) / 2, (r1 + r2) / 2 + _lift(tile.level)
    if f1 == f2 or r1 == r2:
        return Box(x, y, abs(f1 - f2) + 0.9, abs(r1 - r2) + 0.88, 0.13, colour)
    slant = math.degrees(math.atan2(r2 - r1, f2 - f1))  # only a ghost of an illegal move lies aslant
    return Box(x, y, math.dist(tile.cross, tile.ring) + 0.88, 0.88, 0.13, colour, degrees=slant)


def _tile(tile: Tile, is_last: bool) -> Iterator[Shape]:
    """A tile: its shadow, edge, face, outline and symbols, and its height if that is above 1."""
    face = _slab(tile, palette.level_colour(tile.level))
    drop = 0.06 + _lift(tile.level)
    yield face._replace(x=face.x + drop / 3, y=face.y - drop, colour="#000000", opacity=0.26)
    yield face._replace(y=face.y - 0.06, colour=palette.TILE_EDGE)
    yield face
    yield face._replace(
        colour=palette.LAST_MOVE if is_last else palette.TILE_EDGE, outline=0.07 if is_last else 0.02
    )
    yield from _symbols(tile, 1)
    if tile.level > 1:
        yield from (_height_number(spot, tile.level) for spot in (tile.cross, tile.ring))


def _ghost(ghost: Tile, under: list[tuple[Spot, int]]) -> Iterator[Shape]:
    """A see-through tile. `under` has the cells beneath it that hold tiles, with their heights.

    One that is meant in place of a tile already there is drawn small, so that both show.
    """
    face = _slab(ghost, "#ffffff")
    symbols = list(_symbols(ghost, 0.65))
    if any(level >= ghost.level for _, level in under):
        face = face._replace(
            x=face.x - 0.24, y=face.y + 0.24, width=face.width - 0.45, height=face.height - 0.45
        )
        symbols = [_shrunk(symbol, 0.55, (-0.24, 0.24)) for symbol in symbols]
        yield face
    elif under:  # it hovers, so that their edges show; their symbols would make a jumble with its own
        face, *symbols = (box._replace(y=box.y + 0.16) for box in (face, *symbols))
        yield from (Box(x, y + _lift(n), 0.62, 0.62, 0.2, palette.level_colour(n)) for (x, y), n in under)
    yield face._replace(opacity=0.7)
    yield face._replace(outline=0.07, colour="#555555")
    yield face._replace(outline=0.035)
    yield from symbols


def _shrunk(box: Box, scale: float, shift: Point) -> Box:
    """A part of a symbol, made small and moved aside within its cell."""
    return box._replace(
        x=box.x + shift[0],
        y=box.y + shift[1],
        width=scale * box.width,
        height=scale * box.height,
        radius=scale * box.radius,
        outline=scale * box.outline,
        opacity=1,
    )


def _height_number(spot: Spot, level: int) -> Label:
    return Label(spot[0] + 0.32, spot[1] + _lift(level) - 0.29, str(level), 0.23, palette.HEIGHT_NUMBER)


def _symbols(tile: Tile, opacity: float) -> Iterator[Box]:
    yield from symbol_on(tile, tile.cross, opacity)
    yield from symbol_on(tile, tile.ring, opacity)


def symbol_on(tile: Tile, spot: Spot, opacity: float) -> Iterator[Box]:
    """The cross or the ring that `tile` has on `spot`."""
    x, y = spot[0], spot[1] + _lift(tile.level)
    if spot == tile.cross:
        yield from (Box(x, y, 0.62, 0.11, 0.055, palette.CROSS, opacity, degrees=d) for d in (45, -45))
    else:
        yield Box(x, y, 0.42, 0.42, 0.21, palette.RING, opacity, outline=0.11)


def _bar(start: Point, end: Point, thickness: float, colour: str) -> Box:
    """A bar with round ends that reach just past `start` and `end`."""
    (x1, y1), (x2, y2) = start, end
    degrees = math.degrees(math.atan2(y2 - y1, x2 - x1))
    length = math.dist(start, end) + thickness
    return Box((x1 + x2) / 2, (y1 + y2) / 2, length, thickness, thickness / 2, colour, degrees=degrees)


def _mark(centre: Point, colour: str) -> Iterator[Shape]:
    """A frame round a cell. A badge in its corner tells the colours apart: star, triangle, diamond or dot."""
    frame = Box(*centre, 0.86, 0.86, 0.16, palette.ANNOTATIONS[colour], outline=0.08)
    yield frame._replace(colour=_DARK, outline=frame.outline + 2 * _EDGE)
    yield frame
    count, radii = _BADGES[colour]
    middle = complex(*centre) + 0.35 + 0.35j
    corners = [cmath.rect(radii[n % len(radii)], math.tau * (n / count + 0.25)) for n in range(count)]
    # Over the frame's own colour, only a white ground lets the badge's shape show.
    yield Box(middle.real, middle.imag, 0.46, 0.46, 0.23, "#ffffff")
    for scale, fill in ((1.12, _DARK), (0.72, frame.colour)):
        yield Polygon(_points(middle + scale * corner for corner in corners), fill, 1)


def _arrow(arrow: Arrow, margin: float = 0) -> tuple[Point, ...]:
    """An arrow's outline, grown by `margin`. Points are complex here, so that times 1j is a left turn."""
    start, end = complex(*arrow.start), complex(*arrow.end)
    ahead = (end - start) / abs(end - start)
    neck = end - (0.42 + margin) * ahead
    half = [(start + (0.1 - margin) * ahead, 0.07 + margin), (neck, 0.07 + margin), (neck, 0.24 + 2 * margin)]
    left = [point + width * ahead * 1j for point, width in half]
    right = [point - width * ahead * 1j for point, width in reversed(half)]
    return _points([*left, end + 2 * margin * ahead, *right])


def _points(points: Iterable[complex]) -> tuple[Point, ...]:
    return tuple((point.real, point.imag) for point in points)
