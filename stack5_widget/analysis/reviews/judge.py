"""Weighs the moves of a game within one budget of nodes, so that it always comes to the same verdicts.

Each position is searched only for the *rival*: the best move other than the one played. The move played is
worth what the next position is worth, so whatever later plies show counts for the earlier ones.
"""

from collections.abc import Sequence
from functools import partial
from threading import Event

from ...rules import Position
from ...rules.symmetry import twins
from ...runtime.parallel import together
from ...runtime.resumable import in_steps
from ...runtime.scheduler import Steps
from .doubt import GROWTH, Estimate, worth_searching
from .valuation import Valuation, compared, leading_to, searched, solved

DEFAULT_NODES = 80_000  # a ply
EDITION = 1  # raise it when the engine or this file changes any verdict, so that stored ones are made anew

_FIRST_ROUNDS_A_PLY = 8
_FEWEST_PLIES = 12  # a shorter game gets the budget of one this long
_BEARING = 0.05  # a move that gives away so much shields the plies before it from those after


class Judge:
    """`positions` are a game's from any point on. It uses `lanes` cores, which changes no result."""

    def __init__(self, positions: Sequence[Position], nodes: int, lanes: int = 1) -> None:
        self.positions = positions
        self._lanes = lanes
        self._first_nodes = max(1, nodes // _FIRST_ROUNDS_A_PLY)
        self._budget = _FIRST_ROUNDS_A_PLY * max(len(positions) - 1, _FEWEST_PLIES)
        open_positions = positions[:-1] if positions[-1].outcome() else positions
        self._rivals: list[list[Valuation | None]] = [[] for _ in open_positions]  # of each round

    @property
    def share_spent(self) -> float:
        return min(1, 1 - self._left / self._budget)

    def weigh(self, index: int) -> Steps[tuple[Valuation, Valuation]]:
        """The best move from `positions[index]`, and the one played. Ask in the order of the game."""
        if not self._rivals[index]:
            yield from self._search(range(len(self._rivals)))
        while batch := self._next_batch(index):
            yield from self._search(batch)
        return self._pairs()[index]

    def _search(self, indexes: Sequence[int]) -> Steps[None]:
        longest_first = sorted(indexes, key=self._cost, reverse=True)
        yield from together([partial(self._another_round, index) for index in longest_first], self._lanes)

    def _another_round(self, index: int, stop: Event | None) -> Steps[None]:
        rival = yield from in_steps(self._find_rival, index, stop)
        self._rivals[index].append(rival)

    def _find_rival(self, index: int, stop: Event | None) -> Valuation | None:
        position = self.positions[index]
        if not self._rivals[index] and (forced := solved(position, stop)):
            return forced
        later = self.positions[index + 1 : index + 2]
        played = twins(position, later[0].moves[-1]) if later else set()
        others = [move for move in position.legal_moves() if move not in played]
        return (
            searched(position, others, round(self._first_nodes * self._cost(index)), stop) if others else None
        )

    def _cost(self, index: int) -> float:
        return float(GROWTH ** len(self._rivals[index]))

    @property
    def _left(self) -> float:
        return self._budget - sum(GROWTH**n for rounds in self._rivals for n in range(len(rounds)))

    def _pairs(self) -> list[tuple[Valuation, Valuation]]:
        """For each open position, from what is known now."""
        pairs: list[tuple[Valuation, Valuation]] = []
        for index, rounds in reversed(list(enumerate(self._rivals))):
            if index + 1 < len(self.positions):
                played = leading_to(self.positions[index + 1], pairs[-1][0] if pairs else None)
                pairs.append(compared(rounds[-1], played))
            elif rounds[-1]:
                pairs.append((rounds[-1], rounds[-1]))
        return pairs[::-1]

    def _next_batch(self, first: int) -> list[int]:
        """The searches that bear on this ply, and enough later ones to keep two cores busy."""
        estimates = [self._estimate(index, played) for index, (_, played) in enumerate(self._pairs())]
        wanted = [first + offset for offset in worth_searching(estimates[first:], self._left)]
        batch = [i for i in wanted if sum(max(0, each.lead) for each in estimates[first + 1 : i]) < _BEARING]
        for index in wanted[len(batch) :] if batch else ():
            if sum(costs := list(map(self._cost, batch))) < 4 * max(costs):
                batch.append(index)
        return batch

    def _estimate(self, index: int, played: Valuation) -> Estimate:
        rounds = self._rivals[index]
        chances = [rival.chance if rival else 0 for rival in rounds[-2:]]
        rival = rounds[-1]
        is_proven = not rival or rival.unbeatable or rival.proven in ("win", "loss")
        swing, lead = abs(chances[-1] - chances[0]), chances[-1] - played.chance
        return Estimate(len(rounds), chances[-1], swing, lead, is_proven, index + 1 == len(self.positions))
