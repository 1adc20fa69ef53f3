"""Pairs a round of a Swiss: each possible pair has a cost, and the matching that costs least is taken."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from math import ceil
from random import Random
from typing import NamedTuple, TypeAlias

from ..records.facts import FORFEITS
from ..text.errors import UserError
from .scores import points_of
from .state import BYE, MOST_ROUNDS, Fixture, State

Pair: TypeAlias = tuple[str, str]

_NOBODY = ""  # whoever meets it has the bye
_BLOCK = 40  # players; a matching's time grows with the cube, so a larger field is paired in blocks
_TIGHT = 5  # with more opponents left than this for everybody, dead ends are too rare to look for
_TRIES = 40  # pairings of a round that are tried, to find one that leads to no dead end
_NEED = 4  # a wish for a side that is this strong is a need: see _wish


class _SwissCost(NamedTuple):
    """What speaks against a pair in a Swiss, the weightiest first."""

    is_second_gift: bool = False  # a bye for somebody who has won by forfeit
    denies_need: bool = False  # both need the same side
    is_new_board: bool = False  # the pair was not in the earlier pairing of this round
    bye_points: int = 0  # the half points of the player who would have the bye
    gap: int = 0  # between their half points, squared
    clash: int = 0  # the weaker wish, if both want the same side
    lot: int = 0

    @property
    def is_last_resort(self) -> bool:
        return self.is_second_gift or self.denies_need


_Costs: TypeAlias = dict[Pair, _SwissCost]


def pair_round(state: State, round: int, earlier: Sequence[Fixture] = ()) -> list[Fixture]:
    """Pair one round of a Swiss. Raises UserError, saying why, if there is no way.

    Nobody meets twice or has two byes. Next come no bye after a forfeit win, balanced sides, a bye for the
    last, and equal points. Boards of an `earlier` pairing of this round stay if they can.
    """
    names = state.present(round)
    if len(names) < 2:
        raise UserError("tournament.refusal.nobody", round=round)
    lots = Random(f"{state.seed} round {round}")
    points = points_of(state)
    lots.shuffle(names)
    sides = _sides(state.fixtures)
    wishes = {name: _wish(sides[name]) for name in names}
    if len(names) > _BLOCK:
        names = _alternating(names, points, wishes)
    names.sort(key=lambda name: -points[name])
    field = [*names, _NOBODY] if len(names) % 2 else names
    met = {_opponents(fixture) for fixture in state.fixtures}
    place = {name: number for number, name in enumerate(field)}
    forfeit_winners = {each.crosses for each in state.fixtures if each.result == "+/-"}
    forfeit_winners |= {str(each.rings) for each in state.fixtures if each.result == "-/+"}
    kept = {_opponents(fixture): fixture for fixture in earlier}

    @cache
    def cost(one: str, other: str) -> _SwissCost:
        is_new = frozenset((one, other)) not in kept
        lot = lots.randrange(100)
        if other == _NOBODY:
            bye_points = int(2 * points[one])
            return _SwissCost(one in forfeit_winners, is_new_board=is_new, bye_points=bye_points, lot=lot)
        want_same_side = wishes[one] * wishes[other] > 0
        clash = min(abs(wishes[one]), abs(wishes[other])) if want_same_side else 0
        gap = int(2 * (points[one] - points[other])) ** 2
        return _SwissCost(denies_need=clash >= _NEED, is_new_board=is_new, gap=gap, clash=clash, lot=lot)

    def seated(pairs: list[Pair]) -> list[Fixture]:
        by_rank = sorted(pairs, key=lambda pair: (pair[1] == _NOBODY, place[pair[0]]))
        return [kept.get(frozenset(pair)) or _with_sides(round, pair, wishes, lots) for pair in by_rank]

    def costs_among(group: Iterable[str]) -> _Costs:
        by_rank = sorted(group, key=place.__getitem__)
        return {pair: cost(*pair) for pair in combinations(by_rank, 2) if frozenset(pair) not in met}

    if len(field) > _BLOCK:
        staying = [pair for board in kept if board <= place.keys() for pair in costs_among(board)]
        pairs = _in_blocks(place, staying, costs_among)
    else:
        pairs = cheapest_matching(costs_among(field))
    if 2 * len(pairs) < len(field):
        raise _why_not(round, field, costs_among(field), pairs)
    if len(field) > _BLOCK:
        return seated(pairs)
    costs = costs_among(field)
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
            coming = _sides(fixtures)
            surplus = {name: sum(sides[name] + coming[name]) for name in field}
            for _ in range(_TRIES // 2):
                if _can_go_on(unmet, dict(surplus), most_surplus, rounds_left, lots):
                    return fixtures
    return seated(pairs)


def _opponents(fixture: Fixture) -> frozenset[str]:
    return frozenset((fixture.crosses, fixture.rings or _NOBODY))


def _alternating(names: list[str], points: dict[str, float], wishes: dict[str, int]) -> list[str]:
    """The names in an order that spreads each wish evenly over a score group, and so over its blocks."""
    alike = defaultdict(list)
    for name in names:
        alike[points[name], wishes[name]].append(name)
    share = {
        name: (number + 0.5) / len(group) for group in alike.values() for number, name in enumerate(group)
    }
    return sorted(names, key=share.__getitem__)


def _in_blocks(
    place: dict[str, int], staying: list[Pair], costs_among: Callable[[Iterable[str]], _Costs]
) -> list[Pair]:
    """Pair a large field from the top down, a block at a time. The pairs that are `staying` are not in any.

    Whoever finds no good opponent joins the next block. For any who are left at the end, the pairs nearest
    to them are opened again, more each time.
    """
    pairs = list(staying)
    seated = {name for pair in pairs for name in pair}
    waiting = [name for name in place if name not in seated]
    left: list[str] = []
    while waiting:
        size = 2 * ceil(len(waiting) / 2 / ceil(len(waiting) / _BLOCK))  # so that the last is not tiny
        left += waiting[:size]
        del waiting[:size]
        costs = costs_among(left)
        good = [pair for pair in cheapest_matching(costs) if not costs[pair].is_last_resort]
        pairs += good
        left = [name for name in left if not any(name in pair for pair in good)]
    if not left:
        return pairs
    pairs.sort(key=lambda pair: min(abs(place[pair[0]] - place[name]) for name in left))
    opened = _BLOCK // 2
    while True:
        group = [*left, *(name for pair in pairs[:opened] for name in pair)]
        costs = costs_among(group)
        found = cheapest_matching(costs)
        is_good = opened > _BLOCK or not any(costs[pair].is_last_resort for pair in found)
        if opened >= len(pairs) or (2 * len(found) == len(group) and is_good):
            return found + pairs[opened:]
        opened *= 2


def _variants(pairs: list[Pair], costs: _Costs, lots: Random) -> Iterator[list[Pair]]:
    """The best pairing, and then ones that stray further and further from it."""
    shunned = dict.fromkeys(costs, 0)
    for _ in range(_TRIES):
        yield pairs
        shunned[lots.choice(pairs)] += 1
        pairs = cheapest_matching(
            {
                pair: (cost.is_second_gift, cost.denies_need + shunned[pair], *cost)
                for pair, cost in costs.items()
            }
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


def _why_not(round: int, field: list[str], costs: _Costs, most_pairs: list[Pair]) -> UserError:
    """The error that tells the organiser why this round cannot be paired."""
    with_opponent = {name for pair in costs for name in pair}
    alone = [name for name in field if name not in with_opponent]
    if len(alone) == len(field):
        return UserError("tournament.refusal.all_met", round=round)
    if _NOBODY in alone:
        return UserError("tournament.refusal.no_bye", round=round)
    if alone:
        return UserError("tournament.refusal.met_all", round=round, name=alone[0])
    paired = {name for pair in most_pairs for name in pair}
    left_over = next(name for name in field if name not in paired)
    return UserError("tournament.refusal.left_over", round=round, name=left_over)


def _with_sides(round: int, pair: Pair, wishes: dict[str, int], lots: Random) -> Fixture:
    """A pair's fixture. The stronger wish is granted; of equal ones the higher player's; else lots decide."""
    one, other = pair
    if other == _NOBODY:
        return Fixture(round, one, None, BYE)
    lead = wishes[one] - wishes[other] or wishes[one] or lots.choice((1, -1))
    return Fixture(round, one, other) if lead > 0 else Fixture(round, other, one)


def _wish(sides: list[int]) -> int:
    """How strongly a player who has had these `sides` should have crosses next, or if negative, rings.

    It reaches _NEED if the other side would make a run or a surplus of three.
    """
    surplus = sum(sides)
    if abs(surplus) >= 2:
        return -_NEED * surplus
    if abs(sum(sides[-2:])) == 2:
        return -_NEED * sides[-1]
    return -2 * surplus or -sum(sides[-1:])


def _sides(fixtures: list[Fixture]) -> defaultdict[str, list[int]]:
    """Each player's sides: 1 for a game with crosses, and -1 for one with rings. A forfeit has none."""
    sides = defaultdict(list)
    for fixture in fixtures:
        if fixture.rings and fixture.result not in FORFEITS:
            sides[fixture.crosses].append(1)
            sides[fixture.rings].append(-1)
    return sides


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
