"""Holds a tournament's state, in step with its file and with whoever shows it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from threading import RLock
from weakref import WeakMethod

from .state import State
from .storage import TournamentFile


class Ledger:
    """The one owner of a tournament's state, which it keeps in the file at `path`, if there is one.

    A state that it has handed out is never changed. Several ledgers, in any processes, may share a file.
    """

    def __init__(self, path: Path | None, new: Callable[[], State]) -> None:
        """Open the file. If there is none yet, begin with what `new` gives, and write that."""
        self.path = path
        self._lock = RLock()
        self._watchers: list[WeakMethod[Callable[[], None]]] = []
        self._file = TournamentFile(path) if path else None
        if not self._catch_up():
            self._state = new()
            with self.changing():
                pass

    @property
    def state(self) -> State:
        """Where the tournament stands, with whatever others have written to the file."""
        with self._lock:
            self._catch_up()
            return self._state

    def watch(self, method: Callable[[], None]) -> None:
        """Have `method` called after each change, for as long as its object lives."""
        alive = [watcher for watcher in self._watchers if watcher()]
        self._watchers = [*alive, WeakMethod(method)]

    @contextmanager
    def changing(self) -> Iterator[State]:
        """Give a copy of the state to change. If that raises, or cannot be written, all stays as it was."""
        with self._lock, self._file.locked() if self._file else nullcontext():
            state = self.state.copy()
            yield state
            if self._file:
                self._file.save(state)
            self._state = state
        for watcher in self._watchers:
            method = watcher()
            if method:
                method()

    def _catch_up(self) -> bool:
        """Take the state from the file. Returns whether there is one."""
        if not (self._file and self._file.refresh()):
            return False
        self._state = self._file.state
        return True
