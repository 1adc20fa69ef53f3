"""Learn the evaluation from nothing by self-play, calibrate it, and save the weights."""

import argparse
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from stack5_widget.engine.searching.network import WEIGHTS_FILE, Weights, tabulate

from . import calibration, model
from .games import Samples, joined, self_play


class Generation(NamedTuple):
    games: int
    nodes: int  # a move
    steps: int  # of the optimiser
    memory: int  # generations whose games are fitted


SCHEDULE = (
    Generation(150, 500, 150, 1),
    Generation(300, 700, 300, 1),
    Generation(700, 1000, 500, 1),
    Generation(1800, 1500, 900, 2),
    Generation(3400, 1500, 3000, 2),
)
_SLIPS = 0.1
_LEARNING_RATE = 0.006
_CALIBRATION_GAMES, _CALIBRATION_NODES = 300, 5000


def learn(seed: int, scale: float) -> Weights:
    random, generator = Random(seed), np.random.default_rng(seed)
    weights = model.untrained(generator)
    played: list[Samples] = []
    for number, (games, nodes, steps, memory) in enumerate(SCHEDULE, 1):
        played.append(self_play(tabulate(weights), _scaled(games, scale), nodes, _SLIPS, random))
        value, ordering = model.losses(weights, played[-1].rows(slice(10_000)))
        print(
            f"Generation {number}: {len(played[-1].best):,} positions, losses {value:.4f} and {ordering:.3f}",
            flush=True,
        )
        weights = model.fit(
            weights, joined(played[-memory:]), _scaled(steps, scale), _LEARNING_RATE, generator
        )
    return weights


def calibrate(weights: Weights, seed: int, scale: float) -> Weights:
    """One set of fresh games chooses the stretch, and another shows the outcome."""
    random, games = Random(f"calibration {seed}"), _scaled(_CALIBRATION_GAMES, scale)

    def fresh_games(weights: Weights) -> Samples:
        return calibration.estimates(self_play(tabulate(weights), games, _CALIBRATION_NODES, 0, random))

    stretch = calibration.best_stretch(fresh_games(weights))
    weights = weights | {"weight": weights["weight"] * stretch}
    print(f"\nLog-odds stretched by {stretch:.2f}. On {games} more games:\n")
    print(calibration.table(fresh_games(weights)))
    return weights


def _scaled(amount: int, scale: float) -> int:
    return max(2, round(amount * scale))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.train_engine", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the games and the fitting steps")
    parser.add_argument(
        "--output", type=Path, default=WEIGHTS_FILE, help="by default the package's own weights"
    )
    options = parser.parse_args()
    weights = calibrate(learn(options.seed, options.scale), options.seed, options.scale)
    np.savez_compressed(options.output, **weights)  # type: ignore[arg-type]


if __name__ == "__main__":
    main()
