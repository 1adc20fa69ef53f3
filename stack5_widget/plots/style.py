"""What all plots share: colours that colour-blind readers can tell apart, and axes for a board."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Circle
from matplotlib.ticker import MaxNLocator

from ..picture import palette
from ..picture.heat import SCALE
from ..records import Game, Node
from ..rules import Cell, Position, Rules, Side
from ..text import clipped, say
from ..text.formats import decimal_point

SIDE_COLOURS = {Side.CROSS: palette.CROSS, Side.RING: palette.RING}
GREY = "#767676"
INK = "#222222"
ORANGE, SKY, GREEN, VERMILION = "#e69f00", "#56b4e9", "#009e73", "#d55e00"  # from Okabe and Ito
HALO = [patheffects.withStroke(linewidth=3, foreground="white")]
SHADES = LinearSegmentedColormap.from_list("stack5", SCALE).with_extremes(bad="#eeeeee")

_USUAL_SHARE = 0.775  # of a figure's width and height, that its only Axes takes before any layout
SMALL = 5  # inches across; a narrower plot breaks its labels, and has a smaller legend
_LETTERS_AN_INCH = 13  # at 10 points


def axes(ax: Axes | None, size: tuple[float, float] = (6.4, 4.0), **options: Any) -> Axes:
    """`ax`, or the axes of a new figure."""
    if ax is None:
        import matplotlib.pyplot as plt  # only here, so that a caller with its own axes needs no backend

        layout = None if options else "constrained"  # which fails on 3-D axes in matplotlib 3.8
        ax = plt.figure(figsize=size, layout=layout).add_subplot(**options)
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be one matplotlib Axes, not {ax!r:.60}.")
    return ax


def inset(ax: Axes, place: int, columns: int, rows: int, height: float) -> Axes:
    """The axes for picture number `place` on a sheet of them.

    It takes the share `height` of its row, and leaves the rest for a caption below.
    """
    row, column = divmod(place, columns)
    return ax.inset_axes(
        ((column + 0.03) / columns, 1 - (row + height + 0.02) / rows, 0.94 / columns, height / rows)
    )


def room(ax: Axes) -> tuple[float, float]:
    """About how many inches across and up there are for a plot on `ax`, with its labels."""
    box = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
    return box.width / ax.figure.dpi / _USUAL_SHARE, box.height / ax.figure.dpi / _USUAL_SHARE


def label(ax: Axes, title: str, across: str, up: str) -> Axes:
    """Set the title and the axes' labels, as plain text in which a $ starts no formula. Returns `ax`.

    In a small figure they are broken into lines.
    """
    width = room(ax)[0]
    is_small = width < SMALL
    ax.set_title(_broken(title, 0.7 * width) if is_small else title, parse_math=False)
    ax.set_xlabel(_broken(across, 0.7 * width) if is_small else across, parse_math=False)
    ax.set_ylabel(up, parse_math=False)
    return ax


def _broken(text: str, inches: float) -> str:
    letters = max(20, round(_LETTERS_AN_INCH * inches))
    return "\n".join(textwrap.fill(line, letters, break_on_hyphens=False) for line in text.split("\n"))


def legend_beside(ax: Axes, handles: Sequence[Any], names: Sequence[str]) -> None:
    """Put a legend to the right of `ax`, where it covers no data however small the figure is."""
    legend = ax.legend(
        handles,
        names,
        loc="center left",
        bbox_to_anchor=(1, 0.5),
        frameon=False,
        fontsize="small",
        handlelength=1,
    )
    figure: Any = ax.figure
    if figure.get_layout_engine() is None:  # nobody else makes room, so the plot gives some of its own
        share = min(0.5, (legend.get_window_extent().x1 - ax.bbox.x1) / ax.bbox.width)
        ax.set_position(ax.get_position().shrunk(1 - share, 1))
        ax.set_in_layout(True)  # for a later tight_layout


def plain(name: object, longest: int = 48) -> str:
    """A user's name on one line, without the control characters that would spoil an SVG file."""
    words = "".join(letter if letter.isprintable() else " " for letter in clipped(str(name), 10 * longest))
    return clipped(" ".join(words.split()), longest)


