"""Runs the kernel so that the clock, `stop` and Ctrl-C can halt it."""

from collections.abc import Callable, Sequence
from math import inf
from time import perf_counter
from typing import TypeVar

from ...runtime import scheduler
from ...runtime.scheduler import Steps, Task, awaiting
from ..kernel.layout import Board

Result = TypeVar("Result")

MOST_THREADS = 256
_NODES_A_SLICE = 10_000


def run(
    job: Callable[[int], Result], boards: Sequence[Board], deadline: float = inf, race: bool = False
) -> Steps[list[Result]]:
    """`job(n)` for each board's number. All are halted at `deadline`, or in a `race` once one is done.

    Without threads only `job(0)` runs, so it must be able to do all the work, and to go on after a halt.
    """
    if not scheduler.has_threads:
        return [(yield from _in_slices(job, boards[0], deadline))]
    tasks: list[Task[Result]] = []
    try:
        for number in range(len(boards)):
            tasks.append(Task("engine", lambda _, number=number: job(number)))  # type: ignore[misc]
        for some in [tasks] if race else [[task] for task in tasks]:
            yield from awaiting(some, deadline)
    finally:
        for board in boards:
            board["node_limit"] = -1
        for task in tasks:
            task.join()
    return [task.result() for task in tasks]


def _in_slices(job: Callable[[int], Result], board: Board, deadline: float) -> Steps[Result]:
    """Work limited by nodes alone stays in one piece: a halt would change its result."""
    budget = board["node_limit"]
    while True:
        if deadline < inf:
            board["node_limit"] = min(budget, board["nodes"] + _NODES_A_SLICE)
        result = job(0)
        if not board["node_limit"] < board["nodes"] <= budget or perf_counter() >= deadline:
            return result
        yield None
