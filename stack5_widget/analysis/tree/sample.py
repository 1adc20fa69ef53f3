"""What uniformly random games say about a game tree."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from ...collection.estimates import Estimate, Z, share
from ...rules import Ending, Side
from ...rules.outcome import DRAW

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ...engine.counting.census import RandomGames

OUTCOMES = {"crosses": Side.CROSS.result, "rings": Side.RING.result, "draws": DRAW}


class SampledDepth(NamedTuple):
    """Knuth's estimates for one depth, and the legal moves in the random games that went on from it."""

    nodes: Estimate
    branching: Estimate
    crosses: float
    rings: float
    draws: float


@dataclass(frozen=True)
class TreeSample:
    """Estimates from `games` uniformly random games, each with its 95% interval.

    `outcomes`, `endings` and `lengths` are shares of those games; a length counts plies from the root.
    `size` is Knuth's estimate of the nodes in the whole tree, and `leaves` of its complete games.
    """

    games: int
    depths: list[SampledDepth]
    outcomes: dict[str, Estimate]
    endings: dict[str, Estimate]
    lengths: dict[int, Estimate]
    length: Estimate
    score: Estimate  # crosses' points a game
    size: Estimate
    leaves: Estimate


def summarise(played: RandomGames) -> TreeSample:
    import numpy as np

    choices, winners = played.choices, played.winners
    games, lengths = len(choices), np.count_nonzero(choices, axis=1)
    won = {"crosses": winners == Side.CROSS.value, "rings": winners == Side.RING.value, "draws": winners == 0}

    # Knuth: a game that chose among b1, b2, ... moves stands for b1 * b2 * ... nodes at each depth.
    weights, sizes, leaves = np.ones(games), np.zeros(games), np.zeros(games)
    depths = []
    for depth in range(int(lengths.max()) + 1):
        ends = lengths == depth
        sizes += weights
        leaves[ends] = weights[ends]
        finished = (float(weights[ends & won[name]].sum() / games) for name in OUTCOMES)
        depths.append(SampledDepth(_mean(weights), _mean(choices[lengths > depth, depth]), *finished))
        weights = weights * choices[:, depth]

    endings = Counter(played.endings)
    score = _mean(won["crosses"] + won["draws"] / 2)
    return TreeSample(
        games=games,
        depths=depths,
        outcomes={name: share(int(mask.sum()), games) for name, mask in won.items()},
        endings={str(ending): share(endings[ending], games) for ending in Ending},
        lengths={plies: share(count, games) for plies, count in sorted(Counter(lengths.tolist()).items())},
        length=_mean(lengths),
        score=score._replace(high=min(1.0, score.high)),
        size=_mean(sizes),
        leaves=_mean(leaves),
    )


def _mean(values: NDArray[Any]) -> Estimate:
    """The mean of values that cannot be negative."""
    if len(values) < 2:
        return Estimate(float(values[0]) if len(values) else math.nan, math.nan, math.nan)
    scale = float(values.max()) or 1.0  # the squares of 1e200 would overflow
    mean = float(values.mean())
    reach = Z * scale * float((values / scale).std(ddof=1)) / math.sqrt(len(values))
    return Estimate(mean, max(0.0, mean - reach), mean + reach)
