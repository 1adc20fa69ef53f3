"""Homework: a title and tasks, as a file or a link."""

from __future__ import annotations

import hashlib
import html
import io
import json
import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from urllib.parse import urlsplit

from ..picture import qr
from ..storage.files import File, name_of, suffix_of, write_atomically
from ..storage.intake import read_json
from ..teaching.course import Lesson
from ..teaching.exercises.exercise import Exercise, distinct_copies
from ..teaching.exercises.loading import load_exercises
from ..teaching.puzzles.puzzle import Puzzle, Task
from ..text import as_sentence, check_language, clipped, say
from ..text.errors import UserError
from ..text.packing import LONGEST_LINK, packed, unpacked
from .task_rows import from_row, to_row

FORMAT = 1
KIND = "stack5-assignment"
LONGEST_TITLE = 80
_URL_SAFE = b"-_"


class Assignment:
    """Lessons, puzzles and exercises under a title. `tasks` may also be a record file of exercises.

    Iterating gives the lessons and single tasks as they were set, and `.tasks` has every task once.

    >>> from stack5_widget import lessons, load_puzzles
    >>> Assignment("Week 2", [lessons()[2], *load_puzzles(plies=1)[:2]])
    <Assignment 'Week 2': 5 tasks>
    """

    def __init__(self, title: str, tasks: Lesson | Task | Iterable[object] | File) -> None:
        if not isinstance(title, str):
            raise TypeError(f"An assignment starts with its title, as text, not {title!r:.60}.")
        self.title = clipped(" ".join(title.split()), LONGEST_TITLE)
        if not self.title:
            raise ValueError("An assignment needs a title.")
        if isinstance(tasks, str | os.PathLike) or hasattr(tasks, "read"):
            tasks = load_exercises(tasks)  # type: ignore[arg-type]
        self._items = _each_once(list(_items_in(tasks)))
        self.tasks: tuple[Task, ...] = tuple(task for item in self._items for task in tasks_of(item))
        if not self.tasks:
            raise ValueError("An assignment needs at least one lesson, puzzle or exercise.")

    def save(self, file: File) -> None:
        """Write JSON, which `Assignment.load`, `learn` and the page open."""
        write_atomically(file, self._bytes())

    @classmethod
    def load(cls, file: File) -> Assignment:
        """Read an assignment's file.

        Raises ValueError, naming the file and the cause, if it is damaged or from a later release.
        """
        try:
            return cls._from_data(read_json(file, "assignment"))
        except ValueError as error:
            cause = str(error).removeprefix(f"{name_of(file)} is damaged, or is no assignment: ")
            raise UserError("class.trouble.assignment", as_sentence(cause), file=name_of(file)) from None

    def link(self, site: str | None = None, lang: str | None = None) -> AssignmentLink:
        """The link that opens this on the page at `site`, by default that in STACK5_SITE. It holds it all.

        Without `lang`, each device keeps its language. Raises ValueError if this is too much for a link.
        """
        if site is None:
            site = os.environ.get("STACK5_SITE", "")
        site = str(site).strip().partition("#")[0]
        address = urlsplit(site)
        if address.scheme not in ("http", "https") or not address.netloc or " " in site:
            raise UserError("class.trouble.site", site=site)
        language = f"lang={check_language(lang)}&" if lang else ""
        link = f"{site}#assignment?{language}data={self._letters}"
        if len(link) > LONGEST_LINK:
            advice = "Its .save('week.json') writes that."
            raise UserError("class.trouble.long_link", advice, letters=len(link), most=LONGEST_LINK)
        return AssignmentLink(link)

    @classmethod
    def _from_link(cls, letters: str) -> Assignment:
        """Read the assignment in a link's `data` field."""
        try:
            match unpacked(letters, _URL_SAFE):
                case [format, title, rows]:
                    return cls._from_data({"kind": KIND, "format": format, "title": title, "tasks": rows})
            raise ValueError("It holds no assignment.")
        except ValueError as error:
            raise UserError("class.trouble.link", error) from None

    @classmethod
    def _from_data(cls, data: object) -> Assignment:
        """Make an assignment of a file's JSON."""
        match data:
            case {"kind": kind, "format": int(format)} if kind == KIND and format > FORMAT:
                raise ValueError(f"It has format {format}, from a later release. Upgrade Stack5.")
            case {"kind": kind, "format": 1, "title": str(title), "tasks": list(rows)} if kind == KIND:
                return cls(title, [_numbered_item(row, number) for number, row in enumerate(rows, 1)])
        raise ValueError("It is no Stack5 assignment, or lacks its format, title or tasks.")

    @cached_property
    def _rows(self) -> list[object]:
        return list(map(to_row, self._items))

    @cached_property
    def _letters(self) -> str:
        """All of it, packed for a link."""
        return packed([FORMAT, self.title, self._rows], _URL_SAFE)

    @cached_property
    def _id(self) -> str:
        """A hash of all that it holds, so that any change gives another id."""
        return hashlib.sha256(self._bytes()).hexdigest()[:12]

    def _bytes(self) -> bytes:
        """The content of its file: JSON, with a task on each line."""
        head = json.dumps({"kind": KIND, "format": FORMAT, "title": self.title})[:-1]
        rows = ",\n".join(json.dumps(row, sort_keys=True) for row in self._rows)
        return f'{head}, "tasks": [\n{rows}\n]}}\n'.encode()

    def __iter__(self) -> Iterator[Lesson | Task]:
        return iter(self._items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Assignment) and self._id == other._id

    def __hash__(self) -> int:
        return hash(self._id)

    def __repr__(self) -> str:
        return f"<Assignment {self.title!r}: {say('en', 'class.tasks', count=len(self.tasks))}>"


