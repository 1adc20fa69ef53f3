"""One position through the part of the network that the kernel computes, and its errors back again."""

from typing import NamedTuple

import numpy as np
from numba import njit

from stack5_widget.engine.kernel.layout import (
    FEATURES,
    FITS_AT,
    HIGHER_AT,
    KINDS,
    LEAK,
    OPINIONS,
    OTHER,
    OWN,
    TOGGLED,
)
from stack5_widget.engine.searching.network import Array

from .rows import add, compare, dot, multiply, raise_to
from .samples import Geometry, Samples

_ORDERING_WEIGHT = 0.035  # against the weight of the winning chance
_compiled = njit(fastmath=True, nogil=True, error_model="numpy")


class Tables(NamedTuple):
    """As in the kernel's NETWORK, but not rounded. `by_pattern` holds only the patterns of a batch."""

    by_pattern: Array
    by_kind: Array
    appeal: Array
    by_sum: Array
    by_peak: Array
    bias: Array
    weight: Array


@_compiled
def run(tables: Tables, slopes: Tables, geometry: Geometry, samples: Samples, patterns: Array) -> Array:
    """Adds the losses' gradient to `slopes`. Gives each position's log-odds, and its best move's surprise.

    `patterns` is [position, row]: twice the place in `by_pattern`, plus 1 if the row reads backwards.
    """
    features = np.empty((samples.views.shape[1], FEATURES), np.float32)
    blame, found = np.zeros_like(features), np.zeros((len(patterns), 2))
    for n in range(len(patterns)):
        views = samples.views[n]
        _find_features(tables, geometry.rows, views, patterns[n], features)
        found[n, 0] = _judge(
            tables, slopes, features, blame, samples.phase[n], samples.label[n], samples.quiet[n]
        )
        if samples.best[n] >= 0:
            found[n, 1] = _order(tables, slopes, features, blame, views, geometry.neighbours, samples.best[n])
        _pass_back(slopes, geometry.rows, views, patterns[n], features, blame)
    return found


@_compiled
def _find_features(tables: Tables, rows: Array, views: Array, patterns: Array, features: Array) -> None:
    features[:] = 0
    for cell in range(len(views)):
        add(features, cell, tables.by_kind, views[cell] & KINDS - 1, 1)
    for row in range(len(rows)):
        for place in range(rows.shape[1]):
            cell = rows[row, rows.shape[1] - 1 - place if patterns[row] & 1 else place]
            add(features, cell, tables.by_pattern, 5 * (patterns[row] >> 1) + place, 1)
    for cell in range(len(views)):
        raise_to(features, cell, features, cell, 0)


@_compiled
def _pass_back(
    slopes: Tables, rows: Array, views: Array, patterns: Array, features: Array, blame: Array
) -> None:
    flat_blame, flat_features = blame.ravel(), features.ravel()
    for n in range(blame.size):
        flat_blame[n] *= np.float32(flat_features[n] > 0)
    for cell in range(len(views)):
        add(slopes.by_kind, views[cell] & KINDS - 1, blame, cell, 1)
    for row in range(len(rows)):
        for place in range(rows.shape[1]):
            cell = rows[row, rows.shape[1] - 1 - place if patterns[row] & 1 else place]
            add(slopes.by_pattern, 5 * (patterns[row] >> 1) + place, blame, cell, 1)


