"""The fitted evaluation: a small network over patterns, and the tables that the kernel reads instead.

A *pattern* is five cells in a row, three bits a cell, plus PATTERNS if the row is diagonal. The network
gives each pattern FEATURES numbers for judging the position, and five a cell for ordering moves.
"""

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...runtime.scheduler import Steps, finish
from ..kernel.dtypes import NETWORK
from ..kernel.layout import (
    APPEAL_UNIT,
    FEATURE_UNIT,
    FEATURES,
    LAST_PHASE,
    PATTERNS,
    SCALE,
    SHELTERED,
    Network,
)

Array: TypeAlias = NDArray[Any]
Weights: TypeAlias = dict[str, Array]

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
INPUTS = 5 * 8 + 1
_PHASE_KNOTS = (1, 4, 9, 16, 28, LAST_PHASE)
_FLIPPED = np.r_[:FEATURES, FEATURES + np.arange(25).reshape(5, 5)[::-1].ravel()]
_CHUNK = 512  # patterns; small pieces stay in the processor's cache
_SHORT_LINE_DAMPING = 0.5

_networks: dict[int, Network] = {}  # by the length of a winning line


@cache
def shipped_weights() -> Weights:
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype(np.float64) for name in stored.files}


def loading_network(run: int) -> Steps[Network]:
    if run not in _networks:
        _networks[run] = yield from _tabulating(shipped_weights(), run)
    return _networks[run]


def activations(weights: Weights, patterns: Array) -> list[Array]:
    """Each layer's values, from the input to the output, for patterns read in one direction."""
    inputs = np.zeros((len(patterns), INPUTS), weights["first"].dtype)
    np.put_along_axis(inputs, _looks(patterns) + 8 * np.arange(5), 1, axis=1)
    inputs[:, -1] = patterns >= PATTERNS
    first = np.maximum(inputs @ weights["first"], 0)
    second = np.maximum(first @ weights["second"] + weights["second_bias"], 0)
    return [inputs, first, second, second @ weights["third"]]


def mirrored(patterns: Array) -> Array:
    """The same patterns read from the other end."""
    mirrors: Array = _looks(patterns) @ 8 ** np.arange(4, -1, -1) + (patterns & PATTERNS)
    return mirrors


def both_ways(outputs: Array, of_mirrors: Array) -> Array:
    """Add to each pattern's outputs those of its mirror image, which makes the network symmetric."""
    total: Array = outputs + of_mirrors.take(_FLIPPED, axis=1)
    return total


def phases() -> Array:
    """By tiles left: how much each knot counts, and who lays the last tile while that matters."""
    left = np.arange(LAST_PHASE + 1)
    knots = [np.interp(left, _PHASE_KNOTS, row) for row in np.eye(len(_PHASE_KNOTS))]
    return np.stack([*knots, (left % 2 - 0.5) * 0.8**left, np.ones(len(left))], axis=1)


def tabulate(weights: Weights, run: int = 5) -> Network:
    """The kernel's tables for lines of `run`."""
    return finish(_tabulating(weights, run))


def _tabulating(weights: Weights, run: int) -> Steps[Network]:
    network: Any = np.zeros(1, NETWORK)[0]  # first, so that in a browser the table can reuse what follows
    chunks = np.arange(2 * PATTERNS).reshape(-1, _CHUNK)
    one_way = np.empty((2 * PATTERNS, len(_FLIPPED)), weights["third"].dtype)
    for chunk in chunks:
        one_way[chunk] = activations(weights, chunk)[-1]
        yield None
    for chunk in chunks:
        # An empty pattern counts for nothing, so that empty room on a larger board changes no score.
        outputs, empty = _outputs(one_way, chunk, run), _outputs(one_way, chunk[:1] & PATTERNS, run)
        features = (outputs - empty)[:, :FEATURES]
        network["features"][chunk] = _packed(features.reshape(-1, 4, 4) * FEATURE_UNIT, 16)
        network["appeal"][chunk] = _packed(outputs[:, FEATURES:].reshape(-1, 5, 5) * APPEAL_UNIT, 12)
        yield None
    network["bias"] = np.rint(phases() @ weights["bias"] * FEATURE_UNIT)
    network["weight"] = np.rint(phases() @ weights["weight"] * FEATURE_UNIT * SCALE)
    return network


def _outputs(one_way: Array, patterns: Array, run: int) -> Array:
    """A shorter row is read as one of five whose other cells are safely taken, by each side in turn."""
    if run == 5:
        return both_ways(one_way[patterns], one_way[mirrored(patterns)])
    tail = sum(8**place for place in range(run, 5))
    head = patterns & ~(7 * tail)
    mine, yours = (_outputs(one_way, head + look * tail, 5) for look in (SHELTERED, SHELTERED + 1))
    padded: Array = mine + yours
    padded[:, FEATURES + 5 * run :] = 0
    return padded * _SHORT_LINE_DAMPING ** (5 - run)


def _looks(patterns: Array) -> Array:
    return patterns[:, None] >> 3 * np.arange(5) & 7


def _packed(lanes: Array, bits: int) -> Array:
    words: Array = np.rint(lanes).astype(np.int64) @ (1 << bits * np.arange(lanes.shape[-1], dtype=np.int64))
    return words
