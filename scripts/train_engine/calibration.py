"""Makes the search's winning chances match results, and shows how well they do."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from stack5_widget.engine.kernel.layout import LAST_PHASE
from stack5_widget.engine.searching.network import Array

from .games import LONGEST_OPENING
from .samples import Samples

_BANDS = (0, 0.2, 0.4, 0.6, 0.8, 1)


def estimates(samples: Samples) -> Samples:
    """The positions after the careless opening whose chance is not a proof."""
    searched: Array = (
        (samples.phase <= LAST_PHASE - LONGEST_OPENING) & (samples.chance > 0) & (samples.chance < 1)
    )
    return samples.rows(searched)


def best_stretch(boards: Iterable[Samples]) -> float:
    """The factor on the log-odds that predicts the results best."""
    factors = np.arange(0.5, 2, 0.01)
    misses = (1 / (1 + (1 / each.chance - 1) ** factors[:, None]) - each.result for each in boards)
    return float(factors[np.sum([(miss**2).mean(axis=1) for miss in misses], axis=0).argmin()])


def table(by_board: dict[str, Samples]) -> str:
    """In Markdown: for each band of chances, its mean chance and mean result on each board."""
    rows = [["Chance given", *by_board], ["---"] * (1 + len(by_board))]
    for low, high in pairwise(_BANDS):
        bands = (each.rows((each.chance >= low) & (each.chance < high)) for each in by_board.values())
        means = (f"{b.chance.mean():.0%} → {b.result.mean():.0%}" if len(b.chance) else "" for b in bands)
        rows.append([f"{low:.0%} to {high:.0%}", *means])
    errors = [[((s.result - guess) ** 2).mean() for guess in (s.chance, 0.5)] for s in by_board.values()]
    rows.append(["Squared error (of always 50%)", *(f"{ours:.3f} ({even:.3f})" for ours, even in errors)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
