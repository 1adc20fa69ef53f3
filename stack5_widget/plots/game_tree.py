"""The game tree's width and size, and how its games end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullLocator, PercentFormatter
from numpy.typing import NDArray

from ..analysis import Trace, TreeStats, tree_stats
from ..analysis.tree.stats import OUTCOMES, sample_of
from ..collection.estimates import Estimate, share
from ..importing import as_games
from ..importing.given import Source
from ..records import Game
from ..records.facts import ending_of
from ..rules import Position, Side
from ..rules.outcome import UNFINISHED
from ..text import say
from . import style
from .groups import summed
from .searches import trace_sizes

_OUTCOME_COLOURS = {
    "crosses": style.SIDE_COLOURS[Side.CROSS],
    "draws": style.GREY,
    "rings": style.SIDE_COLOURS[Side.RING],
}
_CURVE_LOOKS = (
    ("#0072b2", "-"),
    (style.ORANGE, "--"),
    (style.GREEN, "-."),
    ("#cc79a7", ":"),
    (style.INK, (0, (7, 2, 1, 2, 1, 2))),
)
_MARKERS = ("", "s", "^", "x")
_LONGEST_NAME = 32
_SAMPLES = 2000  # random games from a position: few enough to follow a board
_WITHOUT_LENGTH = ("cut_short", "reported")  # endings whose record lacks the moves, or most of them


class _Finished(NamedTuple):
    """How some finished games ended, and how long they lasted, as shares. `name` says which games."""

    games: int
    name: str
    outcomes: dict[str, Estimate]
    lengths: dict[int, float]


def branching(
    stats: TreeStats | Source | Mapping[Any, TreeStats | Source],
    ax: Axes | None = None,
    *,
    label: str | None = None,
    lang: str = "en",
) -> Axes:
    """Legal moves by ply, in a tree or in games.

    To compare several, give a dict with their names, or draw each on the same axes with a `label`.
    A position shows the plies that led to it, and then the tree below it.
    """
    if isinstance(stats, Position) and label is None:
        return _branching_through(stats, style.axes(ax), lang)
    if isinstance(stats, Mapping) and label is not None:
        raise ValueError("The keys of a dict are its labels, so leave label= out.")
    groups = stats if isinstance(stats, Mapping) else {label: stats}
    played = summed(
        {name: each for name, each in groups.items() if not isinstance(each, TreeStats)}, _choices
    )
    ax = style.axes(ax)
    for name, each in groups.items():
        named = None if name is None else style.plain(name, _LONGEST_NAME)
        if isinstance(each, TreeStats):
            _curve(ax, each, "branching", named, say(lang, "plots.exact"), say(lang, "plots.sampled"))
        else:
            sums = played[name]
            games = say(lang, "plots.games", count=sums.games)
            mean, margin = sums.mean, sums.margin
            interval = np.maximum(mean - margin, 0), mean + margin
            _band(ax, mean, interval, f"{named} ({games})" if named else games)
    style.chart(ax)
    _legend(ax)
    # The band of the last few games can be very wide, and must not squeeze the curves.
    top = max((np.nanmax(line.get_ydata(), initial=0) for line in ax.lines), default=0)
    if not top and (played or not groups):
        style.say_empty(ax, say(lang, "plots.no_moves"))
    ax.set_ylim(0, 1.05 * max(top, 1))
    moves = say(lang, "plots.mean_legal_moves" if played else "plots.legal_moves")
    return style.label(ax, say(lang, "plots.branching"), say(lang, "plots.depth"), moves)


def nodes(
    stats: TreeStats | Trace | Position, ax: Axes | None = None, *, label: str | None = None, lang: str = "en"
) -> Axes:
    """Nodes by depth on a log scale, and the distinct positions if all were counted.

    Given a trace, the nodes of its search with and without pruning and ordering. A position stands for
    the tree below it.
    """
    if isinstance(stats, Position):
        stats = _tree_below(stats)
    if isinstance(stats, Trace):
        return trace_sizes(stats, ax, lang)
    style.expect(stats, TreeStats, "tree_stats()")
    ax = style.axes(ax)
    ax.set_yscale("log", nonpositive="mask")
    _curve(ax, stats, "nodes", label, say(lang, "plots.nodes.exact"), say(lang, "plots.nodes.sampled"))
    if stats.exact and label is None:
        for column, colour, marker in (
            ("positions", style.ORANGE, "s"),
            ("up_to_symmetry", style.GREEN, "^"),
        ):
            counts = [getattr(row, column) for row in stats.depths]
            ax.plot(counts, color=colour, marker=marker, label=say(lang, f"plots.{column}"))
        _legend(ax)
    _tick_round_powers(ax)
    return style.label(ax, *(say(lang, f"plots.{key}") for key in ("nodes", "depth", "count")))


def outcomes(source: TreeStats | Source, ax: Axes | None = None, *, lang: str = "en") -> Axes:
    """Wins and draws with 95% intervals: in a sampled tree, below a position, or in finished games."""
    finished = _finished(source, lang)
    ax = style.axes(ax, (5.2, 4.0))
    if finished.games:
        for place, (name, colour) in enumerate(_OUTCOME_COLOURS.items()):
            value, low, high = finished.outcomes[name]
            ax.bar(place, value, 0.6, yerr=[[value - low], [high - value]], color=colour, capsize=5)
            text = f"{style.tenths(100 * value, lang)}%"
            ax.annotate(text, (place, high), (0, 4), textcoords="offset points", ha="center")
    style.chart(ax, whole_numbers=False)
    ax.set_xticks(range(3), [say(lang, f"rules.{key}") for key in ("wins.cross", "drawn", "wins.ring")])
    ax.set_xlim(-0.6, 2.6)
    if style.room(ax)[0] < style.SMALL:
        ax.tick_params(axis="x", labelsize="small")
    return _as_shares(ax, finished, "outcome", lang)


def lengths(source: TreeStats | Source, ax: Axes | None = None, *, lang: str = "en") -> Axes:
    """How many plies the games last: in a sampled tree, from a position on, or in finished games."""
    finished = _finished(source, lang, with_length=True)
    ax = style.axes(ax)
    if finished.games:
        ax.bar(list(finished.lengths), list(finished.lengths.values()), 0.85, color=_CURVE_LOOKS[0][0])
        mean = sum(plies * part for plies, part in finished.lengths.items())
        ax.axvline(
            mean,
            color=style.INK,
            linestyle="--",
            label=say(lang, "plots.mean", value=style.tenths(mean, lang)),
        )
        _legend(ax)
    style.chart(ax)
    return _as_shares(ax, finished, "length", lang)


def _tree_below(position: Position) -> TreeStats:
    """A sample of the tree below a position. It is the same each time, so that a plot does not jitter."""
    return tree_stats(position, samples=_SAMPLES, seed=0, progress=False)


def _branching_through(position: Position, ax: Axes, lang: str) -> Axes:
    """Draw the legal moves at each ply up to `position`, and in random games from there.

    The axes depend on the rules alone, so that they stand still while a board steps.
    """
    rules = position.rules
    so_far = _choices(Game(rules, position.moves))
    if not position.outcome():
        so_far.append(len(position.legal_moves()))
    ahead = np.array(_tree_below(position).estimates("branching"), dtype=float)
    value, low, high = np.vstack([np.full((position.ply, 3), np.nan), ahead]).T
    colour = _band(ax, np.array(so_far), None, say(lang, "plots.so_far"))
    ax.plot(len(so_far) - 1, so_far[-1], "o", color=colour, clip_on=False)
    if not position.outcome():
        _band(ax, value, (low, high), say(lang, "plots.sampled"))
    style.chart(ax)
    ax.set(xlim=(0, rules.tiles), ylim=(0, 1.05 * len(rules.all_moves())))
    _legend(ax)
    return style.label(
        ax, say(lang, "plots.branching"), say(lang, "review.tiles_laid"), say(lang, "plots.legal_moves")
    )


def _curve(ax: Axes, stats: TreeStats, column: str, label: str | None, exact: str, sampled: str) -> None:
    """Draw one column of a tree's statistics, with dots where it was counted.

    Without a `label`, the legend calls the dots `exact` and the curve `sampled`.
    """
    value, low, high = np.array(stats.estimates(column), dtype=float).reshape(-1, 3).T
    band = None if stats.exact else (np.where(low > 0, low, value), high)
    colour = _band(ax, value, band, label or (None if stats.exact else sampled))
    counted = sum(row.method == "exact" for row in stats.depths)
    if counted:
        ax.plot(value[:counted], "o", color=colour, label=None if label else exact)
    style.chart(ax)
    _legend(ax)


def _band(ax: Axes, values: NDArray[Any], band: tuple[Any, Any] | None, name: str | None) -> str:
    """Draw a curve with its interval, and return its colour. In grey, dashes and markers tell it apart."""
    drawn = sum(line.get_gid() == "tree" for line in ax.lines)
    turn, look = divmod(drawn, len(_CURVE_LOOKS))
    colour, dashes = _CURVE_LOOKS[look]
    marker = _MARKERS[turn % len(_MARKERS)]
    if name and name.startswith("_"):  # matplotlib would keep it out of the legend
        name = f"\N{ZERO WIDTH SPACE}{name}"
    ax.plot(values, color=colour, linestyle=dashes, marker=marker, markevery=4, label=name, gid="tree")
    if band:
        ax.fill_between(range(len(values)), *band, color=colour, alpha=0.25, linewidth=0)
    return colour


def _choices(game: Game) -> list[int]:
    """The number of legal moves before each move of a game."""
    return [len(position.legal_moves()) for position in game.positions()[:-1]]


def _tick_round_powers(ax: Axes) -> None:
    """Put the ticks of a log scale at round powers of ten."""
    top = 1.04 * np.log10(max(ax.dataLim.y1, 10))
    powers = np.array(MaxNLocator(integer=True, steps=[1, 2, 5, 10]).tick_values(0, top))
    ax.set_yticks(10.0 ** powers[(powers >= 0) & (powers <= top)])
    ax.yaxis.set_minor_locator(NullLocator())
    ax.set_ylim(10 ** (-0.03 * top), 10**top)


def _legend(ax: Axes) -> None:
    if ax.get_legend_handles_labels()[0]:
        size = "small" if style.room(ax)[0] < style.SMALL else None
        for text in ax.legend(frameon=False, fontsize=size, loc="best", handlelength=3).get_texts():
            text.set_parse_math(False)


def _finished(source: TreeStats | Source, lang: str, *, with_length: bool = False) -> _Finished:
    """Count the finished games. `with_length` leaves out those whose length is not on record."""
    if isinstance(source, Position):
        source = _tree_below(source)
    if isinstance(source, TreeStats):
        sample = sample_of(source)
        spaced = f"{sample.games:,}".replace(",", "\N{THIN SPACE}")
        name = say(lang, "plots.random_games", count=sample.games, games=spaced)
        return _Finished(sample.games, name, sample.outcomes, {n: e.value for n, e in sample.lengths.items()})
    results, plies = Counter[str](), Counter[int]()
    for game in as_games(source):
        result = game.result
        if result != UNFINISHED and not (with_length and ending_of(game) in _WITHOUT_LENGTH):
            results[result] += 1
            plies[len(game)] += 1
    games = results.total()
    shares = {name: share(results[result], games) for name, result in OUTCOMES.items()}
    name = say(lang, "plots.finished_games", count=games)
    return _Finished(games, name, shares, {length: count / games for length, count in plies.items()})


def _as_shares(ax: Axes, finished: _Finished, topic: str, lang: str) -> Axes:
    """Finish a bar chart of shares of games: the scale in per cent, the title and the labels."""
    if not finished.games:
        style.say_empty(ax, say(lang, "plots.no_games"))
    ax.set_ylim(0, 1.12 * ax.dataLim.y1 if finished.games else 1)
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    title = say(lang, f"plots.{topic}s", games=finished.name)
    return style.label(ax, title, say(lang, f"plots.{topic}"), say(lang, "plots.share"))
