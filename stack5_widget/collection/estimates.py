"""Figures measured on a sample, each with its 95% confidence interval."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

Z = 1.96  # standard deviations on either side that hold 95%


class Estimate(NamedTuple):
    """A value, and the interval that holds the true one 19 times in 20.

    >>> f"{Estimate(0.5, 0.4, 0.6):.0%}"
    '50% (40% to 60%)'
    """

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        return self._worded(spec, "to")

    def _worded(self, spec: str, to: str) -> str:
        """The value and its interval as text, with `to` as the word between the bounds."""
        value, low, high = (format(number, spec or ".4g").replace("inf", "∞") for number in self)
        return f"{value} ({low} {to} {high})"

    def __str__(self) -> str:
        return format(self)


def share(count: float, total: float) -> Estimate:
    """A proportion, with Wilson's interval, which stays honest at 0 and at 1. Halves only widen it."""
    if not total:
        return Estimate(math.nan, 0.0, 1.0)
    value = count / total
    centre = (count + Z**2 / 2) / (total + Z**2)
    reach = Z * math.sqrt(count * (1 - value) + Z**2 / 4) / (total + Z**2)
    return _around(value, centre, reach)


def _around(value: float, centre: float, reach: float) -> Estimate:
    """`value` with the interval `centre` ± `reach`, widened to hold the value and cut to between 0 and 1."""
    low = max(0.0, min(value, centre - reach))
    high = min(1.0, max(value, centre + reach))
    return Estimate(value, low, high)


def paired_score(pairs: Sequence[Sequence[float]], trials: int | None = None) -> Estimate:
    """The mean points a game, where the two games of a pair share an opening and so count as one trial.

    The interval adds one pair won and one lost, after Agresti and Coull, so that a clean sweep or a
    run of draws does not claim certainty. If some pairs only repeat others, `trials` says how many differ.
    """
    if not pairs:
        return Estimate(math.nan, 0.0, 1.0)
    value = fmean(points for pair in pairs for points in pair)
    trials = trials or len(pairs)
    padded = [*map(fmean, pairs), 0.0, 1.0]
    weights = [trials / len(pairs)] * len(pairs) + [1, 1]
    centre = sum(weight * mean for weight, mean in zip(weights, padded, strict=True)) / (trials + 2)
    squares = sum(weight * (mean - centre) ** 2 for weight, mean in zip(weights, padded, strict=True))
    reach = Z * math.sqrt(squares / (trials + 1) / (trials + 2))
    return _around(value, centre, reach)


def clustered_share(games: Sequence[tuple[float, int]], lump: float = 1.0) -> Estimate:
    """A share of moves, from each game's count and total. Moves of one game go together, so games are trials.

    After Korn and Graubard: Wilson's interval for as many independent moves as would vary this much, with
    the variance from leaving out each game in turn. It is never narrower than if the count had come at random
    in pieces of size `lump`. One game alone says nothing of the next.
    """
    games = [(own, moves) for own, moves in games if moves]
    count = sum(own for own, _ in games)
    total = sum(moves for _, moves in games)
    value = count / total if total else math.nan
    if len(games) < 2:
        return Estimate(value, 0.0, 1.0)
    shifts = ((count - own) / (total - moves) - value for own, moves in games)
    variance = sum(shift**2 for shift in shifts) * (len(games) - 1) / len(games)
    trials = total / lump
    if 0 < value < 1 and variance:
        trials = min(trials, value * (1 - value) / variance)
    trials *= (Z / student(len(games) - 1)) ** 2
    _, low, high = share(value * trials, trials)
    return Estimate(value, min(value, low), max(value, high))


def student(freedom: int) -> float:
    """Student's t, which takes the place of Z when the variance is estimated. By Fisher's expansion.

    >>> [round(student(freedom), 2) for freedom in (1, 4, 10, 100)]
    [12.71, 2.77, 2.23, 1.98]
    """
    if freedom < 4:
        return (12.706, 4.303, 3.182)[freedom - 1]
    return Z + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3


def elo_difference(score: float) -> float:
    """The rating lead that predicts `score`; infinite for a score of 0 or 1.

    >>> round(elo_difference(0.75))
    191
    """
    if score in (0, 1):
        return math.inf if score else -math.inf
    return 400 * math.log10(score / (1 - score))
