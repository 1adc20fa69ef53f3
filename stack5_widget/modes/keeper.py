"""What a board has to write once a change is made: when to do it, and what to say if that fails."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from threading import Lock
from typing import TYPE_CHECKING

from .jobs import Change

if TYPE_CHECKING:
    from .claims import Claim


class Keeper(ABC):
    """Writes something for a board. A change sets `dirty`, and the host then calls `flush`.

    That happens outside the boards' lock. Unlike a job, a write is never dropped.
    `problem` says why it is behind, for as long as it is.
    """

    def __init__(self, explain: Callable[[Exception], str]) -> None:
        """`explain` words the error of a failed write for the user."""
        self.dirty = False
        self.problem = ""
        self._explain = explain
        self._flushing = Lock()

    @property
    def claims(self) -> list[Claim]:
        """The claims that it writes under. The board stops once one of them is lost."""
        return []

    def flush(self) -> Change | None:
        """Write if it is dirty. Returns a change if the board has something new to show."""
        with self._flushing:
            if not self.dirty:
                return None
            self.dirty = False
            earlier_problem = self.problem
            change = None
            try:
                change = self._save()
                self.problem = ""
            except (OSError, ValueError) as error:
                self.problem = self._explain(error)
            if change is None and self.problem != earlier_problem:
                return lambda: None  # only the notice changes
            return change

    def close(self) -> None:  # noqa: B027
        """Let go of what it holds. Called after the last flush."""

    @abstractmethod
    def _save(self) -> Change | None:
        """Write what is unsaved. Returns what the board must then take in, if anything."""
