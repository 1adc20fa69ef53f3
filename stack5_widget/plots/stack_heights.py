"""How high the tiles lie: from above, in three dimensions, over a game and over a collection."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import BoundaryNorm, ListedColormap, Normalize, to_rgb
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import NDArray

from ..importing.given import Source
from ..picture import Tile, palette
from ..picture.scene import Spot
from ..records import Game, Node
from ..rules import Cell, Position
from ..text import say
from ..text.formats import number_text
from . import style
from .groups import Groups, Sums, caption, panels, summed

_LEVELS_TOLD_APART = 6
_SHADES = "YlGnBu"  # it darkens steadily, so it reads in grey too

# For the tiles in three dimensions.
_TILE_HEIGHT = 0.55  # in cells
_GAP = 0.04  # round a tile, so that one can see which two cells it joins
_WALL_LIGHT = {(1, 0): 0.7, (-1, 0): 0.7, (0, 1): 0.84, (0, -1): 0.84}  # by the way that a wall faces
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def heights(position: Source | Groups, ax: Axes | None = None, *, lang: str = "en") -> Axes:
    """A heat map of the stacks, with the symbol and the height on each. Of many games, as `mean_heights`."""
    if not isinstance(position, Position | Game | Node):
        return mean_heights(position, ax, lang=lang)
    position = style.position_of(position)
    ax = style.axes(ax, (5.6, 4.8))
    stacks = position.heights
    top = max(1, int(stacks.max()))
    shades = ListedColormap(["#eeeeee", *_level_colours(top)])
    image = ax.imshow(
        stacks, origin="lower", cmap=shades, norm=BoundaryNorm(np.arange(top + 2) - 0.5, top + 1)
    )
    bar = ax.figure.colorbar(image, ax=ax, label=say(lang, "plots.height"), ticks=MaxNLocator(integer=True))
    bar.minorticks_off()
    for rank, file in np.argwhere(stacks):
        ink = style.ink_on(shades(stacks[rank, file]))
        style.draw_top(ax, position, Cell(file, rank), ink)
    return style.board(ax, position.rules, say(lang, "plots.heights", count=position.ply), lang)


def stacks(position: Position | Game, ax: Axes | None = None, *, lang: str = "en") -> Axes:
    """The tiles in three dimensions. Turn the picture with `ax.view_init(elev, azim)`.

    Flat axes are replaced by 3-D ones in the same place, which are returned.
    """
    position = style.position_of(position)
    solid: Any = _in_three_dimensions(ax)
    rules = position.rules
    top = max(2, int(position.heights.max()))
    solid.add_collection(_SolidTiles(position), autolim=False)
    solid.set(xlim=(-0.5, rules.width - 0.5), ylim=(-0.5, rules.height - 0.5), zlim=(0, top))
    solid.set_box_aspect((rules.width, rules.height, _TILE_HEIGHT * top), zoom=1.0)
    solid.view_init(elev=50, azim=-70)  # well off 45°, where a cross would read as a plus
    solid.grid(False)
    style.name_cells(solid, rules)
    solid.set_zticks(range(top, 0, -1 - top // 4))
    solid.xaxis.labelpad = solid.yaxis.labelpad = 10
    solid.tick_params(pad=0)
    solid.set_zlabel(say(lang, "plots.height"))
    title = say(lang, "plots.heights", count=position.ply)
    return style.label(solid, title, say(lang, "plots.file"), say(lang, "plots.rank"))


def growth(game: Source | Groups, ax: Axes | None = None, *, lang: str = "en") -> Axes:
    """How many cells lie at each height, ply by ply. Of many games, the mean of those that lasted so long.

    A dict of names and games gives a panel each, with the same axes. They are `ax.child_axes`.
    """
    is_one = isinstance(game, Position | Game | Node)
    source = style.position_of(game) if isinstance(game, Position | Game | Node) else game
    groups = summed(source, _cells_by_level)
    title = say(lang, "plots.growth")
    if isinstance(game, Mapping):
        ax, panes = panels(ax, len(groups), (3.0, 3.0), (0.4, 0.6))
    else:
        ax = style.axes(ax)
        panes = [ax]
        if not is_one:
            title = say(lang, "plots.growth_of", count=groups[None].games)

    means = [sums.mean for sums in groups.values() if len(sums.mean) > 1]
    highest = max((int(np.flatnonzero(mean.any(axis=0))[-1]) + 1 for mean in means), default=0)
    top = min(highest, _LEVELS_TOLD_APART)
    areas = []
    for pane, (name, sums) in zip(panes, groups.items(), strict=True):
        mean = sums.mean
        if len(mean) > 1:
            cells = [*mean.T[: top - 1], mean.T[top - 1 :].sum(axis=0)]
            colours = _level_colours(top)
            areas = pane.stackplot(range(len(mean)), cells, colors=colours, edgecolor="white", lw=0.7)
        else:
            style.say_empty(pane, say(lang, "plots.no_moves" if sums.games else "plots.no_games"))
        if means:
            pane.set_xlim(0, max(map(len, means)) - 1)
            pane.set_ylim(0, 1.05 * max(mean.sum(axis=1).max() for mean in means))
        style.chart(pane)
        pane.yaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
        if pane is not ax:
            pane.set_title(caption(name, sums, lang), size=9, parse_math=False)
            pane.tick_params(labelsize=8)

    if areas:
        names = [say(lang, "plots.level", level=level) for level in range(1, top + 1)]
        if highest > top:
            names[-1] = say(lang, "plots.level_and_up", level=top)
        style.legend_beside(ax, areas[::-1], names[::-1])
    if not groups:
        style.say_empty(ax, say(lang, "plots.no_games"))
    covered = say(lang, "plots.covered" if is_one else "plots.mean_covered")
    return style.label(ax, title, say(lang, "review.tiles_laid"), covered)


def mean_heights(games: Source | Groups, ax: Axes | None = None, *, lang: str = "en") -> Axes:
    """The mean height of each cell when the games stopped. Of mixed board sizes it shows the commonest.

    A dict of names and games gives a board each, with one colour scale. They are `ax.child_axes`.
    """
    groups = summed(games, _final_heights)
    highest = max((sums.mean.max(initial=0) for sums in groups.values()), default=0)
    scale = Normalize(0, highest or 1)
    if isinstance(games, Mapping):
        ax, panes = panels(ax, len(groups), (3.0, 3.4), (0.3, 0.6))
        for pane, (name, sums) in zip(panes, groups.items(), strict=True):
            _heat_map(pane, sums, scale, min(8, 60 / max(sums.rules.width, sums.rules.height)), lang)
            pane.set_title(caption(name, sums, lang), size=9, parse_math=False)
            pane.set(xlabel="", ylabel="")
            pane.tick_params(labelsize=8)
        if not groups:
            style.say_empty(ax, say(lang, "plots.no_games"))
        style.label(ax, *(say(lang, f"plots.{key}") for key in ("mean_heights_compared", "file", "rank")))
    else:
        ax = style.axes(ax, (5.6, 4.8))
        _heat_map(ax, groups[None], scale, 8, lang)
    bar = ax.figure.colorbar(ScalarMappable(scale, _SHADES), ax=ax, label=say(lang, "plots.height"))
    bar.formatter = FuncFormatter(lambda height, _: number_text(height, lang))
    if bar.solids:
        bar.solids.set(rasterized=False, edgecolor="face")  # or a printer gets pixels, or stripes
    return ax


def _heat_map(ax: Axes, sums: Sums, scale: Normalize, type_size: float, lang: str) -> None:
    """Draw one group's mean heights on a board, with the number in each cell."""
    means = sums.mean if sums.games else np.zeros((sums.rules.height, sums.rules.width))
    image = ax.imshow(means, origin="lower", cmap=_SHADES, norm=scale, interpolation="nearest")
    if sums.games:
        for (rank, file), mean in np.ndenumerate(means):
            ink = style.ink_on(image.cmap(scale(mean)))
            ax.text(file, rank, style.tenths(mean, lang), color=ink, size=type_size, ha="center", va="center")
    else:
        style.say_empty(ax, say(lang, "plots.no_games"))
    style.board(ax, sums.rules, say(lang, "plots.mean_heights", count=sums.games), lang)


