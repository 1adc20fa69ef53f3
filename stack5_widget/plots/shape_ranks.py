"""The shapes that go with winning, each as a small picture beside its interval."""

from __future__ import annotations

from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..analysis.arrangements.report import SHOWN, Shapes, best_and_worst, title_of
from ..picture.arrangement import arrangement_bounds, arrangement_shapes
from ..picture.painter import paint_shapes
from ..rules import check_range
from ..text import say
from ..text.formats import number_text
from . import style

_PICTURES = 0.12  # their share of the width


def shapes(found: Shapes, ax: Axes | None = None, *, count: int = SHOWN, lang: str | None = None) -> Axes:
    """The lifts of the best and the worst shapes, `count` in all. Their pictures are `ax.child_axes`.

    A diamond marks one that stands out even among all the shapes tried.
    """
    style.expect(found, Shapes, "shapes()")
    lang = lang or found.lang
    shown = best_and_worst(found, check_range("count", count, 1))
    ax = style.axes(ax, (6.4, 1.8 + 0.5 * max(len(shown), 2)))
    beside: dict[str, Any] = {"xycoords": ("axes fraction", "data"), "va": "center", "size": 8.5}
    for row, (rank, shape) in enumerate(shown):
        value, low, high = (100 * each for each in shape.lift)
        style.interval(ax, row, value, low, high, stands_out=shape.clear)
        ax.annotate(number_text(shape.games, lang), (1.02, row), **beside)
        if row and rank > shown[row - 1][0] + 1:  # shapes are left out here
            ax.axhline(row - 0.5, color=style.GREY, linestyle=":", linewidth=1)
        picture = ax.inset_axes((0, row - 0.45, _PICTURES, 0.9), transform=ax.get_yaxis_transform())
        paint_shapes(arrangement_shapes(shape.cells, found.span), arrangement_bounds(found.span), picture)
    if shown:
        ax.axvline(0, color=style.GREY, linestyle="--", linewidth=1, zorder=1)
        ax.annotate(say(lang, "shapes.column.games"), (1.02, -0.75), weight="bold", **beside)
    else:
        style.say_empty(ax, say(lang, "plots.no_shapes"))

    ends = [0, *(100 * end for _, shape in shown for end in shape.lift)]
    width = max(ends) - min(ends) or 1
    ax.set_xlim(min(ends) - 1.5 * _PICTURES * width, max(ends) + 0.03 * width)
    ax.set_ylim(len(shown) - 0.4, -1)
    ax.set_yticks(range(len(shown)), [f"{rank}." for rank, _ in shown])
    ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(lambda points, _: ("+" if points > 0 else "") + number_text(points, lang))
    ax.tick_params(axis="x", bottom=bool(shown), labelbottom=bool(shown))
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.tick_params(axis="y", length=0)
    ax.grid(axis="x", alpha=0.25)
    ax.set_axisbelow(True)
    if any(shape.clear for shape in found):
        legend = say(lang, "plots.shapes.diamond", tried=len(found))
    else:
        legend = say(lang, "plots.shapes.no_diamond") if found else ""
    return style.label(ax, title_of(found, lang), f"{say(lang, 'plots.shapes.axis')}\n{legend}".strip(), "")
