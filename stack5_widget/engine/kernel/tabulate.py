"""Runs the network's layers on every pattern, so that a search only looks their results up.

Each sum is taken in one fixed order, so every machine and browser makes the same table.
"""

from .compiler import INT, NETWORK, entry, step
from .layout import ABSENT, FEATURES, HIDDEN, INPUTS, PATTERNS, Network, WordArray

_ROUNDING = 1 << 15  # makes a number positive, so that cutting off its fraction rounds it down


@step
def _add_layer(values: WordArray, weights: WordArray, sums: WordArray) -> None:
    """Add `values`, with those below 0 taken as 0, times the matrix `weights` to `sums`."""
    for unit in range(HIDDEN):
        value = values[unit]
        if value > 0:
            for place in range(weights.shape[1]):
                sums[place] += value * weights[unit, place]


@entry(NETWORK, INT, INT, INT)
def tabulate_patterns(network: Network, run: int, start: int, stop: int) -> int:
    """Work out `by_pattern` for the patterns from `start` to `stop`, for lines of `run`.

    Each result also counts for the pattern's mirror image, which makes the network symmetric.
    """
    first, second, third = network.sums[0], network.sums[1], network.sums[2]
    for pattern in range(start, stop):
        if pattern % PATTERNS >> 3 * run:
            continue
        mirror = pattern & PATTERNS
        for unit in range(HIDDEN):
            first[unit], second[unit] = (
                network.first[INPUTS - 1 - (mirror > 0), unit],
                network.second_bias[unit],
            )
        for place in range(5):
            look = pattern >> 3 * place & 7 if place < run else ABSENT
            mirror |= look << 3 * (run - 1 - place) if place < run else 0
            for unit in range(HIDDEN):
                first[unit] += network.first[(ABSENT + 1) * place + look, unit]
        for output in range(5 * FEATURES):
            third[output] = 0
        _add_layer(first, network.second, second)
        _add_layer(second, network.third, third)
        for place in range(run):
            one_way, other_way = (
                network.by_pattern[pattern, place],
                network.by_pattern[mirror, run - 1 - place],
            )
            for feature in range(FEATURES):
                one_way[feature] += int(third[FEATURES * place + feature] + (_ROUNDING + 0.5)) - _ROUNDING
            for feature in range(FEATURES):
                other_way[feature] += int(third[FEATURES * place + feature] + (_ROUNDING + 0.5)) - _ROUNDING
    return 0
