"""Keeps a program in step with a file that other boards and processes may write too."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

from .files import clear_litter, locked, stamp_of, take_lock, write_atomically

State = TypeVar("State")
Edit = TypeVar("Edit")


class StampedFile:
    """A file, and its `stamp` as of when we last read or wrote it. It knows nothing of the content.

    To check and write under one lock:

        with file.writing():
            if file.is_overwritten:
                raise ...
            write_atomically(file.path, chunks)
    """

    def __init__(self, path: Path, *, make_folder: bool = False) -> None:
        """`make_folder` lets a write make the file's folder, for files in a folder that is ours."""
        self.path = path
        self.stamp = stamp_of(path)  # before anybody reads, so that a write in between is noticed
        self._make_folder = make_folder
        self._real_path: Path | None = None  # known from the first write on
        self._release: Callable[[], None] | None = None  # while the lock is kept

    @property
    def has_changed(self) -> bool:
        """Whether somebody else has written, made or deleted the file."""
        return stamp_of(self.path) != self.stamp

    @property
    def is_overwritten(self) -> bool:
        """Whether the file holds what somebody else has written. A deleted one holds nothing to lose."""
        return stamp_of(self.path) not in (self.stamp, None)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers from the file. The first time, clear away what killed writers have left."""
        self._ensure_folder()
        path = self._real_path or self.path.resolve()
        with locked(path, is_taken=self._release is not None):
            if not self._real_path:
                clear_litter(path)
                self._real_path = path
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the lock while the block checks and writes. Unless it raises, the file then counts as ours."""
        with self.locked():
            yield
            self.stamp = stamp_of(self.path)

    def keep_lock(self) -> None:
        """Keep other writers from the file until `release_lock`. Each write then costs half as much."""
        self._ensure_folder()
        self._release = self._release or take_lock(self.path.resolve())

    def release_lock(self) -> None:
        """End `keep_lock`, if that is on."""
        release, self._release = self._release, None
        if release:
            release()

    def _ensure_folder(self) -> None:
        if self._make_folder and not self.path.parent.is_dir():
            self.path.parent.mkdir(parents=True, exist_ok=True)


class SyncedFile(StampedFile, ABC, Generic[State, Edit]):
    """A file and the `state` that it holds. A format is a subclass that supplies `load`, `dump` and `merge`.

    If the file is deleted, the state stays, and the next save brings it back. It serves one thread at a time.
    """

    def __init__(self, path: Path, empty: State, *, make_folder: bool = False) -> None:
        """The state is `empty` until `refresh` or `save` finds a file."""
        super().__init__(path, make_folder=make_folder)
        self.stamp = None
        self.state = empty

    @abstractmethod
    def load(self) -> State:
        """Read the file. Raises ValueError if it is damaged, and it is then left alone."""

    @abstractmethod
    def dump(self, state: State) -> bytes:
        """The content of a file that holds `state`."""

    @abstractmethod
    def merge(self, stored: State, edit: Edit) -> State:
        """The state after our `edit` of what is `stored` by now, which itself must not be changed."""

    def refresh(self) -> bool:
        """Read the file if somebody else has written it. Returns whether there is a file."""
        stamp = stamp_of(self.path)
        if stamp and stamp != self.stamp:
            self.state = self.load()
        self.stamp = stamp
        return stamp is not None

    def save(self, edit: Edit) -> None:
        """Under the lock: catch up with the file, merge, write, and only then take the new state."""
        with self.writing():
            self.refresh()
            state = self.merge(self.state, edit)
            self.write(state)
            self.state = state

    def write(self, state: State) -> None:
        """Put `state` in place of `self.state`. The lock is held, and `stamp` is None if there is no file."""
        write_atomically(self.path, self.dump(state))
