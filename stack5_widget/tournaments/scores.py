"""What each player has got from each round."""

from typing import NamedTuple

from ..records.facts import FORFEITS
from .state import PLAYED, POINTS, Fixture, State


class Score(NamedTuple):
    """What one player got from one fixture."""

    fixture: Fixture
    opponent: str | None
    points: float
    fault: str

    @property
    def is_played(self) -> bool:
        """Whether the two sat down to a game. A bye or a forfeit is an unplayed round."""
        return self.fixture.result in PLAYED

    @property
    def is_forfeit_loss(self) -> bool:
        return self.fixture.result in FORFEITS and not self.points


def scores_of(state: State) -> dict[str, list[Score]]:
    """Each player's results. A bye counts once its round has begun, since until then it may go to another."""
    scores: dict[str, list[Score]] = {name: [] for name in state.entrants}
    begun = {fixture.round for fixture in state.fixtures if fixture._is_begun}
    for fixture in state.fixtures:
        if fixture.round in begun and not fixture._is_open:
            opponents = fixture.rings, fixture.crosses
            points = POINTS[fixture.result]
            for seat, name in enumerate(fixture._names):
                scores[name].append(Score(fixture, opponents[seat], points[seat], fixture.faults[seat]))
    return scores


def points_of(state: State) -> dict[str, float]:
    """Each player's points so far."""
    return {name: sum(score.points for score in own) for name, own in scores_of(state).items()}
