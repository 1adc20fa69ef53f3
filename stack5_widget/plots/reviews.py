"""Plots of reviews: the course of one game, a sheet of its diagrams, and where a player goes wrong."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from matplotlib.transforms import ScaledTranslation

from ..analysis import Review
from ..analysis.insights.findings import Findings, group_heading, group_name
from ..analysis.insights.rates import clear_gaps
from ..analysis.reviews.report import LABEL_COLOURS
from ..analysis.reviews.verdict import MARKS
from ..records import Game
from ..records.facts import name_of
from ..rules import Side, check_range
from ..rules.move import SYMBOLS
from ..text import say
from ..text.formats import number_text
from . import style

_MARKERS = {"inaccuracy": "o", "mistake": "s", "blunder": "D"}
_DIAGRAMS = 12
_LONGEST_NAME = 28
_LONGEST_NAME_IN_INSIGHTS = 24


def winning_chance(review: Review, ax: Axes | None = None, *, lang: str | None = None) -> Axes:
    """Crosses' winning chance after each move, with the errors and the turning point marked."""
    style.expect(review, Review, "review(game)")
    lang = lang or review.lang
    ax = style.axes(ax, (7.6, 4.2))
    chances = np.array(review.chances)
    plies = np.arange(len(chances))
    for side, ahead, height in ((Side.CROSS, chances >= 0.5, 0.95), (Side.RING, chances <= 0.5, 0.05)):
        colour = style.SIDE_COLOURS[side]
        ax.fill_between(
            plies, chances, 0.5, where=ahead.tolist(), interpolate=True, color=colour, alpha=0.2, lw=0
        )
        words = say(lang, "plots.ahead", name=f"{SYMBOLS[side]} {_name(review.game, side, lang)}")
        ax.text(0.01, height, words, transform=ax.transAxes, va="center", color=colour, parse_math=False)
    ax.plot(plies, chances, color=style.INK, linewidth=1.5)
    ax.axhline(0.5, color=style.GREY, linewidth=0.8)
    _mark_errors(ax, review, lang)
    style.chart(ax)
    ax.set(xlim=(0, max(1, len(review.game)) + 0.5), ylim=(-0.1, 1.1), yticks=np.linspace(0, 1, 5))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    return style.label(
        ax, _title(review.game, lang), say(lang, "review.tiles_laid"), say(lang, "review.graph")
    )


def diagrams(
    game: Game | Review,
    ax: Axes | None = None,
    *,
    plies: Iterable[int] | None = None,
    columns: int = 4,
    ink_saving: bool = False,
    lang: str | None = None,
) -> Axes:
    """A sheet of boards, each after one of `plies`. They are insets of `ax`, found in its `child_axes`.

    By default up to twelve, spread over the game; for a review, its costliest errors and the end.
    """
    review = game if isinstance(game, Review) else None
    record = game.game if isinstance(game, Review) else game
    if not isinstance(record, Game):
        raise TypeError(f"This plot takes a Game or a review, not {game!r:.60}.")
    lang = lang or (review.lang if review else "en")
    chosen = _telling_plies(record, review) if plies is None else plies
    shown = [check_range("A ply", ply, 0, len(record)) for ply in chosen]
    columns = max(1, min(check_range("columns", columns, 1), len(shown)))
    rows = max(1, math.ceil(len(shown) / columns))
    ax = style.axes(ax, (max(4, 2.4 * columns), 2.6 * rows + 0.4))
    ax.set_axis_off()
    type_size = min(9, 4.6 * style.room(ax)[0] / columns)  # so that a caption is no wider than its board
    nodes = [record.root, *record.mainline()]
    for place, ply in enumerate(shown):
        inset = style.inset(ax, place, columns, rows, 0.86)
        nodes[ply].diagram().draw(inset, ink_saving=ink_saving)
        caption = say(lang, "plots.start")
        if review and 0 < ply <= len(review.plies):
            caption = f"{review.plies[ply - 1]}  {review.plies[ply - 1].swing}"
        elif ply:
            caption = f"{(ply + 1) // 2}{'.' if ply % 2 else '...'} {nodes[ply].move}{nodes[ply].mark}"
        inset.text(0.5, -0.03, caption, transform=inset.transAxes, ha="center", va="top", size=type_size)
    return style.label(ax, _title(record, lang), "", "")


