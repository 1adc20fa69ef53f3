"""A learner's progress file, which several boards and processes may share."""

import os
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal, TypeAlias

from ...storage.files import named_bytes, replace_end, write_atomically
from ...teaching import Progress
from ...teaching.progress.entries import END, Entry, can_grow, file_bytes, row_bytes
from ...text import name_key
from ..context import Context
from ..jobs import Change
from ..kept_file import KeptFile

Joining: TypeAlias = Literal["new", "merged", "instead"]  # how rows join those that are stored


class ProgressFile(KeptFile):
    """New rows go in at its end. Only after somebody else has written is it read and written as a whole.

    `stored` is what the file holds, or soon will. `take_in` gets what others have added.
    """

    def __init__(
        self,
        context: Context,
        path: str | os.PathLike[str],
        take_in: Callable[[str, list[Entry]], None],
        *,
        at_home: bool = False,
    ) -> None:
        super().__init__(
            path, lambda error: context.say("learn.unsaved", error=context.explain(error)), at_home=at_home
        )
        self._context, self._take_in = context, take_in
        data = self._read() or b""
        self.stored = self._loaded(data)
        self.name = self.stored.name
        self.supersedes: Path | None = None  # a file whose rows move into this one
        self._can_grow = can_grow(data)
        self._queue: deque[tuple[list[Entry], Joining]] = deque()
        if not (at_home or self.path.parent.is_dir()):
            self.problem = self._explain(FileNotFoundError(f"The folder {self.path.parent} does not exist."))

    def add(self, name: str, entries: list[Entry], joining: Joining) -> None:
        self.name = name
        self._queue.append((entries, joining))
        self.dirty = True

    def _write(self, *, untouched: bool) -> Change | None:
        stored, new = self.stored, []
        can_grow, self._can_grow = self._can_grow and untouched and self.name == stored.name, False
        while self._queue:
            entries, joining = self._queue.popleft()
            if joining == "instead":
                stored._clear()
            (stored._merge if joining == "merged" else stored._add)(entries)
            can_grow &= joining == "new"
            new += entries
        if not (can_grow and (not new or replace_end(self.path, END, b",\n" + row_bytes(new) + END))):
            return self._write_whole(
                Progress() if untouched or not self.path.exists() else self._loaded(self.path.read_bytes())
            )
        self._can_grow = True
        return None

    def _write_whole(self, found: Progress) -> Change | None:
        """`found` is what somebody else has left in the file."""
        stored = self.stored
        if not self._at_home and differ(found.name, stored.name or self.name):
            raise ValueError(self._context.say("learn.taken", name=found.name))
        if self.supersedes and self.supersedes.exists():  # another board may have written there too
            found._merge(self._loaded(self.supersedes.read_bytes())._entries())
        stored._merge(found._entries())
        name = self.name or found.name or stored.name
        write_atomically(self.path, file_bytes(name, stored._entries()))
        stored.name, self._can_grow = name, bool(stored._entries())
        if obsolete := self.supersedes:
            self.supersedes = None
            obsolete.unlink(missing_ok=True)
        return partial(self._take_in, name, found._entries())

    def _loaded(self, data: bytes) -> Progress:
        """A power cut can leave the last row unfinished. The file then opens without it."""
        try:
            return Progress.load(named_bytes(data, self.path)) if data else Progress()
        except ValueError:
            whole_rows = data[: data.rfind(b'"}') + 2] + END
            with suppress(ValueError):
                if can_grow(whole_rows):
                    return Progress.load(named_bytes(whole_rows, self.path))
            raise


def differ(one: str, other: str) -> bool:
    """A missing name goes with any."""
    return bool(one and other) and name_key(one) != name_key(other)