@_compiled
def _judge(
    tables: Tables, slopes: Tables, features: Array, blame: Array, phase: int, label: float, counts: bool
) -> float:
    """The log-odds. Sets `blame`."""
    sums, peaks, by_sum, by_peak, holders = np.zeros((5, FEATURES), np.float32)
    for cell in range(len(features)):
        add(sums, 0, features, cell, 1)
        raise_to(peaks, 0, features, cell, 1)
    opinions, log_odds = tables.bias[phase].copy(), 0.0
    for each in range(OPINIONS):
        opinions[each] += dot(sums, 0, tables.by_sum, each, 1) + dot(peaks, 0, tables.by_peak, each, 1)
        log_odds += max(opinions[each], opinions[each] / LEAK) * tables.weight[phase, each]
    miss = counts * ((1 + np.tanh(log_odds / 2)) / 2 - label)
    for each in range(OPINIONS):
        passed = miss if opinions[each] > 0 else miss / LEAK
        share = passed * tables.weight[phase, each]
        slopes.weight[phase, each] += passed * opinions[each]
        slopes.bias[phase, each] += share
        add(slopes.by_sum, each, sums, 0, share)
        add(slopes.by_peak, each, peaks, 0, share)
        add(by_sum, 0, tables.by_sum, each, share)
        add(by_peak, 0, tables.by_peak, each, share)
    for cell in range(len(features)):  # empty cells often share a peak, and then its blame
        multiply(blame, cell, peaks, 0, 0)
        add(blame, cell, features, cell, 1)
        compare(blame, cell, peaks, 0, 1)
        add(holders, 0, blame, cell, 1)
    by_peak /= holders
    for cell in range(len(features)):
        multiply(blame, cell, by_peak, 0, 1)
        add(blame, cell, by_sum, 0, 1)
    return log_odds


@_compiled
def _order(
    tables: Tables, slopes: Tables, features: Array, blame: Array, views: Array, neighbours: Array, best: int
) -> float:
    """Minus the logarithm of the share of all appeal that the best move gets. Adds to `blame`."""
    count = len(views)
    slots, higher = views >> FITS_AT & 15, views >> HIGHER_AT
    changes, rated = np.empty((count, 3), np.uint32), np.zeros((count, 3), np.float32)
    for cell in range(count):
        changes[cell] = OWN + (higher[cell] > 0), OTHER + (higher[cell] > 0), TOGGLED
        for n in range(2 if slots[cell] & slots[cell] - 1 else 3):
            rated[cell, n] = dot(features, cell, tables.appeal, changes[cell, n], 1)
    # A tile closes the last slot of its neighbours, or opens their first.
    toggles = np.zeros((count, 4), np.float32)
    for cell in range(count):
        around = -rated[cell, 2] * np.float32(slots[cell] > 0)
        for way in range(4):
            other = neighbours[cell, way]
            toggles[cell, way] = (slots[cell] if slots[other] else higher[cell]) >> way & 1
            around += toggles[cell, way] * rated[other, 2]
        rated[cell, 0] += around
        rated[cell, 1] += around
    own = np.exp(np.maximum(rated[:, 0] - rated[slots > 0, 0].max(), -20) * (slots > 0))
    others = np.exp(np.maximum(rated[:, 1] - rated[slots > 0, 1].max(), -20) * (slots > 0))
    errors = np.zeros_like(rated)
    for cell in range(count):
        for way in range(4):
            share = own[cell] * others[neighbours[cell, way]] * (slots[cell] >> way & 1)
            errors[cell, 0] += share
            errors[neighbours[cell, way], 1] += share
    whole, best_own, best_other = errors[:, 0].sum(), best >> 2, neighbours[best >> 2, best & 3]
    errors *= _ORDERING_WEIGHT / whole
    errors[best_own, 0] -= _ORDERING_WEIGHT
    errors[best_other, 1] -= _ORDERING_WEIGHT
    for cell in range(count):
        both = errors[cell, 0] + errors[cell, 1]
        errors[cell, 2] -= both * (slots[cell] > 0)
        for way in range(4):
            errors[neighbours[cell, way], 2] += both * toggles[cell, way]
    for cell in range(count):
        for n in range(2 if slots[cell] & slots[cell] - 1 else 3):
            add(blame, cell, tables.appeal, changes[cell, n], errors[cell, n])
            add(slopes.appeal, changes[cell, n], features, cell, errors[cell, n])
    surprise: float = np.log(whole / own[best_own] / others[best_other])
    return surprise
