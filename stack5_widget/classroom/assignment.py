"""Homework: a title and tasks, as a file or a link.

In both, a shipped task is its id, and a `check` becomes its right answers.
"""

from __future__ import annotations

import hashlib
import html
import io
import json
import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ..picture import qr
from ..picture.saving import write_picture
from ..picture.scene import drawing_of
from ..rules import Move, Position, Rules
from ..rules.options import STANDARD
from ..rules.tactics import winner
from ..storage.copies import write_keeping
from ..storage.errors import NoJsonError
from ..storage.files import File, name_of, suffix_of
from ..storage.intake import read_json
from ..teaching.courses.lesson import Lesson
from ..teaching.courses.lookup import shipped_lessons
from ..teaching.exercises.exercise import Exercise, content_id, distinct_copies, restore_plain_id
from ..teaching.exercises.loading import load_exercises
from ..teaching.progress.stamps import id_in, is_stamp, same_assignment, stamp_of
from ..teaching.puzzles.puzzle import Puzzle, Task
from ..teaching.shipped import asked_by, shipped_task
from ..text import as_sentence, check_language, clipped, name_key, say
from ..text.errors import UserError
from ..text.packing import LONGEST_LINK, packed, unpacked

FORMAT = 2
KIND = "stack5-assignment"
LONGEST_TITLE = 80
MOST_TASKS = 5000
_LONGEST_FILE = 10_000_000  # characters
_URL_SAFE = b"-_"


