"""What the benchmarks of strength share. `scripts/compare_engines.py` has the method."""

from concurrent.futures import Executor, ProcessPoolExecutor
from multiprocessing import get_context

from scripts.compare_engines import Player, package_at, scores
from stack5_widget import engine
from tests.benchmarks.figure import Figure

FIRST_RELEASE, LAST_RELEASE = "ac033e4", "486248a"


def get_ready() -> None:
    engine.warm_up()
    package_at(FIRST_RELEASE)
    package_at(LAST_RELEASE)


def two_processes() -> Executor:
    get_ready()
    return ProcessPoolExecutor(2, get_context("spawn"), get_ready)


def match(
    pool: Executor, name: str, first: Player, second: Player, games: int, least: float, most: float = 1
) -> Figure:
    *_, score = scores(pool, first, second, games)
    target = f"at least {least:.0%}" if most == 1 else f"{least:.0%} to {most:.0%}"
    return Figure(name, str(score), target, least <= score.share <= most)
