"""Finding learners' work in folders, files, zip files and messages."""

import os
import zlib
from collections.abc import Container, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from zipfile import BadZipFile

from ...records.sources.workbooks import open_zip
from ...runtime.files import named_bytes
from .assignment import KIND as ASSIGNMENT
from .codes import codes_in, read_code
from .entries import NotProgressError, decoded, name_of, read_bytes
from .progress import Progress
from .trouble import Trouble

_LARGEST = 50_000_000  # bytes
# What lies beside hand-ins in a teacher's or a learner's folder, and is nobody's attempt at one.
_PASSED_OVER = (".s5", ".ipynb", ".py", ".xlsx", ".xls", ".ods", ".ini", ".db")
_OWN_FILES = ("learner.json", "class.json")


class HandIn(NamedTuple):
    source: str
    progress: Progress


def hand_ins_in(source: Any, apart_from: Container[Path] = ()) -> Iterator[HandIn | Trouble]:
    """From a folder, a file, a Progress, text with codes in it, or a list of those."""
    if isinstance(source, Progress):
        yield HandIn("", source)
    elif isinstance(source, str) and codes_in(source):
        yield from _in_text(source, "")
    elif isinstance(source, str | os.PathLike) and (folder := Path(source).expanduser()).is_dir():
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            if _may_be_work(name) and path.is_file() and path.resolve() not in apart_from:
                yield from _in_file(path, name, asked_for=False)
    elif isinstance(source, str | os.PathLike) or hasattr(source, "read"):
        yield from _in_file(source, name_of(source), asked_for=True)
    elif isinstance(source, Iterable) and not isinstance(source, bytes):
        for part in source:
            yield from hand_ins_in(part, apart_from)
    else:
        raise TypeError(f"Hand-ins are a folder, files, codes or Progress objects, not {source!r:.60}.")


def _may_be_work(name: str) -> bool:
    """Hidden names are Jupyter's checkpoints and macOS's "._" files."""
    path = PurePosixPath(name)
    hidden = any(part.startswith((".", "__")) for part in path.parts)
    return not (hidden or path.name in _OWN_FILES or path.suffix.lower() in _PASSED_OVER)


def _in_file(file: Any, name: str, *, asked_for: bool) -> Iterator[HandIn | Trouble]:
    try:
        if isinstance(file, Path) and file.stat().st_size > _LARGEST:
            raise ValueError("It is far too large for a hand-in.")
        data = read_bytes(file)
        is_zip = name.lower().endswith(".zip")
        yield from _in_zip(data, name) if is_zip else _in_bytes(data, name, asked_for=asked_for)
    except (ValueError, OSError) as error:
        yield Trouble("damaged", getattr(error, "strerror", None) or error, file=name)


def _in_zip(data: bytes, name: str) -> Iterator[HandIn | Trouble]:
    """As a school's platform packs what was submitted."""
    with open_zip(data) as archive:
        for member in archive.infolist():
            inner = f"{name}/{member.filename}"
            try:
                if not member.is_dir() and _may_be_work(member.filename):
                    yield from _in_bytes(archive.read(member), inner, asked_for=False)
            except (ValueError, BadZipFile, zlib.error, RuntimeError, EOFError, OSError) as error:
                yield Trouble("damaged", error, file=inner)


def _in_bytes(data: bytes, name: str, *, asked_for: bool) -> Iterator[HandIn | Trouble]:
    try:
        text = decoded(data)
    except UnicodeError:
        text = ""
    if not text.lstrip().startswith("{"):
        if name.lower().endswith(".eml"):
            text = _body_of(data)
        if codes_in(text):
            yield from _in_text(text, name)
            return
        if not asked_for and name.lower().endswith((".csv", ".tsv")):
            return  # a class list or a gradebook, and not a form's answers
        if text.strip() and not name.lower().endswith(".json"):
            raise ValueError("It holds no hand-in, and no code.")
    try:
        yield HandIn(name, Progress.load(named_bytes(data, "It")))
    except NotProgressError:
        if asked_for or ASSIGNMENT not in text:
            raise


def _body_of(mail: bytes) -> str:
    """A saved mail has its text in an encoding of its own."""
    from email import message_from_bytes

    parts = (part.get_payload(decode=True) for part in message_from_bytes(mail).walk())
    return next((part.decode("latin-1") for part in parts if isinstance(part, bytes) and b"S5H" in part), "")


def _in_text(text: str, name: str) -> Iterator[HandIn | Trouble]:
    for code in codes_in(text):
        source = f"{name}, {code[:5]}…{code[-8:]}".lstrip(", ")
        try:
            learner, entries = read_code(code)
        except ValueError as error:
            yield Trouble("damaged", error, file=source)
        else:
            (progress := Progress(learner))._add(entries)
            yield HandIn(source, progress)
