"""Points, tie-breaks and ratings from a tournament's results."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..collection.estimates import Estimate
from ..records.facts import FORFEITS
from .ratings import fit_ratings
from .state import BYE, PLAYED, POINTS, ROUND_ROBIN, SWISS, Fixture, State

TIE_BREAKS = {SWISS: ("buchholz", "sonneborn_berger", "wins"), ROUND_ROBIN: ("sonneborn_berger", "wins")}


class Score(NamedTuple):
    """What one player got from one fixture."""

    fixture: Fixture
    opponent: str | None
    points: float
    fault: str


class Standing(NamedTuple):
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


def scores_of(state: State) -> dict[str, list[Score]]:
    """A bye counts once its round has begun, since until then it may go to another."""
    scores: dict[str, list[Score]] = {name: [] for name in state.entrants}
    begun = {fixture.round for fixture in state.fixtures if fixture._is_begun}
    for fixture in (each for each in state.fixtures if each.round in begun and not each._is_open):
        opponents = fixture.rings, fixture.crosses
        for name, *rest in zip(
            fixture._names, opponents, POINTS[fixture.result], fixture.faults, strict=False
        ):
            scores[name].append(Score(fixture, *rest))  # type: ignore[arg-type]
    return scores


def points_of(state: State) -> dict[str, float]:
    return {name: sum(score.points for score in own) for name, own in scores_of(state).items()}


def standings_of(state: State) -> list[Standing]:
    """Those who are level on every tie-break share a rank. One who left without a game is not listed."""

    def merit(row: Standing) -> list[float]:
        return [getattr(row, column) for column in ("points", *TIE_BREAKS[state.system])]

    rows = sorted(_unranked(state), key=merit, reverse=True)
    merits = list(map(merit, rows))
    return [row._replace(rank=merits.index(merit(row)) + 1) for row in rows]


def ratings_of(state: State) -> dict[str, Estimate]:
    """Byes, and games that nobody sat down to, say nothing about strength."""
    games = [(f.crosses, str(f.rings), POINTS[f.result][0]) for f in state.fixtures if f.result in PLAYED]
    return fit_ratings({row.player: state.entrants[row.player].level for row in _unranked(state)}, games)


def _unranked(state: State) -> Iterator[Standing]:
    points = points_of(state)
    for name, scores in scores_of(state).items():
        if not scores and state.entrants[name].withdrawn:
            continue
        games = [(score, points[score.opponent]) for score in scores if score.opponent]
        tally = Counter(score.points for score, _ in games)
        yield Standing(
            rank=0,
            player=name,
            points=float(points[name]),
            games=len(games),
            wins=tally[1],
            draws=tally[0.5],
            losses=tally[0],
            byes=sum(score.fixture.result == BYE for score in scores),
            forfeits=sum(bool(s.fault or s.fixture.result in FORFEITS) and not s.points for s in scores),
            buchholz=float(sum(theirs for _, theirs in games)),
            sonneborn_berger=float(sum(score.points * theirs for score, theirs in games)),
        )
