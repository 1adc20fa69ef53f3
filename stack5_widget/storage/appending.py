"""A synced file that is changed in place at its end, and the one repair of an end that was cut off."""

import io
import os
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, NamedTuple

from .errors import FileTooLargeError
from .synced import Edit, State, SyncedFile

MOST_BYTES = 50_000_000  # of a file that is read whole


class Cut(NamedTuple):
    """The unfinished `end` of a file, the `closing` that goes in its place, and the `error` it caused."""

    end: bytes
    closing: bytes
    error: ValueError


class AppendingFile(SyncedFile[State, Edit]):
    """A synced file whose saves cost the same however long it is, since they change only its last bytes.

    A format supplies `parse`, `resume_points` and `end_change`, beside `dump` and `merge`.
    A write in place can be cut short. Such a file opens without its unfinished end, which `cut` then
    describes. Opening writes nothing: the next save repairs the file.
    """

    cut_error: ClassVar[type[ValueError]] = ValueError  # what `parse` raises if the file may be cut
    cut: Cut | None = None

    @abstractmethod
    def parse(self, data: bytes) -> State:
        """The state in the content of a sound file. Raises ValueError for any other."""

    @abstractmethod
    def resume_points(self, data: bytes) -> Iterator[tuple[int, bytes]]:
        """Where the sound part of a cut file may end, and what would close the file there. The best first."""

    @abstractmethod
    def end_change(self, state: State) -> tuple[bytes, bytes] | None:
        """The last bytes of the file, and what replaces them for `state`. None to write all of it anew."""

    def load(self) -> State:
        return self.parse_uncut(self.read_bytes())

    def read_bytes(self) -> bytes:
        """All of the file. Raises FileTooLargeError past the limit."""
        with self.path.open("rb") as stream:
            if os.fstat(stream.fileno()).st_size > MOST_BYTES:
                raise FileTooLargeError(
                    "files.too_large_to_keep", name=self.path.name, megabytes=MOST_BYTES // 10**6
                )
            return stream.read()

    def parse_uncut(self, data: bytes) -> State:
        """Parse `data`, without its end if that is cut. For other damage, the first error is raised."""
        try:
            state = self.parse(data)
        except self.cut_error as error:
            for length, closing in self.resume_points(data):
                with suppress(self.cut_error):
                    state = self.parse(data[:length] + closing)
                    self.cut = Cut(data[length:], closing, error)
                    return state
            raise
        self.cut = None
        return state

    def write(self, state: State) -> None:
        if not self._write_in_place(state):
            super().write(state)
            self.cut = None

    def _write_in_place(self, state: State) -> bool:
        """Repair a cut, and then change the end. False if the file must be written as a whole."""
        change = self.end_change(state) if self.stamp else None
        if change is None:
            return False
        if self.cut and not replace_end(self.path, self.cut.end, self.cut.closing):
            return False
        self.cut = None
        old, new = change
        return old == new or replace_end(self.path, old, new)


def replace_end(path: Path, old: bytes, new: bytes) -> bool:
    """Change a file's last bytes in place. Hold the file's lock. A failed write is taken back.

    False if the file does not end in `old`, or cannot be opened just now.
    """
    try:
        stream = path.open("r+b", buffering=0)
    except OSError:
        return False
    with stream:
        start = max(0, stream.seek(0, os.SEEK_END) - len(old))
        stream.seek(start)
        if stream.read() != old:
            return False
        # The bytes that stay the same are not written, so a power cut cannot spoil them.
        same = len(os.path.commonprefix([old, new]))  # noqa: RUF071 (they are bytes, not paths)
        try:
            _overwrite(stream, start + same, new[same:], covering=len(old) - same)
        except BaseException:
            _overwrite(stream, start + same, old[same:], covering=0)
            raise
    return True


def _overwrite(stream: io.FileIO, start: int, data: bytes, covering: int) -> None:
    """Make `data` the file's end from `start` on, in place of `covering` bytes, and wait for the disk."""
    stream.seek(start)
    padded = data.ljust(covering, b"\n")  # so that the file is sound even if we die before shortening it
    while padded:
        padded = padded[stream.write(padded) :]
    stream.truncate(start + len(data))
    os.fsync(stream.fileno())