def _final_heights(game: Game) -> list[list[int]]:
    """The height of each cell at the end, counted from the moves, which is far quicker than playing them."""
    stacks = [[0] * game.rules.width for _ in range(game.rules.height)]
    for move in game.moves:
        for cell in move:
            stacks[cell.rank][cell.file] += 1
    return stacks


def _cells_by_level(game: Game) -> list[list[int]]:
    """After each ply, the cells that are 1 high, 2 high and so on. The last count has all the higher ones."""
    stacks = Counter[Cell]()
    cells = [0] * (_LEVELS_TOLD_APART + 2)
    rows = [cells[1:]]
    for cross, ring in game.moves:
        stacks[cross] = stacks[ring] = level = stacks[cross] + 1
        if level < len(cells):
            cells[level - 1] -= 2
            cells[level] += 2
        rows.append(cells[1:])
    return rows


def _level_colours(levels: int) -> list[Any]:
    return list(colormaps[_SHADES](np.linspace(0.2, 0.92, max(levels, 3)))[:levels])


def _in_three_dimensions(ax: Axes | None) -> Axes:
    """3-D axes: new ones, `ax` itself, or ones that take the place of a flat `ax`."""
    ax = style.axes(ax, (6.0, 5.2), projection="3d")
    if ax.name == "3d":
        return ax
    figure, place = ax.figure, ax.get_subplotspec() or ax.get_position().bounds
    ax.remove()
    add: Any = figure.add_axes if isinstance(place, tuple) else figure.add_subplot
    return style.axes(add(place, projection="3d"))


