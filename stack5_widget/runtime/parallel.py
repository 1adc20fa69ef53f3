"""Runs independent jobs side by side, and keeps what is done if the user interrupts."""

import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import islice
from threading import Event
from typing import Any, TypeVar

from . import scheduler
from .child import end_with_parent
from .progress_bar import progress_bar

Job = TypeVar("Job")
Result = TypeVar("Result")

_AHEAD = 1000  # jobs handed to an executor at a time; each wait looks at all of them
_MOST_PROCESSES = 8  # each loads the engine, and has a table of its own


def side_by_side(
    work: Callable[[Job, Event | None], Result],
    jobs: Sequence[Job],
    executor: Executor | None,
    *,
    title: str,
    progress: bool,
    in_processes: bool = False,
    lanes: int | None = None,
    each: Callable[[int, Result], object] = lambda index, result: None,
) -> dict[int, Result]:
    """`work(job, stop)` for each job, keyed and ordered by the job's index.

    With no `executor` they run on `lanes` tasks, by default one a core, or `in_processes` if that can help.
    `each` gets every result as it comes, on the caller's thread. After a KeyboardInterrupt, the jobs that
    had not finished are missing.
    """
    done: dict[int, Result] = {}
    told = 0

    def tell(bar: Callable[[int], object]) -> None:
        nonlocal told
        for index, result in list(done.items())[told:] if told < len(done) else ():
            each(index, result)
            told += 1
            bar(1)

    with suppress(KeyboardInterrupt), progress_bar(title, len(jobs), "game", progress) as bar:
        advance = partial(tell, bar)
        if executor is not None:
            _on_executor(work, jobs, done, advance, _checked(executor), cancelling=True)
        elif in_processes and _processes_can_help():
            try:
                with _processes() as pool:
                    _on_executor(work, jobs, done, advance, pool, cancelling=False)
            except (BrokenExecutor, OSError, NotImplementedError) as error:
                warnings.warn(f"Going on in this process, since the others failed: {error}", stacklevel=3)
        _on_tasks(work, jobs, done, advance, lanes or cores())
    tell(lambda _: None)
    return dict(sorted(list(done.items())[:told]))


def together(
    works: Sequence[Callable[[Event], scheduler.Steps[Result]]], lanes: int
) -> scheduler.Steps[list[Result]]:
    """The results in order, from so many tasks at a time. Without threads, one work after another."""
    done: dict[int, Result] = {}
    waiting = iter(range(len(works)))

    def take_works(stop: Event) -> scheduler.Steps[None]:
        for index in waiting:
            done[index] = yield from works[index](stop)
            yield None

    if scheduler.has_threads:
        yield from _on_lanes(take_works, min(lanes, len(works)))
    else:
        yield from take_works(Event())
    return [done[index] for index in range(len(works))]


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _on_tasks(
    work: Callable[[Job, Event | None], Result],
    jobs: Sequence[Job],
    done: dict[int, Result],
    advance: Callable[[], None],
    lanes: int,
) -> None:
    waiting = iter([index for index in range(len(jobs)) if index not in done])

    def take_jobs(stop: Event) -> scheduler.Steps[None]:
        for index in waiting:
            done[index] = work(jobs[index], stop)
            yield None

    with closing(_on_lanes(take_jobs, min(lanes, len(jobs) - len(done)))) as steps:
        for _ in steps:
            advance()


def _on_lanes(work: Callable[[Event], scheduler.Steps[None]], lanes: int) -> scheduler.Steps[None]:
    tasks = [scheduler.Task[None]("jobs", work) for _ in range(lanes)]
    try:
        while tasks:
            yield from scheduler.awaiting(tasks)
            for task in [task for task in tasks if task.done()]:
                task.result()
                tasks.remove(task)
    finally:
        for task in tasks:
            task.cancel()


def _on_executor(
    work: Callable[[Job, Event | None], Result],
    jobs: Sequence[Job],
    done: dict[int, Result],
    advance: Callable[[], None],
    pool: Executor,
    *,
    cancelling: bool,
) -> None:
    """Our own processes are killed afterwards, and loky fails on finding a cancelled job then."""
    stop = Event()
    shared_stop = stop if isinstance(pool, ThreadPoolExecutor) else None  # an Event cannot be pickled
    waiting = iter(range(len(jobs)))
    running: dict[Future[Result], int] = {}
    try:
        while len(done) < len(jobs):
            for index in islice(waiting, _AHEAD - len(running)):
                running[pool.submit(work, jobs[index], shared_stop)] = index
            scheduler.finish(scheduler.awaiting(list(running)))
            for future in [future for future in running if future.done()]:
                done[running[future]] = future.result()
                del running[future]
            advance()
    finally:
        done |= {index: f.result() for f, index in running.items() if f.done() and not f.exception()}
        for future in running if cancelling else ():
            future.cancel()
        stop.set()


def _checked(executor: Any) -> Any:
    if hasattr(executor, "get_executor"):  # a Dask client
        return executor.get_executor(pure=False)
    if hasattr(executor, "submit"):
        return executor
    raise TypeError(f"executor must be a concurrent.futures.Executor or a Dask Client, not {executor!r:.60}.")


def _processes_can_help() -> bool:
    from multiprocessing import current_process

    can_start = sys.executable and not hasattr(sys, "frozen") and not current_process().daemon
    return scheduler.has_threads and cores() > 1 and bool(can_start)


@contextmanager
def _processes() -> Iterator[Executor]:
    """loky's processes never import the user's script, which therefore needs no `__main__` guard."""
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(min(cores(), _MOST_PROCESSES), initializer=_serve, initargs=(os.getpid(),))
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent(parent, lambda: os._exit(1))
