"""Writing files so that a failure leaves the old one whole."""

import codecs
import contextlib
import io
import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path
from threading import Lock
from typing import IO, Any, TypeAlias

File: TypeAlias = str | os.PathLike[str] | IO[Any]
_locks: dict[Path, Lock] = {}


def lock_for(path: Path) -> Lock:
    """Held while a file is read and written again, so that two boards cannot undo each other's change."""
    return _locks.setdefault(path, Lock())


def suffix_of(file: File) -> str:
    """The lower-case ending of the file's name, like '.png', or '' if it has none."""
    name = file if isinstance(file, str | os.PathLike) else getattr(file, "name", "")
    return Path(name).suffix.lower() if isinstance(name, str | os.PathLike) else ""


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
        for text in codecs.iterdecode(chunks, "utf-8"):
            file.write(text)
    else:
        for chunk in chunks:
            file.write(chunk)


def _replace(path: Path, chunks: Iterable[bytes]) -> None:
    if path.is_dir():
        raise IsADirectoryError(f"Cannot write {path}: it is a folder.")
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        with path.open("wb") as stream:
            stream.writelines(chunks)
        return
    target = path.resolve()  # through a link, so that the link stays
    if not target.parent.is_dir():
        raise FileNotFoundError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise PermissionError(f"Cannot write {path}: it, or its folder, is read-only.")
    draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.writelines(chunks)
            stream.flush()
            os.fsync(stream.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