class _Face(NamedTuple):
    corners: NDArray[np.float64]
    colour: Any


class _SolidTiles(PolyCollection):
    """A position's tiles as solids on 3-D axes.

    Matplotlib orders polygons by their centres, which puts a symbol behind its own tile. Columns on a grid
    have a true order, far to near, so this collection keeps that one.
    """

    def __init__(self, position: Position) -> None:
        super().__init__([], linewidths=0.3)
        self._scene = position.diagram()

    def do_3d_projection(self) -> float:
        """Order and project the faces for the present view. 3-D axes call this before each drawing."""
        from mpl_toolkits.mplot3d import proj3d

        axes: Any = self.axes
        turn = np.radians(axes.azim)
        faces = list(self._faces(np.array([np.cos(turn), np.sin(turn)])))
        self.set_verts([np.column_stack(proj3d.proj_transform(*f.corners.T, axes.M)[:2]) for f in faces])
        self.set_color([face.colour for face in faces])
        return 0.0

    def _faces(self, towards_eye: NDArray[np.float64]) -> Iterator[_Face]:
        """All the polygons, from far to near: the board, then the tiles."""
        cells = sorted(np.ndindex(self._scene.width, self._scene.height), key=lambda c: towards_eye @ c)
        for cell in cells:
            yield _Face(_at(0.5 * _SQUARE + cell, 0), palette.FRAME)
            yield _Face(_at(0.46 * _SQUARE + cell, 0), palette.CELL)
        for file, rank in cells:
            for tile in self._scene.tiles:
                if (file, rank) in (tile.cross, tile.ring):
                    yield from _half(tile, (file, rank), towards_eye)


def _half(tile: Tile, cell: Spot, towards_eye: NDArray[np.float64]) -> Iterator[_Face]:
    """The faces of the half of a tile that lies on `cell`: its walls, its top and its symbol."""
    joint = np.subtract(tile.ring if cell == tile.cross else tile.cross, cell)
    outline = cell + (0.5 - _GAP) * _SQUARE + _GAP * np.outer(_SQUARE @ joint > 0, joint)
    colour = np.array(to_rgb(palette.level_colour(tile.level)))
    # The far walls first: perspective can show a wall that the direction of view alone would hide.
    for outward in sorted(_WALL_LIGHT, key=lambda side: towards_eye @ side):
        if outward != tuple(joint):
            edge = outline[_SQUARE @ outward > 0]
            for low, shade in ((tile.level - 1, 0.5), (tile.level - 0.9, _WALL_LIGHT[outward])):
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
    """Points of the board's plane, lifted to `height`."""
    return np.column_stack([points, np.full(len(points), float(height))])
