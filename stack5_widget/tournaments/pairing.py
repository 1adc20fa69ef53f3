"""Decides who meets whom: one round of a Swiss at a time, or all rounds of a round robin.

Both give each possible pair a cost, and take the matching that costs least.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import NamedTuple, TypeAlias

from ..text.errors import UserError
from .standings import points_of
from .state import BYE, MOST_ROUNDS, Fixture, State

Pair: TypeAlias = tuple[str, str]

_NOBODY = ""  # whoever meets it has the bye
_NEAR = 24  # places; in a large field, opponents further apart are tried only if need be
_TIGHT = 5  # with more opponents left than this for everybody, dead ends are too rare to look for
_TRIES = 40  # pairings of a round that are tried, to find one that leads to no dead end
_NEED = 4  # a wish for a side that is this strong is a need: see _wish


class _SwissCost(NamedTuple):
    """What speaks against a pair in a Swiss, the weightiest first."""

    denies_need: bool = False  # both need the same side
    is_new_board: bool = False  # the pair was not in the earlier pairing of this round
    bye_points: int = 0  # the half points of the player who would have the bye
    gap: int = 0  # between their half points, squared
    clash: int = 0  # the weaker wish, if both want the same side
    lot: int = 0


def pair_round(state: State, round: int, earlier: Sequence[Fixture] = ()) -> list[Fixture]:
    """Pair one round of a Swiss. Raises UserError, saying why, if there is no way.

    Nobody meets twice or has two byes. Next come balanced sides, then a bye for the last, then equal points.
    Boards of an `earlier` pairing of this round stay if they can.
    """
    names = state.present(round)
    if len(names) < 2:
        raise UserError("tournament.refusal.nobody", round=round)
    lots = Random(f"{state.seed} round {round}")
    points = points_of(state)
    lots.shuffle(names)
    names.sort(key=lambda name: -points[name])
    wishes = {name: _wish(state, name) for name in names}
    field = [*names, _NOBODY] if len(names) % 2 else names
    met = {_opponents(fixture) for fixture in state.fixtures}
    kept = {_opponents(fixture): fixture for fixture in earlier}

    def cost(one: str, other: str) -> _SwissCost:
        is_new = frozenset((one, other)) not in kept
        lot = lots.randrange(100)
        if other == _NOBODY:
            return _SwissCost(is_new_board=is_new, bye_points=int(2 * points[one]), lot=lot)
        want_same_side = wishes[one] * wishes[other] > 0
        clash = min(abs(wishes[one]), abs(wishes[other])) if want_same_side else 0
        gap = int(2 * (points[one] - points[other])) ** 2
        return _SwissCost(denies_need=clash >= _NEED, is_new_board=is_new, gap=gap, clash=clash, lot=lot)

    def seated(pairs: list[Pair]) -> list[Fixture]:
        by_rank = sorted(pairs, key=lambda pair: (pair[1] == _NOBODY, field.index(pair[0])))
        return [kept.get(frozenset(pair)) or _with_sides(round, pair, wishes, lots) for pair in by_rank]

    costs = {pair: cost(*pair) for pair in combinations(field, 2) if frozenset(pair) not in met}
    pairs = _best_pairs(field, costs)
    if not pairs:
        raise _why_not(round, field, costs)
    opponents_left = min(sum(name in pair for pair in costs) for name in field) - 1
    if opponents_left > _TIGHT:
        return seated(pairs)

    # A small field can pair itself into a corner: six players may have no way left after three rounds.
    # So look for a pairing from which the rest can be played, with balanced sides or else with any.
    rounds_left = min(opponents_left, state.planned - round)
    for most_surplus in (2, MOST_ROUNDS):
        for tried in _variants(pairs, costs, lots):
            fixtures = seated(tried)
            unmet = [pair for pair in costs if pair not in tried]
            surplus = {name: sum(_sides([*state.fixtures, *fixtures], name)) for name in field}
            for _ in range(_TRIES // 2):
                if _can_go_on(unmet, dict(surplus), most_surplus, rounds_left, lots):
                    return fixtures
    return seated(pairs)


def _opponents(fixture: Fixture) -> frozenset[str]:
    return frozenset((fixture.crosses, fixture.rings or _NOBODY))


def _best_pairs(field: list[str], costs: dict[Pair, _SwissCost]) -> list[Pair]:
    """The cheapest pairs that leave nobody out, or [] if there are none."""
    place = {name: number for number, name in enumerate(field)}
    near = {
        (one, other): cost
        for (one, other), cost in costs.items()
        if place[other] - place[one] <= _NEAR or other == _NOBODY or not cost.is_new_board
    }
    pairs = cheapest_matching(near)
    is_poor = 2 * len(pairs) < len(field) or any(costs[pair].denies_need for pair in pairs)
    if is_poor and len(near) < len(costs):
        pairs = cheapest_matching(costs)
    return pairs if 2 * len(pairs) == len(field) else []


def _variants(pairs: list[Pair], costs: dict[Pair, _SwissCost], lots: Random) -> Iterator[list[Pair]]:
    """The best pairing, and then ones that stray further and further from it."""
    shunned = dict.fromkeys(costs, 0)
    for _ in range(_TRIES):
        yield pairs
        shunned[lots.choice(pairs)] += 1
        pairs = cheapest_matching(
            {pair: (cost.denies_need + shunned[pair], *cost) for pair, cost in costs.items()}
        )


def _can_go_on(unmet: list[Pair], surplus: dict[str, int], most: int, rounds: int, lots: Random) -> bool:
    """Whether so many more rounds, paired by lot, happen to leave nobody out, and no surplus above `most`.

    `surplus` is each player's games with crosses less those with rings. It is changed.
    """
    for _ in range(rounds):
        costs = {(a, b): (abs(surplus[a] + surplus[b]) > 3, lots.randrange(9)) for a, b in unmet}
        pairs = cheapest_matching(costs)
        if 2 * len(pairs) < len(surplus) or max(map(abs, surplus.values())) > most:
            return False
        for pair in pairs:
            if _NOBODY not in pair:
                crosses, rings = sorted(pair, key=lambda name: surplus[name])
                surplus[crosses] += 1
                surplus[rings] -= 1
        unmet = [pair for pair in unmet if pair not in pairs]
    return max(map(abs, surplus.values())) <= most


def _why_not(round: int, field: list[str], costs: dict[Pair, _SwissCost]) -> UserError:
    """The error that tells the organiser why this round cannot be paired."""
    alone = [name for name in field if not any(name in pair for pair in costs)]
    if len(alone) == len(field):
        return UserError("tournament.refusal.all_met", round=round)
    if _NOBODY in alone:
        return UserError("tournament.refusal.no_bye", round=round)
    if alone:
        return UserError("tournament.refusal.met_all", round=round, name=alone[0])
    paired = {name for pair in cheapest_matching(costs) for name in pair}
    left_over = next(name for name in field if name not in paired)
    return UserError("tournament.refusal.left_over", round=round, name=left_over)


def _with_sides(round: int, pair: Pair, wishes: dict[str, int], lots: Random) -> Fixture:
    """A pair's fixture. The stronger wish is granted; of equal ones the higher player's; else lots decide."""
    one, other = pair
    if other == _NOBODY:
        return Fixture(round, one, None, BYE)
    lead = wishes[one] - wishes[other] or wishes[one] or lots.choice((1, -1))
    return Fixture(round, one, other) if lead > 0 else Fixture(round, other, one)


def _wish(state: State, name: str) -> int:
    """How strongly a player should have crosses next, or if negative, rings.

    It reaches _NEED if the other side would make a run or a surplus of three.
    """
    sides = _sides(state.fixtures, name)
    surplus = sum(sides)
    if abs(surplus) >= 2:
        return -_NEED * surplus
    if abs(sum(sides[-2:])) == 2:
        return -_NEED * sides[-1]
    return -2 * surplus or -sum(sides[-1:])


def _sides(fixtures: list[Fixture], name: str) -> list[int]:
    """1 for each game with crosses, and -1 for each with rings."""
    return [1 if name == each.crosses else -1 for each in fixtures if each.rings and name in each._names]


def schedule(state: State) -> list[Fixture]:
    """All fixtures of a round robin, laid out for the players who are now in it.

    Results stay in their rounds, as do the current round's games. An absent player's game is put off.
    """
    names = [name for name, entrant in state.entrants.items() if not entrant.withdrawn]
    if any(fixture._is_begun for fixture in state.fixtures):
        return _fitted(state, [*state.fixtures, *_missing_games(state, names)], state.round)
    fresh = _berger(names, state.cycles)
    return _fitted(state, fresh, 1) if any(state.entrants[name].absent for name in names) else fresh


def _berger(names: list[str], cycles: int) -> list[Fixture]:
    """Berger's tables, the usual ones for a round robin, in which sides alternate as far as they can."""
    circle = len(names) - 1 + len(names) % 2
    fixtures = []
    for low, high in combinations(range(len(names)), 2):
        if high == circle:
            round = 2 * low % circle
            low_first = 2 * low < circle
        else:
            round = (low + high) % circle
            low_first = (low + high) % 2 == 1
        for cycle in range(cycles):
            first, second = (low, high) if low_first != cycle % 2 else (high, low)
            fixtures.append(Fixture(cycle * circle + round + 1, names[first], names[second]))
    return sorted(fixtures, key=lambda fixture: fixture.round)


