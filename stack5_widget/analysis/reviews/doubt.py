"""Which of a review's searches are worth doing again with more nodes."""

from collections.abc import Sequence
from typing import NamedTuple

GROWTH = 10**0.5  # of the nodes, from one round of a search to the next
ROUNDS = 3  # a browser cannot interrupt a search, and a fourth would hold up a click

# In winning chance, chosen on games that the benchmark does not use.
_WATERSHED = 0.075  # halfway between no label and a mistake
_NEAR = 0.025
_USUAL_ERROR, _LEAST_ERROR = 0.05, 0.01
_SWING_SHARE = 0.15
_ERROR_LEFT = 0.9  # after another round


class Estimate(NamedTuple):
    """What is known of a position's best move other than the one played."""

    rounds: int
    chance: float
    swing: float  # how far the last round moved it
    lead: float  # over the move played
    is_proven: bool
    is_last: bool  # no move was played here


def worth_searching(estimates: Sequence[Estimate], budget: float) -> list[int]:
    """The indexes on which to spend a `budget`, counted in first rounds, if the estimates stay the same."""
    options = []
    earlier = float("inf")  # how far this position's value must move to change an earlier label
    for index, each in enumerate(estimates):
        own = float("inf") if each.is_last else abs(each.lead - _WATERSHED) + _NEAR
        distances = own, earlier + max(0, -each.lead)
        earlier = min(own, earlier + max(0, each.lead))
        error = _LEAST_ERROR + _USUAL_ERROR * 4 * each.chance * (1 - each.chance)
        error = error * _ERROR_LEFT ** (each.rounds - 1) + _SWING_SHARE * each.swing
        for rounds in range(ROUNDS if each.is_proven else each.rounds, ROUNDS):
            doubt = sum(1 / (1 + (distance / error) ** 2) for distance in distances)
            options.append((doubt / GROWTH**rounds, GROWTH**rounds, index))
            error *= _ERROR_LEFT
    chosen = set()
    for _, cost, index in sorted(options, reverse=True):
        if cost <= budget:
            budget -= cost
            chosen.add(index)
    return sorted(chosen)
