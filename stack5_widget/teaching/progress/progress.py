"""What one learner has done."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Protocol

from ...storage.files import File, write_atomically
from ...text import LANGUAGES, clipped
from ..tasks.feedback import Feedback
from ..tasks.trial import Answer, Trial, as_move, cells_on_board
from .codes import code_of
from .entries import Attempt, LogRow, Visit, file_bytes, now, read_entries

if TYPE_CHECKING:
    import pandas as pd

    from ..puzzles.puzzle import Task

_LONGEST_PROMPT = 200


class HasTasks(Protocol):
    """An assignment, as far as progress needs to know it."""

    @property
    def tasks(self) -> Sequence[Task]: ...


class Progress:
    """What one learner has done: every try, oldest first, and the tasks visited and hints taken."""

    def __init__(self, name: str = "") -> None:
        self.name = str(name)
        self.attempts: list[Attempt] = []
        self._visits: dict[str, Visit] = {}  # the latest to each task, oldest first
        self._hints: dict[tuple[str, str], Visit] = {}  # a visit for each hint, by task and time

    def record(self, exercise: Task, trial: Trial, value: Answer, feedback: Feedback) -> Attempt:
        """Note a try, just after `trial.answer(value)` gave `feedback`."""
        if exercise.id not in self._visits:
            self._visit(exercise, trial)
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
        )
        self.attempts.append(attempt)
        return attempt

    def is_solved(self, exercise: Task | str) -> bool:
        """Whether a task, or the task with this id, has ever been solved."""
        solved = {attempt.exercise for attempt in self.attempts if attempt.solved}
        if isinstance(exercise, str):
            return any(exercise in (id, id.rpartition("~")[0]) for id in solved)
        return not solved.isdisjoint(self._ids_of(exercise))

    def to_code(self, assignment: HasTasks | None = None) -> str:
        """The work at `assignment`, or all of it, as a code for a message. `gradebook` reads it."""
        return code_of(self.name, self._at(assignment)._entries())

    def to_frame(self) -> pd.DataFrame:
        """A pandas frame with a row for each try."""
        from .frames import progress_frame

        return progress_frame(self)

    def save(self, file: File) -> None:
        """Write JSON, one row a line. An existing file is replaced only once the new one is whole."""
        write_atomically(file, file_bytes(self.name, self._entries()))

    @classmethod
    def load(cls, file: File) -> Progress:
        """Read a progress file.

        Raises ValueError, naming the file and the cause, if it is damaged or from a later release.
        """
        name, entries = read_entries(file)
        progress = cls(name)
        progress._add(entries)
        return progress

    def _at(self, assignment: HasTasks | None) -> Progress:
        """A copy that holds only the work at an assignment's tasks, or with None all of it."""
        entries = self._entries()
        if assignment:
            ids = {id for task in assignment.tasks for id in self._ids_of(task)}
            entries = [entry for entry in entries if entry.exercise in ids]
        part = Progress(self.name)
        part._add(entries)
        return part

    def _clear(self) -> None:
        """Forget all but the name."""
        self.attempts = []
        self._visits = {}
        self._hints = {}

    def _visit(self, task: Task, trial: Trial, *, hinted: bool = False) -> Visit:
        """Note that the learner has come to a task, or has been `hinted` there."""
        prompt = clipped(task.question(trial.lang), _LONGEST_PROMPT)
        visit = Visit(task.id, task.topic, task.rule, prompt, trial.hints_used, now(), hinted)
        self._add([visit])
        return visit

    def _ids_of(self, task: Task) -> tuple[str, ...]:
        """The ids under which this learner's tries count for a task.

        An id that two exercises shared counts for both, unless we know which of them was asked under it.
        """
        shared, *own = task._ids
        if task.id != shared and shared in self._visits:
            prompts = {clipped(task.question(lang), _LONGEST_PROMPT) for lang in LANGUAGES}
            if self._visits[shared].prompt not in prompts:
                return tuple(own)
        return task._ids

    def _entries(self) -> list[LogRow]:
        """All rows, as a file holds them: tries, hints, and then the latest visit to each task."""
        latest = {(visit.exercise, visit.time) for visit in self._visits.values()}
        hints = (hint for key, hint in self._hints.items() if key not in latest)
        return [*self.attempts, *hints, *self._visits.values()]

    def _add(self, entries: Iterable[LogRow]) -> None:
        """Take in rows that are newer than those held."""
        for entry in entries:
            if isinstance(entry, Attempt):
                self.attempts.append(entry)
            else:
                if entry.hinted:
                    self._hints.setdefault((entry.exercise, entry.time), entry)
                earlier = self._visits.pop(entry.exercise, entry)
                self._visits[entry.exercise] = entry._replace(hints=max(entry.hints, earlier.hints))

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


def _written(trial: Trial, value: Answer) -> str:
    """An answer as the log holds it."""
    if trial.kind == "judge":
        return "allowed" if value else "not allowed"
    if trial.kind == "pick":
        return " ".join(map(str, sorted(cells_on_board(trial.position, value))))
    return str(as_move(value))
