"""One position through the part of the network that the kernel computes, and its errors back again."""

from typing import NamedTuple

import numpy as np
from numba import njit

from stack5_widget.engine.kernel.layout import (
    CHANGES,
    FEATURES,
    FITS_AT,
    HIGHER_AT,
    KIND_BITS,
    LEAK,
    OPINIONS,
    OTHER,
    OWN,
    TOGGLED,
)
from stack5_widget.engine.searching.network import Array

from .rows import add, compare, dot, multiply, raise_to
from .samples import Geometry, Samples

_ORDERING_WEIGHT, _DOUBT_WEIGHT = 0.035, 0.05  # against the weight of the winning chance
_SURE = 1e-6  # keeps the log-odds of a proof finite
_MOST_DOUBT = 2.0
_compiled = njit(fastmath=True, nogil=True, error_model="numpy")


class Tables(NamedTuple):
    """The weights as the kernel uses them, but not rounded. `by_pattern` holds only a batch's patterns."""

    by_pattern: Array
    by_trait: Array
    by_sum: Array
    by_peak: Array
    bias: Array
    weight: Array
    deep: Array
    deep_bias: Array
    deep_weight: Array
    doubt_weight: Array
    appeal: Array
    appeal_by_opinion: Array


class Layers(NamedTuple):
    """What the network finds in one position, or else each number's share of the blame for the errors."""

    features: Array
    sums: Array
    peaks: Array
    opinions: Array
    appeal: Array


@_compiled
def run(
    tables: Tables, slopes: Tables, traits: Array, geometry: Geometry, samples: Samples, patterns: Array
) -> Array:
    """Adds the losses' gradient to `slopes`. Gives the log-odds, doubt and best move's surprise of each.

    `patterns` is [position, row]: twice the place in `by_pattern`, plus 1 if the row reads backwards.
    """
    outputs = np.zeros((len(patterns), 3))
    for n in range(len(patterns)):
        views, phase = samples.views[n], samples.phase[n]
        found, blame = _zeros(len(views)), _zeros(len(views))
        _find_features(tables, traits, geometry.rows, views, patterns[n], found.features)
        _form_opinions(tables, found, phase)
        outputs[n, 0], outputs[n, 1] = _judge(tables, slopes, found, blame, samples, n)
        if samples.best[n] >= 0:
            _find_appeal(tables, found)
            outputs[n, 2] = _order(found, blame, views, geometry.neighbours, samples.best[n])
            _pass_appeal_back(tables, slopes, found, blame)
        _pass_opinions_back(tables, slopes, found, blame, phase)
        _pass_features_back(slopes, traits, geometry.rows, views, patterns[n], found.features, blame.features)
    return outputs


@_compiled
def _zeros(cells: int) -> Layers:
    rows = np.zeros((cells + 3 + CHANGES, FEATURES), np.float32)
    return Layers(rows[:cells], rows[cells], rows[cells + 1], rows[cells + 2], rows[cells + 3 :])


@_compiled
def _find_features(
    tables: Tables, traits: Array, rows: Array, views: Array, patterns: Array, features: Array
) -> None:
    for cell in range(len(views)):
        for n in range(traits.shape[1]):
            add(features, cell, tables.by_trait, traits[views[cell] & KIND_BITS, n], 1)
    for row in range(len(rows)):
        for place in range(rows.shape[1]):
            cell = rows[row, rows.shape[1] - 1 - place if patterns[row] & 1 else place]
            add(features, cell, tables.by_pattern, 5 * (patterns[row] >> 1) + place, 1)
    for cell in range(len(views)):
        raise_to(features, cell, features, cell, 0)


@_compiled
def _pass_features_back(
    slopes: Tables, traits: Array, rows: Array, views: Array, patterns: Array, features: Array, blame: Array
) -> None:
    flat_blame, flat_features = blame.ravel(), features.ravel()
    for n in range(blame.size):
        flat_blame[n] *= np.float32(flat_features[n] > 0)
    for cell in range(len(views)):
        for n in range(traits.shape[1]):
            add(slopes.by_trait, traits[views[cell] & KIND_BITS, n], blame, cell, 1)
    for row in range(len(rows)):
        for place in range(rows.shape[1]):
            cell = rows[row, rows.shape[1] - 1 - place if patterns[row] & 1 else place]
            add(slopes.by_pattern, 5 * (patterns[row] >> 1) + place, blame, cell, 1)


@_compiled
def _form_opinions(tables: Tables, found: Layers, phase: int) -> None:
    features, sums, peaks, opinions, _ = found
    for cell in range(len(features)):
        add(sums, 0, features, cell, 1)
        raise_to(peaks, 0, features, cell, 1)
    for each in range(OPINIONS):
        opinions[each] = dot(sums, 0, tables.by_sum, each, 1) + dot(peaks, 0, tables.by_peak, each, 1)
    add(opinions, 0, tables.bias, phase, 1)
    raise_to(opinions, 0, opinions, 0, 1 / LEAK)