class AssignmentLink(str):
    """A link as plain text, which a notebook shows with its QR code."""

    __slots__ = ()

    def save(self, file: File) -> None:
        """Write the QR code as a PNG, SVG or PDF file."""
        kind = suffix_of(file).removeprefix(".") or "png"
        if kind not in ("png", "svg", "pdf"):
            raise ValueError(f"A QR code is saved as .png, .svg or .pdf, not .{kind}.")
        write_atomically(file, qr_bytes(self, kind))

    def _repr_html_(self) -> str:
        link = f'<a href="{html.escape(self)}" target="_blank">{html.escape(self)}</a>'
        picture = html.escape(str(UserError("class.trouble.long_qr")))
        if qr.fits(self):
            picture = f'<img alt="QR code" src="{qr.qr_code(self).png_data_uri(scale=6)}">'
        return f'<div style="overflow-wrap: anywhere">{picture}<br>{link}</div>'


def qr_bytes(link: str, kind: str) -> bytes:
    """A link's QR code as the content of a "png", "svg" or "pdf" file."""
    if not qr.fits(link):
        raise UserError("class.trouble.long_qr")
    picture = io.BytesIO()
    qr.qr_code(link).save(picture, kind=kind, scale=10, light="white")
    return picture.getvalue()


def _numbered_item(row: object, number: int) -> Lesson | Task:
    """Read one row of a file, and name its number in any error."""
    try:
        return from_row(row)
    except (ValueError, TypeError) as error:
        raise ValueError(f"Task {number}: {error}") from None


def _items_in(given: object) -> Iterator[Lesson | Task]:
    """Yield the lessons and tasks in lists, however nested."""
    if isinstance(given, Lesson | Exercise | Puzzle):
        yield given
    elif isinstance(given, Iterable) and not isinstance(given, str | bytes):
        for part in given:
            yield from _items_in(part)
    else:
        raise TypeError(f"An assignment takes lessons, puzzles and exercises, not {given!r:.60}.")


def tasks_of(item: Lesson | Task) -> tuple[Task, ...]:
    """A lesson's exercises, or else the task alone."""
    return item.exercises if isinstance(item, Lesson) else (item,)


def _each_once(items: list[Lesson | Task]) -> tuple[Lesson | Task, ...]:
    """The items with each task only where it came first, since progress could not tell two apart."""
    copies = distinct_copies(task for item in items for task in tasks_of(item) if isinstance(task, Exercise))
    seen: dict[str, Task] = {}
    kept: list[Lesson | Task] = []
    for item in items:
        new = []
        for task in tasks_of(item):
            if isinstance(task, Exercise):
                task = copies.get(task, task)
            earlier = seen.get(task.id)
            if not earlier:
                seen[task.id] = task
                new.append(task)
            elif (earlier.position, earlier.question()) != (task.position, task.question()):
                raise ValueError(f"Two different tasks have the id {task.id!r}.")
        if not (isinstance(item, Lesson) and new):
            kept += new
        elif tuple(new) == item.exercises:
            kept.append(item)
        else:
            kept.append(Lesson(item.id, item._title, new))  # type: ignore[arg-type]
    return tuple(kept)
