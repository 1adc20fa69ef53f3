"""A learner's progress file, which several boards and processes may share."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from ...storage.appending import AppendingFile
from ...storage.files import named_bytes, real_path
from ...teaching import Progress
from ...teaching.progress.entries import (
    END,
    Head,
    LogRow,
    can_grow,
    file_bytes,
    last_row_end,
    read_entries,
    row_bytes,
)
from ...teaching.progress.progress import progress_of
from ...text import name_key
from ..context import Context
from ..jobs import Change
from ..kept_file import KeptFile

# How rows join the stored ones: after them, where those lack them, or in their place.
Joining: TypeAlias = Literal["new", "merged", "instead"]
Batch: TypeAlias = tuple[list[LogRow], Joining]


class _Log(NamedTuple):
    """What a progress file holds. Added rows lie apart, so that a try does not copy all earlier ones."""

    head: Head = Head()
    rows: Sequence[LogRow] = ()  # as the file was last read, or written as a whole
    added: tuple[LogRow, ...] = ()  # at its end, since then
    can_grow: bool = False
    from_others: Sequence[LogRow] = ()  # what the save that made `rows` had to merge in

    def as_progress(self) -> Progress:
        return progress_of(self.head, [*self.rows, *self.added])


class _Unsaved(NamedTuple):
    """What a board has to add to the file."""

    head: Head
    batches: list[Batch]
    superseded: Path | None  # another progress file, whose rows move into this one


class _OtherLearnerError(ValueError):
    """The file has come to bear another learner's name, which is the argument."""


class _LogFile(AppendingFile[_Log, _Unsaved]):
    """The format of a progress file. Only a merge with other rows has it written as a whole."""

    def __init__(self, path: Path, *, at_home: bool = False) -> None:
        super().__init__(path, _Log(), make_folder=at_home)
        self._at_home = at_home
        self.refresh()
        self.known = self.state  # as of this board's last save

    def save(self, edit: _Unsaved) -> None:
        super().save(edit)
        self.known = self.state

    def parse(self, data: bytes) -> _Log:
        if not data:
            return _Log()
        head, rows = read_entries(named_bytes(data, self.path))
        return _Log(head, rows, can_grow=can_grow(data))

    def resume_points(self, data: bytes) -> Iterator[tuple[int, bytes]]:
        length = last_row_end(data)
        if can_grow(data[:length] + END):
            yield length, END

    def merge(self, stored: _Log, edit: _Unsaved) -> _Log:
        is_as_we_left_it = self.stamp is not None and stored is self.known
        has_head = edit.head.name == stored.head.name and set(edit.head.learner) <= set(stored.head.learner)
        only_adds = has_head and all(joining == "new" for _, joining in edit.batches)
        if is_as_we_left_it and stored.can_grow and only_adds and not edit.superseded:
            new = (row for rows, _ in edit.batches for row in rows)
            return stored._replace(added=(*stored.added, *new))
        return self._merge_all(stored if self.stamp and not is_as_we_left_it else _Log(), edit)

    def _merge_all(self, found: _Log, edit: _Unsaved) -> _Log:
        """Join this board's rows with those that somebody else has left in the file, which are `found`."""
        if not self._at_home and names_differ(found.head.name, self.known.head.name or edit.head.name):
            raise _OtherLearnerError(found.head.name)
        progress = self.known.as_progress()
        for rows, joining in edit.batches:
            if joining == "instead":
                progress._clear()
            if joining == "merged":
                progress._merge(rows)
            else:
                progress._add(rows)
        others = found.as_progress()
        if edit.superseded:  # another board may have written there too
            others._merge(_LogFile(edit.superseded).state.as_progress()._entries())
        progress._merge(others._entries())
        rows = progress._entries()
        name = edit.head.name or found.head.name or self.known.head.name
        ids = joined_ids(found.head.learner, self.known.head.learner, edit.head.learner)
        return _Log(Head(name, ids), rows, can_grow=bool(rows), from_others=others._entries())

    def dump(self, state: _Log) -> bytes:
        return file_bytes(state.head, [*state.rows, *state.added])

    def end_change(self, state: _Log) -> tuple[bytes, bytes] | None:
        if state.rows is not self.state.rows:
            return None
        new = state.added[len(self.state.added) :]
        return END, (b",\n" + row_bytes(new) + END if new else END)


class ProgressFile(KeptFile):
    """Keeps a board's tries in a file, and hands `take_in` the head and rows that others have put there.

    A file `at_home` lies in a folder of ours, and is this learner's whatever name it bears.
    """

    def __init__(
        self,
        context: Context,
        path: str | os.PathLike[str],
        take_in: Callable[[Head, list[LogRow]], None],
        *,
        at_home: bool = False,
    ) -> None:
        self._file = _LogFile(real_path(path), at_home=at_home)
        super().__init__(self._file, self._explain_failure)
        self._context = context
        self._take_in = take_in
        self._head = self.stored_head
        self._queue: deque[Batch] = deque()  # each stays until it is on disk
        self.supersedes: Path | None = None  # a file whose rows move into this one, and which then goes
        if not (at_home or self.path.parent.is_dir()):
            self.problem = self._explain(FileNotFoundError(f"The folder {self.path.parent} does not exist."))

    @property
    def stored_head(self) -> Head:
        """Whose the file was, when this board opened it or last saved."""
        return self._file.known.head

    def stored_progress(self) -> Progress:
        """A copy of what the file held, when this board opened it or last saved."""
        return self._file.known.as_progress()

    def add(self, head: Head, entries: list[LogRow], joining: Joining) -> None:
        """Have the next flush write these rows, and whose they are."""
        self._head = head
        self._queue.append((entries, joining))
        self.dirty = True

    def _save(self) -> Change | None:
        before = self._file.known
        unsaved = _Unsaved(self._head, list(self._queue), self.supersedes)
        self._file.save(unsaved)
        for _ in unsaved.batches:  # the board may have added more in the meantime
            self._queue.popleft()
        if unsaved.superseded:
            self.supersedes = None
            unsaved.superseded.unlink(missing_ok=True)
        saved = self._file.known
        if saved.rows is before.rows:
            return None
        return partial(self._take_in, saved.head, list(saved.from_others))

    def _explain_failure(self, error: Exception) -> str:
        if isinstance(error, _OtherLearnerError):
            error = ValueError(self._context.say("learn.taken", name=error.args[0]))
        return self._context.say("learn.unsaved", error=self._context.explain(error))


def joined_ids(*groups: Sequence[str]) -> tuple[str, ...]:
    """The ids in all the groups, in order and each once."""
    return tuple(dict.fromkeys(id for group in groups for id in group))


def names_differ(one: str, other: str) -> bool:
    """Whether two names are those of different learners. A missing name goes with any."""
    return bool(one and other) and name_key(one) != name_key(other)
