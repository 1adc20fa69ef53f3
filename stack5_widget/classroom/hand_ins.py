"""Finding learners' work in folders, files, zip files, mails, forms and messages."""

import os
import re
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

from ..storage.errors import FileTooLargeError, ForeignFileError
from ..storage.files import name_of, named_text, suffix_of
from ..storage.folders import files_in
from ..storage.intake import MOST_TEXT, Intake, Part, without_fence
from ..storage.kinds import own_kind, wordless_kind
from ..storage.markup import text_of_html
from ..storage.platforms import sender_of
from ..teaching.progress.codes import codes_in
from ..teaching.progress.entries import NotProgressError
from ..teaching.progress.progress import Progress, progress_of_code
from ..text import as_sentence, name_key
from ..text.errors import UserError
from .assignment import KIND as ASSIGNMENT
from .labels import labels_of
from .roster import class_list_of, read_class_list

# What lies beside hand-ins in a teacher's or a learner's folder, and is nobody's attempt at one.
_PASSED_OVER = re.compile(r"(?:.*/)?(?:learner|class)\.json|.*\.(?:s5|ipynb|py|ini|db)", re.I | re.S)
_NO_NAMES = ("", "anonymous", "anonym")  # Microsoft Forms writes the word for those who are not signed in


class HandIn(NamedTuple):
    """One learner's work, and the name of the file or the code that it came in.

    The `label` is what to call the learner if the work bears no name. It is '' if nothing tells.
    """

    source: str
    progress: Progress
    label: str = ""


class NoHandInError(UserError):
    """A sound file, or a row of a form, with no work and no code in it."""


class _Answer(NamedTuple):
    """A row of a form."""

    person: str
    codes: list[str]


class _Found(NamedTuple):
    """A hand-in or an error, with the `place` that may name its learner, and the `parcel` that it came in.

    A parcel is what one sender sent: a mail, a folder of a platform's download, or else a file.
    """

    result: HandIn | UserError
    place: str = ""
    parcel: object = None


def hand_ins_in(source: Any, apart_from: Container[Path] = ()) -> Iterator[HandIn | UserError]:
    """The hand-ins in a folder, a file, a Progress, text with codes in it, or a list of those.

    What cannot be read comes as an error among them, so that one bad file costs nobody else their work.
    In a folder, the files `apart_from` are passed over.
    """
    found = list(_in_source(source, apart_from))
    work = [each for each in found if isinstance(each.result, HandIn)]
    labels = labels_of(each.place for each in work if each.place)
    filled = {each.parcel for each in work}
    filled |= {folder for each in work for folder in _folders_of(each.place)}  # such as a mail that forwards
    for result, place, parcel in found:
        if isinstance(result, HandIn):
            yield result._replace(label=result.label or labels.get(place, ""))
        elif not (isinstance(result, NoHandInError) and parcel in filled):  # a greeting beside the work
            yield result


def is_class_list(file: IO[bytes]) -> bool:
    """Whether a file among hand-ins is a class list: a table with a heading for names, and no code in it.

    Plain lines of text may as well be a message whose code was forgotten. The file is left at its start.
    """
    try:
        class_list = read_class_list(file)
    except UserError:
        return False
    finally:
        file.seek(0)
    has_code = any(codes_in(cell) for row in class_list.rows for cell in row.cells)
    is_table = class_list.has_heading and (len(class_list.columns) > 1 or suffix_of(file) != ".txt")
    return is_table and bool(class_list.names or class_list.doubt) and not has_code


