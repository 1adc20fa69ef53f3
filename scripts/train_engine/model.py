"""The network's two predictions, their gradients, and Adam."""

import numpy as np

from stack5_widget.engine.kernel.layout import FEATURES, PATTERNS
from stack5_widget.engine.searching.network import (
    INPUTS,
    Array,
    Weights,
    activations,
    both_ways,
    mirrored,
    phases,
)

from .batches import CELLS, WINDOWS, Batch, beside, from_beside
from .games import Samples

_HIDDEN = 64
_BATCH = 512
_ORDERING_WEIGHT = 0.05  # against the weight of the winning chance
_DECAY = 0.02
_MIRRORS = mirrored(np.arange(2 * PATTERNS))
_PHASES = phases().astype(np.float32)
_COVERS = (WINDOWS.T.ravel() == np.arange(CELLS)[:, None]).astype(np.float32)  # [cell, place and window]


def untrained(random: np.random.Generator) -> Weights:
    shapes = {
        "first": ((INPUTS, _HIDDEN), 0.4),
        "second": ((_HIDDEN, _HIDDEN), 0.15),
        "second_bias": ((_HIDDEN,), 0.01),
        "third": ((_HIDDEN, FEATURES + 25), 0.002),
        "bias": ((_PHASES.shape[1], FEATURES), 0.1),
        "weight": ((_PHASES.shape[1], FEATURES), 0.02),
    }
    weights = {name: random.normal(0, spread, shape) for name, (shape, spread) in shapes.items()}
    weights["bias"][-1] += 0.5
    weights["weight"][-1] += np.resize([0.2, -0.2], FEATURES)
    return {name: values.astype(np.float32) for name, values in weights.items()}


