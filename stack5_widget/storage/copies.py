"""Keeps a file's old content beside it, before a save that would destroy some of it."""

import filecmp
import os
import traceback
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from shutil import copyfileobj

from ..text.errors import Message
from .files import File, drafting, is_file, locked, real_path, write_atomically

_PACKAGE = str(Path(__file__).parents[1]) + os.sep


class KeptCopyWarning(UserWarning):
    """A save has replaced content that it did not hold. The file as it was is at `copy`."""

    def __init__(self, path: Path, copy: Path) -> None:
        super().__init__(path, copy)
        self.copy = copy
        self.message = Message("files.kept_copy", name=path.name, copy=copy.name)

    def __str__(self) -> str:
        return self.message.explain("en")


def keep_copy(path: Path) -> Path:
    """Copy a file, with its permissions, to NAME.bak, or else NAME.bak1, and so on. Hold its lock.

    An earlier copy that is just the same will do, so that running a cell again piles up none.
    """
    for number in count():
        copy = path.with_name(f"{path.name}.bak{number or ''}")
        if not os.path.lexists(copy):
            break
        if not copy.is_symlink() and _are_same(path, copy):
            return copy
    with path.open("rb") as old, drafting(copy, like=path) as (draft, put_in_place):
        copyfileobj(old, draft)
        put_in_place()
    return copy


def write_keeping(
    file: File, chunks: Iterable[bytes] | bytes, *, loses_nothing: Callable[[Path], bool]
) -> None:
    """Save a user's work over whatever the file holds, and destroy none of that.

    `loses_nothing(path)` is asked under the file's lock, once the chunks are used up, whether the new
    content has all that the old one has. If not, or if it cannot read the old file, that is kept beside
    the new one, and a KeptCopyWarning says so.
    """
    if not is_file(file):
        return write_atomically(file, chunks)
    path = real_path(file)
    copy = None
    with locked(path), drafting(path, like=path) as (draft, put_in_place):
        draft.writelines([chunks] if isinstance(chunks, bytes) else chunks)
        draft.flush()
        if not _is_safe(path, Path(draft.name), loses_nothing):
            copy = keep_copy(path)
        put_in_place()
    if copy:
        warnings.warn(KeptCopyWarning(path, copy), stacklevel=_users_level())


def _is_safe(old: Path, new: Path, loses_nothing: Callable[[Path], bool]) -> bool:
    """Whether `new` can take the place of `old` with no copy."""
    if not old.exists() or not old.stat().st_size or _are_same(old, new):
        return True
    with suppress(ValueError, OSError):
        return loses_nothing(old)
    return False


def _are_same(one: Path, other: Path) -> bool:
    """Whether two files have the same bytes."""
    filecmp.clear_cache()  # it trusts sizes and times, which two quick saves can share
    return filecmp.cmp(one, other, shallow=False)


def _users_level() -> int:
    """The `stacklevel` at which a warning points to the user's own line, however deep the save is."""
    frames = reversed(traceback.extract_stack())
    return next((level for level, frame in enumerate(frames) if not frame.filename.startswith(_PACKAGE)), 1)
