"""What one learner has done."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from ...storage.copies import write_keeping
from ...storage.files import File
from ...storage.ids import new_id
from ...text import LANGUAGES, clipped, name_key
from ..shipped import asked_by
from ..tasks.feedback import Feedback
from ..tasks.trial import Answer, Trial, as_move, cells_on_board
from .codes import code_of, content_of
from .entries import Attempt, Head, LogRow, Visit, counts_for, file_bytes, instant, now, read_entries

if TYPE_CHECKING:
    import pandas as pd

    from ..puzzles.puzzle import Task

_LONGEST_PROMPT = 200


class Homework(Protocol):
    """An assignment, as far as progress needs to know it."""

    stamp: str
    title: str

    @property
    def tasks(self) -> Sequence[Task]: ...


class Progress:
    """What one learner has done: every try, oldest first, and the tasks visited and hints taken.

    `ids` tell the learner from a namesake. There are several once the work of several devices has been
    joined, and none in a file from before there were ids.
    """

    def __init__(self, name: str = "") -> None:
        self.name = str(name)
        self.ids: tuple[str, ...] = (new_id(),)
        self.attempts: list[Attempt] = []
        self._handed_in_for = "", ""  # in a hand-in, the stamp and the title of its assignment
        self._visits: dict[tuple[str, str], Visit] = {}  # the latest by task and assignment, oldest first
        self._hints: dict[tuple[str, str], Visit] = {}  # a visit for each hint, by task and time
        self._asked_under: dict[str, set[str]] = {}  # the ids that each `Visit.asked` has had

    @property
    def id(self) -> str:
        """The learner's id, or '' if the progress has none."""
        return self.ids[0] if self.ids else ""

    def record(
        self, exercise: Task, trial: Trial, value: Answer, feedback: Feedback, assignment: str = ""
    ) -> Attempt:
        """Note a try, just after `trial.answer(value)` gave `feedback`.

        With the id of an `assignment`, it counts for no other one.
        """
        if (exercise.id, assignment) not in self._visits:
            self._visit(exercise, trial, assignment)
        attempt = Attempt(
            exercise.id,
            exercise.topic,
            exercise.rule,
            _written(trial, value),
            feedback.correct,
            trial.solved,
            trial.hints_used,
            str(feedback.broken or ""),
            now(),
            assignment,
        )
        self.attempts.append(attempt)
        return attempt

    def is_solved(self, exercise: Task | str) -> bool:
        """Whether a task, or the task with this id, has ever been solved."""
        solved = {attempt.exercise for attempt in self.attempts if attempt.solved}
        if isinstance(exercise, str):
            return any(exercise in (id, id.rpartition("~")[0]) for id in solved)
        return not solved.isdisjoint(self._ids_of(exercise))

    def to_code(self, assignment: Homework | None = None) -> str:
        """The work at `assignment`, or all of it, as a code for a message. `gradebook` reads it."""
        work = self._at(assignment)
        return code_of(work._head, work._entries())

    def to_frame(self) -> pd.DataFrame:
        """A pandas frame with a row for each try."""
        from .frames import progress_frame

        return progress_frame(self)

    def save(self, file: File) -> None:
        """Write JSON, one row a line. A file that holds anything else than this work is kept as a copy."""
        write_keeping(file, self._bytes(), loses_nothing=self._holds_all_of)

    @classmethod
    def load(cls, file: File) -> Progress:
        """Read a progress file.

        Raises ValueError, naming the file and the cause, if it is damaged or from a later release.
        """
        return progress_of(*read_entries(file))

    @property
    def _head(self) -> Head:
        return Head(self.name, self.ids, *self._handed_in_for)

    def _bytes(self) -> bytes:
        return file_bytes(self._head, self._entries())

    def _holds_all_of(self, path: Path) -> bool:
        """Whether a file is this learner's, and has no try or hint that is missing here."""
        old = Progress.load(path)
        is_own = set(old.ids) & set(self.ids) or name_key(old.name) in ("", name_key(self.name))
        return bool(is_own) and old._deeds() <= self._deeds()

    def _deeds(self) -> set[tuple[str, str, str]]:
        """Each try and hint as its task, time and answer, which are the same in a file and in a code."""
        rows: list[LogRow] = [*self.attempts, *self._hints.values()]
        return {
            (row.exercise, str(instant(row.time)), row.answer if isinstance(row, Attempt) else "")
            for row in rows
        }

    def _at(self, assignment: Homework | None) -> Progress:
        """A hand-in: a copy with only the work that counts for an assignment, or with None all of it."""
        head = Head(self.name, self.ids)
        entries = self._entries()
        if assignment:
            head = Head(self.name, self.ids, assignment.stamp, assignment.title)
            ids = {id for task in assignment.tasks for id in self._ids_of(task, assignment)}
            entries = [row for row in entries if row.exercise in ids and counts_for(row, assignment.stamp)]
        return progress_of(head, entries)

    def _clear(self) -> None:
        """Forget all but whose it is."""
        self.attempts = []
        self._visits = {}
        self._hints = {}
        self._asked_under = {}

    def _visit(self, task: Task, trial: Trial, assignment: str, *, hinted: bool = False) -> Visit:
        """Note that the learner has come to a task, or has been `hinted` there."""
        prompt = clipped(task.question(trial.lang), _LONGEST_PROMPT)
        visit = Visit(
            task.id,
            task.topic,
            task.rule,
            prompt,
            trial.hints_used,
            now(),
            hinted,
            assignment,
            asked_by(task),
        )
        self._add([visit])
        return visit

    def _ids_of(self, task: Task, assignment: Homework | None = None) -> tuple[str, ...]:
        """The ids under which this learner's tries count for a task.

        An id that two exercises shared counts for both, unless we know which of them was asked under it.
        In an assignment, a task also has the ids that it had before its answers were corrected.
        """
        shared, *own = task._ids
        if task.id == shared or self._may_have_asked(task, shared):
            own.insert(0, shared)
        asked = asked_by(task) if assignment else ""
        earlier = self._asked_under.get(asked, set()).difference(own)
        if assignment and earlier:
            others = [each for each in assignment.tasks if each.id != task.id]
            if asked not in map(asked_by, others):
                own += earlier.difference(each.id for each in others)
        return tuple(own)

    def _may_have_asked(self, task: Task, id: str) -> bool:
        """Whether `task` is what was asked under an id, or else nothing is known of that."""
        prompts = {clipped(task.question(lang), _LONGEST_PROMPT) for lang in LANGUAGES}
        visits = [visit for visit in self._visits.values() if visit.exercise == id]
        return not visits or any(each.asked == asked_by(task) or each.prompt in prompts for each in visits)

    def _entries(self) -> list[LogRow]:
        """All rows, as a file holds them: tries, hints, and then the latest visits."""
        latest = {(visit.exercise, visit.time) for visit in self._visits.values()}
        hints = (hint for key, hint in self._hints.items() if key not in latest)
        return [*self.attempts, *hints, *self._visits.values()]

    def _add(self, entries: Iterable[LogRow]) -> None:
        """Take in rows that are newer than those held."""
        for entry in entries:
            if isinstance(entry, Attempt):
                self.attempts.append(entry)
                continue
            if entry.hinted:
                self._hints.setdefault((entry.exercise, entry.time), entry)
            if entry.asked:
                self._asked_under.setdefault(entry.asked, set()).add(entry.exercise)
            key = entry.exercise, entry.assignment
            earlier = self._visits.pop(key, entry)
            self._visits[key] = entry._replace(hints=max(entry.hints, earlier.hints))

    def _merge(self, entries: list[LogRow]) -> None:
        """Take in those of another copy's entries that this one lacks."""
        by_time = attrgetter("time")
        new = Counter(entry for entry in entries if isinstance(entry, Attempt)) - Counter(self.attempts)
        if new:
            self.attempts[:] = sorted([*new.elements(), *self.attempts], key=by_time)
        visits = [entry for entry in entries if isinstance(entry, Visit)]
        self._add(sorted([*visits, *self._visits.values()], key=by_time))

    def __repr__(self) -> str:
        solved = len({attempt.exercise for attempt in self.attempts if attempt.solved})
        owner = f" of {self.name}" if self.name else ""
        return f"<Progress{owner}: {solved} solved, {len(self.attempts)} tried>"


def progress_of(head: Head, entries: Iterable[LogRow]) -> Progress:
    """The progress that a file or a code holds."""
    progress = Progress(head.name)
    progress.ids = head.learner
    progress._handed_in_for = head.assignment, head.title
    progress._add(entries)
    return progress


def progress_of_code(code: str) -> Progress:
    """The work in a hand-in code. Raises ValueError with the cause."""
    return progress_of(*content_of(code))


def hand_in_id(progress: Progress) -> str:
    """The id of a hand-in. It follows from the content, so that its file and its code have the same."""
    content = progress.name, progress.id, progress._head.assignment, sorted(progress._deeds())
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:12]


def _written(trial: Trial, value: Answer) -> str:
    """An answer as the log holds it."""
    if trial.kind == "judge":
        return "allowed" if value else "not allowed"
    if trial.kind == "pick":
        return " ".join(map(str, sorted(cells_on_board(trial.position, value))))
    return str(as_move(value))
