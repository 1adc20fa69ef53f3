"""The board's side of a file that it keeps up to date: when to write, and what to say if that fails."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from threading import Lock

from ..storage.files import real_path
from ..storage.synced import StampedFile
from .jobs import Change


class KeptFile(ABC):
    """A file that a board writes to. A change sets `dirty`, and the host then calls `flush`.

    That happens outside the boards' lock. Unlike a job, a write is never dropped.
    `problem` says why the file is behind, for as long as it is.
    """

    def __init__(self, file: StampedFile, explain: Callable[[Exception], str]) -> None:
        """`explain` words the error of a failed write for the user."""
        self.path = file.path
        self.dirty = False
        self.problem = ""
        self._stamped = file
        self._explain = explain
        self._flushing = Lock()

    @property
    def has_news(self) -> bool:
        """Whether somebody else has written what the board does not know."""
        return self._stamped.has_changed

    def flush(self) -> Change | None:
        """Write the file if it is dirty. Returns a change if the board has something new to show."""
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
        """Let go of the file. Called after the last flush."""

    def is_at(self, file: object) -> bool:
        """Whether `file` is a path that leads to this file."""
        return isinstance(file, str | os.PathLike) and real_path(file) == self.path

    @abstractmethod
    def _save(self) -> Change | None:
        """Write what is unsaved. Returns what the board must take in from the file, if anything."""