def tenths(number: float, lang: str) -> str:
    """A number with one decimal, as `lang` writes it."""
    return f"{number:.1f}".replace(".", decimal_point(lang))


def chart(ax: Axes, *, whole_numbers: bool = True) -> None:
    """Give `ax` the look of a line or bar chart."""
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", alpha=0.25)
    ax.set_axisbelow(True)
    if whole_numbers:
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def interval(ax: Axes, row: int, value: float, low: float, high: float, *, stands_out: bool = False) -> None:
    """Draw a value as a dot on the line of its interval, or as a coloured diamond if it `stands_out`."""
    colour, marker, size = (VERMILION, "D", 6.5) if stands_out else (INK, "o", 5)
    ax.plot([low, high], [row, row], color=colour, linewidth=1.4)
    ax.plot(value, row, marker, color=colour, markersize=size, clip_on=False)


def say_empty(ax: Axes, words: str) -> None:
    """Write in the middle of `ax` why there is nothing to draw."""
    ax.text(0.5, 0.5, words, transform=ax.transAxes, ha="center", va="center", color=GREY, path_effects=HALO)


def name_cells(ax: Axes, rules: Rules) -> None:
    """Mark the axes with the board's files and ranks."""
    ax.set_xticks(range(rules.width), [chr(ord("a") + file) for file in range(rules.width)])
    ax.set_yticks(range(rules.height), [str(rank + 1) for rank in range(rules.height)])


def board(ax: Axes, rules: Rules, title: str, lang: str) -> Axes:
    """Give a heat map of the board its coordinates, grid and title. Returns `ax`."""
    name_cells(ax, rules)
    ax.tick_params(length=0)
    ax.grid(False)
    ax.spines[:].set_visible(False)
    left, right = -0.5, rules.width - 0.5
    bottom, top = -0.5, rules.height - 0.5
    ax.vlines(np.arange(rules.width + 1) - 0.5, bottom, top, color="white", linewidth=1)
    ax.hlines(np.arange(rules.height + 1) - 0.5, left, right, color="white", linewidth=1)
    ax.set(xlim=(left, right), ylim=(bottom, top))
    return label(ax, title, say(lang, "plots.file"), say(lang, "plots.rank"))


def draw_top(ax: Axes, position: Position, cell: Cell, ink: str, *, small: bool = False) -> None:
    """Draw the symbol and the height of a covered cell. A `small` symbol leaves room for words above it."""
    x, y, arm = (cell.file, cell.rank - 0.2, 0.12) if small else (cell.file, cell.rank, 0.18)
    if position.symbol_at(cell) is Side.RING:
        ax.add_patch(Circle((x, y), arm + 0.02, fill=False, color=ink, linewidth=1.8))
    else:  # one line, with a gap in it
        xs = [x - arm, x + arm, np.nan, x - arm, x + arm]
        ax.plot(xs, [y - arm, y + arm, np.nan, y + arm, y - arm], color=ink, linewidth=1.8)
    height = str(position.height_at(cell))
    ax.text(x + 0.44, cell.rank - 0.46, height, color=ink, size=6.5, ha="right", va="bottom")


def ink_on(colour: Any) -> str:
    """Black or white, whichever reads better on an RGB colour."""
    return "black" if np.dot(colour[:3], (0.299, 0.587, 0.114)) > 0.5 else "white"


def position_of(source: Position | Game | Node) -> Position:
    """The position that a plot was given, or that of a game or node. Anything else raises TypeError."""
    if isinstance(source, Position):
        return source
    if isinstance(source, Game | Node):
        return source.position
    raise TypeError(f"This plot takes a Position or a Game, not {source!r:.60}.")


def expect(value: object, kind: type, source: str) -> None:
    """Raise TypeError unless `value` is of this `kind`. `source` names the call that makes one."""
    if not isinstance(value, kind):
        raise TypeError(f"This plot takes the result of {source}, not {value!r:.60}.")
