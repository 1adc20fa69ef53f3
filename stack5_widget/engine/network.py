"""The fitted evaluation: a small network over patterns, and the tables that the kernel reads instead.

A *pattern* is five cells in a row, three bits a cell, plus PATTERNS if the row is diagonal. The network
gives each pattern FEATURES numbers for judging the position, and five a cell for ordering moves.
"""

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .layout import (
    APPEAL_UNIT,
    FEATURE_UNIT,
    FEATURES,
    LAST_PHASE,
    NETWORK,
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
_CHUNK = 2048
_SHORT_LINE_DAMPING = 0.5


@cache
def shipped_weights() -> Weights:
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype(np.float64) for name in stored.files}


@cache
def network_for(run: int) -> Network:
    return tabulate(shipped_weights(), run)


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


def both_ways(outputs: Array, mirror_rows: Array) -> Array:
    """Add to each pattern's outputs those of its mirror image, which makes the network symmetric."""
    flipped = np.r_[:FEATURES, FEATURES + np.arange(25).reshape(5, 5)[::-1].ravel()]
    total: Array = outputs.take(mirror_rows, axis=0).take(flipped, axis=1)
    total += outputs
    return total


def phases() -> Array:
    """By tiles left: how much each knot counts, and who lays the last tile while that matters."""
    left = np.arange(LAST_PHASE + 1)
    knots = [np.interp(left, _PHASE_KNOTS, row) for row in np.eye(len(_PHASE_KNOTS))]
    return np.stack([*knots, (left % 2 - 0.5) * 0.8**left, np.ones(len(left))], axis=1)


def tabulate(weights: Weights, run: int = 5) -> Network:
    """The kernel's tables for lines of `run`."""
    patterns = np.arange(2 * PATTERNS)
    chunks = patterns.reshape(-1, _CHUNK)
    outputs = both_ways(np.concatenate([activations(weights, c)[-1] for c in chunks]), mirrored(patterns))
    if run < 5:
        outputs = _shortened(outputs, patterns, run)
    # An empty pattern counts for nothing, so that empty room on a larger board changes no score.
    by_direction = outputs.reshape(2, PATTERNS, -1)[..., :FEATURES]
    features = by_direction - by_direction[:, :1]
    network: Any = np.zeros(1, NETWORK)[0]
    network["features"] = _packed(features.reshape(-1, 4, 4) * FEATURE_UNIT, 16)
    network["appeal"] = _packed(outputs[:, FEATURES:].reshape(-1, 5, 5) * APPEAL_UNIT, 12)
    network["bias"] = np.rint(phases() @ weights["bias"] * FEATURE_UNIT)
    network["weight"] = np.rint(phases() @ weights["weight"] * FEATURE_UNIT * SCALE)
    return network


def _shortened(outputs: Array, patterns: Array, run: int) -> Array:
    """Read a shorter row as one of five whose other cells are safely taken, by each side in turn."""
    tail = sum(8**place for place in range(run, 5))
    head = patterns & ~(7 * tail)
    padded: Array = outputs[head + SHELTERED * tail] + outputs[head + (SHELTERED + 1) * tail]
    padded[:, FEATURES + 5 * run :] = 0
    return padded * _SHORT_LINE_DAMPING ** (5 - run)


def _looks(patterns: Array) -> Array:
    return patterns[:, None] >> 3 * np.arange(5) & 7


def _packed(lanes: Array, bits: int) -> Array:
    words: Array = np.rint(lanes).astype(np.int64) @ (1 << bits * np.arange(lanes.shape[-1], dtype=np.int64))
    return words
