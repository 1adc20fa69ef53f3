"""Weighs the moves of a game within one budget of nodes, so that it always comes to the same verdicts.

Each position is searched only for the *rival*: the best move other than the one played. The move played is
worth what the next position is worth, so whatever later plies show counts for the earlier ones.
"""

from collections.abc import Sequence
from functools import partial
from threading import Event
from typing import NamedTuple

from ...rules import Position
from ...rules.symmetry import twins
from ...runtime.parallel import together
from ...runtime.resumable import in_steps
from ...runtime.scheduler import Steps
from .valuation import Valuation, compared, leading_to, searched, solved

DEFAULT_NODES = 80_000  # a ply
EDITION = 3  # raise it when the engine or this file changes any verdict, so that stored ones are made anew

_FIRST_ROUNDS_A_PLY = 8
_FEWEST_PLIES = 12  # a shorter game gets the budget of one this long
_BEARING = 0.05  # a move that gives away so much shields the plies before it from those after
_GROWTH = 10**0.5  # of the nodes, from one round of a search to the next
_ROUNDS = 3  # a browser cannot interrupt a search, and a fourth would hold up a click

# How unsure a label is. These are in winning chance, chosen on games that the benchmark does not use.
_WATERSHED = 0.075  # halfway between no label and a mistake
_NEAR = 0.025
_USUAL_ERROR, _LEAST_ERROR = 0.05, 0.01
_SWING_SHARE = 0.15
_ERROR_LEFT = 0.9  # after another round


class RivalStatus(NamedTuple):
    """What is known so far of a position's best move other than the one played."""

    rounds: int
    chance: float
    swing: float  # how far the last round moved it
    lead: float  # over the move played
    is_proven: bool
    is_last: bool  # no move was played here


class Judge:
    """Values the best move and the one played in each of `positions`, a game's from any point on.

    `nodes` is the effort a ply. It uses `lanes` cores, which changes no result.
    """

    def __init__(self, positions: Sequence[Position], nodes: int, lanes: int = 1) -> None:
        self.positions = positions
        self._lanes = lanes
        self._first_nodes = max(1, nodes // _FIRST_ROUNDS_A_PLY)
        self._budget = _FIRST_ROUNDS_A_PLY * max(len(positions) - 1, _FEWEST_PLIES)
        open_positions = positions[:-1] if positions[-1].outcome() else positions
        self._rivals: list[list[Valuation | None]] = [[] for _ in open_positions]  # of each round

    @property
    def share_spent(self) -> float:
        """How much of the budget has been used, from 0 to 1."""
        return min(1, 1 - self._budget_left / self._budget)

    def weigh(self, index: int) -> Steps[tuple[Valuation, Valuation]]:
        """The best move from `positions[index]`, and the one played. Ask in the order of the game."""
        if not self._rivals[index]:
            yield from self._search(range(len(self._rivals)))
        while batch := self._next_batch(index):
            yield from self._search(batch)
        return self._pairs()[index]

    def _search(self, indexes: Sequence[int]) -> Steps[None]:
        """Give each of these positions another round of search."""
        longest_first = sorted(indexes, key=self._cost, reverse=True)
        yield from together([partial(self._another_round, index) for index in longest_first], self._lanes)

    def _another_round(self, index: int, stop: Event | None) -> Steps[None]:
        rival = yield from in_steps(self._find_rival, index, stop)
        self._rivals[index].append(rival)

    def _find_rival(self, index: int, stop: Event | None) -> Valuation | None:
        """The best move other than the one played, if there is one. A short forced result goes before it."""
        position = self.positions[index]
        if not self._rivals[index]:
            forced = solved(position, stop)
            if forced:
                return forced
        later = self.positions[index + 1 : index + 2]
        played = twins(position, later[0].moves[-1]) if later else set()
        others = [move for move in position.legal_moves() if move not in played]
        if not others:
            return None
        return searched(position, others, round(self._first_nodes * self._cost(index)), stop)

    def _cost(self, index: int) -> float:
        """What a position's next round costs, counted in first rounds."""
        return float(_GROWTH ** len(self._rivals[index]))

    @property
    def _budget_left(self) -> float:
        return self._budget - sum(_GROWTH**n for rounds in self._rivals for n in range(len(rounds)))

    def _pairs(self) -> list[tuple[Valuation, Valuation]]:
        """The best move and the one played in each open position, from what is known now."""
        pairs: list[tuple[Valuation, Valuation]] = []
        for index, rounds in reversed(list(enumerate(self._rivals))):
            if index + 1 < len(self.positions):
                played = leading_to(self.positions[index + 1], pairs[-1][0] if pairs else None)
                pairs.append(compared(rounds[-1], played))
            elif rounds[-1]:
                pairs.append((rounds[-1], rounds[-1]))
        return pairs[::-1]

    def _next_batch(self, first: int) -> list[int]:
        """The positions to search next: those that bear on ply `first`, and enough to keep two cores busy."""
        rivals = [self._status(index, played) for index, (_, played) in enumerate(self._pairs())]
        wanted = [first + offset for offset in worth_searching(rivals[first:], self._budget_left)]
        batch = [i for i in wanted if sum(max(0, each.lead) for each in rivals[first + 1 : i]) < _BEARING]
        if not batch:
            return []
        for index in wanted[len(batch) :]:
            costs = [self._cost(each) for each in batch]
            if sum(costs) < 4 * max(costs):
                batch.append(index)
        return batch

    def _status(self, index: int, played: Valuation) -> RivalStatus:
        rounds = self._rivals[index]
        chances = [rival.chance if rival else 0 for rival in rounds[-2:]]
        rival = rounds[-1]
        return RivalStatus(
            rounds=len(rounds),
            chance=chances[-1],
            swing=abs(chances[-1] - chances[0]),
            lead=chances[-1] - played.chance,
            is_proven=not rival or rival.unbeatable or rival.proven in ("win", "loss"),
            is_last=index + 1 == len(self.positions),
        )


def worth_searching(rivals: Sequence[RivalStatus], budget: float) -> list[int]:
    """The indexes of the positions where more search is likeliest to change a label, for what it costs.

    `budget` is counted in first rounds, and is shared out as if the `rivals` would stay as they are.
    """
    options = []
    earlier = float("inf")  # how far this position's value must move to change an earlier label
    for index, rival in enumerate(rivals):
        own = float("inf") if rival.is_last else abs(rival.lead - _WATERSHED) + _NEAR
        distances = own, earlier + max(0, -rival.lead)
        earlier = min(own, earlier + max(0, rival.lead))
        if rival.is_proven:
            continue
        error = _LEAST_ERROR + _USUAL_ERROR * 4 * rival.chance * (1 - rival.chance)
        error = error * _ERROR_LEFT ** (rival.rounds - 1) + _SWING_SHARE * rival.swing
        for rounds in range(rival.rounds, _ROUNDS):
            uncertainty = sum(1 / (1 + (distance / error) ** 2) for distance in distances)
            cost = _GROWTH**rounds
            options.append((uncertainty / cost, cost, index))
            error *= _ERROR_LEFT
    chosen = set()
    for _, cost, index in sorted(options, reverse=True):
        if cost <= budget:
            budget -= cost
            chosen.add(index)
    return sorted(chosen)
