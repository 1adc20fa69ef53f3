"""The fitted network, and the tables that the kernel reads instead of it. The kernel must be loaded."""

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...runtime.scheduler import Steps, finish
from ..kernel.dtypes import NETWORK, new_record
from ..kernel.layout import (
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
    return np.stack([*knots, (left % 2 - 0.5) * 0.8**left, np.ones(len(left))], axis=1)


def traits() -> Array:
    """A table by kind of cell: its look and its three counts of neighbours, each one-hot."""
    kinds = np.arange(KINDS)
    counts = (np.eye(5)[kinds // unit % 5] for unit in (FITTING, HIGHER, LOWER))
    return np.concatenate([np.eye(8)[kinds % 8], *counts], axis=1)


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
    by_kind = traits() @ weights["by_trait"] * (kinds > 0)[:, None]
    scaled = {
        "by_kind": np.stack([by_kind, by_kind[kinds ^ (kinds % 8 >= OPEN)]]) * FEATURE_UNIT,
        "appeal": weights["appeal"] * WEIGHT_UNIT,
        "by_sum": weights["by_sum"] * (WEIGHT_UNIT << SUM_SHIFT),
        "by_peak": weights["by_peak"] * WEIGHT_UNIT,
        "bias": phases() @ weights["bias"] * FEATURE_UNIT * WEIGHT_UNIT,
        "weight": phases() @ weights["weight"] * WEIGHT_UNIT * SCALE,
    }
    for name, values in scaled.items():
        network[name] = np.rint(values)
    return network
