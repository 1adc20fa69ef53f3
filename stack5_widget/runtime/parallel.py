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
from .serving import has_crowd, step_back

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_SUBMITTED = 1000  # jobs handed to an executor at a time; each wait looks at all of them
_MOST_PROCESSES = 8  # each loads the engine, and has a table of its own
_IDLE_SECONDS = 300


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
    """Run `work(job, stop)` for each job, and return the results, keyed and ordered by the job's index.

    With no `executor` they run on `lanes` tasks, by default one a core, or `in_processes` if that can help.
    `each` gets every result as it comes, on the caller's thread. After a KeyboardInterrupt, the jobs that had
    not finished are missing.
    """
    done: dict[int, Result] = {}
    reported = 0

    def report(bar: Callable[[int], object]) -> None:
        """Hand the results that are new to `each`, and move the bar on."""
        nonlocal reported
        if reported == len(done):
            return
        for index, result in list(done.items())[reported:]:
            each(index, result)
            reported += 1
            bar(1)

    with suppress(KeyboardInterrupt), progress_bar(title, len(jobs), "game", progress) as bar:
        advance = partial(report, bar)
        if executor is not None:
            _on_executor(work, jobs, done, advance, _as_executor(executor), cancelling=True)
        elif in_processes and _processes_can_help():
            try:
                with _process_pool() as pool:
                    _on_executor(work, jobs, done, advance, pool, cancelling=False)
            except (BrokenExecutor, OSError, NotImplementedError) as error:
                warnings.warn(f"Going on in this process, since the others failed: {error}", stacklevel=3)
        _on_tasks(work, jobs, done, advance, lanes or cores())
    report(lambda _: None)
    return dict(sorted(list(done.items())[:reported]))


def together(
    works: Sequence[Callable[[Event], scheduler.Steps[Result]]], lanes: int
) -> scheduler.Steps[list[Result]]:
    """Run `works` on `lanes` tasks, and give their results in order. Without threads they run one by one."""
    done: dict[int, Result] = {}
    waiting = iter(range(len(works)))

    def take_works(stop: Event) -> scheduler.Steps[None]:
        if has_crowd():
            step_back()
        for index in waiting:
            done[index] = yield from works[index](stop)
            yield None

    if scheduler.has_threads:
        yield from _on_lanes(take_works, min(lanes, len(works)))
    else:
        yield from take_works(Event())
    return [done[index] for index in range(len(works))]


def background_process() -> Any:
    """An executor with one process, which gets a core only when nothing else wants it, and ends when idle.

    Work on a thread would keep the interpreter from a server's other threads. Shut it down with
    `kill_workers=True`.
    """
    from loky import ProcessPoolExecutor

    return ProcessPoolExecutor(1, timeout=_IDLE_SECONDS, initializer=_prepare_idler, initargs=(os.getpid(),))


def cores() -> int:
    """How many cores this process may use, within a container's quota, and beside a crowded room."""
    if sys.platform in ("emscripten", "wasi"):  # a browser has one thread, and no loky
        return 1
    from loky import cpu_count

    return max(1, int(cpu_count()) - has_crowd())


def _on_tasks(
    work: Callable[[Job, Event | None], Result],
    jobs: Sequence[Job],
    done: dict[int, Result],
    advance: Callable[[], None],
    lanes: int,
) -> None:
    """Run the jobs that are not yet in `done` on `lanes` tasks. Calls `advance` while it waits."""
    waiting = iter([index for index in range(len(jobs)) if index not in done])

    def take_jobs(stop: Event) -> scheduler.Steps[None]:
        for index in waiting:
            done[index] = work(jobs[index], stop)
            yield None

    with closing(_on_lanes(take_jobs, min(lanes, len(jobs) - len(done)))) as steps:
        for _ in steps:
            advance()


def _on_lanes(work: Callable[[Event], scheduler.Steps[None]], lanes: int) -> scheduler.Steps[None]:
    """Run the same `work` on `lanes` tasks until all have ended. If one fails, the rest are cancelled."""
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
    """Run the jobs on `pool`, and put their results in `done`. Calls `advance` as they come.

    `cancelling` cancels what is left after an error or an interrupt. That is not for our own processes, which
    are killed afterwards: loky fails on finding a cancelled job then.
    """
    stop = Event()
    shared_stop = stop if isinstance(pool, ThreadPoolExecutor) else None  # an Event cannot be pickled
    waiting = iter(range(len(jobs)))
    running: dict[Future[Result], int] = {}
    try:
        while len(done) < len(jobs):
            for index in islice(waiting, _MOST_SUBMITTED - len(running)):
                running[pool.submit(work, jobs[index], shared_stop)] = index
            scheduler.finish(scheduler.awaiting(list(running)))
            for future in [future for future in running if future.done()]:
                done[running[future]] = future.result()
                del running[future]
            advance()
    finally:
        for future, index in running.items():
            if future.done() and not future.exception():
                done[index] = future.result()
        if cancelling:
            for future in running:
                future.cancel()
        stop.set()


def _as_executor(executor: Any) -> Any:
    """The Executor for what a user gave as one."""
    if hasattr(executor, "get_executor"):  # a Dask client
        return executor.get_executor(pure=False)
    if hasattr(executor, "submit"):
        return executor
    raise TypeError(f"executor must be a concurrent.futures.Executor or a Dask Client, not {executor!r:.60}.")


def _processes_can_help() -> bool:
    """Whether this process can start others, and there are cores for them."""
    from multiprocessing import current_process

    can_start = sys.executable and not hasattr(sys, "frozen") and not current_process().daemon
    return scheduler.has_threads and cores() > 1 and bool(can_start)


@contextmanager
def _process_pool() -> Iterator[Executor]:
    """A pool of processes that are killed at the end.

    loky's processes never import the user's script, which therefore needs no `__main__` guard.
    """
    from loky import ProcessPoolExecutor

    workers = min(cores(), _MOST_PROCESSES)
    pool = ProcessPoolExecutor(workers, initializer=_prepare_worker, initargs=(os.getpid(),))
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def _prepare_idler(parent: int) -> None:
    """Prepare a worker, and give it the lowest priority."""
    import psutil

    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))  # the first is Windows's
    step_back()  # a process that is merely nice still finishes its slice of time
    _prepare_worker(parent)


def _prepare_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent(parent, lambda: os._exit(1))
