"""The files that a path, a folder or a list stands for, in the order in which they are read."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

ROOM_FOLDER = ".room"  # in a live room's folder: what only the room itself reads

# What systems and editors leave beside a user's files. Hidden files and our kept copies are among it.
_LITTER = re.compile(
    r"\.(?!\.?$).*|.*\.bak\d*|~\$.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|Icon\r", re.I | re.S
)


def paths_of(source: object) -> list[Path]:
    """The files on disk that a path, a folder or a list stands for. An open file stands for none."""
    if isinstance(source, list | tuple):
        return [path for item in source for path in paths_of(item)]
    if not isinstance(source, str | os.PathLike):
        return []
    path = Path(source).expanduser().absolute()
    return list(files_in(path)) if path.is_dir() else [path]


def is_litter(name: str) -> bool:
    """Whether a file of this name, with its folders, was left by a system or an editor."""
    return any(map(_LITTER.fullmatch, re.split(r"[/\\]", name)))


def natural(name: str) -> list[tuple[list[str | int], str]]:
    """A key that sorts round 2 before round 10, folder by folder, and a file before those that add to it."""
    key = []
    for step in re.split(r"[/\\]", name):
        stem, ending = os.path.splitext(step)
        runs = re.split("([0-9]{1,30})", stem.casefold())  # every second run is a number
        key.append(([int(run) if place % 2 else run for place, run in enumerate(runs)], ending))
    return key


def files_in(folder: Path) -> Iterator[Path]:
    """All files in a folder and below it, in natural order and without litter.

    Links to folders are not followed, since they may lead in a circle.
    """
    for path in sorted(folder.iterdir(), key=lambda path: (natural(path.name), path.name)):
        if is_litter(path.name):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from files_in(path)
