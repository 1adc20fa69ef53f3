"""The gradebook: who has done what of their homework.

It is plain Python, since the page has no pandas. Only `gradebook_frame` loads that.
"""

from __future__ import annotations

import os
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..storage.files import File
from ..teaching.progress.codes import codes_in
from ..teaching.progress.entries import LogRow, instant
from ..teaching.progress.progress import Progress
from ..teaching.progress.work import TaskWork, prompt_in, rows_by_task, shows_work
from ..teaching.puzzles.puzzle import Task
from ..teaching.shipped import shipped_task
from ..text.errors import UserError
from .assignment import Assignment
from .class_list import Roster
from .crediting import Crediting
from .hand_ins import HandIn, hand_ins_in
from .matching import Filed, Matching
from .name_index import numbered
from .roster import read_roster

if TYPE_CHECKING:
    from .gradebook_frame import GradebookFrame


class TaskInfo(NamedTuple):
    """What is known of a task. Of a teacher's own, without its assignment, only what the log says."""

    topic: str
    rule: int | None
    prompt: str
    task: Task | None

    def question(self, lang: str) -> str:
        """The prompt: in `lang` if the task is known, and else as the log has it."""
        return self.task.question(lang) if self.task else self.prompt


class Gradebook:
    """The work of a class, gathered from hand-ins and matched to the names on a roster.

    With assignments, only the work that was done for them counts. `other_assignments` are those that are
    known but not asked about. `aliases` are as `Matching` takes them, and `meant_for` as `Crediting` does.
    `notes` tell of damaged files, and of whatever is in doubt.
    """

    def __init__(
        self,
        found: Iterable[HandIn | UserError],
        roster: Roster | None = None,
        assignments: Sequence[Assignment] = (),
        aliases: Mapping[str, str] | None = None,
        *,
        other_assignments: Sequence[Assignment] = (),
        meant_for: Mapping[str, str] | None = None,
    ) -> None:
        found = list(found)
        hand_ins = [each for each in found if not isinstance(each, UserError)]
        self.matching = Matching(hand_ins, roster.names if roster else [], aliases or {})
        self.learners = self.matching.learners
        distinct = list(dict.fromkeys(assignments))
        self.assignments = dict(zip(numbered(each.title for each in distinct), distinct, strict=True))
        self.tasks = {task.id: _info_of(task) for each in distinct for task in each.tasks}
        self.work: defaultdict[tuple[str, str], TaskWork] = defaultdict(TaskWork)  # by learner and task
        # The same by assignment first, since two of them may share a task.
        self.work_in: defaultdict[tuple[str, str, str], TaskWork] = defaultdict(TaskWork)
        self.last_seen: dict[str, datetime | None] = {}  # of those who have handed in
        self.counted: list[Filed] = []  # the hand-ins that play a part here
        self.known_assignments = list(dict.fromkeys([*distinct, *other_assignments]))
        self.crediting = Crediting(self.known_assignments, meant_for or {})
        self._known_tasks = {task.id: task for each in other_assignments for task in each.tasks}
        for filed in self.matching.filed:
            if distinct:
                self._take_homework(filed)
            else:
                self._take_all(filed)
        self.notes = [
            *(roster.notes if roster else ()),
            *(each for each in found if isinstance(each, UserError)),
            *self.matching.notes,
            *(note for each in distinct for note in self.crediting.notes_on(each)),
        ]

    def _take_homework(self, filed: Filed) -> None:
        """Add what a hand-in holds for the assignments to its learner's work."""
        by_id = rows_by_task(filed.hand_in.progress)
        is_counted = False
        for title, assignment in self.assignments.items():
            by_task, is_handed_in = self.crediting.credit(filed, by_id, assignment)
            for id, rows in by_task.items():
                self.work[filed.learner, id].add(rows)
                self.work_in[title, filed.learner, id].add(rows)
            if is_handed_in:
                self._note_handed_in(filed.learner, by_task)
            if is_handed_in or by_task:
                is_counted = True
        if is_counted:
            self.counted.append(filed)

    def _take_all(self, filed: Filed) -> None:
        """Add all of a hand-in to its learner's work, and learn of the tasks that were begun in it."""
        by_id = rows_by_task(filed.hand_in.progress)
        for id, rows in by_id.items():
            if shows_work(rows):
                self.work[filed.learner, id].add(rows)
                earlier_prompt = self.tasks[id].prompt if id in self.tasks else ""
                prompt = max(earlier_prompt, prompt_in(rows), key=len)
                task = self._known_tasks.get(id) or shipped_task(id)
                self.tasks[id] = TaskInfo(rows[0].topic, rows[0].rule, prompt, task)
        self._note_handed_in(filed.learner, by_id)
        self.counted.append(filed)

    def _note_handed_in(self, learner: str, by_task: Mapping[str, list[LogRow]]) -> None:
        times = [instant(row.time) for rows in by_task.values() for row in rows]
        seen_before = self.last_seen.get(learner)
        if seen_before:
            times.append(seen_before)
        self.last_seen[learner] = max(times, default=None)


