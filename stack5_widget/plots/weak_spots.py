"""Where a player goes wrong, as one picture."""

from __future__ import annotations

from itertools import groupby
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..analysis.insights import wording
from ..analysis.insights.findings import Findings
from ..analysis.insights.rates import clear_gaps
from ..text import say
from . import style

_LONGEST_NAME = 24


def insights(found: Findings, ax: Axes | None = None, *, lang: str | None = None) -> Axes:
    """The share of moves that were mistakes, by phase, side, height, kind and time, all on one scale.

    The dashed line is the share of all moves. A diamond marks a group that is clearly worse than another.
    """
    style.expect(found, Findings, "insights()")
    lang = lang or found.lang
    ax = style.axes(ax, (7.4, 2.6 + 0.22 * len(found._rates)))
    worse = [pair[0] for pair in clear_gaps(found._rates)]
    names: list[str] = []
    headings = []
    beside: dict[str, Any] = {"xycoords": ("axes fraction", "data"), "va": "center", "size": 8.5}
    for by, rates in groupby(found._rates, key=lambda each: each.by):
        if by != "all":
            headings.append(len(names))
            names.append(wording.heading(by, found._timeline, lang))
        for each in rates:
            row, (value, low, high) = len(names), each.rate
            colour, marker = (style.VERMILION, "D") if each in worse else (style.INK, "o")
            ax.plot([low, high], [row, row], color=colour, linewidth=1.4)
            ax.plot(value, row, marker, color=colour, markersize=6.5 if each in worse else 5, clip_on=False)
            ax.annotate(f"{each.mistakes} / {each.moves}", (1.02, row), **beside)
            names.append(wording.group_name(each, lang))
    ax.set_yticks(range(len(names)), names, size=9)
    for row in headings:
        ax.get_yticklabels()[row].set_fontweight("bold")
        ax.axhline(row - 0.4, color="#dddddd", linewidth=0.8)
    if found._rates:
        ax.axvline(found._rates[0].rate.value, color=style.GREY, linestyle="--", linewidth=1, zorder=1)
        ax.annotate(say(lang, "insights.counts"), (1.02, -1), weight="bold", **beside)
    else:
        style.say_empty(ax, say(lang, "plots.no_moves"))
    # A group of one game could have any share, and must not squeeze the others.
    ends = [each.rate.high if each.games > 1 else each.rate.value for each in found._rates]
    ax.set(xlim=(0, min(1, 1.05 * max(ends, default=1)) or 1), ylim=(len(names) - 0.3, -1.5))
    ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=int(ax.get_xlim()[1] < 0.06)))
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(axis="y", length=0, pad=8)
    ax.grid(axis="x", alpha=0.25)
    title = style.plain(found._title(lang, _LONGEST_NAME), 80)
    key = f"\n{say(lang, 'insights.diamond')}" if worse else ""
    return style.label(ax, title, say(lang, "insights.axis") + key, "")
