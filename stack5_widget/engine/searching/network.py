"""The fitted network, and the tables that the kernel reads instead of it. The kernel must be loaded."""

from functools import cache, reduce
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...runtime.scheduler import Steps, finish
from ..kernel.dtypes import NETWORK, new_record
from ..kernel.layout import (
    ALIKE,
    FEATURE_UNIT,
    FITTING,
    HIGHER,
    KINDS,
    LAST_PHASE,
    LOWER,
    OPEN,
    PATTERNS,
    SCALE,
    SUM_SHIFT,
    WEIGHT_UNIT,
    Network,
)
from ..kernel.tabulate import tabulate_patterns

Array: TypeAlias = NDArray[Any]
Weights: TypeAlias = dict[str, Array]

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
_PHASE_KNOTS = (1, 4, 9, 16, 28, LAST_PHASE)
_COUNT_UNITS = (FITTING, HIGHER, LOWER, ALIKE)
TRAITS = 8 * (5 + 5 + 5 * 5)
_PATTERNS_PER_STEP = 4096

_networks: dict[int, Network] = {}  # by the length of a winning line


@cache
def shipped_weights() -> Weights:
    """The weights that come with the package."""
    return read_weights(WEIGHTS_FILE)


def read_weights(file: Path) -> Weights:
    """The weights in an .npz file, by name."""
    with np.load(file) as stored:
        return dict(stored)


def loading_network(run: int) -> Steps[Network]:
    """The shipped network's tables for lines of `run`. They are made on first use, in steps."""
    if run not in _networks:
        _networks[run] = yield from _tabulating(shipped_weights(), run)
    return _networks[run]


def phases() -> Array:
    """A table by tiles left: how much each knot counts, and who lays the last tile while that matters."""
    left = np.arange(LAST_PHASE + 1)
    knots = [np.interp(left, _PHASE_KNOTS, row) for row in np.eye(len(_PHASE_KNOTS))]
    fading = np.cumprod([1, *[0.8] * LAST_PHASE])  # a power could round differently on another machine
    return np.stack([*knots, (left % 2 - 0.5) * fading, np.ones(len(left))], axis=1)


def traits() -> Array:
    """A table by kind of cell: the three rows of the weights `by_trait` that it adds up.

    They stand for its look with its higher neighbours, with its lower ones, and with the fitting and alike.
    """
    kinds = np.arange(KINDS)
    look, fitting, higher, lower, alike = kinds % 8, *(kinds // unit % 5 for unit in _COUNT_UNITS)
    counts = [higher, 5 + lower, 10 + 5 * fitting + alike]
    return np.stack([8 * count + look for count in counts], axis=1)


def tabulate(weights: Weights, run: int = 5) -> Network:
    """The kernel's tables for lines of `run`."""
    return finish(_tabulating(weights, run))


def _tabulating(weights: Weights, run: int) -> Steps[Network]:
    """`tabulate` in steps."""
    network = new_record(NETWORK)
    kinds = np.arange(KINDS)
    for name in ("first", "second", "second_bias"):
        network[name] = weights[name]
    network["third"] = weights["third"] * FEATURE_UNIT
    for start in range(0, 2 * PATTERNS, _PATTERNS_PER_STEP):
        tabulate_patterns(network, run, start, start + _PATTERNS_PER_STEP)
        yield None
    by_kind = np.rint(_sum_of(weights["by_trait"][traits().T]) * FEATURE_UNIT) * (kinds > 0)[:, None]
    network["by_kind"] = [by_kind, by_kind[kinds ^ (kinds % 8 >= OPEN)]]
    network["by_pooled"] = [weights["by_sum"].T * (1 << SUM_SHIFT), weights["by_peak"].T]
    network["by_pooled"] /= FEATURE_UNIT
    network["deep"] = weights["deep"].T
    for name in ("appeal", "appeal_by_opinion"):
        network[name] = weights[name] * WEIGHT_UNIT
    for name in ("bias", "deep_bias", "weight", "deep_weight", "doubt_weight"):
        unit = SCALE * WEIGHT_UNIT if name.endswith("weight") else 1
        network[name] = _sum_of(phases().T[:, :, None] * weights[name][:, None]) * unit
    return network


def _sum_of(terms: Array) -> Array:
    """The sum over the first axis, in order. A matrix product would round differently on each machine."""
    total: Array = reduce(np.add, terms)
    return total
