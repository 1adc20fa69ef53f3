"""Pairs one round of a Swiss, as a matching of least cost."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import TypeAlias

from ..text.errors import UserError
from .matching import Pair, cheapest_matching
from .standings import points_of
from .state import BYE, MOST_ROUNDS, Fixture, State

_NOBODY = ""  # whoever meets it has the bye
_NEAR = 24  # places; in a large field, opponents further apart are tried only if need be
_TIGHT = 5  # with more opponents left than this for everybody, dead ends are too rare to look for
_TRIES = 40
_NEED = 4
_Costs: TypeAlias = dict[Pair, tuple[int, ...]]


def pair_round(state: State, round: int, earlier: Sequence[Fixture] = ()) -> list[Fixture]:
    """Raises Refusal if there is no way. Boards of an `earlier` pairing of this round stay if they can.

    Nobody meets twice or has two byes. Next come balanced sides, then a bye for the last, then equal points.
    """
    lots = Random(f"{state.seed} round {round}")
    points, names = points_of(state), state.present(round)
    if len(names) < 2:
        raise UserError("tournament.refusal.nobody", round=round)
    lots.shuffle(names)
    names.sort(key=lambda name: -points[name])
    wishes = {name: _wish(state, name) for name in names}
    field = names + [_NOBODY] * (len(names) % 2)
    met = {frozenset((fixture.crosses, fixture.rings or _NOBODY)) for fixture in state.fixtures}
    kept = {frozenset((fixture.crosses, fixture.rings or _NOBODY)): fixture for fixture in earlier}

    def cost(one: str, other: str) -> tuple[int, ...]:
        moved, lot = frozenset((one, other)) not in kept, lots.randrange(100)
        if other == _NOBODY:
            return 0, moved, int(2 * points[one]), 0, 0, lot
        clash = min(abs(wishes[one]), abs(wishes[other])) * (wishes[one] * wishes[other] > 0)
        return clash >= _NEED, moved, 0, int(2 * (points[one] - points[other])) ** 2, clash, lot

    costs = {pair: cost(*pair) for pair in combinations(field, 2) if frozenset(pair) not in met}
    if not (pairs := _best(field, costs)):
        raise _why_not(round, field, costs)

    def seated(pairs: list[Pair]) -> list[Fixture]:
        by_rank = sorted(pairs, key=lambda pair: (pair[1] == _NOBODY, field.index(pair[0])))
        return [kept.get(frozenset(pair)) or _seated(round, pair, wishes, lots) for pair in by_rank]

    # A small field can pair itself into a corner: six players may have no way left after three rounds.
    fewest = min(sum(name in pair for pair in costs) for name in field) - 1
    for most_surplus in (2, MOST_ROUNDS) if fewest <= _TIGHT else ():
        for tried in _variants(pairs, costs, lots):
            fixtures, unmet = seated(tried), [pair for pair in costs if pair not in tried]
            surplus = {name: sum(_sides([*state.fixtures, *fixtures], name)) for name in field}
            rounds = min(fewest, state.planned - round)
            if any(_goes_on(unmet, dict(surplus), most_surplus, rounds, lots) for _ in range(_TRIES // 2)):
                return fixtures
    return seated(pairs)


def _best(field: list[str], costs: _Costs) -> list[Pair]:
    place = {name: number for number, name in enumerate(field)}
    near = {
        (a, b): cost for (a, b), cost in costs.items() if place[b] - place[a] <= _NEAR or not (b and cost[1])
    }
    pairs = cheapest_matching(near)
    if len(near) < len(costs) and (2 * len(pairs) < len(field) or any(costs[pair][0] for pair in pairs)):
        pairs = cheapest_matching(costs)
    return pairs if 2 * len(pairs) == len(field) else []


def _variants(pairs: list[Pair], costs: _Costs, lots: Random) -> Iterator[list[Pair]]:
    """The best pairing, and then ones that stray further and further from it."""
    shunned = dict.fromkeys(costs, 0)
    for _ in range(_TRIES):
        yield pairs
        shunned[lots.choice(pairs)] += 1
        pairs = cheapest_matching({pair: (cost[0] + shunned[pair], *cost) for pair, cost in costs.items()})


def _goes_on(unmet: list[Pair], surplus: dict[str, int], most: int, rounds: int, lots: Random) -> bool:
    """Whether so many rounds, paired by lot, happen to leave nobody out, and no surplus above `most`."""
    for _ in range(rounds):
        pairs = cheapest_matching(
            {(a, b): (abs(surplus[a] + surplus[b]) > 3, lots.randrange(9)) for a, b in unmet}
        )
        if 2 * len(pairs) < len(surplus) or max(map(abs, surplus.values())) > most:
            return False
        for crosses, rings in (
            sorted(pair, key=surplus.__getitem__) for pair in pairs if _NOBODY not in pair
        ):
            surplus[crosses] += 1
            surplus[rings] -= 1
        unmet = [pair for pair in unmet if pair not in pairs]
    return max(map(abs, surplus.values())) <= most


def _why_not(round: int, field: list[str], costs: _Costs) -> UserError:
    alone = [name for name in field if not any(name in pair for pair in costs)]
    if len(alone) == len(field):
        return UserError("tournament.refusal.all_met", round=round)
    if _NOBODY in alone:
        return UserError("tournament.refusal.no_bye", round=round)
    if alone:
        return UserError("tournament.refusal.met_all", round=round, name=alone[0])
    paired = {name for pair in cheapest_matching(costs) for name in pair}
    return UserError(
        "tournament.refusal.left_over", round=round, name=next(name for name in field if name not in paired)
    )


def _seated(round: int, pair: Pair, wishes: dict[str, int], lots: Random) -> Fixture:
    one, other = pair
    if other == _NOBODY:
        return Fixture(round, one, None, BYE)
    lead = wishes[one] - wishes[other] or wishes[one] or lots.choice((1, -1))
    return Fixture(round, one, other) if lead > 0 else Fixture(round, other, one)


def _wish(state: State, name: str) -> int:
    """For crosses if positive. It is a _NEED if the other side would make a run or a surplus of three."""
    sides = _sides(state.fixtures, name)
    surplus, last_two = sum(sides), sum(sides[-2:])
    if abs(surplus) >= 2:
        return -_NEED * surplus
    if abs(last_two) == 2:
        return -_NEED * sides[-1]
    return -2 * surplus or -sum(sides[-1:])


def _sides(fixtures: list[Fixture], name: str) -> list[int]:
    """1 for each game with crosses, and -1 for each with rings."""
    return [1 if name == each.crosses else -1 for each in fixtures if each.rings and name in each._names]
