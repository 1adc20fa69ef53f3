"""Plays this checkout's level 8 against that of a git revision, until a sequential test has decided.

Each random 3-ply opening is played twice, with sides swapped, and such a pair is one trial.
"""

import argparse
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import cache, partial
from importlib.util import module_from_spec, spec_from_file_location
from io import BytesIO
from math import log
from pathlib import Path
from random import Random
from statistics import fmean, variance
from typing import Any, NamedTuple, TypeAlias
from zipfile import ZipFile

import stack5_widget as s5

Player: TypeAlias = Callable[[s5.Position, int], "s5.Move | str"]  # the number seeds its choice

_ROOT = Path(__file__).parents[1]
_DECISIVE = log(0.95 / 0.05)  # wrong one time in twenty, either way
_PAIRS_AT_ONCE = 10


class Score(NamedTuple):
    """The first player's points in each pair of games."""

    pairs: list[tuple[float, float]]

    @property
    def share(self) -> float:
        return fmean(map(fmean, self.pairs))

    @property
    def error(self) -> float:
        """A won and a lost pair are added to the spread, so that a clean sweep claims no certainty."""
        return float((variance([*map(fmean, self.pairs), 0, 1]) / len(self.pairs)) ** 0.5)

    def evidence(self, gain: float) -> float:
        """The log-likelihood ratio of scoring 50% + `gain` to scoring 50%, by the normal approximation."""
        return gain * (self.share - 0.5 - gain / 2) / self.error**2

    def __str__(self) -> str:
        won, drawn, lost = (sum(pair.count(points) for pair in self.pairs) for points in (1, 0.5, 0))
        low, high = max(self.share - 1.96 * self.error, 0), min(self.share + 1.96 * self.error, 1)
        return f"{self.share:.1%} ({low:.1%} to {high:.1%}): {won} won, {drawn} drawn, {lost} lost"


def play_pair(first: Player, second: Player, seed: int) -> tuple[float, float]:
    random, opening = Random(seed), s5.Position()
    for _ in range(3):
        opening = opening.play(random.choice(opening.legal_moves()))

    def points(side: s5.Side) -> float:
        position = opening
        while not (outcome := position.outcome()):
            position = position.play((first if position.turn is side else second)(position, seed))
        return 0.5 if outcome.winner is None else float(outcome.winner is side)

    return points(s5.Side.CROSS), points(s5.Side.RING)


def level(number: float, position: s5.Position, seed: int, threads: int = 1, **limit: Any) -> s5.Move:
    return s5.Engine(number, seed, threads).best_move(position, **limit)


def earlier_level(revision: str, number: int, position: s5.Position, seed: int, **limit: Any) -> str:
    package = package_at(revision)
    same = package.Position().play(*map(str, position.moves))
    return str(package.Engine(number, seed).best_move(same, **limit))


@cache
def package_at(revision: str) -> Any:
    """The package as it was, under another name, and ready to search. It is unpacked into build/."""
    commit = _git("rev-parse", "--short", revision).decode().strip()
    folder = _ROOT / "build" / "revisions" / commit
    if not folder.exists():
        ZipFile(BytesIO(_git("archive", "--format=zip", f"{commit}:stack5_widget"))).extractall(folder)
    spec: Any = spec_from_file_location(f"stack5_{commit}", folder / "__init__.py")
    package = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(package)
    package.Engine(8).best_move(package.Position(), nodes=1)
    return package


def _git(*arguments: str) -> bytes:
    return subprocess.check_output(["git", *arguments], cwd=_ROOT)


def scores(pool: Executor, first: Player, second: Player, games: int, seed: int = 0) -> Iterator[Score]:
    """The score so far, every few games."""
    score, end = Score([]), seed + games // 2
    for start in range(seed, end, _PAIRS_AT_ONCE):
        seeds = range(start, min(start + _PAIRS_AT_ONCE, end))
        score = Score([*score.pairs, *pool.map(partial(play_pair, first, second), seeds)])
        yield score


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.compare_engines", description=__doc__)
    parser.add_argument("revision")
    parser.add_argument("--seconds", type=float, default=0.02, help="for each move")
    parser.add_argument("--gain", type=float, default=0.04, help="the share of points above half to test for")
    parser.add_argument("--games", type=int, default=4000, help="at most")
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument(
        "--seed", type=int, default=1_000_000, help="of the first opening; benchmarks start at 0"
    )
    options = parser.parse_args()
    package_at(options.revision)
    ours = partial(level, 8, seconds=options.seconds)
    theirs = partial(earlier_level, options.revision, 8, seconds=options.seconds)
    ours(s5.Position(), 0)
    with ThreadPoolExecutor(options.cores) as pool:
        for score in scores(pool, ours, theirs, options.games, options.seed):
            evidence = score.evidence(options.gain)
            print(f"{score}; evidence {evidence:+.2f} of ±{_DECISIVE:.2f}", flush=True)
            if abs(evidence) >= _DECISIVE:
                print("Stronger." if evidence > 0 else "Not stronger by that much.")
                return
    print("Undecided.")


if __name__ == "__main__":
    main()
