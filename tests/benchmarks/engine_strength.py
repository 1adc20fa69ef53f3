"""Level 8 on one thread against the last release, and against the C baseline."""

from collections.abc import Iterator
from functools import partial
from statistics import mean
from time import perf_counter

import stack5_widget as s5
from scripts.compare_engines import earlier_level, level
from tests.benchmarks.engine_baseline import ask, compiled_baseline
from tests.benchmarks.figure import Figure
from tests.benchmarks.matches import LAST_RELEASE, match, two_processes

SECONDS = 0.1
A_HUNDREDTH = partial(level, 8, seconds=SECONDS / 100)


def baseline(program: str, position: s5.Position, seed: int) -> str:
    return ask(program, "move", SECONDS, *position.moves)[0]


def time_taken() -> Figure:
    times = []
    for seed in range(10):
        position = s5.Position()
        while not position.outcome():
            began = perf_counter()
            move = A_HUNDREDTH(position, seed)
            times.append(perf_counter() - began)
            position = position.play(move)
    return Figure("Time taken when given 1 ms", f"{1000 * mean(times):.2f} ms on average", "reported", True)


def measure() -> Iterator[Figure]:
    ours = partial(level, 8, seconds=SECONDS)
    with compiled_baseline() as program, two_processes() as pool:
        theirs = partial(earlier_level, LAST_RELEASE, 8, seconds=SECONDS)
        yield match(pool, f"Against {LAST_RELEASE}, {SECONDS} s a move each", ours, theirs, 400, 0.58)
        theirs = partial(baseline, program)
        yield match(
            pool, "Against the C baseline, with a hundredth of its time", A_HUNDREDTH, theirs, 200, 0.5
        )
        yield time_taken()
        yield match(pool, f"Against the C baseline, {SECONDS} s a move each", ours, theirs, 60, 0.75)
