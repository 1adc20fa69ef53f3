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
    """Work that has been started. `then` is called with the task once it is done.

    Whatever the work raises, even SystemExit, becomes its exception.
    """

    def __init__(self, name: str, work: Work[T], then: Callable[[Future[T]], object] | None = None) -> None:
        super().__init__()
        self._stop = Event()
        self._steps = as_steps(work, self._stop)
        self._next_step_at = 0.0
        self._thread = None
        self._turn: TimerHandle | None = None
        if then:
            self.add_done_callback(then)
        if has_threads:
            # The copied context lets older kernels send from a thread.
            self._thread = Thread(
                target=copy_context().run, args=[self._run], name=f"stack5-{name}", daemon=True
            )
            self._thread.start()
        else:
            self._ask_for_turn()

    def cancel(self) -> bool:
        """Ask the work to end. It does so with Stopped, by its next step at the latest."""
        self._stop.set()
        if self._turn and not self.done():  # cut a rest short
            self._turn.cancel()
            self._next_step_at = 0
            self._ask_for_turn()
        return False

    def join(self) -> None:
        """Wait for its thread to end, if it has one."""
        if self._thread:
            self._thread.join()

    def _step(self) -> None:
        """Take one step. If that ends the work, set the result or the exception."""
        try:
            rest = self._steps.throw(Stopped()) if self._stop.is_set() else next(self._steps)
            self._next_step_at = perf_counter() + (rest or 0)
        except StopIteration as end:
            self.set_result(end.value)
        except BaseException as error:
            self.set_exception(error)

    def _run(self) -> None:
        """Take every step, resting between them as asked. This is the thread's whole job."""
        while not self.done():
            self._stop.wait(self._next_step_at - perf_counter())
            self._step()

    def _ask_for_turn(self) -> None:
        """Without threads: have the event loop call `_take_turn` when the next step is due."""
        import asyncio

        with suppress(RuntimeError):  # with no loop, only `awaiting` takes its steps
            loop = asyncio.get_event_loop()
            self._turn = loop.call_later(max(0, self._next_step_at - perf_counter()), self._take_turn)

    def _take_turn(self) -> None:
        """Take the steps that are due, for POLL_SECONDS at most, and then let the event loop go on."""
        self._turn = None
        end = perf_counter() + POLL_SECONDS
        while not self.done() and self._next_step_at <= perf_counter() < end:
            self._step()
        if not self.done():
            self._ask_for_turn()


def check_stop(stop: Event | None) -> None:
    """Raise Stopped if `stop` is set."""
    if stop is not None and stop.is_set():
        raise Stopped("The engine was asked to stop.")


def finish(steps: Steps[T], stop: Event | None = None) -> T:
    """Take all the steps here and now, unless `stop` or Ctrl-C comes first."""
    with closing(steps):
        while True:
            check_stop(stop)
            try:
                rest = next(steps)
                if rest:
                    (stop or Event()).wait(rest)
            except StopIteration as end:
                return end.value  # type: ignore[no-any-return]


def awaiting(futures: Sequence[Future[Any]], deadline: float = inf) -> Steps[None]:
    """Wait until one of `futures` is done, or until `deadline` by `perf_counter`.

    It waits in short steps, since Ctrl-C cannot end a wait on Windows.
    """
    while not any(future.done() for future in futures) and (left := deadline - perf_counter()) > 0:
        first = futures[0]
        if isinstance(first, Task) and not first._thread:
            first._step()  # the caller may be keeping the event loop from its turns
        else:
            wait(futures, min(left, POLL_SECONDS), FIRST_COMPLETED)
        yield None


def gathering(items: Iterable[T]) -> Steps[list[T]]:
    """Collect items that are slow to come into a list, a step for each."""
    gathered = []
    for item in items:
        gathered.append(item)
        yield None
    return gathered


def as_steps(work: Work[T], stop: Event) -> Steps[T]:
    """Do `work` as steps, whether it is a generator or a plain function."""
    result: Any = work(stop)
    if isinstance(result, Generator):
        result = yield from result
    return result  # type: ignore[no-any-return]
