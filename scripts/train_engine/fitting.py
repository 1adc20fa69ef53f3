"""The optimiser: Muon for the inner layers, and Adam for the rest."""

import numpy as np

from stack5_widget.engine.searching.network import Array, Weights

from .model import SIZES, Batch, predict

_BATCH = 2048
_DECAY = 0.03
_INNER = ("first", "second", "third")


def fit(start: Weights, samples: Batch, steps: int, rate: float, random: np.random.Generator) -> Weights:
    """The pace warms up briefly, and then falls to nothing."""
    weights = {name: values.copy() for name, values in start.items()}
    mean, square = ({name: np.zeros_like(values) for name, values in start.items()} for _ in range(2))
    counts = np.array([len(each.best) for each in samples.values()])
    for step in range(1, steps + 1):
        sizes = random.multinomial(_BATCH, counts / counts.sum())
        batch = {
            rules: each.rows(random.integers(len(each.best), size=size))
            for (rules, each), size in zip(samples.items(), sizes, strict=True)
        }
        pace = rate * min(step / 30, 1 - step / steps)
        for name, gradient in predict(weights, batch)[1].items():
            mean[name] += 0.1 * (gradient - mean[name])
            square[name] += 0.01 * (gradient**2 - square[name])
            if name in _INNER:
                direction = _evened(0.9 * mean[name] + 0.1 * gradient)
            else:
                direction = mean[name] / (1 - 0.9**step) / (np.sqrt(square[name] / (1 - 0.99**step)) + 1e-6)
            weights[name] -= pace * (SIZES[name] * direction + _DECAY * weights[name])
    return weights


def _evened(matrix: Array) -> Array:
    """The same directions, all about equally strong, and as large as a usual step of Adam."""
    left, strengths, right = np.linalg.svd(matrix, full_matrices=False)
    even = strengths / (strengths + 1e-3 * strengths[0] + 1e-12)
    evened: Array = 0.25 * max(matrix.shape) ** 0.5 * left * even @ right
    return evened
