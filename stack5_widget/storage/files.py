"""Names, stamps and locks of files, and writing one so that a failure leaves the old one whole."""

import codecs
import glob
import io
import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import IO, Any, TypeAlias, TypeGuard

File: TypeAlias = str | os.PathLike[str] | IO[Any]

_LOCK_SECONDS = 5
_RETRY_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4)  # on Windows, scanners and sync tools hold a file for a moment
_OPEN_ELSEWHERE = "Cannot write {}: it is open elsewhere. Close it there, and try again."
_held: ContextVar[tuple[Path, ...]] = ContextVar("held", default=())  # the files that this thread has locked


class OpenElsewhereError(PermissionError):
    """Another program holds the file."""


def real_path(path: str | os.PathLike[str]) -> Path:
    """The one absolute path of a file, whichever links, `~` or working folder lead to it."""
    return Path(path).expanduser().resolve()


def is_file(file: File) -> TypeGuard[str | os.PathLike[str]]:
    """Whether `file` is a path at which an ordinary file lies, and not an open file, a folder or a pipe."""
    return isinstance(file, str | os.PathLike) and os.path.isfile(os.path.expanduser(file))


def suffix_of(file: File) -> str:
    """The lower-case ending of the file's name, like '.png', or '' if it has none."""
    name = file if isinstance(file, str | os.PathLike) else getattr(file, "name", "")
    return Path(name).suffix.lower() if isinstance(name, str | os.PathLike) else ""


def name_of(file: File) -> str:
    """What a message calls the file."""
    return str(file if isinstance(file, str | os.PathLike) else getattr(file, "name", "The file"))


def stamp_of(path: Path) -> tuple[int, int, int] | None:
    """The file's inode, time and size, which change when it is written. None if there is no file."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def named_bytes(data: bytes, name: str | os.PathLike[str]) -> IO[bytes]:
    """A file in memory. Readers take its format from the name, and quote that in their errors."""
    file = io.BytesIO(data)
    file.name = os.fspath(name)
    return file


def named_text(text: str, name: str) -> IO[str]:
    """A text file in memory, with a name for the errors of its reader."""
    file = io.StringIO(text)
    file.name = name
    return file


def write_atomically(file: File, chunks: Iterable[bytes] | bytes) -> None:
    """Replace the file at a path only once all of the new one is on disk, or write to an open file.

    For a file open in text mode, the chunks must be UTF-8.
    """
    chunks = [chunks] if isinstance(chunks, bytes) else chunks
    if isinstance(file, str | os.PathLike):
        _replace(Path(file).expanduser(), chunks)
    elif not hasattr(file, "write"):
        raise TypeError(f"Give a path or an open file to write to, not {file!r:.60}.")
    elif isinstance(file, io.TextIOBase) or getattr(file, "encoding", None):
        _write_text(file, chunks)
    else:
        for chunk in chunks:
            file.write(chunk)


@contextmanager
def locked(path: Path, *, is_taken: bool = False) -> Iterator[None]:
    """Keep other writers, in any process, from the file at a `real_path`. May be nested.

    `is_taken` says that the caller has the lock already, from `take_lock`.
    """
    release = None if is_taken or path in _held.get() else take_lock(path)
    outer = _held.set((*_held.get(), path))
    try:
        yield
    finally:
        _held.reset(outer)
        if release:
            release()


def take_lock(path: Path) -> Callable[[], None]:
    """Lock the file at a `real_path` until the function that this returns is called, by any thread."""
    folder = path.parent
    if not folder.is_dir():
        raise FileNotFoundError(f"Cannot write {path}: the folder {folder} does not exist.")
    is_read_only = not os.access(path, os.W_OK) and path.exists()
    if is_read_only or not os.access(folder, os.W_OK):
        raise PermissionError(f"Cannot write {path}: it, or its folder, is read-only.")
    if sys.platform == "emscripten":  # one thread, and files that no other process sees
        return lambda: None
    from filelock import FileLock, Timeout

    lock = FileLock(f"{_hidden_stem(path)}.lock", thread_local=False)
    try:
        lock.acquire(_LOCK_SECONDS, poll_interval=0.005)
    except Timeout:
        raise OpenElsewhereError(_OPEN_ELSEWHERE.format(path)) from None

    def release() -> None:
        with suppress(OSError):
            os.unlink(lock.lock_file)  # filelock makes whoever waits on the old one start again
        lock.release()

    return release


@contextmanager
def drafting(target: Path, like: Path) -> Iterator[tuple[IO[bytes], Callable[[], None]]]:
    """Give a hidden file beside `target`, and a function that puts it there. Hold the target's lock.

    From its first byte the draft has the permissions of `like`, if that exists. An unused one is removed.
    """
    clear_litter(target)
    draft = Path(f"{_hidden_stem(target)}.{secrets.token_hex(4)}.tmp")

    def put_in_place() -> None:
        stream.flush()
        os.fsync(stream.fileno())
        stream.close()
        _put_in_place(draft, target)

    try:
        with draft.open("xb") as stream:
            with suppress(OSError):
                shutil.copymode(like, draft)
            yield stream, put_in_place
    finally:
        draft.unlink(missing_ok=True)


def clear_litter(path: Path) -> None:
    """Remove the drafts of writers that were killed. Hold `locked(path)`."""
    for draft in glob.glob(f"{glob.escape(_hidden_stem(path))}.{'[0-9a-f]' * 8}.tmp"):
        with suppress(OSError):
            os.unlink(draft)


def _write_text(file: IO[Any], chunks: Iterable[bytes]) -> None:
    """Write UTF-8 chunks to a file that is open in text mode.

    Where possible they bypass its own encoding and line ends, which on Windows would spoil ours.
    """
    buffer = getattr(file, "buffer", None)
    encoding = getattr(file, "encoding", None) or "utf-8"
    wide = codecs.lookup(encoding).name.startswith(("utf-16", "utf-32"))
    if buffer and not wide:
        file.flush()
        buffer.writelines(chunks)
        return
    for text in codecs.iterdecode(chunks, "utf-8-sig" if wide else "utf-8"):
        file.write(text.replace("\r\n", "\n") if wide else text)


def _replace(path: Path, chunks: Iterable[bytes]) -> None:
    """Write a draft beside the file, and rename it once it is on disk."""
    if path.is_dir():
        raise IsADirectoryError(f"Cannot write {path}: it is a folder.")
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        with path.open("wb") as stream:
            stream.writelines(chunks)
        return
    target = path.resolve()  # through a link, so that the link stays
    with locked(target), drafting(target, like=target) as (draft, put_in_place):
        draft.writelines(chunks)
        put_in_place()


def _put_in_place(draft: Path, target: Path) -> None:
    """Rename the draft, trying again for a while if another program holds the target."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    raise OpenElsewhereError(_OPEN_ELSEWHERE.format(target))


def _hidden_stem(path: Path) -> str:
    """How the names of a file's lock and drafts start, with room left for their endings."""
    return str(path.with_name("." + os.fsencode(path.name)[:200].decode(errors="ignore")))
