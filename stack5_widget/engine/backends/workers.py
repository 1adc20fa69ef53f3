"""Runs the kernel on other threads, while the caller's own watches the clock, `stop` and Ctrl-C."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from math import inf
from threading import Event
from time import perf_counter
from typing import TypeVar

from ..kernel.layout import Board
from ..limits import check_stop
from .loading import POLL_SECONDS

Result = TypeVar("Result")

MOST_THREADS = 256


def run(
    job: Callable[[int], Result],
    boards: Sequence[Board],
    stop: Event | None,
    deadline: float = inf,
    race: bool = False,
) -> list[Result]:
    """`job(n)` for each board's number. All are halted at `deadline`, or in a `race` once one is done."""
    with ThreadPoolExecutor(len(boards), "stack5-engine") as pool:
        try:
            futures = [pool.submit(job, number) for number in range(len(boards))]
            running = set(futures)
            while running and (left := deadline - perf_counter()) > 0:
                done, running = wait(running, min(left, POLL_SECONDS), FIRST_COMPLETED)
                check_stop(stop)
                if done and race:
                    break
        finally:
            for board in boards:
                board["node_limit"] = -1
    return [future.result() for future in futures]