def _missing_games(state: State, names: list[str]) -> list[Fixture]:
    """A newcomer's games, as yet in no round."""
    listed = {frozenset(fixture._names) for fixture in state.fixtures}
    return [
        Fixture(0, one, other) if (low + high + cycle) % 2 else Fixture(0, other, one)
        for cycle in range(state.cycles)
        for (low, one), (high, other) in combinations(enumerate(names), 2)
        if frozenset((one, other)) not in listed
    ]


def _fitted(state: State, fixtures: list[Fixture], round: int) -> list[Fixture]:
    """The fixtures, with each open one put into `round` or a later one in which both players are free.

    Those with the most games to go are seated first, which keeps the rounds few.
    """
    here = set(state.present(round))
    placed: list[Fixture] = []
    waiting: list[Fixture] = []
    for fixture in fixtures:
        if not fixture._is_open or (fixture.round == round and here.issuperset(fixture._names)):
            placed.append(fixture)
        else:
            waiting.append(fixture)
    while waiting:
        busy = {name for fixture in placed if fixture.round == round for name in fixture._names}
        free = {name for name, entrant in state.entrants.items() if round not in entrant.absent} - busy
        to_go = Counter(name for fixture in waiting for name in fixture._names)
        playable: dict[Pair, Fixture] = {}
        for fixture in waiting:
            if free.issuperset(fixture._names):
                playable.setdefault((min(fixture._names), max(fixture._names)), fixture)
        costs = {
            (a, b): (-to_go[a] - to_go[b], fixture.round != round) for (a, b), fixture in playable.items()
        }
        for pair in cheapest_matching(costs):
            waiting.remove(playable[pair])
            placed.append(replace(playable[pair], round=round))
        round += 1
    return sorted(placed, key=lambda fixture: fixture.round)


def cheapest_matching(costs: Mapping[Pair, tuple[int, ...]]) -> list[Pair]:
    """As many pairs as can be had with nobody in two, at the least cost, in the order given.

    Costs rank like words in a dictionary: each place outweighs all later ones.
    """
    import networkx

    base = 1 + len(costs) * max((max(map(abs, cost)) for cost in costs.values()), default=0)
    totals = [sum(part * base**power for power, part in enumerate(cost[::-1])) for cost in costs.values()]
    ceiling = max(totals, default=0) + 1
    # Numbers for names, since the order of a set of text differs from run to run.
    names = dict.fromkeys(name for pair in costs for name in pair)
    numbers = {name: number for number, name in enumerate(names)}
    edges = [(numbers[one], numbers[other]) for one, other in costs]
    graph = networkx.Graph()
    graph.add_weighted_edges_from((*edge, ceiling - total) for edge, total in zip(edges, totals, strict=True))
    chosen = set(map(frozenset, networkx.max_weight_matching(graph, maxcardinality=True)))
    return [pair for pair, edge in zip(costs, edges, strict=True) if frozenset(edge) in chosen]