def insights(found: Findings, ax: Axes | None = None, *, lang: str | None = None) -> Axes:
    """The share of moves that were mistakes, by phase, side, height, kind and time, all on one scale.

    The dashed line is the share of all moves. A diamond marks a group that is clearly worse than another.
    """
    style.expect(found, Findings, "insights()")
    lang = lang or found.lang
    rates = found._rates
    ax = style.axes(ax, (7.4, 2.6 + 0.22 * len(rates)))
    worse = [pair[0] for pair in clear_gaps(rates)]
    names: list[str] = []
    heading_rows = []
    type_size = min(9, 36 * style.room(ax)[1] / (len(rates) + 1))  # so that the rows' names stay apart
    beside: dict[str, Any] = {"xycoords": ("axes fraction", "data"), "va": "center", "size": type_size - 0.5}
    for by, groups in groupby(rates, key=lambda each: each.by):
        if by != "all":
            heading_rows.append(len(names))
            names.append(group_heading(by, found._timeline, lang))
        for each in groups:
            row = len(names)
            style.interval(ax, row, *each.rate, stands_out=each in worse)
            ax.annotate(f"{each.mistakes} / {each.moves}", (1.02, row), **beside)
            names.append(group_name(each, lang))
    ax.set_yticks(range(len(names)), names, size=type_size)
    for row in heading_rows:
        ax.get_yticklabels()[row].set_fontweight("bold")
        ax.axhline(row - 0.4, color="#dddddd", linewidth=0.8)
    if rates:
        ax.axvline(rates[0].rate.value, color=style.GREY, linestyle="--", linewidth=1, zorder=1)
        ax.annotate(say(lang, "insights.counts"), (1.02, -1), weight="bold", **beside)
    else:
        style.say_empty(ax, say(lang, "plots.no_moves"))

    # A group of one game could have any share, and must not squeeze the others.
    ends = [each.rate.high if each.games > 1 else each.rate.value for each in rates]
    right = min(1, 1.05 * max(ends, default=1)) or 1
    ax.set(xlim=(0, right), ylim=(len(names) - 0.3, -1.5))
    ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(lambda share, _: f"{number_text(100 * share, lang)}%")
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(axis="y", length=0, pad=8)
    ax.grid(axis="x", alpha=0.25)
    title = style.plain(found._title(lang, _LONGEST_NAME_IN_INSIGHTS), 80)
    legend = f"\n{say(lang, 'insights.diamond')}" if worse else ""
    return style.label(ax, title, say(lang, "insights.axis") + legend, "")


def _mark_errors(ax: Axes, review: Review, lang: str) -> None:
    """Mark each error on the curve, and the turning point by a dashed line."""
    chances = review.chances
    for label, marker in _MARKERS.items():
        plies = [ply.ply for ply in review.plies if ply.label == label]
        if plies:
            name = f"{say(lang, f'review.label.{label}')} {MARKS[label]}"
            look = {"color": LABEL_COLOURS[label], "markeredgecolor": "white", "markersize": 8}
            ax.plot(plies, [chances[ply] for ply in plies], marker, label=name)[0].set(**look)
    turn = review.turning_point
    if turn:
        name = say(lang, "review.turning_point", move=turn).rstrip(".")
        ax.axvline(turn.ply, color=style.GREY, linestyle="--", linewidth=1, label=name, zorder=1)
        figure: Any = ax.figure
        below_the_label = ax.transAxes + ScaledTranslation(0, -0.45, figure.dpi_scale_trans)
        columns = 4 if style.room(ax)[0] > 7 else 2
        place: dict[str, Any] = {
            "loc": "upper center",
            "bbox_to_anchor": (0.5, 0),
            "bbox_transform": below_the_label,
        }
        ax.legend(ncols=columns, frameon=False, fontsize="small", columnspacing=1, **place)


def _telling_plies(game: Game, review: Review | None) -> list[int]:
    """The plies to show by default: the costliest errors and the end, or else evenly spaced ones."""
    faults = sorted(review._faults(), key=lambda p: -p.loss) if review else []
    if faults:
        return sorted({*(ply.ply for ply in faults[: _DIAGRAMS - 1]), len(game)})
    return sorted({math.ceil(len(game) * part / _DIAGRAMS) for part in range(1, _DIAGRAMS + 1)})


def _name(game: Game, side: Side, lang: str) -> str:
    return style.plain(name_of(game, side, lang), _LONGEST_NAME)


def _title(game: Game, lang: str) -> str:
    title = say(
        lang, "review.title", crosses=_name(game, Side.CROSS, lang), rings=_name(game, Side.RING, lang)
    )
    return f"{title}: {say(lang, 'review.unfinished') if game.result == '*' else game.result}"
