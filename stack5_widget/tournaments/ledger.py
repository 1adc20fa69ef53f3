"""Holds a tournament's state, in step with its file and with whoever shows it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from threading import RLock
from weakref import WeakMethod

from ..runtime.scheduler import POLL_SECONDS
from ..storage.ids import new_id
from .changes import advance
from .file import TournamentFile
from .state import State
from .versions import note_replaced


class Ledger:
    """The one owner of a tournament's state, which it keeps in the file at `path`, if there is one.

    A state that it has handed out is never changed. Several ledgers, in any processes, may share a file.
    Pairing a round can take a second, so it happens outside the file's lock. The seed fixes the outcome, and
    whoever finds a file with a round still to pair therefore comes to the same boards.
    """

    def __init__(self, path: Path | None, new: Callable[[], State]) -> None:
        """Open the file. If there is none yet, begin with what `new` gives, and write that."""
        self.path = path
        self._lock = RLock()
        self._is_busy = False  # whether the thread that has the lock is changing or pairing
        self._watchers: list[WeakMethod[Callable[[], None]]] = []
        self._file = TournamentFile(path) if path else None
        self._unpaired: State | None = None  # newer than `_state`, but its next round may be due
        self._read()
        if self._unpaired:
            self._pair()
        else:
            self._state = new()
            self._state.id = new_id() if path else ""  # with no file, a rerun makes the same one again
            with self.changing():
                pass

    @property
    def state(self) -> State:
        """Where the tournament stands, with whatever others have written to the file.

        It does not wait for another thread's change, but gives the state from before that.
        """
        while not self._lock.acquire(timeout=POLL_SECONDS):
            if self._is_busy:
                return self._state
        try:
            self._read()
            self._pair()
            return self._state
        finally:
            self._lock.release()

    def watch(self, method: Callable[[], None]) -> None:
        """Have `method` called after each change, for as long as its object lives."""
        alive = [watcher for watcher in self._watchers if watcher()]
        self._watchers = [*alive, WeakMethod(method)]

    @contextmanager
    def changing(self) -> Iterator[State]:
        """Give a copy of the state to change. If that raises, or cannot be written, all stays as it was.

        After the block, the copy also has the next round, if the change has made that due.
        """
        with self._lock, self._busy():
            with self._locked_and_paired():
                state = self._state.copy()
                yield state
                note_replaced(self._state, state)
                stored = state.copy()
                if self._file:
                    self._file.save(stored)
                self._unpaired = stored
            advance(state)
            self._state, self._unpaired = state, None
            if self._file and len(state.fixtures) > len(stored.fixtures):
                self._store_round(self._file, state)
        for watcher in self._watchers:
            method = watcher()
            if method:
                method()

    @contextmanager
    def _locked_and_paired(self) -> Iterator[None]:
        """Hold the file's lock, with the state as the file has it. Let go first if a round must be paired."""
        while True:
            self._pair()
            with self._file.locked() if self._file else nullcontext():
                self._read()
                if not (self._unpaired and self._unpaired.is_round_due):
                    self._pair()
                    yield
                    return

    @staticmethod
    def _store_round(file: TournamentFile, state: State) -> None:
        """Write a round that has just been paired, unless somebody else has written since."""
        with suppress(OSError), file.locked():  # nothing is lost: the next reader pairs it alike
            if not file.has_changed:
                file.save(state)

    def _read(self) -> None:
        """Take in what somebody else has written to the file."""
        if self._file and self._file.has_changed and self._file.refresh():
            self._unpaired = self._file.state

    def _pair(self) -> None:
        """Make the newest state the one on show, with its next round if that is due."""
        if self._unpaired:
            with self._busy():
                state = self._unpaired.copy()
                advance(state)
                self._state, self._unpaired = state, None

    @contextmanager
    def _busy(self) -> Iterator[None]:
        before, self._is_busy = self._is_busy, True
        try:
            yield
        finally:
            self._is_busy = before
