"""Points, tie-breaks and ratings from a tournament's results."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

from ..collection.estimates import Estimate, Z
from .scores import scores_of
from .state import BYE, PLAYED, POINTS, ROUND_ROBIN, SWISS, State
from .tie_breaks import tie_breaks_of

TIE_BREAKS = {SWISS: ("buchholz", "sonneborn_berger", "wins"), ROUND_ROBIN: ("sonneborn_berger", "wins")}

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
_LONGEST_STEP = 200  # of Newton's method, in Elo


class Standing(NamedTuple):
    """One player's row in the standings. Games, wins, draws and losses count only what was played."""

    rank: int
    player: str
    points: float
    games: int
    wins: int
    draws: int
    losses: int
    byes: int
    forfeits: int
    buchholz: float
    sonneborn_berger: float


def standings_of(state: State) -> list[Standing]:
    """The standings, best first.

    Those who are level on every tie-break share a rank. One who left without a game is not listed.
    """

    def merit(row: Standing) -> tuple[float, ...]:
        return tuple(getattr(row, column) for column in ("points", *TIE_BREAKS[state.system]))

    rows = sorted(_unranked(state), key=merit, reverse=True)
    ranks: dict[tuple[float, ...], int] = {}
    return [row._replace(rank=ranks.setdefault(merit(row), place)) for place, row in enumerate(rows, 1)]


def ratings_of(state: State) -> dict[str, Estimate]:
    """Each listed player's Elo rating. Byes, and games that nobody sat down to, do not count."""
    games = [
        (fixture.crosses, str(fixture.rings), POINTS[fixture.result][0])
        for fixture in state.fixtures
        if fixture.result in PLAYED
    ]
    levels = {row.player: state.entrants[row.player].level for row in _unranked(state)}
    return fit_ratings(levels, games)


def _unranked(state: State) -> Iterator[Standing]:
    all_scores = scores_of(state)
    tie_breaks = tie_breaks_of(state, all_scores)
    for name, scores in all_scores.items():
        if not scores and state.entrants[name].withdrawn:
            continue
        results = Counter(score.points for score in scores if score.is_played)
        yield Standing(
            rank=0,
            player=name,
            points=float(sum(score.points for score in scores)),
            games=results.total(),
            wins=results[1],
            draws=results[0.5],
            losses=results[0],
            byes=sum(score.fixture.result == BYE for score in scores),
            forfeits=sum(score.is_forfeit_loss or bool(score.fault and not score.points) for score in scores),
            buchholz=tie_breaks[name].buchholz,
            sonneborn_berger=tie_breaks[name].sonneborn_berger,
        )


def fit_ratings(
    levels: Mapping[str, float | None], games: Sequence[tuple[str, str, float]]
) -> dict[str, Estimate]:
    """Elo ratings fitted to all games at once, by Bradley and Terry's model with a draw as half a win.

    `levels` has every player, with None for all but our own. A game is two names and the first's points.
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
    free = [name for name in levels if name not in known]
    if not free:
        return fitted
    count = len(free)
    place = {name: number for number, name in enumerate([*free, *known])}
    first, second = np.array([(place[a], place[b]) for a, b, _ in games], np.intp).reshape(-1, 2).T
    points = np.array([game[2] for game in games])
    ratings = np.array([_USUAL] * count + list(known.values()), float)
    prior = np.linalg.inv(_SPREAD**2 * np.eye(count) + _VAGUE**2)

    for _ in range(200):  # Newton's method
        expected = 1 / (1 + np.exp(_SLOPE * (ratings[second] - ratings[first])))
        weight = _SLOPE**2 * expected * (1 - expected)
        gradient = np.zeros(len(place))
        curvature = np.zeros((len(place), len(place)))
        for own, other, sign in ((first, second, 1), (second, first, -1)):
            np.add.at(gradient, own, sign * _SLOPE * (points - expected))
            np.add.at(curvature, (own, own), weight)
            np.add.at(curvature, (own, other), -weight)
        covariance = np.linalg.inv(curvature[:count, :count] + prior)
        step = covariance @ (gradient[:count] - prior @ (ratings[:count] - _USUAL))
        longest = np.abs(step).max()
        ratings[:count] += step * _LONGEST_STEP / max(_LONGEST_STEP, longest)
        if longest < 1e-6:
            break

    has_met_level = np.any((first < count) != (second < count))
    if count > 1 and not has_met_level:
        centring = np.eye(count) - 1 / count
        covariance = centring @ covariance @ centring
    margins = Z * np.sqrt(np.abs(covariance.diagonal()))
    for name, rating, margin in zip(free, ratings, margins, strict=False):
        fitted[name] = Estimate(float(rating), float(rating - margin), float(rating + margin))
    return {name: fitted[name] for name in levels}