class Assignment:
    """Lessons, puzzles and exercises under a title. `tasks` may also be a record file of exercises.

    Iterating gives the lessons and single tasks as they were set, and `.tasks` has every task once.

    Learners' work is known by the assignment's `id`. That follows from the title, so it stays when the tasks
    are corrected. Weeks of one title are told apart by their `stamp`, unless they share most of their tasks.
    To settle that yourself, or to change the title later, give any text as `id`.

    >>> from stack5_widget import lessons, load_puzzles
    >>> Assignment("Week 2", [lessons()[2], *load_puzzles(plies=1)[:2]])
    <Assignment 'Week 2': 5 tasks>
    """

    def __init__(self, title: str, tasks: Lesson | Task | Iterable[object] | File, *, id: str = "") -> None:
        if not isinstance(title, str):
            raise TypeError(f"An assignment starts with its title, as text, not {title!r:.60}.")
        self.title = clipped(" ".join(title.split()), LONGEST_TITLE)
        if not self.title:
            raise ValueError("An assignment needs a title.")
        self._format = FORMAT  # one that was read keeps its own, so that its `_edition` stays
        if isinstance(tasks, str | os.PathLike) or hasattr(tasks, "read"):
            tasks = load_exercises(tasks)  # type: ignore[arg-type]
        self._items = _each_once(list(_items_in(tasks)))
        self.tasks: tuple[Task, ...] = tuple(task for item in self._items for task in tasks_of(item))
        if not self.tasks:
            raise ValueError("An assignment needs at least one lesson, puzzle or exercise.")
        _check_count(len(self.tasks))
        if id == "":
            self.stamp = stamp_of(_id_from(self.title), self.tasks)
        else:
            self.stamp = id if is_stamp(id) else _id_from(str(id))
        self.id = id_in(self.stamp)

    def save(self, file: File) -> None:
        """Write JSON, which `Assignment.load`, `learn` and the page open.

        A file that holds anything else than these tasks, or some of them, is kept as a copy.
        """
        write_keeping(file, self._bytes(), loses_nothing=self._holds_all_of)

    @classmethod
    def load(cls, file: File) -> Assignment:
        """Read an assignment's file.

        Raises ValueError, naming the file and the cause, if it is damaged or from a later release.
        """
        try:
            return cls._from_data(read_json(file, "assignment", _LONGEST_FILE))
        except ValueError as error:
            cause = f"{error.cause}." if isinstance(error, NoJsonError) else error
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
                case [_, _, _, *_] as parts:
                    fields = zip(("format", "title", "tasks", "id"), parts, strict=False)
                    return cls._from_data({"kind": KIND, **dict(fields)})
            raise ValueError("It holds no assignment.")
        except ValueError as error:
            raise UserError("class.trouble.link", error) from None

    @classmethod
    def _from_data(cls, data: object) -> Assignment:
        """Make an assignment of a file's JSON."""
        match data:
            case {"kind": kind, "format": int(format)} if kind == KIND and format > FORMAT:
                raise ValueError(f"It has format {format}, from a later release. Upgrade Stack5.")
            case {
                "kind": kind,
                "format": 1 | 2 as format,
                "title": str(title),
                "tasks": list(rows),
                **rest,
            } if kind == KIND:
                _check_count(sum(map(_count_in, rows)))
                items = [_numbered_item(row, number) for number, row in enumerate(rows, 1)]
                assignment = cls(title, items, id=str(rest.get("id", "")))
                assignment._format = format
                return assignment
        raise ValueError("It is no Stack5 assignment, or lacks its format, title or tasks.")

    def _holds_all_of(self, path: Path) -> bool:
        """Whether a file has this assignment, and no task that is missing here."""
        old = Assignment.load(path)
        known = {key for task in self.tasks for key in (task.id, asked_by(task)) if key}
        return old.id == self.id and all(task.id in known or asked_by(task) in known for task in old.tasks)

    def _corrects(self, earlier: Assignment) -> bool:
        """Whether this takes the place of `earlier`."""
        if self._format == 1:  # it has no id but its title's, and nothing says which came first
            return self == earlier
        return same_assignment(self.stamp, earlier.stamp)

    @cached_property
    def _rows(self) -> list[object]:
        return list(map(to_row, self._items))

    @cached_property
    def _letters(self) -> str:
        """All of it, packed for a link."""
        id = [self.stamp] if self._format > 1 else []
        return packed([self._format, self.title, self._rows, *id], _URL_SAFE)

    @cached_property
    def _edition(self) -> str:
        """A hash of all that it holds, which tells it from its corrections. A home's links use this."""
        return hashlib.sha256(self._bytes()).hexdigest()[:12]

    def _bytes(self) -> bytes:
        """The content of its file: JSON, with a task on each line."""
        id = {"id": self.stamp} if self._format > 1 else {}
        head = json.dumps({"kind": KIND, "format": self._format, **id, "title": self.title})[:-1]
        rows = ",\n".join(json.dumps(row, sort_keys=True) for row in self._rows)
        return f'{head}, "tasks": [\n{rows}\n]}}\n'.encode()

    def __iter__(self) -> Iterator[Lesson | Task]:
        return iter(self._items)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Assignment):
            return False
        return (self.stamp, self.title, self._rows) == (other.stamp, other.title, other._rows)

    def __hash__(self) -> int:
        return hash(self.id)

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
        write_picture(file, qr_bytes(self, kind))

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


def _id_from(words: str) -> str:
    """The id that some words stand for. Stored work holds these, so the recipe must never change."""
    return hashlib.sha256(name_key(words).encode(errors="replace")).hexdigest()[:12]


def _check_count(tasks: int) -> None:
    if tasks > MOST_TASKS:
        raise ValueError(f"An assignment has at most {MOST_TASKS:,} tasks, not {tasks:,}.")


def _count_in(row: object) -> int:
    """How many tasks a file's row holds, without making them."""
    tasks = row.get("tasks") if isinstance(row, dict) else None
    return len(tasks) if isinstance(tasks, list) else 1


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


_WORDS = ("prompt", "hints", "reason", "explanation", "topic", "rule")
_ARGUMENTS = {*_WORDS, "answers", "shown", "marks", "arrows", "id"}


