"""Level 8 on two threads against itself on one, a game at a time."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from scripts.compare_engines import level, scores
from stack5_widget import engine
from tests.benchmarks.figure import Figure

SECONDS = 0.015
GAMES = 400


def measure() -> Iterator[Figure]:
    engine.warm_up()
    one, two = (partial(level, 8, threads=threads, seconds=SECONDS) for threads in (1, 2))
    with ThreadPoolExecutor(1) as pool:
        *_, score = scores(pool, two, one, GAMES)
    name, wins = f"Two threads against one, {SECONDS} s a move", score.share - 1.96 * score.error > 0.5
    yield Figure(name, str(score), "an interval above 50%", wins)
