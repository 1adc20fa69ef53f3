"""Slow work that a mode wants done. Modes only ask for it; whoever hosts them supplies the threads."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from threading import Event
from typing import Any, TypeVar

from ..engine.limits import check_stop

T = TypeVar("T")


def until(stop: Event, items: Iterable[T]) -> Iterator[T]:
    """The items, for as long as the job is still wanted."""
    for item in items:
        check_stop(stop)
        yield item


@dataclass(eq=False)
class Job:
    """`work` runs without the lock and must not change the mode. `done` or `failed` follows, with it."""

    name: str
    work: Callable[[Event], Any]
    done: Callable[[Any], None]
    failed: Callable[[BaseException], None]
    stop: Event = field(default_factory=Event)
    started: bool = False

    def run(self) -> Callable[[], None]:
        """Do the work, and return what is to happen next."""
        try:
            result = self.work(self.stop)
        except BaseException as error:  # a user's bot may even call sys.exit()
            failure = error
            return lambda: self.failed(failure)
        return lambda: self.done(result)


class Jobs:
    """At most one job of each name. The result of a cancelled or replaced job is dropped."""

    def __init__(self, report: Callable[[BaseException], None]) -> None:
        self._report = report
        self._wanted: dict[str, Job] = {}

    def start(
        self,
        name: str,
        work: Callable[[Event], T],
        done: Callable[[T], None],
        failed: Callable[[BaseException], None] | None = None,
    ) -> None:
        self.cancel(name)
        self._wanted[name] = Job(name, work, done, failed or self._report)

    def cancel(self, *names: str) -> None:
        for name in names:
            if job := self._wanted.pop(name, None):
                job.stop.set()

    def cancel_all(self) -> None:
        self.cancel(*self._wanted)

    def interrupt(self) -> None:
        for job in list(self._wanted.values()):
            self.cancel(job.name)
            job.failed(KeyboardInterrupt())

    def take_new(self) -> list[Job]:
        new = [job for job in self._wanted.values() if not job.started]
        for job in new:
            job.started = True
        return new

    def finish(self, job: Job, sequel: Callable[[], None]) -> None:
        if self._wanted.get(job.name) is job:
            del self._wanted[job.name]
            sequel()

    def __contains__(self, name: str) -> bool:
        return name in self._wanted

    def __bool__(self) -> bool:
        return bool(self._wanted)