@_compiled
def _pass_opinions_back(tables: Tables, slopes: Tables, found: Layers, blame: Layers, phase: int) -> None:
    features, sums, peaks, opinions, _ = found
    for each in range(OPINIONS):
        share = blame.opinions[each] if opinions[each] > 0 else blame.opinions[each] / LEAK
        slopes.bias[phase, each] += share
        add(slopes.by_sum, each, sums, 0, share)
        add(slopes.by_peak, each, peaks, 0, share)
        add(blame.sums, 0, tables.by_sum, each, share)
        add(blame.peaks, 0, tables.by_peak, each, share)
    holds_peak, holders = features.copy(), np.zeros(FEATURES, np.float32)
    for cell in range(len(features)):  # empty cells often share a peak, and then its blame
        compare(holds_peak, cell, peaks, 0, 1)
        add(holders, 0, holds_peak, cell, 1)
    by_holder = blame.peaks / holders
    for cell in range(len(features)):
        multiply(holds_peak, cell, by_holder, 0, 1)
        add(blame.features, cell, holds_peak, cell, 1)
        add(blame.features, cell, blame.sums, 0, 1)


@_compiled
def _judge(
    tables: Tables, slopes: Tables, found: Layers, blame: Layers, samples: Samples, n: int
) -> tuple[float, float]:
    """The log-odds of position `n`, and how far a search is expected to move them. Blames the opinions."""
    phase, counts = samples.phase[n], samples.quiet[n]
    opinions, deep = found.opinions, tables.deep_bias[phase].copy()
    for each in range(OPINIONS):
        deep[each] += dot(opinions, 0, tables.deep, each, 1)
    raise_to(deep, 0, deep, 0, 1 / LEAK)
    log_odds: float = dot(opinions, 0, tables.weight, phase, 1) + dot(deep, 0, tables.deep_weight, phase, 1)
    miss = counts * ((1 + np.tanh(log_odds / 2)) / 2 - samples.label[n])
    doubt: float = dot(deep, 0, tables.doubt_weight, phase, 1)
    searched = np.log(samples.chance[n] + _SURE) - np.log(1 - samples.chance[n] + _SURE)
    doubt_miss = counts * _DOUBT_WEIGHT * (doubt - min(abs(searched - log_odds), _MOST_DOUBT))
    add(slopes.doubt_weight, phase, deep, 0, doubt_miss)
    add(slopes.weight, phase, opinions, 0, miss)
    add(slopes.deep_weight, phase, deep, 0, miss)
    add(blame.opinions, 0, tables.weight, phase, miss)
    for each in range(OPINIONS):
        share = miss * tables.deep_weight[phase, each] + doubt_miss * tables.doubt_weight[phase, each]
        share = share if deep[each] > 0 else share / LEAK
        slopes.deep_bias[phase, each] += share
        add(slopes.deep, each, opinions, 0, share)
        add(blame.opinions, 0, tables.deep, each, share)
    return log_odds, doubt


@_compiled
def _find_appeal(tables: Tables, found: Layers) -> None:
    for change in range(CHANGES):
        add(found.appeal, change, tables.appeal, change, 1)
        for each in range(OPINIONS):
            row = OPINIONS * change + each
            add(found.appeal, change, tables.appeal_by_opinion, row, found.opinions[each])


@_compiled
def _pass_appeal_back(tables: Tables, slopes: Tables, found: Layers, blame: Layers) -> None:
    for change in range(CHANGES):
        add(slopes.appeal, change, blame.appeal, change, 1)
        for each in range(OPINIONS):
            row = OPINIONS * change + each
            add(slopes.appeal_by_opinion, row, blame.appeal, change, found.opinions[each])
            blame.opinions[each] += dot(blame.appeal, change, tables.appeal_by_opinion, row, 1)


@_compiled
def _order(found: Layers, blame: Layers, views: Array, neighbours: Array, best: int) -> float:
    """Minus the logarithm of the share of all appeal that the best move gets. Adds to `blame`."""
    count = len(views)
    slots, higher = views >> FITS_AT & 15, views >> HIGHER_AT
    changes, rated = np.empty((count, 3), np.uint32), np.zeros((count, 3), np.float32)
    for cell in range(count):
        changes[cell] = OWN + (higher[cell] > 0), OTHER + (higher[cell] > 0), TOGGLED
        for n in range(2 if slots[cell] & slots[cell] - 1 else 3):
            rated[cell, n] = dot(found.features, cell, found.appeal, changes[cell, n], 1)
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
    # A half can be rated e to the 50th higher than a good move's, so only 64 bits hold their products.
    own, others = np.exp(rated[:, 0].astype(np.float64)), np.exp(rated[:, 1].astype(np.float64))
    errors = np.zeros((count, 3))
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
            add(blame.features, cell, found.appeal, changes[cell, n], errors[cell, n])
            add(blame.appeal, changes[cell, n], found.features, cell, errors[cell, n])
    surprise: float = np.log(whole / own[best_own] / others[best_other])
    return surprise
