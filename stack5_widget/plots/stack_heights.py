"""How high the tiles lie: from above, in three dimensions, over a game and over a collection."""

from __future__ import annotations

import warnings
from collections import Counter
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import BoundaryNorm, ListedColormap
from matplotlib.patches import Circle
from matplotlib.ticker import MaxNLocator

from ..records import Game, as_games
from ..records.files import Source
from ..rules import Position, Rules, Side
from ..text import say
from . import style

_TILE_HEIGHT = 0.55  # in cells
_LEVELS_TOLD_APART = 6


def heights(position: Position | Game, ax: Axes | None = None, *, lang: str = "en") -> Axes:
    """A heat map of the stacks, with the symbol and the height on each."""
    position = style.position_of(position)
    ax = style.axes(ax, (5.6, 4.8))
    stacks, top = position.heights, max(1, int(position.heights.max()))
    shades = ListedColormap(["#eeeeee", *_level_colours(top)])
    image = ax.imshow(
        stacks, origin="lower", cmap=shades, norm=BoundaryNorm(np.arange(top + 2) - 0.5, top + 1)
    )
    bar = ax.figure.colorbar(image, ax=ax, label=say(lang, "plots.height"), ticks=MaxNLocator(integer=True))
    bar.minorticks_off()
    for rank, file in np.argwhere(stacks):
        ink = style.ink_on(shades(stacks[rank, file]))
        if position.symbol_at((file, rank)) is Side.RING:
            ax.add_patch(Circle((file, rank), 0.2, fill=False, color=ink, linewidth=1.8))
        else:
            ax.plot(*_cross(file, rank, 0.18), color=ink, linewidth=1.8)
        ax.text(
            file + 0.44, rank - 0.46, str(stacks[rank, file]), color=ink, size=6.5, ha="right", va="bottom"
        )
    return style.board(ax, position.rules, say(lang, "plots.heights", count=position.ply), lang)


def stacks(position: Position | Game, ax: Axes | None = None, *, lang: str = "en") -> Axes:
    """The tiles in three dimensions. Turn the picture with `ax.view_init(elev, azim)`.

    Flat axes are replaced by 3-D ones in the same place, which are returned.
    """
    from .solid import Stacks

    position = style.position_of(position)
    solid: Any = _in_three_dimensions(ax)
    rules, top = position.rules, max(2, int(position.heights.max()))
    solid.add_collection(Stacks(position), autolim=False)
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


def growth(game: Game | Position, ax: Axes | None = None, *, lang: str = "en") -> Axes:
    """How many cells lie at each height, ply by ply."""
    end = style.position_of(game)
    ax = style.axes(ax)
    boards = np.array([position.heights.ravel() for position in Game(end.rules, end.moves).positions()])
    top = int(min(boards.max(), _LEVELS_TOLD_APART))
    levels = range(1, top + 1)
    if levels:
        cells = [(np.minimum(boards, top) == level).sum(axis=1) for level in levels]
        names = [say(lang, "plots.level", level=level) for level in levels]
        if boards.max() > top:
            names[-1] = say(lang, "plots.level_and_up", level=top)
        areas = ax.stackplot(range(len(boards)), cells, colors=_level_colours(top), edgecolor="white")
        ax.legend(areas[::-1], names[::-1], loc="upper left", frameon=False)
        ax.set_xlim(0, end.ply)
    else:
        style.say_empty(ax, say(lang, "plots.no_moves"))
    style.chart(ax)
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    return style.label(
        ax, say(lang, "plots.growth"), say(lang, "review.tiles_laid"), say(lang, "plots.covered")
    )


def mean_heights(games: Source, ax: Axes | None = None, *, lang: str = "en") -> Axes:
    """The mean height of each cell when the games stopped. Of mixed board sizes it shows the commonest."""
    finals = [game.position for game in as_games(games)]
    sizes = Counter(final.heights.shape for final in finals)
    shown = [final for final in finals if final.heights.shape == sizes.most_common(1)[0][0]]
    rules = shown[0].rules if shown else Rules()
    if len(sizes) > 1:
        warnings.warn(
            f"These games are on {len(sizes)} board sizes. The plot shows the {len(shown)} on "
            f"{rules.width}x{rules.height}, and leaves out {len(finals) - len(shown)}.",
            stacklevel=2,
        )
    ax = style.axes(ax, (5.6, 4.8))
    means = np.mean([final.heights for final in shown or [Position(rules)]], axis=0)
    image = ax.imshow(means, origin="lower", cmap="YlGnBu", vmin=0, vmax=means.max() or 1)
    ax.figure.colorbar(image, ax=ax, label=say(lang, "plots.height"))
    if shown:
        for (rank, file), mean in np.ndenumerate(means):
            ink = style.ink_on(image.cmap(image.norm(mean)))
            ax.text(file, rank, f"{mean:.1f}", color=ink, size=8, ha="center", va="center")
    else:
        style.say_empty(ax, say(lang, "plots.no_games"))
    return style.board(ax, rules, say(lang, "plots.mean_heights", count=len(shown)), lang)


def _level_colours(levels: int) -> list[Any]:
    return list(colormaps["YlGnBu"](np.linspace(0.2, 0.92, max(levels, 3)))[:levels])


def _cross(x: float, y: float, arm: float) -> tuple[list[float], list[float]]:
    return [x - arm, x + arm, np.nan, x - arm, x + arm], [y - arm, y + arm, np.nan, y + arm, y - arm]


def _in_three_dimensions(ax: Axes | None) -> Axes:
    ax = style.axes(ax, (6.0, 5.2), projection="3d")
    if ax.name == "3d":
        return ax
    figure, place = ax.figure, ax.get_subplotspec() or ax.get_position().bounds
    ax.remove()
    add: Any = figure.add_axes if isinstance(place, tuple) else figure.add_subplot
    return style.axes(add(place, projection="3d"))
