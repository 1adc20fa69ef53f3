"""A user's own numbers on the cells, in the colours of the board's overlay."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter

from ..picture.heat import heat_map, limits
from ..records import Game, Node
from ..rules import Position, Rules
from ..rules.cell_values import ValuesLike, cell_values, is_by_cell
from ..rules.options import RANGES
from ..text import say
from ..text.formats import decimal_point
from . import style


def cells(
    values: ValuesLike,
    ax: Axes | None = None,
    *,
    position: Position | Game | Node | None = None,
    title: str | None = None,
    lang: str = "en",
) -> Axes:
    """A heat map of an array [rank, file], a dict by cell, or a function of the position. NaN is blank.

    `position` adds its symbols and heights. Without one, the board is empty, and has the array's size or
    the usual one.
    """
    shown = _empty_board_for(values) if position is None else style.position_of(position)
    rules = shown.rules
    numbers = dict(cell_values(values, shown))
    low, high = limits(numbers.values())
    grid = np.full((rules.height, rules.width), np.nan)
    for cell, number in numbers.items():
        grid[cell.rank, cell.file] = min(high, max(low, number))
    margin = 0 if high > low else abs(low) or 1  # one value alone lies in the middle, as on the board

    ax = style.axes(ax, (5.6, 4.8))
    image = ax.imshow(grid, origin="lower", cmap=style.SHADES, vmin=low - margin, vmax=high + margin)
    bar = ax.figure.colorbar(image, ax=ax)
    bar.formatter = FuncFormatter(lambda tick, _: f"{tick:.6g}".replace(".", decimal_point(lang)))
    heat = heat_map(numbers.items(), lang).cells
    letters = max([4, *(len(cell.text) for cell in heat)])
    size = min(9, 62 * min(style.room(ax)) / max(rules.width, rules.height) / letters)
    for spot, text, _, ink in heat:
        above = 0.22 if shown.height_at(spot) else 0
        ax.text(spot[0], spot[1] + above, text, color=ink, size=size, ha="center", va="center")
    inks = {cell.spot: cell.ink for cell in heat}
    for cell in sorted({cell for move in shown.moves for cell in move}):
        style.draw_top(ax, shown, cell, inks.get(cell, style.INK), small=cell in inks)
    return style.board(ax, rules, say(lang, "plots.cells") if title is None else title, lang)


def _empty_board_for(values: Any) -> Position:
    """An empty board of the array's size, if there is such a board, or else of the usual one."""
    least, most = RANGES["width"]
    shape = () if callable(values) or is_by_cell(values) else np.asarray(values, dtype=object).shape
    if len(shape) == 2 and all(least <= side <= most for side in shape):
        return Position(Rules(shape[1], shape[0], line=least))
    return Position()
