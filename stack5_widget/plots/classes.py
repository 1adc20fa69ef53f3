"""Plots of a gradebook: where a class needed help, and its commonest wrong answers."""

from __future__ import annotations

import math
import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from ..picture import palette
from ..rules import check_range
from ..text import clipped, say
from . import style

_HEAT = LinearSegmentedColormap.from_list("heat", palette.HEAT).with_extremes(bad="white")


def class_heat_map(book: Any, by: str | None = None, ax: Axes | None = None, *, lang: str = "en") -> Axes:
    """A heat map of a class: the darker, the more help was needed.

    It has a row a learner, and a column for each "task", "rule", "topic", "assignment" or "week".
    By default it goes by task, or by topic if there are over twenty.
    """
    columns, rows, cells, legend = _checked(book)._heat_map(by, lang)
    ax = style.axes(ax, (max(6.4, 2.6 + 0.5 * len(columns)), 3 + 0.28 * len(rows)))
    if not columns:
        ax.set_axis_off()
        style.say_empty(ax, say(lang, "class.empty"))
        return style.label(ax, say(lang, "class.heat.title"), "", "")
    heats = np.array([[np.nan if heat is None else heat for _, heat in row] for row in cells])
    ax.pcolormesh(heats, cmap=_HEAT, vmin=0, vmax=1)
    for (row, column), heat in np.ndenumerate(heats):
        ink = style.ink_on(_HEAT(heat))
        ax.text(column + 0.5, row + 0.5, cells[row][column][0], ha="center", va="center", color=ink, size=8)
    ax.vlines(range(len(columns) + 1), 0, len(rows), color="#dddddd", linewidth=1)
    ax.hlines(range(len(rows) + 1), 0, len(columns), color="#dddddd", linewidth=1)
    ax.axhline(len(rows) - 1, color=style.INK, linewidth=1.2)
    words: dict[str, Any] = {"parse_math": False, "size": 9}
    slanted: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(np.arange(len(columns)) + 0.5, [clipped(each, 32) for each in columns], **words, **slanted)
    ax.set_yticks(np.arange(len(rows)) + 0.5, [clipped(each, 26) for each in rows], **words)
    ax.set(xlim=(0, len(columns)), ylim=(len(rows), 0))
    ax.tick_params(length=0)
    ax.grid(False)
    ax.spines[:].set_visible(False)
    ax.xaxis.label.set_fontsize(8)
    return style.label(ax, say(lang, "class.heat.title"), textwrap.fill(legend, 64), "")


def wrong_answers(
    book: Any, count: int = 6, ax: Axes | None = None, *, columns: int = 3, lang: str = "en"
) -> Axes:
    """The wrong answers that most learners gave, each on its board. They are `ax.child_axes`."""
    answers = _checked(book)._wrong_answers(count, lang)
    columns = max(1, min(check_range("columns", columns, 1), len(answers)))
    rows = max(1, math.ceil(len(answers) / columns))
    ax = style.axes(ax, (max(5, 2.8 * columns), 3.3 * rows + 0.8))
    ax.set(xticks=[], yticks=[], frame_on=False)
    if not answers:
        style.say_empty(ax, say(lang, "class.wrong.none"))
    for place, (task, said, scene) in enumerate(answers):
        inset = scene.draw(style.inset(ax, place, columns, rows, 0.7))
        under: dict[str, Any] = {
            "xycoords": inset,
            "textcoords": "offset points",
            "ha": "center",
            "va": "top",
        }
        inset.annotate(clipped(said, 36), (0.5, 0), (0, -4), weight="bold", size=9, **under)
        question = textwrap.fill(task, 42, max_lines=3, placeholder=" …")
        inset.annotate(question, (0.5, 0), (0, -17), size=8, parse_math=False, **under)
    ax.xaxis.label.set_fontsize(8)
    legend = textwrap.fill(say(lang, "class.wrong.legend"), 30 + 30 * columns) if answers else ""
    return style.label(ax, say(lang, "class.wrong.title"), legend, "")


def _checked(book: Any) -> Any:
    """`book`, if it is a gradebook. That is known by its methods, since plots import nothing of teaching."""
    if not hasattr(type(book), "_heat_map"):
        given = f"a {type(book).__name__}" if hasattr(book, "columns") else f"{book!r:.60}"
        raise TypeError(f"This plot takes the result of gradebook(), whole, not {given}.")
    return book
