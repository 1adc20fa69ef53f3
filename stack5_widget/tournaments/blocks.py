"""Pairs a large Swiss field a block at a time, since a matching takes time by the cube of its players."""

from collections.abc import Callable, Iterable
from itertools import groupby, zip_longest
from math import ceil
from typing import TypeAlias

from .matching import NEED, NOBODY, Costs, Pair, cheapest_matching

BLOCK = 40  # players
_HALF_BLOCK = BLOCK // 2

CostsAmong: TypeAlias = Callable[[Iterable[str]], Costs]  # of each pair in a group that may meet


def pair_in_blocks(
    field: list[str],
    boards: Iterable[frozenset[str]],
    points: dict[str, float],
    wishes: dict[str, int],
    costs_among: CostsAmong,
) -> list[Pair]:
    """Pairs for as many of a ranked `field` as can be had. Those of the earlier `boards` stay if they can."""
    place = {name: number for number, name in enumerate(field)}
    staying = [pair for board in boards if board <= place.keys() for pair in costs_among(board)]
    waiting = set(field).difference(*staying)
    if NOBODY in waiting:
        byes: Costs = {}
        for name in field[:-1]:
            byes |= costs_among((name, NOBODY)) if name in waiting else {}
        bye = min(byes, key=byes.__getitem__, default=None)
        if bye and not byes[bye].is_last_resort:
            staying.append(bye)
            waiting -= set(bye)
    queue = _by_sides([name for name in field if name in waiting and name != NOBODY], points, wishes)
    queue += [NOBODY] if NOBODY in waiting else []
    return _in_blocks(queue, staying, place, costs_among)


def _by_sides(names: list[str], points: dict[str, float], wishes: dict[str, int]) -> list[str]:
    """Ranked `names` in an order in which any block has as many who can take crosses as who can take rings.

    Those with no need of a side make up for the others, as far as they can within their own score group.
    """
    sides = {name: 1 if wishes[name] > 0 else -1 for name in names if abs(wishes[name]) >= NEED}
    flexible = [name for name in names if name not in sides]
    surplus = 0
    for _, group in groupby(names, key=points.__getitem__):
        members = sorted(group, key=lambda name: -wishes[name])
        free = [name for name in members if name not in sides]
        surplus += sum(sides.get(name, 0) for name in members)
        with_crosses = (len(free) - surplus) // 2
        for number, name in enumerate(free):
            sides[name] = 1 if number < with_crosses else -1
            surplus += sides[name]
    for name in reversed(flexible):  # what the last groups need must come from those above them
        if sides[name] * surplus > 1:
            sides[name] *= -1
            surplus += 2 * sides[name]
    crosses, rings = ([name for name in names if sides[name] == side] for side in (1, -1))
    return [name for pair in zip_longest(crosses, rings) for name in pair if name]


def _in_blocks(
    waiting: list[str], staying: list[Pair], place: dict[str, int], costs_among: CostsAmong
) -> list[Pair]:
    """Add pairs of the `waiting` players to those that are `staying`, a block at a time.

    For whoever finds no good opponent in their block, the pairs nearest by `place` are opened again.
    """
    pairs = list(staying)
    left: list[str] = []
    while waiting:
        size = 2 * ceil(len(waiting) / 2 / ceil(len(waiting) / BLOCK))  # so that the last is not tiny
        group, waiting = waiting[:size], waiting[size:]
        costs = costs_among(group)
        good = [pair for pair in cheapest_matching(costs) if not costs[pair].is_last_resort]
        pairs += good
        left += [name for name in group if not any(name in pair for pair in good)]
    while left:
        group, left = left[:_HALF_BLOCK], left[_HALF_BLOCK:]
        pairs.sort(key=lambda pair: abs(place[pair[0]] - place[group[0]]))
        pairs = _squeezed_in(group, pairs, costs_among)
    return pairs


def _squeezed_in(names: list[str], pairs: list[Pair], costs_among: CostsAmong) -> list[Pair]:
    """The `pairs` with `names` among them, for whom the first few are opened.

    It opens more until all have an opponent, and for a while until nobody has one of last resort.
    """
    opened = _HALF_BLOCK
    while True:
        group = [*names, *(name for pair in pairs[:opened] for name in pair)]
        costs = costs_among(group)
        found = cheapest_matching(costs)
        is_good = opened >= BLOCK or not any(costs[pair].is_last_resort for pair in found)
        if opened >= len(pairs) or (2 * len(found) == len(group) and is_good):
            return found + pairs[opened:]
        opened *= 2
