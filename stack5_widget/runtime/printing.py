"""Keeps the end of what a user's code prints: on a thread of this process, or in a child process."""

import io
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import Lock
from typing import Any, TextIO

KEPT_CHARACTERS = 10_000
_KEPT_BYTES = 4 * KEPT_CHARACTERS  # enough for that many in UTF-8
_LARGEST_FILE = 10 * _KEPT_BYTES
_STREAMS = ("stdout", "stderr")

_recorder: ContextVar[Callable[[str], None] | None] = ContextVar("recorder", default=None)


class _Tap:
    """Stands in for a stream. It passes everything on, and copies text to the writing thread's recorder."""

    def __init__(self, stream: TextIO) -> None:
        self.tapped = stream

    def write(self, text: str) -> int:
        written = self.tapped.write(text)
        record = _recorder.get()
        if record:
            record(text)
        return written

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.tapped, name)


class _Taps:
    """Keeps taps on sys.stdout and sys.stderr for as long as any thread is within this."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._users = 0
        # CPython's print holds no reference to its stream, and crashes if another thread frees that.
        self._kept: deque[_Tap] = deque(maxlen=16)

    def __enter__(self) -> None:
        with self._lock:
            self._users += 1
            for name in _STREAMS:
                stream = getattr(sys, name)
                if stream is not None and not isinstance(stream, _Tap):
                    setattr(sys, name, self._tap_for(stream))

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._users -= 1
            for name in _STREAMS:
                stream = getattr(sys, name)
                if not self._users and isinstance(stream, _Tap):  # else somebody has put their own there
                    setattr(sys, name, stream.tapped)

    def _tap_for(self, stream: TextIO) -> _Tap:
        for tap in self._kept:
            if tap.tapped is stream:
                return tap
        self._kept.append(_Tap(stream))
        return self._kept[-1]


_taps = _Taps()


@contextmanager
def recording(record: Callable[[str], None]) -> Iterator[None]:
    """Within this, whatever this thread prints also goes to `record`."""
    token = _recorder.set(record)
    try:
        with _taps:
            yield
    finally:
        _recorder.reset(token)


class TailFile(io.FileIO):
    """A file that keeps only the end of what is written. It has no buffer, so a crash loses nothing."""

    def __init__(self, path: str) -> None:
        super().__init__(path, "r+")

    def write(self, data: Any) -> int:
        given = bytes(data)
        super().write(given[-_KEPT_BYTES:])
        if self.tell() > _LARGEST_FILE:
            self.start_over(self.tail())
        return len(given)

    def fileno(self) -> int:
        """That of standard output, since whoever wrote to the file's own could fill the disk."""
        return 1

    def tail(self) -> bytes:
        """The end of the file."""
        self.seek(max(0, self.seek(0, os.SEEK_END) - _KEPT_BYTES))
        return self.readall()

    def start_over(self, content: bytes) -> None:
        """Make `content` all that the file holds. Its old end goes last, in case the process dies here."""
        self.seek(0)
        super().write(content)
        self.truncate()


def printed_to(path: str) -> str:
    """The last characters in another process's TailFile. Empty if the file is gone."""
    with suppress(OSError), TailFile(path) as file:
        return file.tail().decode(errors="replace")[-KEPT_CHARACTERS:]
    return ""
