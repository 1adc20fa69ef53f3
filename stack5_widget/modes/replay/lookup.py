"""A question about the listed games, which may be too many to ask under the lock."""

from threading import Event
from typing import Generic, TypeVar

from ...runtime.scheduler import Work, as_steps, finish
from ..context import Context

T = TypeVar("T")


class Lookup(Generic[T]):
    """`answer` is the last one that came, and `question` the one that it answers."""

    def __init__(self, context: Context, name: str) -> None:
        self._context = context
        self._name = name
        self._asked: object = None
        self.question: object = None
        self.answer: T | None = None

    @property
    def is_busy(self) -> bool:
        return self._name in self._context.jobs

    def ask(self, question: object, edition: object, work: Work[T], *, quick: bool) -> None:
        """Quick work is done at once, each time. Other work is done again only for a new `edition`."""

        def keep(answer: T) -> None:
            self.question, self.answer = question, answer

        if quick:
            self._context.jobs.cancel(self._name)
            self._asked = None
            keep(finish(as_steps(work, Event())))
        elif self._asked != (question, edition):
            self._asked = question, edition
            self._context.jobs.start(self._name, work, keep, lasting=True)
