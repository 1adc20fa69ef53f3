"""Figures measured on a sample, each with its 95% confidence interval."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

Z = 1.96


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
        value, low, high = (format(number, spec or ".4g").replace("inf", "∞") for number in self)
        return f"{value} ({low} {to} {high})"

    def __str__(self) -> str:
        return format(self)


def share(count: int, total: int) -> Estimate:
    """A proportion, with Wilson's interval, which stays honest at 0 and at 1."""
    if not total:
        return Estimate(math.nan, 0.0, 1.0)
    value = count / total
    centre = (count + Z**2 / 2) / (total + Z**2)
    reach = Z * math.sqrt(count * (1 - value) + Z**2 / 4) / (total + Z**2)
    return Estimate(value, max(0.0, min(value, centre - reach)), min(1.0, max(value, centre + reach)))


def paired_score(pairs: Sequence[Sequence[float]]) -> Estimate:
    """The mean points a game, where the two games of a pair share an opening and so count as one trial.

    The interval adds one pair won and one lost, after Agresti and Coull, so that a clean sweep or a
    run of draws does not claim certainty.
    """
    if not pairs:
        return Estimate(math.nan, 0.0, 1.0)
    value = fmean(points for pair in pairs for points in pair)
    padded = [*map(fmean, pairs), 0.0, 1.0]
    centre, reach = fmean(padded), Z * stdev(padded) / math.sqrt(len(padded))
    return Estimate(value, max(0.0, min(value, centre - reach)), min(1.0, max(value, centre + reach)))


def elo_difference(score: float) -> float:
    """The rating lead that predicts `score`; infinite for a score of 0 or 1.

    >>> round(elo_difference(0.75))
    191
    """
    if score in (0, 1):
        return math.inf if score else -math.inf
    return 400 * math.log10(score / (1 - score))
