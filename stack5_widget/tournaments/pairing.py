"""Pairs a round of a Swiss: each possible pair has a cost, and the matching that costs least is taken."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from random import Random

from ..records.facts import FORFEITS
from ..text.errors import UserError
from .blocks import BLOCK, pair_in_blocks
from .matching import NEED, NOBODY, Costs, Pair, SwissCost, cheapest_matching
from .scores import points_of
from .state import BYE, MOST_ROUNDS, Fixture, State

_TIGHT = 5  # with more opponents left than this for everybody, dead ends are too rare to look for
_TRIES = 40  # pairings of a round that are tried, to find one that leads to no dead end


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
    names.sort(key=lambda name: -points[name])
    field = [*names, NOBODY] if len(names) % 2 else names
    met = {_opponents(fixture) for fixture in state.fixtures}
    place = {name: number for number, name in enumerate(field)}
    forfeit_winners = {each.crosses for each in state.fixtures if each.result == "+/-"}
    forfeit_winners |= {str(each.rings) for each in state.fixtures if each.result == "-/+"}
    kept = {_opponents(fixture): fixture for fixture in earlier}

    @cache  # so that a pair keeps its lot
    def cost(one: str, other: str) -> SwissCost:
        is_new = frozenset((one, other)) not in kept
        lot = lots.randrange(100)
        if other == NOBODY:
            bye_points = int(2 * points[one])
            return SwissCost(one in forfeit_winners, is_new_board=is_new, bye_points=bye_points, lot=lot)
        want_same_side = wishes[one] * wishes[other] > 0
        clash = min(abs(wishes[one]), abs(wishes[other])) if want_same_side else 0
        gap = int(2 * (points[one] - points[other])) ** 2
        return SwissCost(denies_need=clash >= NEED, is_new_board=is_new, gap=gap, clash=clash, lot=lot)

    def seated(pairs: list[Pair]) -> list[Fixture]:
        by_rank = sorted(pairs, key=lambda pair: (pair[1] == NOBODY, place[pair[0]]))
        return [kept.get(frozenset(pair)) or _with_sides(round, pair, wishes, lots) for pair in by_rank]

    def costs_among(group: Iterable[str]) -> Costs:
        by_rank = sorted(group, key=place.__getitem__)
        return {pair: cost(*pair) for pair in combinations(by_rank, 2) if frozenset(pair) not in met}

    if len(field) > BLOCK:
        pairs = pair_in_blocks(field, kept, points, wishes, costs_among)
    else:
        pairs = cheapest_matching(costs_among(field))
    if 2 * len(pairs) < len(field):
        raise _why_not(round, field, costs_among(field), pairs)
    if len(field) > BLOCK:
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
    return frozenset((fixture.crosses, fixture.rings or NOBODY))


def _variants(pairs: list[Pair], costs: Costs, lots: Random) -> Iterator[list[Pair]]:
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
            if NOBODY not in pair:
                crosses, rings = sorted(pair, key=lambda name: surplus[name])
                surplus[crosses] += 1
                surplus[rings] -= 1
        unmet = [pair for pair in unmet if pair not in pairs]
    return max(map(abs, surplus.values())) <= most


def _why_not(round: int, field: list[str], costs: Costs, most_pairs: list[Pair]) -> UserError:
    """The error that tells the organiser why this round cannot be paired."""
    with_opponent = {name for pair in costs for name in pair}
    alone = [name for name in field if name not in with_opponent]
    if len(alone) == len(field):
        return UserError("tournament.refusal.all_met", round=round)
    if NOBODY in alone:
        return UserError("tournament.refusal.no_bye", round=round)
    if alone:
        return UserError("tournament.refusal.met_all", round=round, name=alone[0])
    paired = {name for pair in most_pairs for name in pair}
    left_over = next(name for name in field if name not in paired)
    return UserError("tournament.refusal.left_over", round=round, name=left_over)


def _with_sides(round: int, pair: Pair, wishes: dict[str, int], lots: Random) -> Fixture:
    """A pair's fixture. The stronger wish is granted; of equal ones the higher player's; else lots decide."""
    one, other = pair
    if other == NOBODY:
        return Fixture(round, one, None, BYE)
    lead = wishes[one] - wishes[other] or wishes[one] or lots.choice((1, -1))
    return Fixture(round, one, other) if lead > 0 else Fixture(round, other, one)


def _wish(sides: list[int]) -> int:
    """How strongly a player who has had these `sides` should have crosses next, or if negative, rings.

    It reaches NEED if the other side would make a run or a surplus of three.
    """
    surplus = sum(sides)
    if abs(surplus) >= 2:
        return -NEED * surplus
    if abs(sum(sides[-2:])) == 2:
        return -NEED * sides[-1]
    return -2 * surplus or -sum(sides[-1:])


def _sides(fixtures: list[Fixture]) -> defaultdict[str, list[int]]:
    """Each player's sides: 1 for a game with crosses, and -1 for one with rings. A forfeit has none."""
    sides = defaultdict(list)
    for fixture in fixtures:
        if fixture.rings and fixture.result not in FORFEITS:
            sides[fixture.crosses].append(1)
            sides[fixture.rings].append(-1)
    return sides
