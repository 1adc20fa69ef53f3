"""Elo ratings fitted to all games at once: Bradley and Terry's model, with a draw as half a win."""

from collections.abc import Mapping, Sequence
from math import log

from ..collection.estimates import Estimate, Z

# Each step is the lead that the matches between neighbouring levels imply: see docs/performance.md.
LEVEL_RATINGS = {
    1: 800,
    1.25: 935,
    1.5: 1090,
    1.75: 1290,
    2: 1560,
    3: 1830,
    4: 2140,
    5: 2350,
    6: 2630,
    7: 2880,
    8: 3220,
}
_USUAL = 1500  # the field's mean, unless a level says otherwise
_SPREAD = 500  # of players about that mean, before any game; this keeps a clean sweep finite
_VAGUE = 1000  # the same for the mean itself
_SLOPE = log(10) / 400
_LONGEST_STEP = 200


def fit_ratings(
    levels: Mapping[str, float | None], games: Sequence[tuple[str, str, float]]
) -> dict[str, Estimate]:
    """`levels` has every player, with None for all but our own. A game is two names and the first's points.

    Levels keep their ratings. Unless one has met another kind of player, the others' mean is 1500, and the
    intervals are those of the lead over it.
    """
    import numpy as np

    known = {
        name: float(np.interp(level, list(LEVEL_RATINGS), list(LEVEL_RATINGS.values())))
        for name, level in levels.items()
        if level
    }
    fitted = {name: Estimate(rating, rating, rating) for name, rating in known.items()}
    if not (free := [name for name in levels if name not in known]):
        return fitted
    place, count = {name: number for number, name in enumerate([*free, *known])}, len(free)
    first, second = np.array([(place[a], place[b]) for a, b, _ in games], np.intp).reshape(-1, 2).T
    points = np.array([game[2] for game in games])
    ratings = np.array([_USUAL] * count + list(known.values()), float)
    prior = np.linalg.inv(_SPREAD**2 * np.eye(count) + _VAGUE**2)

    for _ in range(200):  # Newton's method
        expected = 1 / (1 + np.exp(_SLOPE * (ratings[second] - ratings[first])))
        pull, certainty = np.zeros(len(place)), np.zeros((len(place), len(place)))
        for own, other, sign in ((first, second, 1), (second, first, -1)):
            np.add.at(pull, own, sign * _SLOPE * (points - expected))
            np.add.at(certainty, (own, own), weight := _SLOPE**2 * expected * (1 - expected))
            np.add.at(certainty, (own, other), -weight)
        covariance = np.linalg.inv(certainty[:count, :count] + prior)
        step = covariance @ (pull[:count] - prior @ (ratings[:count] - _USUAL))
        ratings[:count] += step * _LONGEST_STEP / max(_LONGEST_STEP, longest := np.abs(step).max())
        if longest < 1e-6:
            break

    if count > 1 and not np.any((first < count) != (second < count)):
        centring = np.eye(count) - 1 / count
        covariance = centring @ covariance @ centring
    for name, rating, reach in zip(free, ratings, Z * np.sqrt(np.abs(covariance.diagonal())), strict=False):
        fitted[name] = Estimate(float(rating), float(rating - reach), float(rating + reach))
    return {name: fitted[name] for name in levels}
