"""Changes that must be on disk before they show. A handler asks for one, and the next save makes it."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from .context import Context
from .jobs import Change
from .keeper import Keeper

T = TypeVar("T")


class Errands(Keeper):
    """Runs a board's errands in order, outside the lock. Unlike a job, none is dropped."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.explain)
        self._context = context
        self._waiting: deque[tuple[Callable[[], Any], Callable[[Any], object]]] = deque()

    def add(self, errand: Callable[[], T], done: Callable[[T], object] = lambda _: None) -> None:
        """Have the next flush run `errand`. `done` gets its result under the lock, or the board its error."""
        self._waiting.append((errand, done))
        self.dirty = True

    def _save(self) -> Change:
        outcomes: list[Change] = []
        while self._waiting:
            errand, done = self._waiting.popleft()
            try:
                outcomes.append(partial(done, errand()))
            except Exception as error:
                outcomes.append(partial(self._context.report, error))
        return lambda: [outcome() for outcome in outcomes]