def _info_of(task: Task) -> TaskInfo:
    return TaskInfo(task.topic, task.rule, "", task)


def gradebook(
    hand_ins: File | Progress | Iterable[File | Progress],
    roster: Iterable[str] | File | None = None,
    assignment: Assignment | File | Iterable[Assignment | File] | None = None,
    *,
    by: str | Sequence[str] = "learner",
    aliases: Mapping[str, str] | None = None,
    name_columns: Sequence[str | int] | None = None,
) -> GradebookFrame:
    """A frame with a row for each learner: tasks `set`, `begun` and `solved`, `wrong` tries and `hints`.

    `hand_ins` is a folder, a file, a zip file, text with codes in it, or a list of those. `roster` is a
    list of names or a spreadsheet, in which `name_columns` can pick the columns that make a name.
    With an `assignment`, or several, only the work for it counts.
    `by` may also be "rule", "topic", "task", "assignment" or "week", or a list like ["learner", "week"].

    A damaged file, and a name that is not on the roster, each give a warning and a line in `.notes`.
    `aliases={"Tema A": "Team A"}` settles such a name. A hand-in's file as the key moves that alone.
    """
    from .gradebook_frame import frame_of

    is_path = isinstance(hand_ins, os.PathLike) or (isinstance(hand_ins, str) and not codes_in(hand_ins))
    if is_path and not os.path.exists(os.path.expanduser(str(hand_ins))):
        raise FileNotFoundError(f"There is no folder or file {str(hand_ins)!r:.100}, and it holds no code.")
    assignments = _assignments_in(assignment)
    roster_files = [Path(roster).expanduser().resolve()] if isinstance(roster, str | os.PathLike) else []
    class_list = None if roster is None else read_roster(roster, name_columns)
    book = Gradebook(hand_ins_in(hand_ins, apart_from=roster_files), class_list, assignments, aliases)
    frame = frame_of(book, [by] if isinstance(by, str) else list(by))
    for note in frame.notes:
        warnings.warn(note, stacklevel=2)
    return frame


def _assignments_in(given: Any) -> list[Assignment]:
    """Load what is given as `assignment`: None, an assignment, a file, or several."""
    if given is None:
        return []
    if isinstance(given, Assignment | str | os.PathLike) or hasattr(given, "read"):
        given = [given]
    assignments = [each if isinstance(each, Assignment) else Assignment.load(each) for each in given]
    by_stamp: dict[str, Assignment] = {}
    for each in assignments:
        first = by_stamp.setdefault(each.stamp, each)
        if first != each:
            raise ValueError(
                f"{first!r} and {each!r} have one id, so the work for them cannot be told apart. "
                "Give only one of them, and before you hand out two weeks, give each its own id=."
            )
    return assignments
