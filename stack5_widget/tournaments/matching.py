"""What a pair of players costs in a Swiss, and the set of pairs that costs least."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

Pair: TypeAlias = tuple[str, str]

NOBODY = ""  # whoever meets it has the bye
NEED = 4  # a wish for a side that is this strong is a need: the other would make a run or a surplus of three


class SwissCost(NamedTuple):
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


Costs: TypeAlias = dict[Pair, SwissCost]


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
