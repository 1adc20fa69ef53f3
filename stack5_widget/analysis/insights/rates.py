"""How often groups of moves go wrong, and which differences between them are more than chance."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...collection.estimates import Estimate, clustered_share
from ...rules import Side
from .moves import HEIGHTS, KINDS, PHASES, PlayedMove
from .timeline import Period

GROUPS = {"phase": PHASES, "side": tuple(map(str, Side)), "height": HEIGHTS, "kind": tuple(KINDS)}

_BLUNDER = 0.5  # of the winning chance: the intervals allow for rare losses of this size that were not seen


class Rate(NamedTuple):
    """The share of a group's moves that were mistakes, and the points that they lost on average.

    A kind of mistake is measured against all moves, so the kinds add up to the whole.
    """

    by: str
    group: str
    games: int
    moves: int
    mistakes: int
    rate: Estimate
    loss: Estimate


def rates_of(moves: Sequence[PlayedMove], periods: Sequence[Period]) -> Iterator[Rate]:
    """The rate of all moves, then that of each group which has any."""
    if not moves:
        return
    yield _rate("all", "all", moves)
    for by in ("phase", "side", "height"):
        for group in GROUPS[by]:
            in_group = [move for move in moves if getattr(move, by) == group]
            if in_group:
                yield _rate(by, group, in_group)
    for kind in KINDS:
        yield _rate("kind", kind, moves, kind)
    for period in periods:
        games = set(period.games)
        yield _rate("time", str(period), [move for move in moves if move.game in games])


def clear_gaps(rates: Sequence[Rate]) -> Iterator[tuple[Rate, Rate]]:
    """A worse group and a better one, wherever their intervals lie apart. Time compares its two ends.

    That asks far more than a test at 5% does, which makes up for looking at so many pairs.
    """
    for by in ("phase", "side", "height", "time"):
        groups = [each for each in rates if each.by == by]
        if not groups:
            continue
        if by == "time":
            groups = [groups[0], groups[-1]]
        worse = max(groups, key=lambda each: each.rate.low)
        better = min(groups, key=lambda each: each.rate.high)
        if worse.rate.low > better.rate.high:
            yield worse, better


def _rate(by: str, group: str, moves: Sequence[PlayedMove], kind: str = "") -> Rate:
    """The rate of one group of `moves`. Given a `kind`, only mistakes of that kind count."""
    made = Counter(move.game for move in moves)
    counted = [move for move in moves if not kind or move.kind == kind]
    wrong = Counter(move.game for move in counted if move.kind)
    lost = defaultdict[int, float](float)
    for move in counted:
        lost[move.game] += max(0, move.verdict.loss) / 100
    rate = clustered_share([(wrong[game], count) for game, count in made.items()])
    lump = 1 if kind else _BLUNDER  # one missed win or threat can cost the whole game
    loss = clustered_share([(lost[game], count) for game, count in made.items()], lump)
    points_lost = Estimate(*(100 * end for end in loss))
    return Rate(by, group, len(made), len(moves), wrong.total(), rate, points_lost)
