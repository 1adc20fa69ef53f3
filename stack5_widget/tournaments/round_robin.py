"""Lays out all the rounds of a round robin, and lays them out again when somebody comes or stays away."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from .matching import Pair, cheapest_matching
from .state import Fixture, State


def schedule(state: State) -> list[Fixture]:
    """Results stay in their rounds, as do the current round's games. An absent player's is put off."""
    names = [name for name, entrant in state.entrants.items() if not entrant.withdrawn]
    if any(fixture._is_begun for fixture in state.fixtures):
        return _fitted(state, [*state.fixtures, *_missing(state, names)], state.round)
    fresh = _berger(names, state.cycles)
    return _fitted(state, fresh, 1) if any(state.entrants[name].absent for name in names) else fresh


def _berger(names: list[str], cycles: int) -> list[Fixture]:
    """The usual tables, in which sides alternate as far as they can."""
    circle = len(names) - 1 + len(names) % 2
    fixtures = []
    for low, high in combinations(range(len(names)), 2):
        if high == circle:
            round, low_first = 2 * low % circle, 2 * low < circle
        else:
            round, low_first = (low + high) % circle, (low + high) % 2 == 1
        for cycle in range(cycles):
            first, second = (low, high) if low_first != cycle % 2 else (high, low)
            fixtures.append(Fixture(cycle * circle + round + 1, names[first], names[second]))
    return sorted(fixtures, key=lambda fixture: fixture.round)


def _missing(state: State, names: list[str]) -> list[Fixture]:
    """A newcomer's games, as yet in no round."""
    listed = {frozenset(fixture._names) for fixture in state.fixtures}
    return [
        Fixture(0, one, other) if (low + high + cycle) % 2 else Fixture(0, other, one)
        for cycle in range(state.cycles)
        for (low, one), (high, other) in combinations(enumerate(names), 2)
        if frozenset((one, other)) not in listed
    ]


def _fitted(state: State, fixtures: list[Fixture], round: int) -> list[Fixture]:
    """Those with the most games to go are seated first, which keeps the rounds few."""
    here = set(state.present(round))
    placed, waiting = list[Fixture](), list[Fixture]()
    for fixture in fixtures:
        stays = not fixture._is_open or (fixture.round == round and here.issuperset(fixture._names))
        (placed if stays else waiting).append(fixture)
    while waiting:
        busy = {name for fixture in placed if fixture.round == round for name in fixture._names}
        free = set(state.entrants) - busy - {n for n, each in state.entrants.items() if round in each.absent}
        to_go = Counter(name for fixture in waiting for name in fixture._names)
        due: dict[Pair, Fixture] = {}
        for fixture in waiting:
            if free.issuperset(fixture._names):
                due.setdefault((min(fixture._names), max(fixture._names)), fixture)
        costs: dict[Pair, tuple[int, ...]] = {
            (a, b): (-to_go[a] - to_go[b], fixture.round != round) for (a, b), fixture in due.items()
        }
        for pair in cheapest_matching(costs):
            waiting.remove(due[pair])
            placed.append(replace(due[pair], round=round))
        round += 1
    return sorted(placed, key=lambda fixture: fixture.round)
