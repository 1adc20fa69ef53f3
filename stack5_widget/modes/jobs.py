"""Slow work that a mode wants done. It runs outside the lock, and so must not change the mode."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias, TypeVar

from ..runtime.scheduler import Steps, Task, Work

T = TypeVar("T")
Change: TypeAlias = Callable[[], object]  # to be made under the lock


@dataclass(eq=False)
class _Job:
    work: Work[Any]
    done: Callable[[Any], object]
    failed: Callable[[BaseException], object]
    lasting: bool
    is_alarm: bool = False
    task: Task[Any] | None = None  # once it is launched


class Jobs:
    """A board's background work, at most one job of each name. It is true while any but an alarm runs.

    The result of a cancelled or replaced job is dropped.
    """

    def __init__(self, report: Callable[[BaseException], None]) -> None:
        self._report = report
        self._wanted: dict[str, _Job] = {}

    def start(
        self,
        name: str,
        work: Work[T],
        done: Callable[[T], object],
        failed: Callable[[BaseException], None] | None = None,
        *,
        lasting: bool = False,
    ) -> None:
        """Ask for `work`, which the host launches after the present change.

        `done` gets its result, or `failed` its error, under the lock; by default an error is shown on the
        board. A `lasting` job goes on when the user turns to another mode.
        """
        self.cancel(name)
        self._wanted[name] = _Job(work, done, failed or self._report, lasting)

    def alarm(self, name: str, seconds: float, ring: Change) -> None:
        """Call `ring` after `seconds`. This makes the board no busier, and an interrupt leaves it alone."""
        self.wait(name, seconds, ring, interrupted=lambda: None)
        self._wanted[name].is_alarm = True

    def wait(self, name: str, seconds: float, then: Change, *, interrupted: Change) -> None:
        """Call `then` after `seconds`, during which the board counts as busy."""

        def rest(stop: object) -> Steps[None]:
            yield seconds

        self.cancel(name)
        self._wanted[name] = _Job(rest, lambda _: then(), lambda _: interrupted(), lasting=False)

    def cancel(self, *names: str) -> None:
        """Stop the jobs of these names, if there are any."""
        for name in names:
            job = self._wanted.pop(name, None)
            if job and job.task:
                job.task.cancel()

    def cancel_passing(self) -> None:
        """Stop all jobs but the lasting ones."""
        self.cancel(*(name for name, job in self._wanted.items() if not job.lasting))

    def cancel_all(self) -> None:
        """Stop all jobs."""
        self.cancel(*self._wanted)

    def interrupt(self) -> None:
        """Stop all jobs but the alarms, and let each fail with KeyboardInterrupt."""
        working = {name: job for name, job in self._wanted.items() if not job.is_alarm}
        for name, job in working.items():
            self.cancel(name)
            job.failed(KeyboardInterrupt())

    def launch(self, make: Callable[[Change], None]) -> None:
        """Hand the new jobs to the scheduler. The host's `make` gets the change that follows from each."""

        def ended(name: str, job: _Job, task: Future[Any]) -> None:
            if self._wanted.get(name) is job:
                make(partial(self._finish, name, job, task))

        for name, job in self._wanted.items():
            if job.task is None:
                job.task = Task(name, job.work, partial(ended, name, job))

    def _finish(self, name: str, job: _Job, task: Future[Any]) -> None:
        """Pass on a job's outcome, unless it was cancelled while this waited for the lock."""
        if self._wanted.get(name) is not job:
            return
        del self._wanted[name]
        error = task.exception()
        if error:
            job.failed(error)
        else:
            job.done(task.result())

    def __contains__(self, name: str) -> bool:
        return name in self._wanted

    def __bool__(self) -> bool:
        return not all(job.is_alarm for job in self._wanted.values())
