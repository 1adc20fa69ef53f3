"""Starts all slow work: on threads, or where there are none, as in a browser, in turns on the event loop.

Work is a function of a `stop` event. Work that takes long is a generator, and each `yield` ends a step.
Between steps it can be cancelled, and without threads that is when clicks are heard. `yield seconds` rests.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, suppress
from contextvars import copy_context
from math import inf
from threading import Event, Thread
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

if TYPE_CHECKING:
    from asyncio import TimerHandle

T = TypeVar("T")
Steps: TypeAlias = Generator[float | None, None, T]
Work: TypeAlias = Callable[[Event], Steps[T] | T]

POLL_SECONDS = 0.02  # the longest wait, and the length of a turn
has_threads = sys.platform not in ("emscripten", "wasi")


class Stopped(Exception):
    """A search, count or solve was given up because its `stop` event was set."""


class Task(Future[T]):
    """Work that has been started. Whatever it raises, even SystemExit, becomes its exception."""

    def __init__(self, name: str, work: Work[T], then: Callable[[Future[T]], object] | None = None) -> None:
        super().__init__()
        self._stop = Event()
        self._steps = as_steps(work, self._stop)
        self._due = 0.0
        self._thread = None
        self._turn: TimerHandle | None = None
        if then:
            self.add_done_callback(then)
        if has_threads:
            # The copied context lets older kernels send from a thread.
            self._thread = Thread(None, copy_context().run, f"stack5-{name}", [self._run], daemon=True)
            self._thread.start()
        else:
            self._ask_for_turn()

    def cancel(self) -> bool:
        """Ask the work to end. It does so with Stopped, by its next step at the latest."""
        self._stop.set()
        if self._turn and not self.done():  # cut a rest short
            self._turn.cancel()
            self._due = 0
            self._ask_for_turn()
        return False

    def join(self) -> None:
        if self._thread:
            self._thread.join()

    def _step(self) -> None:
        try:
            rest = self._steps.throw(Stopped()) if self._stop.is_set() else next(self._steps)
            self._due = perf_counter() + (rest or 0)
        except StopIteration as end:
            self.set_result(end.value)
        except BaseException as error:
            self.set_exception(error)

    def _run(self) -> None:
        while not self.done():
            self._stop.wait(self._due - perf_counter())
            self._step()

    def _ask_for_turn(self) -> None:
        import asyncio

        with suppress(RuntimeError):  # with no loop, only `awaiting` takes its steps
            loop = asyncio.get_event_loop()
            self._turn = loop.call_later(max(0, self._due - perf_counter()), self._take_turn)

    def _take_turn(self) -> None:
        self._turn = None
        end = perf_counter() + POLL_SECONDS
        while not self.done() and self._due <= perf_counter() < end:
            self._step()
        if not self.done():
            self._ask_for_turn()


def check_stop(stop: Event | None) -> None:
    if stop is not None and stop.is_set():
        raise Stopped("The engine was asked to stop.")


def finish(steps: Steps[T], stop: Event | None = None) -> T:
    """Take all the steps here and now, unless `stop` or Ctrl-C comes first."""
    with closing(steps):
        while True:
            check_stop(stop)
            try:
                if rest := next(steps):
                    (stop or Event()).wait(rest)
            except StopIteration as end:
                return end.value  # type: ignore[no-any-return]


def awaiting(futures: Sequence[Future[Any]], deadline: float = inf) -> Steps[None]:
    """Steps until one of `futures` is done. They are short: Ctrl-C cannot end a wait on Windows."""
    while not any(future.done() for future in futures) and (left := deadline - perf_counter()) > 0:
        if isinstance(first := futures[0], Task) and not first._thread:
            first._step()  # the caller may be keeping the event loop from its turns
        else:
            wait(futures, min(left, POLL_SECONDS), FIRST_COMPLETED)
        yield None


def gathering(items: Iterable[T]) -> Steps[list[T]]:
    """A step for each item that is slow to come."""
    gathered = []
    for item in items:
        gathered.append(item)
        yield None
    return gathered


def as_steps(work: Work[T], stop: Event) -> Steps[T]:
    result: Any = work(stop)
    return (yield from result) if isinstance(result, Generator) else result  # type: ignore[no-any-return]
