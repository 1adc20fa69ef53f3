"""Improves the network by self-play, and calibrates it. Run it again to go on where it was stopped."""

import argparse
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from zlib import crc32

import numpy as np

from stack5_widget import Rules
from stack5_widget.engine.searching.network import Weights, read_weights, shipped_weights, tabulate
from stack5_widget.runtime.parallel import cores

from . import calibration, model
from .fitting import fit
from .games import Games, self_play
from .samples import Samples, joined, samples_of

_GAMES_A_FILE = 400
_SIZES = (9, 9, 7, 9, 9, 8, 9, 9, 10, 9, 9, 11, 9, 9, 12, 9)
_ODD_RULES = (Rules(5, 5, line=4), Rules(6, 6, line=4), Rules(line=4), Rules(4, 4, line=3), Rules(6, 6))
_SLIPS = 0.08
_MEMORY = 3  # generations whose games are fitted
_CALIBRATION_NODES = 5000


def play(
    folder: Path, weights: Weights, wanted: Iterable[tuple[Rules, int]], nodes: int, slips: float
) -> list[Games]:
    """So many games under each of these rules. Each lot is a file, and is played only if that is missing."""
    networks = {line: tabulate(weights, line) for line in (3, 4, 5)}
    folder.mkdir(parents=True, exist_ok=True)

    def lot(number: int, rules: Rules, count: int) -> Games:
        file, seed = (
            folder / f"games-{number}.npz",
            crc32(f"{folder.parent.name} {folder.name} {number}".encode()),
        )
        if not file.exists():
            self_play(networks[rules.line], rules, count, nodes, slips, seed).save(file)
            print(file, flush=True)
        return Games.load(file)

    pool = ThreadPoolExecutor(cores())
    try:
        return [each.result() for each in [pool.submit(lot, n, *asked) for n, asked in enumerate(wanted)]]
    finally:
        pool.shutdown(cancel_futures=True)


def learn(options: argparse.Namespace) -> Weights:
    random = np.random.default_rng(0)
    weights = model.untrained(random) if options.from_nothing else shipped_weights()
    files = -(-options.games // _GAMES_A_FILE)
    wanted = [(Rules(size, size), min(options.games, _GAMES_A_FILE)) for size in islice(cycle(_SIZES), files)]
    wanted += [(rules, options.games // 40 + 1) for rules in _ODD_RULES]
    played: list[list[Games]] = []
    for generation in range(1, options.generations + 1):
        folder = options.folder / f"generation-{generation}"
        played.append(play(folder, weights, wanted, options.nodes, _SLIPS))
        if not (file := folder / "weights.npz").exists():
            recent = [games for lots in played[-_MEMORY:] for games in lots]
            rules = dict.fromkeys(games.rules for games in recent)
            samples = {r: joined([samples_of(games) for games in recent if games.rules == r]) for r in rules}
            print(
                "Losses on the new games:",
                model.losses(weights, Rules(), samples_of(played[-1][0])),
                flush=True,
            )
            save(fit(weights, samples, options.steps, options.rate, np.random.default_rng(generation)), file)
        weights = read_weights(file)
    return weights


def calibrate(weights: Weights, folder: Path, games: int) -> Weights:
    """One set of fresh games chooses the stretch, and another shows the outcome."""
    wanted = [(Rules(size, size), games) for size in range(7, 13)]

    def fresh(name: str, weights: Weights) -> dict[str, Samples]:
        lots = play(folder / name, weights, wanted, _CALIBRATION_NODES, 0)
        return {f"{x.rules.width}×{x.rules.height}": calibration.estimates(samples_of(x)) for x in lots}

    stretch = calibration.best_stretch(fresh("stretch", weights).values())
    weights = weights | {name: weights[name] * stretch for name in ("weight", "deep_weight", "doubt_weight")}
    print(f"Log-odds stretched by {stretch:.2f}.\n\n{calibration.table(fresh('check', weights))}")
    return weights


def save(weights: Weights, file: Path) -> None:
    np.savez_compressed(draft := file.with_stem("draft"), **weights)  # type: ignore[arg-type]
    draft.replace(file)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.train_engine", description=__doc__)
    parser.add_argument("folder", type=Path, help="for the games and weights.npz; its name seeds the games")
    parser.add_argument("--generations", type=int, default=3)
    parser.add_argument("--games", type=int, default=16_000, help="a generation")
    parser.add_argument("--nodes", type=int, default=1500, help="a move")
    parser.add_argument("--steps", type=int, default=4000, help="of the optimiser, a generation")
    parser.add_argument("--rate", type=float, default=0.015, help="of learning; 0.08 suits new weights")
    parser.add_argument("--calibration-games", type=int, default=200, help="a board, twice over")
    parser.add_argument("--from-nothing", action="store_true", help="rather than from the package's weights")
    options = parser.parse_args(arguments)
    folder = options.folder / f"calibration-{options.generations}"
    save(calibrate(learn(options), folder, options.calibration_games), options.folder / "weights.npz")


if __name__ == "__main__":
    main()
