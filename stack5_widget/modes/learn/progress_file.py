"""A learner's progress file, which several boards and processes may share."""

import io
import os
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ...runtime.files import replace_end
from ...teaching import Progress
from ...teaching.classroom.entries import END, Entry, can_grow, row_bytes
from ..context import Context
from ..jobs import Change
from ..kept_file import KeptFile


class ProgressFile(KeptFile):
    """New rows go in at its end. Only after somebody else has written is it read and written as a whole.

    `stored` is what the file holds, or soon will. `take_in` gets what others have added.
    """

    def __init__(
        self, context: Context, path: str | os.PathLike[str], take_in: Callable[[str, list[Entry]], None]
    ) -> None:
        super().__init__(path, lambda error: context.say("learn.unsaved", error=context.explain(error)))
        self._context, self._take_in = context, take_in
        data = self._read()
        self.stored = Progress() if data is None else self._loaded(data)
        self._can_grow = can_grow(data or b"")
        self._name = self.stored.name
        self._queue: deque[tuple[list[Entry], bool]] = deque()

    def add(self, name: str, entries: list[Entry], *, some_known: bool = False) -> None:
        self._name = name
        self._queue.append((entries, some_known))
        self.due = True

    def _write(self, *, untouched: bool) -> Change | None:
        stored, new = self.stored, []
        can_grow, self._can_grow = self._can_grow and untouched and self._name == stored.name, False
        while self._queue:
            entries, some_known = self._queue.popleft()
            (stored._merge if some_known else stored._add)(entries)
            can_grow &= not some_known
            new += entries
        if not (can_grow and (not new or replace_end(self.path, END, b",\n" + row_bytes(new) + END))):
            return self._write_whole()
        self._can_grow = True
        return None

    def _write_whole(self) -> Change | None:
        stored, found = (
            self.stored,
            self._loaded(self.path.read_bytes()) if self.path.exists() else Progress(),
        )
        if differ(found.name, stored.name) or (differ(found.name, self._name) and not stored.name):
            raise ValueError(self._context.say("learn.taken", name=found.name))
        stored._merge(found._entries())
        before, stored.name = stored.name, self._name or found.name
        try:
            stored.save(self.path)
        except OSError:
            stored.name = before
            raise
        self._can_grow = bool(stored._entries())
        return partial(self._take_in, stored.name, found._entries())

    def _loaded(self, data: bytes) -> Progress:
        """A power cut can leave the last row unfinished. The file then opens without it."""
        try:
            return Progress.load(_named(data, self.path))
        except ValueError:
            whole_rows = data[: data.rfind(b'"}') + 2] + END
            with suppress(ValueError):
                if can_grow(whole_rows):
                    return Progress.load(_named(whole_rows, self.path))
            raise


def differ(one: str, other: str) -> bool:
    """A missing name goes with any."""
    return bool(one and other) and one.strip().casefold() != other.strip().casefold()


def _named(data: bytes, path: os.PathLike[str]) -> io.BytesIO:
    file = io.BytesIO(data)
    file.name = os.fspath(path)
    return file
