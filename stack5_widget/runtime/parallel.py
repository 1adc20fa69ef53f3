"""Runs independent jobs side by side, and keeps what is done if the user interrupts."""

import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from threading import Event
from typing import Any, TypeVar

from . import scheduler
from .progress_bar import progress_bar

Job = TypeVar("Job")
Result = TypeVar("Result")

_AHEAD = 1000  # jobs handed to an executor at a time; each wait looks at all of them


def side_by_side(
    work: Callable[[Job, Event | None], Result],
    jobs: Sequence[Job],
    executor: Executor | None,
    *,
    title: str,
    progress: bool,
    in_processes: bool = False,
) -> dict[int, Result]:
    """`work(job, stop)` for each job, keyed and ordered by the job's index.

    With no `executor` they run on a task a core, or `in_processes` if that can help. After a
    KeyboardInterrupt, the jobs that had not finished are missing.
    """
    done: dict[int, Result] = {}
    with suppress(KeyboardInterrupt), progress_bar(title, len(jobs), "game", progress) as advance:
        run_rest = partial(_run_rest, work, jobs, done, advance)
        if in_processes and executor is None and _processes_can_help():
            try:
                with _processes() as pool:
                    run_rest(pool)
            except (BrokenExecutor, OSError, NotImplementedError) as error:
                warnings.warn(f"Going on in this process, since the others failed: {error}", stacklevel=3)
        run_rest(_checked(executor))
    return dict(sorted(done.items()))


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _run_rest(
    work: Callable[[Job, Event | None], Result],
    jobs: Sequence[Job],
    done: dict[int, Result],
    advance: Callable[[int], object],
    pool: Executor | None,
) -> None:
    stop = Event()
    shared_stop = stop if isinstance(pool, ThreadPoolExecutor) else None  # an Event cannot be pickled
    waiting = (index for index in range(len(jobs)) if index not in done)
    running: dict[Future[Result], int] = {}
    try:
        while len(done) < len(jobs):
            for index in islice(waiting, (_AHEAD if pool else cores()) - len(running)):
                job = partial(work, jobs[index])
                running[pool.submit(job, shared_stop) if pool else scheduler.Task("job", job)] = index
            scheduler.finish(scheduler.awaiting(list(running)))
            for future in [future for future in running if future.done()]:
                done[running[future]] = future.result()
                del running[future]
                advance(1)
    finally:
        done |= {index: f.result() for f, index in running.items() if f.done() and not f.exception()}
        for future in running:
            future.cancel()
        stop.set()


def _checked(executor: Any) -> Any:
    if hasattr(executor, "get_executor"):  # a Dask client
        return executor.get_executor(pure=False)
    if executor is None or hasattr(executor, "submit"):
        return executor
    raise TypeError(f"executor must be a concurrent.futures.Executor or a Dask Client, not {executor!r:.60}.")


def _processes_can_help() -> bool:
    return scheduler.has_threads and cores() > 1 and bool(sys.executable) and not hasattr(sys, "frozen")


@contextmanager
def _processes() -> Iterator[Executor]:
    """loky's processes never import the user's script, which therefore needs no `__main__` guard."""
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(cores(), initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)