class Prediction:
    """`log_odds` of the mover's chance, and the `appeal` of each move by [direction, own cell]."""

    def __init__(self, weights: Weights, batch: Batch) -> None:
        self._weights, self._batch = weights, batch
        # The layers run once for each pattern that occurs, or whose mirror image does.
        occurs = np.zeros(2 * PATTERNS, bool)
        occurs[batch.patterns] = occurs[::PATTERNS] = True
        patterns = np.flatnonzero(occurs | occurs[_MIRRORS])
        row_of = np.zeros(2 * PATTERNS, np.intp)
        row_of[patterns] = np.arange(len(patterns))
        self._rows, self._mirrors = row_of[batch.patterns], row_of[_MIRRORS[patterns]]
        self._empties = row_of[batch.patterns[:, 0] & PATTERNS]
        self._layers = activations(weights, patterns)
        outputs = np.ascontiguousarray(self._symmetric(self._layers[-1]).T)
        self.log_odds = self._judge(outputs[:FEATURES])
        self.appeal = self._order(outputs[FEATURES:])

    def _symmetric(self, by_pattern: Array) -> Array:
        return both_ways(by_pattern, by_pattern[self._mirrors])

    def _judge(self, features: Array) -> Array:
        self._phase = _PHASES[self._batch.samples.tiles_left]
        summed = features.take(self._rows, axis=1).sum(axis=1).T - features[:, self._empties].sum(axis=1)
        self._hidden = np.maximum(summed + self._phase @ self._weights["bias"], 0)
        log_odds: Array = (self._hidden * (self._phase @ self._weights["weight"])).sum(axis=1)
        return log_odds

    def _order(self, appeals: Array) -> Array:
        batch = self._batch
        lanes = [_COVERS @ appeals[n::5].take(self._rows, axis=1).reshape(WINDOWS.size, -1) for n in range(5)]
        opened, closed = lanes[4] * (batch.slots == 0), lanes[4] * (batch.slots == 1)
        around = (batch.joined * beside(opened) + batch.fits * beside(closed)).sum(axis=0) - closed
        own, other = (around + np.where(batch.exposed, lanes[n + 1], lanes[n]) for n in (0, 2))
        return np.where(batch.fits, own + beside(other), -1e4)

    def errors(self) -> tuple[Array, Array, Array]:
        """The gradients of both cross-entropies by the predictions, and the two losses themselves."""
        samples = self._batch.samples
        miss = ((1 + np.tanh(self.log_odds / 2)) / 2 - samples.label) * samples.quiet
        shares = np.exp(np.maximum(self.appeal - self.appeal.max(axis=(0, 1)), -30)) * self._batch.fits
        shares /= shares.sum(axis=(0, 1))
        teaches = samples.chance > 0  # in a lost position no move is better than another
        losses = np.array(
            [(miss**2).sum() / samples.quiet.sum(), -np.log(shares[self._batch.best])[teaches].mean()]
        )
        shares[self._batch.best] -= 1
        return miss.astype(np.float32), shares * teaches * _ORDERING_WEIGHT, losses

    def gradients(self, by_odds: Array, by_appeal: Array) -> Weights:
        weights, (inputs, first, second, _) = self._weights, self._layers
        by_sum = by_odds[:, None] * (self._phase @ weights["weight"]) * (self._hidden > 0)
        by_output = np.stack([*self._by_features(by_sum), *self._by_appeals(by_appeal)], axis=1)
        by_output = self._symmetric(by_output.astype(np.float32))
        by_second = by_output @ weights["third"].T * (second > 0)
        by_first = by_second @ weights["second"].T * (first > 0)
        return {
            "first": inputs.T @ by_first,
            "second": first.T @ by_second,
            "second_bias": by_second.sum(axis=0),
            "third": second.T @ by_output,
            "bias": self._phase.T @ by_sum,
            "weight": self._phase.T @ (by_odds[:, None] * self._hidden),
        }

    def _by_pattern(self, by_window: Array) -> Array:
        return np.bincount(self._rows.ravel(), by_window.ravel(), len(self._mirrors))

    def _by_features(self, by_sum: Array) -> list[Array]:
        empties = np.bincount(self._empties, minlength=len(self._mirrors))
        columns = by_sum.T.astype(float)
        return [
            self._by_pattern(np.tile(column, len(WINDOWS))) - empties * column.sum() for column in columns
        ]

    def _by_appeals(self, by_appeal: Array) -> list[Array]:
        batch = self._batch
        own, other = by_appeal.sum(axis=0), from_beside(by_appeal)
        around = own + other
        toggled = from_beside(batch.joined * around) * (batch.slots == 0)
        toggled += (from_beside(batch.fits * around) - around) * (batch.slots == 1)
        safe = ~batch.exposed
        lanes = [x.astype(float) for x in (own * safe, own * ~safe, other * safe, other * ~safe, toggled)]
        return [self._by_pattern(lane[WINDOWS[:, place]]) for place in range(5) for lane in lanes]


def losses(weights: Weights, samples: Samples) -> Array:
    """The squared error of the chance, and the cross-entropy of the best move."""
    parts = np.array_split(np.arange(len(samples.best)), len(samples.best) // _BATCH + 1)
    mean: Array = np.mean([Prediction(weights, Batch(samples.rows(p))).errors()[2] for p in parts], axis=0)
    return mean


def fit(start: Weights, samples: Samples, steps: int, rate: float, random: np.random.Generator) -> Weights:
    """AdamW, with a learning rate that warms up briefly and then falls to nothing."""
    weights = {name: values.copy() for name, values in start.items()}
    mean, square = ({name: np.zeros_like(values) for name, values in start.items()} for _ in range(2))
    for step in range(1, steps + 1):
        prediction = Prediction(weights, Batch(samples.rows(random.integers(len(samples.best), size=_BATCH))))
        pace = rate * min(step / 30, 1 - step / steps)
        for name, gradient in prediction.gradients(*prediction.errors()[:2]).items():
            mean[name] += 0.1 * (gradient - mean[name])
            square[name] += 0.01 * (gradient**2 - square[name])
            direction = mean[name] / (1 - 0.9**step) / (np.sqrt(square[name] / (1 - 0.99**step)) + 1e-6)
            weights[name] -= pace * (0.2 if name == "third" else 1) * (direction + _DECAY * weights[name])
    return weights
