"""Runs the kernel so that the clock, `stop` and Ctrl-C can halt it."""

from collections.abc import Callable, Sequence
from contextlib import closing
from math import inf
from time import perf_counter
from typing import TypeVar

from ...runtime import scheduler
from ...runtime.scheduler import Steps, Task, awaiting
from ..kernel.layout import Board

Result = TypeVar("Result")

MOST_THREADS = 256
_GROWTH = 1.02  # of each further slice, so that even work that the table cannot hold comes to an end


def run_workers(
    job: Callable[[int], Steps[Result]],
    boards: Sequence[Board],
    deadline: float = inf,
    race: bool = False,
) -> Steps[list[Result]]:
    """Run `job(n)` for each board's number, a thread each, and give their results.

    All are halted at `deadline`, or in a `race` once one is done. Without threads only `job(0)` runs, so it
    must be able to do all the work. It is halted between its steps.
    """
    if not scheduler.has_threads:
        return [(yield from _halting_at(deadline, job(0), boards[0]))]
    tasks: list[Task[Result]] = []
    try:
        for number in range(len(boards)):
            tasks.append(Task("engine", lambda _, number=number: job(number)))  # type: ignore[misc]
        if race:
            yield from awaiting(tasks, deadline)
        else:
            for task in tasks:
                yield from awaiting([task], deadline)
    finally:
        for board in boards:
            board["node_limit"] = -1  # halts the kernel
        for task in tasks:
            task.join()
    return [task.result() for task in tasks]


def sliced(call: Callable[[], int], board: Board, nodes: float) -> Steps[int]:
    """Make one `call` of the kernel. Without threads it is a step, or one for every so many `nodes`.

    Each slice starts from the top, and finds in the table what the earlier ones have done.
    """
    if scheduler.has_threads:
        return call()
    while True:
        yield None
        limit = int(board["node_limit"])
        pause = int(min(limit, int(board["nodes"]) + nodes))
        board["node_limit"] = pause
        result = call()
        board["node_limit"] = limit
        was_paused = pause < board["nodes"] <= limit
        if not was_paused:
            return result
        nodes *= _GROWTH


def _halting_at(deadline: float, steps: Steps[Result], board: Board) -> Steps[Result]:
    """Take `steps`, and halt the kernel on `board` between two of them once `deadline` has passed."""
    with closing(steps):
        while True:
            if perf_counter() >= deadline:
                board["node_limit"] = -1
            try:
                next(steps)
            except StopIteration as end:
                return end.value  # type: ignore[no-any-return]
            yield None
