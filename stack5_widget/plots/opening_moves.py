"""The moves that games began with, or went on with: where they lie on the board, and how they scored."""

from __future__ import annotations

from collections.abc import Sequence
from math import isnan, sqrt
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import Normalize

from ..collection.finding import PositionLike
from ..collection.openings import Continuation, Openings
from ..collection.openings import openings as explorer_of
from ..importing.given import Source
from ..rules import Move, Position, check_range
from ..rules.symmetry import twins
from ..text import say
from ..text.formats import number_text
from . import style

_SMALLEST = 0.4  # of a full wedge's length, so that a rare move still shows
_INCHES_BELOW = 1.2  # the board, for its files and the scale
_LEAST_REACH = 10  # points that the colours cover on either side of 50


def openings(
    source: Openings | Source | None = None,
    ax: Axes | None = None,
    *,
    position: PositionLike = (),
    count: int = 12,
    lang: str = "en",
) -> Axes:
    """The first moves of games or of an explorer, or those from `position`. With neither, of computer play.

    On the board, each move and its mirror images are wedges from the cross to the ring, sized by games and
    coloured by crosses' score. The `count` commonest are listed with their intervals. Both are
    `ax.child_axes`.
    """
    count = check_range("count", count, 1)
    explorer = source if isinstance(source, Openings) else explorer_of(source)
    start = explorer._position(position)
    rows = explorer.at(start)
    ax = style.axes(ax, (9.6, max(5.6, 1.6 + 0.22 * min(count, len(rows)))))
    ax.set(xticks=[], yticks=[], frame_on=False)
    below = min(0.35, _INCHES_BELOW / style.room(ax)[1])
    board = ax.inset_axes((0.03, below, 0.52, 0.98 - below))
    _draw_board(board, start, rows, lang)
    if rows:
        _draw_list(ax.inset_axes((0.67, 0.7 * below, 0.26, 0.98 - 0.7 * below)), rows[:count], lang)
    else:
        style.say_empty(board, say(lang, "plots.no_games"))
    games = say(lang, "plots.games", count=sum(row.games for row in rows))
    if start.ply:
        title = say(lang, "plots.openings.later", ply=start.ply + 1, games=games)
    else:
        title = say(lang, "plots.openings", games=games)
    if explorer._is_study:
        title += f" · {say(lang, 'replay.openings.computer')}"
    ax.xaxis.label.set_fontsize(8)
    return style.label(ax, title, say(lang, "plots.openings.legend"), "")


def _draw_board(ax: Axes, position: Position, rows: Sequence[Continuation], lang: str) -> None:
    """Draw the position with a wedge for each move, and the scale of their colours below."""
    rules = position.rules
    ax.set(aspect="equal", facecolor="#eeeeee")
    style.board(ax, rules, "", lang).set(xlabel="", ylabel="")
    for cell in sorted({cell for move in position.moves for cell in move}):
        style.draw_top(ax, position, cell, style.GREY)
    if not rows:
        return
    most = max(row.games for row in rows)
    moves = [(move, row) for row in rows for move in sorted(twins(position, row.move))]
    scores = np.ma.masked_invalid([100 * row.score.value for _, row in moves])
    reach = max([_LEAST_REACH, *abs(scores.compressed() - 50)])
    wedges = PolyCollection(
        [_wedge(move, max(_SMALLEST, sqrt(row.games / most))) for move, row in moves],
        array=scores,
        cmap=style.SHADES,
        norm=Normalize(50 - reach, 50 + reach),
        edgecolors=style.INK,
        linewidths=0.4,
        zorder=3,
    )
    ax.add_collection(wedges, autolim=False)
    bar = ax.figure.colorbar(wedges, cax=ax.inset_axes((0.1, -0.13, 0.8, 0.03)), orientation="horizontal")
    bar.ax.xaxis.set_major_formatter(lambda score, _: f"{number_text(score, lang)}%")
    bar.ax.tick_params(labelsize=8)
    bar.set_label(say(lang, "plots.openings.score"), size=8)


def _wedge(move: Move, size: float) -> list[tuple[float, float]]:
    """A triangle in the cell of the move's cross that points at its ring. Four of `size` 1 fit in a cell."""
    cross = complex(*move.cross)
    towards = complex(*move.ring) - cross
    corners = (0.33 + size * corner for corner in (0.16, -0.15 + 0.18j, -0.15 - 0.18j))
    return [(point.real, point.imag) for point in (cross + towards * corner for corner in corners)]


def _draw_list(ax: Axes, rows: Sequence[Continuation], lang: str) -> None:
    """Draw a line for each move, with crosses' score, its interval and the number of games."""
    type_size = min(9, 40 * style.room(ax)[1] / (len(rows) + 1))  # so that the rows' names stay apart
    beside: dict[str, Any] = {"xycoords": ("axes fraction", "data"), "va": "center", "size": type_size}
    for place, row in enumerate(rows):
        if not isnan(row.score.value):
            value, low, high = (100 * each for each in row.score)
            style.interval(ax, place, value, low, high)
        ax.annotate(number_text(row.games, lang), (1.05, place), **beside)
    ax.annotate(say(lang, "match.games"), (1.05, -0.8), weight="bold", **beside)
    ax.axvline(50, color=style.GREY, linestyle="--", linewidth=1, zorder=1)
    ax.set_yticks(range(len(rows)), [str(row.move) for row in rows], size=type_size)
    ax.set_ylim(len(rows) - 0.4, -1.2)
    left, right = ax.get_xlim()
    ax.set_xlim(max(0, min(left, 50 - _LEAST_REACH)), min(100, max(right, 50 + _LEAST_REACH)))
    ax.xaxis.set_major_formatter(lambda score, _: f"{number_text(score, lang)}%")
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(axis="x", labelsize=8)
    ax.tick_params(axis="y", length=0, pad=6)
    ax.grid(axis="x", alpha=0.25)
    ax.set_xlabel(say(lang, "plots.openings.interval"), size=8)