def _in_source(source: Any, apart_from: Container[Path]) -> Iterator[_Found]:
    if isinstance(source, Progress):
        yield _Found(HandIn("", source))
    elif isinstance(source, str) and len(source) > MOST_TEXT:
        yield _Found(
            _damaged("The text", FileTooLargeError("files.past_limit", megabytes=MOST_TEXT // 10**6))
        )
    elif isinstance(source, str) and codes_in(source):
        yield from (_Found(_in_code(code, "")) for code in codes_in(source))
    elif isinstance(source, str | os.PathLike) and os.path.isdir(os.path.expanduser(source)):
        folder = Path(source).expanduser()
        for path in files_in(folder):
            name = path.relative_to(folder).as_posix()
            if not _PASSED_OVER.fullmatch(name) and path.resolve() not in apart_from:
                yield from _in_file(path, name, asked_for=False)
    elif isinstance(source, str | os.PathLike) or hasattr(source, "read"):
        yield from _in_file(source, name_of(source), asked_for=True)
    elif isinstance(source, Iterable) and not isinstance(source, bytes):
        for each in source:
            yield from _in_source(each, apart_from)
    else:
        raise TypeError(f"Hand-ins are a folder, files, codes or Progress objects, not {source!r:.60}.")


def _in_file(file: Any, name: str, *, asked_for: bool) -> Iterator[_Found]:
    """The hand-ins in one file, which may be an archive or a mail. What it holds is named from `name` on."""
    start = name_of(file) if isinstance(file, str | os.PathLike) or hasattr(file, "name") else ""

    def named(inner: str) -> str:
        return name + inner.removeprefix(start) if start or not inner else f"{name}/{inner}"

    is_empty = True
    try:
        for part in Intake(lambda part: not _PASSED_OVER.fullmatch(part.name)).parts(file):
            if part.is_unwanted:
                continue
            path = named(part.name)
            sender = sender_of(path)
            parcel = named(part.mail) if part.mail else sender or path
            for found in _in_part(part, path, is_expected=bool(sender) or (asked_for and path == name)):
                is_empty = False
                yield found._replace(parcel=found.parcel or parcel)
    except OSError as error:
        yield _Found(_damaged(name, error.strerror or error))
    else:
        if is_empty and asked_for:
            yield _Found(NoHandInError("class.trouble.no_code", file=name), parcel=name)


def _in_part(part: Part, name: str, *, is_expected: bool) -> Iterator[_Found]:
    """The hand-ins in one text or sheet: a progress file, a message with codes, or a form's answers.

    Unless a hand-in `is_expected`, an assignment, a tournament and a table with no codes are taken for the
    teacher's own.
    """
    if not is_expected and own_kind(part.head) == "tournament":
        return
    text = ""
    try:
        rows = None if part.rows is None else list(part.rows)
        text = _text_of(part) if rows is None else "\n".join("\t".join(cells) for _, cells in rows)
        is_table = rows is not None or name.lower().endswith((".csv", ".tsv"))
        codes = codes_in(text)
        is_json = without_fence(text).lstrip().startswith("{") and not text.startswith("{\\rtf")
        if is_json or (name.lower().endswith(".json") and not codes):
            yield _Found(HandIn(name, Progress.load(named_text(text, "It"))), name)
        elif codes:
            yield from _in_codes(codes, name, _answers(rows or text, name) if is_table else [])
        elif is_expected or not is_table:
            yield _Found(NoHandInError("class.trouble.no_code", file=name))
    except ForeignFileError as error:
        yield _Found(NoHandInError("class.trouble.foreign", file=name, kind=error.message.fields["kind"]))
    except NotProgressError as error:
        if is_expected or ASSIGNMENT not in text:
            yield _Found(_damaged(name, error))
    except ValueError as error:
        yield _Found(_damaged(name, error))


def _text_of(part: Part) -> str:
    """What a reader would see of a part. Raises ForeignFileError for a photo and the like."""
    foreign = wordless_kind(part.head)
    if foreign:
        raise foreign
    text = part.text()
    is_page = part.name.lower().endswith((".html", ".htm"))
    return text_of_html(text) if is_page else text


def _answers(table: str | list[tuple[int, list[str]]], name: str) -> list[_Answer]:
    """Who gave which codes in a form. A table with no heading for names tells nothing of that."""
    try:
        form = class_list_of(table, name)
    except UserError:
        return []  # its codes count all the same
    names = form.names_by_row if form.has_heading else {}
    answers = (_Answer(names.get(row.number, ""), codes_in("\t".join(row.cells))) for row in form.rows)
    return [answer for answer in answers if name_key(answer.person) not in _NO_NAMES]


def _in_codes(codes: list[str], name: str, answers: list[_Answer]) -> Iterator[_Found]:
    """The hand-ins in a file's codes, and an error for each of a form's `answers` that has none."""
    labels: dict[str, str] = {}
    for person, given in answers:
        labels |= dict.fromkeys(given, person)
        if not given:
            error = NoHandInError("class.trouble.row_no_code", file=name, name=person)
            yield _Found(error, parcel=(name, name_key(person)))
    for number, code in enumerate(codes, 1):
        label = labels.get(code, "")
        place = f"{name} #{number}" if codes[1:2] else name
        yield _Found(_in_code(code, name, label), place, (name, name_key(label)) if label else None)


def _in_code(code: str, name: str, label: str = "") -> HandIn | UserError:
    """The hand-in in a code. It is named by its file, if any, and by how it starts and ends."""
    source = f"{name}, {code[:5]}…{code[-8:]}".lstrip(", ")
    try:
        return HandIn(source, progress_of_code(code), label)
    except ValueError as error:
        return _damaged(source, error)


def _folders_of(path: str) -> Iterator[str]:
    """The folders, archives and mails that a path leads through."""
    return (path[: step.start()] for step in re.finditer("/", path))


def _damaged(name: str, cause: object) -> UserError:
    return UserError("class.trouble.damaged", as_sentence(cause), file=name)
