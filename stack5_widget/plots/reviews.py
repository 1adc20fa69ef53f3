"""The course of one game: as a graph, and as a sheet of diagrams."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ..analysis import Review
from ..analysis.reviews.report import LABEL_COLOURS
from ..analysis.reviews.verdict import MARKS
from ..records import Game
from ..records.facts import name_of
from ..rules import Side, check_range
from ..rules.move import SYMBOLS
from ..text import say
from . import style

_MARKERS = {"inaccuracy": "o", "mistake": "s", "blunder": "D"}
_DIAGRAMS = 12
_LONGEST_NAME = 28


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
    nodes = [record.root, *record.mainline()]
    for place, ply in enumerate(shown):
        inset = style.inset(ax, place, columns, rows, 0.86)
        nodes[ply].diagram().draw(inset, ink_saving=ink_saving)
        caption = say(lang, "plots.start")
        if review and 0 < ply <= len(review.plies):
            caption = f"{review.plies[ply - 1]}  {review.plies[ply - 1].swing}"
        elif ply:
            caption = f"{(ply + 1) // 2}{'.' if ply % 2 else '...'} {nodes[ply].move}{nodes[ply].mark}"
        inset.text(0.5, -0.03, caption, transform=inset.transAxes, ha="center", va="top", size=9)
    return style.label(ax, _title(record, lang), "", "")


def _mark_errors(ax: Axes, review: Review, lang: str) -> None:
    chances = review.chances
    for label, marker in _MARKERS.items():
        if plies := [ply.ply for ply in review.plies if ply.label == label]:
            name = f"{say(lang, f'review.label.{label}')} {MARKS[label]}"
            look = {"color": LABEL_COLOURS[label], "markeredgecolor": "white", "markersize": 8}
            ax.plot(plies, [chances[ply] for ply in plies], marker, label=name)[0].set(**look)
    if turn := review.turning_point:
        name = say(lang, "review.turning_point", move=turn).rstrip(".")
        ax.axvline(turn.ply, color=style.GREY, linestyle="--", linewidth=1, label=name, zorder=1)
        ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=4, frameon=False, fontsize="small")


def _telling_plies(game: Game, review: Review | None) -> list[int]:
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
