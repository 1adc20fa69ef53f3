"""Measures how much more than its baseline the owner of each shape scored, with games as the trials."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...collection.estimates import Estimate, student
from ...collection.packed import PackedGame
from ...rules import Rules, Side
from ...rules.outcome import DRAW
from .counting import Boards, Shape, boards_of, owners

_CROSSES_POINTS = {Side.CROSS.result: 1.0, DRAW: 0.5, Side.RING.result: 0.0}
_GAMES_A_BATCH = 200  # their positions stay in the processor's cache
_FALSE_ALARMS = 0.05  # the chance that any shape is called clear, if none matters


class Batch(NamedTuple):
    """Finished games with the same rules, and the last ply that counts in each."""

    games: Sequence[PackedGame]
    last_plies: Sequence[int]

    def positions(self) -> tuple[Boards, NDArray[np.float64]]:
        """The positions that count, and for each the points that crosses went on to get."""
        boards = boards_of(self.games, self.last_plies)
        return boards, np.array([_CROSSES_POINTS[game.result] for game in self.games])[boards.game]


def batches(last_plies: dict[PackedGame, int]) -> Iterator[Batch]:
    """The games, each given with its last ply that counts, in portions with the same rules."""
    by_rules: dict[Rules, list[PackedGame]] = {}
    for game in last_plies:
        by_rules.setdefault(game.rules, []).append(game)
    for games in by_rules.values():
        for start in range(0, len(games), _GAMES_A_BATCH):
            part = games[start : start + _GAMES_A_BATCH]
            yield Batch(part, [last_plies[game] for game in part])


class Comparison(NamedTuple):
    """For each position, how like positions of other games ended for crosses."""

    exists: NDArray[np.bool_]
    baseline: NDArray[np.float64]
    deviation: NDArray[np.float64]  # of one game's points from that, by chance


class Baselines:
    """Crosses' score in like positions: those with the same rules, ply and lead in visible symbols.

    So a shape gets no credit for the side that has it, for whose turn it is, for showing up only in long
    games, or for there being more of its owner's symbols.
    """

    def __init__(self, all_batches: Sequence[Batch]) -> None:
        # [power, ply, lead]: sums of points to the powers 0, 1 and 2. A negative lead counts from the end.
        self._sums: dict[Rules, NDArray[np.float64]] = {}
        for batch in all_batches:
            rules = batch.games[0].rules
            boards, points = batch.positions()
            sums = self._sums.setdefault(rules, np.zeros((3, rules.tiles + 1, 2 * rules.tiles + 1)))
            like = boards.ply, boards.symbol_lead
            for power, of_power in enumerate(sums):
                np.add.at(of_power, like, points**power)

    def compare(self, rules: Rules, boards: Boards, points: NDArray[np.float64]) -> Comparison:
        """The baselines of these positions. Each leaves out its own game, which got `points`."""
        count, total, squares = self._sums[rules][:, boards.ply, boards.symbol_lead]
        others = np.maximum(count - 1, 1)
        variance = np.maximum(squares - total**2 / count, 0) / others
        return Comparison(count > 1, (total - points) / others, np.sqrt(variance * count / others))


class Totals(NamedTuple):
    """What the games add up to for one shape, from the side of its owner."""

    games: float
    positions: float
    points: float
    gain: float  # points above the baseline
    observed_variance: float  # of the gain: the sum of the squares of each game's own
    chance_variance: float  # the same, as the spread of results in like positions predicts it

    @property
    def error(self) -> float:
        """The standard error of the lift, on the cautious side.

        Each variance alone is too small at times: the observed one if the favourite won a few games, and the
        predicted one if an outsider did. One more decided game is added, lest a run of draws claim certainty.
        """
        one_more_game = (0.5 * self.positions / self.games) ** 2
        return sqrt(max(self.observed_variance, self.chance_variance) + one_more_game) / self.positions

    @property
    def lift(self) -> Estimate:
        """The owner's score less the baseline, with a 95% interval."""
        value = self.gain / self.positions
        baseline = (self.points - self.gain) / self.positions
        reach = student(int(self.games) - 1) * self.error if self.games > 1 else 1
        return Estimate(value, max(-baseline, value - reach), min(1 - baseline, value + reach))

    def is_clear(self, shapes_tried: int) -> bool:
        """Whether the lift is more than the luckiest of so many shapes would get, by Bonferroni's rule."""
        value, low, high = self.lift
        needed = NormalDist().inv_cdf(1 - _FALSE_ALARMS / 2 / shapes_tried)
        return abs(value) > needed * self.error and not low <= 0 <= high


def totals_of(batch: Batch, shapes: Sequence[Shape], baselines: Baselines) -> NDArray[np.float64]:
    """A row for each shape, with the fields of `Totals`. Those of several batches add up."""
    rules = batch.games[0].rules
    boards, points = batch.positions()
    comparison = baselines.compare(rules, boards, points)
    rows = []
    for shape in shapes:
        owner = owners(shape, rules, boards) * comparison.exists
        by_position = abs(owner), owner * (points - comparison.baseline), owner * comparison.deviation
        positions, gain, deviation = (np.bincount(boards.game, weights=each) for each in by_position)
        totals = Totals(
            games=int(np.count_nonzero(positions)),
            positions=positions.sum(),
            points=positions.sum() / 2 + (owner * (points - 0.5)).sum(),
            gain=gain.sum(),
            observed_variance=(gain**2).sum(),
            chance_variance=(deviation**2).sum(),
        )
        rows.append(totals)
    return np.array(rows)
