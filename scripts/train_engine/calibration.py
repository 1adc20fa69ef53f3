"""Makes the search's winning chances match results, and shows how well they do."""

from itertools import pairwise

import numpy as np

from .games import Samples

_BANDS = (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)


def estimates(samples: Samples, first_ply: int = 4) -> Samples:
    """The positions after the random opening moves whose chance is not a proof."""
    laid = samples.tiles_left.max() - samples.tiles_left
    return samples.rows((laid >= first_ply) & (samples.chance > 0) & (samples.chance < 1))


def best_stretch(samples: Samples) -> float:
    """The factor on the log-odds that predicts the results best."""
    factors = np.arange(0.5, 2, 0.01)
    chances = 1 / (1 + (1 / samples.chance - 1) ** factors[:, None])
    return float(factors[((chances - samples.result) ** 2).mean(axis=1).argmin()])


def table(samples: Samples) -> str:
    """In Markdown."""
    lines = ["| Chance given | Positions | Mean chance | Mean result |", "|---|---|---|---|"]
    for low, high in pairwise(_BANDS):
        band = samples.rows((samples.chance >= low) & (samples.chance < high))
        if count := len(band.chance):
            means = f"{band.chance.mean():.1%} | {band.result.mean():.1%}"
            lines.append(f"| {low:.0%} to {high:.0%} | {count:,} | {means} |")
    error, guess = (((samples.result - chance) ** 2).mean() for chance in (samples.chance, 0.5))
    return "\n".join(
        [*lines, "", f"Mean squared error {error:.3f}, against {guess:.3f} for always saying 50%."]
    )
