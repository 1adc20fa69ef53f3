"""networkx's matching, with costs that rank like words in a dictionary."""

from typing import TypeAlias

Pair: TypeAlias = tuple[str, str]


def cheapest_matching(costs: dict[Pair, tuple[int, ...]]) -> list[Pair]:
    """As many pairs as can be had, in the order given. Each place in a cost outweighs all later ones."""
    import networkx

    base = 1 + len(costs) * max((max(map(abs, cost)) for cost in costs.values()), default=0)
    totals = [sum(part * base**power for power, part in enumerate(cost[::-1])) for cost in costs.values()]
    # Numbers for names, since the order of a set of text differs from run to run.
    numbers = {name: number for number, name in enumerate(dict.fromkeys(n for pair in costs for n in pair))}
    edges = [(numbers[one], numbers[other]) for one, other in costs]
    graph, most = networkx.Graph(), max(totals, default=0) + 1
    graph.add_weighted_edges_from((*edge, most - total) for edge, total in zip(edges, totals, strict=True))
    chosen = set(map(frozenset, networkx.max_weight_matching(graph, maxcardinality=True)))
    return [pair for pair, edge in zip(costs, edges, strict=True) if frozenset(edge) in chosen]
