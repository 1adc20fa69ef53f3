"""The whole network on a batch of positions: its predictions and their gradient."""

from typing import TypeAlias

import numpy as np
from numba import njit

from stack5_widget import Rules
from stack5_widget.engine.kernel.layout import ABSENT, CHANGES, FEATURES, HIDDEN, INPUTS, OPINIONS, PATTERNS
from stack5_widget.engine.searching.network import TRAITS, Array, Weights, phases, traits

from . import passes
from .rows import add
from .samples import Geometry, Samples, geometry_of

Batch: TypeAlias = dict[Rules, Samples]

# A weight's usual size. It starts out about so large, and learns at a pace to match.
SIZES = {
    "first": 0.4,
    "second": 0.12,
    "second_bias": 0.2,
    "third": 0.025,
    "by_trait": 0.2,
    "appeal": 0.5,
    "by_sum": 0.008,
    "by_peak": 0.08,
    "bias": 0.3,
    "weight": 0.06,
    "deep": 0.1,
    "deep_bias": 0.2,
    "deep_weight": 0.06,
    "doubt_weight": 0.06,
    "appeal_by_opinion": 0.15,
}
_PHASES, _TRAITS = phases().astype(np.float32), traits()
_BY_PHASE = ("bias", "weight", "deep_bias", "deep_weight", "doubt_weight")
_RUN_AT = 16  # in a pattern's number, the bits above this tell how many cells its row lacks


def untrained(random: np.random.Generator) -> Weights:
    shapes = {
        "first": (INPUTS, HIDDEN),
        "second": (HIDDEN, HIDDEN),
        "second_bias": (HIDDEN,),
        "third": (HIDDEN, 5 * FEATURES),
        "by_trait": (TRAITS, FEATURES),
        "appeal": (CHANGES, FEATURES),
        "appeal_by_opinion": (CHANGES, OPINIONS, FEATURES),
        "by_sum": (OPINIONS, FEATURES),
        "by_peak": (OPINIONS, FEATURES),
        "deep": (OPINIONS, OPINIONS),
    } | dict.fromkeys(_BY_PHASE, (_PHASES.shape[1], OPINIONS))
    weights = {
        name: random.normal(0, SIZES[name], shape).astype(np.float32) for name, shape in shapes.items()
    }
    small = ("third", "second_bias", "by_trait", "weight", "deep_weight", "doubt_weight", "appeal_by_opinion")
    return weights | {name: weights[name] / 5 for name in small}


def predict(weights: Weights, batch: Batch) -> tuple[Array, Weights]:
    """Each position's log-odds, doubt and best move's surprise, and the gradient of their losses."""
    # The layers run once for each pattern that occurs, and once for its mirror image.
    places = np.full(3 << _RUN_AT, -1, np.int32)
    occurring, count, found = np.zeros(len(places), np.int32), 0, {}
    for rules, samples in batch.items():
        found[rules], count = _patterns(geometry_of(rules), samples.views, places, occurring, count)
    inputs = _inputs(occurring[:count])
    first = inputs @ weights["first"]
    second = np.maximum(first, 0, out=first) @ weights["second"]
    second += weights["second_bias"]
    third = np.maximum(second, 0, out=second) @ weights["third"]
    both_ways = third.reshape(2, count, 5, FEATURES)
    _add_turned(both_ways[1], both_ways[0], occurring)

    later = passes.Tables._fields[1:]
    tables = passes.Tables(
        both_ways[0], *(_PHASES @ weights[name] if name in _BY_PHASE else weights[name] for name in later)
    )
    by_third = np.zeros_like(both_ways)
    slopes = passes.Tables(by_third[0], *map(np.zeros_like, tables[1:]))
    outputs = [
        passes.run(tables, slopes, _TRAITS, geometry_of(rules), batch[rules], found[rules]) for rules in batch
    ]

    _add_turned(by_third[0], by_third[1], occurring)
    by_third = by_third.reshape(third.shape)
    by_second = by_third @ weights["third"].T
    by_second *= second > 0
    by_first = by_second @ weights["second"].T
    by_first *= first > 0
    gradient = {name: getattr(slopes, name) for name in later}
    gradient |= {name: _PHASES.T @ gradient[name] for name in _BY_PHASE}
    return np.concatenate(outputs), gradient | {
        "first": inputs.T @ by_first,
        "second": first.T @ by_second,
        "second_bias": by_second.sum(axis=0),
        "third": second.T @ by_third,
    }


def losses(weights: Weights, rules: Rules, samples: Samples) -> tuple[float, float]:
    """The squared error of the chance, and the mean surprise of the best move."""
    log_odds, _, surprise = predict(weights, {rules: samples})[0].T
    miss = (1 + np.tanh(log_odds / 2)) / 2 - samples.label
    return (miss[samples.quiet] ** 2).mean(), surprise[samples.best >= 0].mean()


@njit
def _patterns(
    geometry: Geometry, views: Array, places: Array, occurring: Array, count: int
) -> tuple[Array, int]:
    """The patterns as `passes.run` takes them. New ones are added to the `count` that are `occurring`."""
    rows, run = geometry.rows, geometry.rows.shape[1]
    patterns = np.empty((len(views), len(rows)), np.uint32)
    for n in range(len(views)):
        for row in range(len(rows)):
            forwards = backwards = 0
            for place in range(run):
                look = views[n, rows[row, place]] & 7
                forwards, backwards = forwards | look << 3 * place, backwards << 3 | look
            pattern = 5 - run << _RUN_AT | geometry.tables[row] | min(forwards, backwards)
            if places[pattern] < 0:
                places[pattern], occurring[count] = count, pattern
                count += 1
            patterns[n, row] = 2 * places[pattern] + (backwards < forwards)
    return patterns, count


@njit
def _inputs(patterns: Array) -> Array:
    """A row for each pattern, and then one for each mirror image."""
    inputs = np.zeros((2, len(patterns), INPUTS), np.float32)
    for n, pattern in enumerate(patterns):
        run = 5 - (pattern >> _RUN_AT)
        inputs[:, n, INPUTS - 1 - (pattern & PATTERNS > 0)] = 1
        for place in range(5):
            look = pattern >> 3 * place & 7 if place < run else ABSENT
            inputs[0, n, (ABSENT + 1) * place + look] = 1
            inputs[1, n, (ABSENT + 1) * (run - 1 - place if place < run else place) + look] = 1
    return inputs.reshape(-1, INPUTS)


@njit
def _add_turned(source: Array, target: Array, patterns: Array) -> None:
    for n in range(len(source)):
        run = 5 - (patterns[n] >> _RUN_AT)
        for place in range(run):
            add(target, 5 * n + place, source, 5 * n + run - 1 - place, 1)
