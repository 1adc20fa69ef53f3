"""Holds a tournament's state, in step with its file and with whoever shows it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from threading import RLock
from weakref import WeakMethod

from ..storage.files import locked, stamp_of, write_atomically
from .changes import advance
from .state import State
from .storage import file_bytes, read_state


class Ledger:
    """A state that it has handed out is never changed. Several, in any processes, may share a file."""

    def __init__(self, path: Path | None, new: Callable[[], State]) -> None:
        """`new` is asked only if there is no file yet."""
        self.path = path
        self._lock = RLock()
        self._watchers: list[WeakMethod[Callable[[], None]]] = []
        self._stamp: object = None
        if not self._catch_up():
            self._state = new()
            with self.changing():
                pass

    @property
    def state(self) -> State:
        with self._lock:
            self._catch_up()
            return self._state

    def watch(self, method: Callable[[], None]) -> None:
        """It is called after each change, for as long as its object lives."""
        self._watchers = [*(watcher for watcher in self._watchers if watcher()), WeakMethod(method)]

    @contextmanager
    def changing(self) -> Iterator[State]:
        """Gives a copy to change. If that raises, or cannot be written, all stays as it was."""
        with self._lock, locked(self.path) if self.path else nullcontext():
            is_stored = self._catch_up()
            yield (state := self._state.copy())
            if self.path and not (is_stored and state == self._state):
                write_atomically(self.path, file_bytes(state, self.path.parent))
                self._stamp = stamp_of(self.path)
            self._state = state
        for method in filter(None, (watcher() for watcher in self._watchers)):
            method()

    def _catch_up(self) -> bool:
        """Whether there is a file."""
        if not (self.path and (stamp := stamp_of(self.path))):
            return False
        if stamp != self._stamp:
            advance(state := read_state(self.path))
            self._state, self._stamp = state, stamp
        return True
