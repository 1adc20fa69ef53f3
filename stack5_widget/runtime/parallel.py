"""Runs independent jobs side by side, and keeps what is done if the user interrupts."""

import os
import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from .progress_bar import progress_bar

Job = TypeVar("Job")
Result = TypeVar("Result")


def run_jobs(
    work: Callable[[Job, threading.Event | None], Result],
    jobs: Sequence[Job],
    executor: Executor | None,
    *,
    title: str,
    progress: bool,
) -> dict[int, Result]:
    """`work(job, stop)` for each job, keyed and ordered by the job's index.

    After a KeyboardInterrupt, the jobs that had not finished are missing.
    """
    futures: list[Future[Result]] = []
    finished: queue.SimpleQueue[Future[Result]] = queue.SimpleQueue()
    stop = threading.Event()
    with _chosen(executor) as pool, progress_bar(title, len(jobs), "game", progress) as advance:
        shared_stop = stop if isinstance(pool, ThreadPoolExecutor) else None  # an Event cannot be pickled
        try:
            for job in jobs:
                futures.append(pool.submit(work, job, shared_stop))
                futures[-1].add_done_callback(finished.put)
            for _ in futures:
                _next(finished).result()
                advance(1)
        except KeyboardInterrupt:
            pass
        finally:
            done = {index: future for index, future in enumerate(futures) if future.done()}
            for future in futures:
                future.cancel()
            stop.set()
    return {index: future.result() for index, future in done.items() if future.exception() is None}


def _next(finished: "queue.SimpleQueue[Future[Result]]") -> Future[Result]:
    while True:
        with suppress(queue.Empty):
            return finished.get(timeout=0.1)  # an endless wait cannot be interrupted on Windows


@contextmanager
def _chosen(executor: Any) -> Iterator[Executor]:
    if executor is None:
        # Threads, because the search releases the GIL, and they need no pickling and no __main__ guard.
        pool = ThreadPoolExecutor(cores(), thread_name_prefix="stack5")
        try:
            yield pool
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    elif hasattr(executor, "get_executor"):  # a Dask client
        yield executor.get_executor(pure=False)
    elif hasattr(executor, "submit"):
        yield executor
    else:
        raise TypeError(
            f"executor must be a concurrent.futures.Executor or a Dask Client, not {executor!r:.60}."
        )


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
