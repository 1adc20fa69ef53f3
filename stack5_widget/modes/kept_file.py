"""A file that a board keeps up to date, outside the boards' lock."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from threading import Lock

from ..storage.files import clear_litter, locked, stamp_of
from .jobs import Change


class KeptFile(ABC):
    """A change sets `due`, and the host then calls `flush`. Unlike a job, a write is never dropped.

    `problem` says why the file is behind, for as long as it is. A file `at_home` lies in a folder that is
    ours, and is made by the first write.
    """

    def __init__(
        self, path: str | os.PathLike[str], explain: Callable[[Exception], str], *, at_home: bool = False
    ) -> None:
        self.path = Path(path).expanduser().resolve()
        self.dirty = False
        self.problem = ""
        self._explain = explain
        self._at_home = at_home
        self._writing = Lock()
        self._stamp: object = None
        self._tidied = False

    @property
    def has_news(self) -> bool:
        """Whether somebody else has written what the board does not know."""
        return self._stamp != stamp_of(self.path)

    def flush(self) -> Change | None:
        """Gives a change if the board has something new to show."""
        with self._writing:
            if not self.dirty:
                return None
            self.dirty, before = False, self.problem
            try:
                if self._at_home:
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                with locked(self.path):
                    if not self._tidied:
                        clear_litter(self.path)
                    stamp, self._tidied = stamp_of(self.path), True
                    change = self._write(untouched=stamp is not None and stamp == self._stamp)
                    self._stamp, self.problem = stamp_of(self.path), ""
            except (OSError, ValueError) as error:
                change, self.problem = None, self._explain(error)
            return change or (None if self.problem == before else lambda: None)

    def close(self) -> None:  # noqa: B027
        """Called after the last flush."""

    def is_at(self, file: object) -> bool:
        return isinstance(file, str | os.PathLike) and Path(file).expanduser().resolve() == self.path

    @abstractmethod
    def _write(self, *, untouched: bool) -> Change | None:
        """`untouched` says that the file is as we last read or wrote it."""

    def _read(self) -> bytes | None:
        """At the start. The stamp comes first, so that a write in between is noticed."""
        self._stamp = stamp_of(self.path)
        return self.path.read_bytes() if self._stamp else None