def to_row(item: Lesson | Task) -> object:
    """A lesson or a task as a JSON value. A shipped task is its id, and a `check` becomes its answers."""
    if isinstance(item, Lesson):
        title = {} if _shipped_title(item.id) == item._title else {"title": item._title}
        return {"lesson": str(item.id), **title, "tasks": list(map(to_row, item.exercises))}
    if shipped_task(item.id) == item:
        return item.id
    rules = item.position.rules
    board = {
        "rules": [] if rules == STANDARD else [rules.width, rules.height, rules.tiles, rules.line],
        "moves": _spaced(item.position.moves),
    }
    own = _puzzle_row(item) if isinstance(item, Puzzle) else _exercise_row(item)
    return {name: value for name, value in (board | own).items() if value}


def from_row(row: object) -> Lesson | Task:
    """The lesson or task that `to_row` wrote.

    Raises ValueError, or TypeError for a value of the wrong kind.
    """
    if isinstance(row, dict) and "lesson" in row:
        id = row["lesson"]
        tasks = row.get("tasks")
        if not (isinstance(id, str) and isinstance(tasks, list)):
            raise ValueError("A lesson needs a name and a list of tasks.")
        title = row.get("title") or _shipped_title(id) or id
        return Lesson(id, title, map(_task, tasks))  # type: ignore[arg-type]
    return _task(row)


def _task(row: object) -> Task:
    """The task that a row holds: a shipped one by its id, a puzzle, or an exercise."""
    if isinstance(row, str):
        task = shipped_task(row)
        if task:
            return task
        raise ValueError(f"There is no task {row!r:.60}. It may come from a later release.")
    if not isinstance(row, dict):
        raise ValueError(f"{row!r:.60} is no task.")
    given = dict(row)
    rules = Rules(*given.pop("rules", ()))
    position = Position(rules).play(*_moves(given.pop("moves", "")))
    return _puzzle(position, given) if "line" in given else _exercise(position, given)


def _exercise_row(exercise: Exercise) -> dict[str, Any]:
    drawing = drawing_of(exercise.diagram())
    usual_id = content_id("exercise", exercise.position, exercise.shown, *sorted(exercise.answers))
    goal = {"shown": str(exercise.shown)} if exercise.shown else {"answers": _spaced(exercise.answers)}
    return {
        **{name: getattr(exercise, name) for name in _WORDS},
        **goal,
        "marks": drawing["marks"],
        "arrows": drawing["arrows"],
        "id": "" if exercise.id == usual_id else exercise.id,
    }


def _exercise(position: Position, given: dict[str, Any]) -> Exercise:
    unknown = given.keys() - _ARGUMENTS
    if unknown:
        raise ValueError(f"An exercise has no {min(unknown)!r:.60}.")
    exercise = Exercise(position, **{"prompt": "", **given})
    restore_plain_id(exercise)
    return exercise


def _puzzle_row(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "solutions": _spaced(puzzle.solutions),
        "line": _spaced(puzzle.line),
        "defence": puzzle.plies if puzzle.defence else None,
    }


def _puzzle(position: Position, given: dict[str, Any]) -> Puzzle:
    """Make a puzzle of its row. Its moves are checked against the rules, but not proved anew."""
    solutions = _moves(given.get("solutions", ""))
    line = _moves(given["line"])
    plies = given.get("defence")
    if not (line and line[0] in solutions and all(map(position.is_legal, solutions))):
        raise ValueError("A puzzle's line must start with one of its solutions, and those must be legal.")
    if plies in (1, 3, 5):
        others = [move for move in solutions if move != line[0]]
        return Puzzle.of_defence(position, line[0], int(plies), others)
    if winner(position.play(*line)) is not position.turn:
        raise ValueError("A puzzle's line must end in a win.")
    return Puzzle.of_win(position, solutions, line)


def _shipped_title(id: str) -> object:
    """The title, in every language, of the shipped lesson with this id, or None."""
    lesson = shipped_lessons().get(id)
    return lesson._title if lesson else None


def _moves(text: object) -> tuple[Move, ...]:
    return tuple(map(Move.parse, str(text).split()))


def _spaced(items: tuple[object, ...]) -> str:
    return " ".join(map(str, items))
