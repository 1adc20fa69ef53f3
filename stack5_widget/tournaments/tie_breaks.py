"""Buchholz and Sonneborn–Berger, with unplayed rounds counted as in FIDE's tie-break regulations.

The numbers are those of the articles of C.07, in the edition of 1 March 2026.
"""

from typing import NamedTuple

from .scores import Score
from .state import SWISS, State

_DRAW = 0.5


class TieBreaks(NamedTuple):
    """The sum of a player's opponents' scores, plain and weighed by the points taken from each."""

    buchholz: float
    sonneborn_berger: float


def tie_breaks_of(state: State, scores: dict[str, list[Score]]) -> dict[str, TieBreaks]:
    """Each player's tie-breaks from their `scores`, over the rounds that have begun."""
    points = {name: sum(score.points for score in own) for name, own in scores.items()}
    if state.system != SWISS:  # 15.2: with pairings fixed in advance, a forfeit is a game like any other
        return {
            name: _summed([(points[score.opponent], score.points) for score in own if score.opponent])
            for name, own in scores.items()
        }
    rounds = max((fixture.round for fixture in state.fixtures if fixture._is_begun), default=0)
    missed = {name: set(range(1, rounds + 1)) for name in scores}  # absent, not yet entered, or withdrawn
    last_there = dict.fromkeys(scores, 0)
    for fixture in state.fixtures:
        for name in fixture._names:
            missed[name].discard(fixture.round)
            if fixture._is_open and fixture.round <= rounds:
                last_there[name] = fixture.round

    # 16.3: to their opponents, each round that a player missed after they were last there is a draw.
    adjusted = {}
    for name, own in scores.items():
        last = max([last_there[name], *(score.fixture.round for score in own if not score.is_forfeit_loss)])
        adjusted[name] = points[name] + _DRAW * sum(round > last for round in missed[name])

    def opponent_score(name: str, score: Score | None) -> float:
        """16.4: an unplayed round is a game against a dummy with the player's own score, up to a cap."""
        if not (score and score.opponent):
            return min(points[name], _DRAW * rounds)
        return adjusted[score.opponent] if score.is_played else min(points[name], adjusted[score.opponent])

    tie_breaks = {}
    for name, own in scores.items():
        games = [(opponent_score(name, score), score.points) for score in own]
        games += [(opponent_score(name, None), 0.0)] * len(missed[name])
        tie_breaks[name] = _summed(games)
    return tie_breaks


def _summed(games: list[tuple[float, float]]) -> TieBreaks:
    """The tie-breaks of some games, each an opponent's score and the points taken from them."""
    return TieBreaks(
        buchholz=float(sum(theirs for theirs, _ in games)),
        sonneborn_berger=float(sum(theirs * taken for theirs, taken in games)),
    )
