"""Finding learners' work in folders, files, zip files and messages."""

import os
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..storage.errors import ForeignFileError
from ..storage.files import name_of, named_text
from ..storage.folders import files_in
from ..storage.intake import Intake, Part
from ..teaching.progress.codes import codes_in, read_code
from ..teaching.progress.entries import NotProgressError
from ..teaching.progress.progress import Progress
from ..text import as_sentence
from ..text.errors import UserError
from .assignment import KIND as ASSIGNMENT

# What lies beside hand-ins in a teacher's or a learner's folder, and is nobody's attempt at one.
_PASSED_OVER = (".s5", ".ipynb", ".py", ".xlsx", ".xls", ".ods", ".ini", ".db")
_OWN_FILES = ("learner.json", "class.json")


class HandIn(NamedTuple):
    """One learner's work, and the name of the file or the code that it came in."""

    source: str
    progress: Progress


def hand_ins_in(source: Any, apart_from: Container[Path] = ()) -> Iterator[HandIn | UserError]:
    """The hand-ins in a folder, a file, a Progress, text with codes in it, or a list of those.

    What cannot be read comes as an error among them, so that one bad file costs nobody else their work.
    In a folder, the files `apart_from` are passed over.
    """
    if isinstance(source, Progress):
        yield HandIn("", source)
    elif isinstance(source, str) and codes_in(source):
        yield from _in_codes(source, "")
    elif isinstance(source, str | os.PathLike) and Path(source).expanduser().is_dir():
        folder = Path(source).expanduser()
        for path in files_in(folder):
            name = path.relative_to(folder).as_posix()
            if _may_be_work(name) and path.resolve() not in apart_from:
                yield from _in_file(path, name, asked_for=False)
    elif isinstance(source, str | os.PathLike) or hasattr(source, "read"):
        yield from _in_file(source, name_of(source), asked_for=True)
    elif isinstance(source, Iterable) and not isinstance(source, bytes):
        for each in source:
            yield from hand_ins_in(each, apart_from)
    else:
        raise TypeError(f"Hand-ins are a folder, files, codes or Progress objects, not {source!r:.60}.")


def _may_be_work(name: str) -> bool:
    """Whether a file of this name, found among others, is worth opening."""
    path = Path(name)
    return not (path.name in _OWN_FILES or path.suffix.lower() in _PASSED_OVER)


def _in_file(file: Any, name: str, *, asked_for: bool) -> Iterator[HandIn | UserError]:
    """The hand-ins in one file, which may be an archive. Its members are named from `name` on."""
    start = name_of(file) if isinstance(file, str | os.PathLike) or hasattr(file, "name") else ""
    try:
        for part in Intake(lambda part: _may_be_work(part.name)).parts(file):
            if not part.is_unwanted:
                within = part.name.removeprefix(start)
                yield from _in_part(part, name + within, asked_for=asked_for and not within)
    except OSError as error:
        yield _damaged(name, error.strerror or error)


def _in_part(part: Part, name: str, *, asked_for: bool) -> Iterator[HandIn | UserError]:
    """The hand-ins in one text: a progress file, or a message with codes."""
    try:
        text = "" if isinstance(part.error, ForeignFileError) else part.text()
        if not text.lstrip().startswith("{"):
            if codes_in(text):
                yield from _in_codes(text, name)
                return
            if not asked_for and name.lower().endswith((".csv", ".tsv")):
                return  # a class list or a gradebook, and not a form's answers
            if (text.strip() or part.pieces is None) and not name.lower().endswith(".json"):
                raise ValueError("It holds no hand-in, and no code.")
        yield HandIn(name, Progress.load(named_text(text, "It")))
    except NotProgressError as error:
        if asked_for or ASSIGNMENT not in text:
            yield _damaged(name, error)
    except ValueError as error:
        yield _damaged(name, error)


def _in_codes(text: str, name: str) -> Iterator[HandIn | UserError]:
    """The hand-ins in a text's codes. Each is named by its file, if any, and by how it starts and ends."""
    for code in codes_in(text):
        source = f"{name}, {code[:5]}…{code[-8:]}".lstrip(", ")
        try:
            learner, entries = read_code(code)
        except ValueError as error:
            yield _damaged(source, error)
        else:
            progress = Progress(learner)
            progress._add(entries)
            yield HandIn(source, progress)


def _damaged(name: str, cause: object) -> UserError:
    return UserError("class.trouble.damaged", as_sentence(cause), file=name)
