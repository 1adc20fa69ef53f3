"""Decides which of a hand-in's work counts for an assignment, and notes where that is in doubt."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ..teaching.exercises.exercise import Exercise
from ..teaching.progress.entries import Attempt, LogRow, is_free
from ..teaching.progress.work import prompt_in, shows_work
from ..teaching.puzzles.puzzle import Task
from ..teaching.shipped import shipped_task
from ..text.errors import UserError
from .assignment import Assignment
from .matching import Filed

RowsByTask = dict[str, list[LogRow]]


class Crediting:
    """Credits work to assignments, among all those that are `known`.

    Work that was done in an assignment counts for that one alone. Other work counts for the assignment that
    it was handed in for, or for any if the hand-in does not say. `meant_for` has the teacher's word on
    that: an assignment's id by a hand-in's.
    """

    def __init__(self, known: Sequence[Assignment], meant_for: Mapping[str, str]) -> None:
        self._meant_for = meant_for
        self._known_ids = {each.id for each in known}
        self._set_in: defaultdict[str, set[str]] = defaultdict(set)  # assignments' ids by a task's
        for assignment in known:
            for task in assignment.tasks:
                self._set_in[task.id].add(assignment.id)
        # All of these are by an assignment's id:
        self._certain: defaultdict[str, set[str]] = defaultdict(set)  # learners who have handed in for it
        self._uncertain: defaultdict[str, set[str]] = defaultdict(set)  # those who may have meant another
        self._left_out: defaultdict[str, set[str]] = defaultdict(
            set
        )  # those with work at tasks that it lacks
        self._unknown: dict[
            str, tuple[str, set[str]]
        ] = {}  # the title and the tasks of one that is not known

    def meant_by(self, filed: Filed) -> str:
        """The id of the assignment that a hand-in is for, or '' if nobody has said."""
        return filed.hand_in.progress._head.assignment or self._meant_for.get(filed.id, "")

    def credit(self, filed: Filed, by_id: RowsByTask, assignment: Assignment) -> tuple[RowsByTask, bool]:
        """Those of a hand-in's rows that count for an assignment, and whether it is thereby handed in."""
        progress = filed.hand_in.progress
        meant = self.meant_by(filed)
        if meant and meant not in self._known_ids:
            self._unknown.setdefault(meant, (progress._head.title, set()))[1].update(by_id)
        takes_free = meant in ("", assignment.id)
        fitting = {
            id: [row for row in rows if row.assignment == assignment.id or (takes_free and is_free(row))]
            for id, rows in by_id.items()
        }
        made_in = {row.assignment for rows in fitting.values() for row in rows}
        by_task = {}
        unused = dict(fitting)
        for task in assignment.tasks if made_in else ():
            ids = progress._ids_of(task, assignment)
            rows = [_regraded(row, task) for id in ids for row in fitting.get(id, ())]
            if rows:
                by_task[task.id] = rows
            for id in ids:
                unused.pop(id, None)
        if any(_was_set(rows, assignment) for rows in unused.values()):
            self._left_out[assignment.id].add(filed.learner)
        if meant == assignment.id or assignment.id in made_in:
            self._certain[assignment.id].add(filed.learner)
            return by_task, True
        # Practice shows that a task is solved, but not that the learner has seen the assignment.
        is_unlabelled = any(not row.assignment for rows in by_task.values() for row in rows)
        if is_unlabelled and self._may_be_for_another(by_task, unused, assignment):
            self._uncertain[assignment.id].add(filed.learner)
        return by_task, is_unlabelled or not (by_id or meant)

    def notes_on(self, assignment: Assignment) -> Iterator[UserError]:
        """Yield what is in doubt about the work that has been credited to an assignment."""
        title = assignment.title
        certain = self._certain[assignment.id]
        uncertain = self._uncertain[assignment.id] - certain
        if uncertain:
            yield UserError("class.trouble.which_week", names=", ".join(sorted(uncertain)), title=title)
        left_out = self._left_out[assignment.id]
        if left_out:
            yield UserError("class.trouble.other_tasks", names=", ".join(sorted(left_out)), title=title)
        ids = {task.id for task in assignment.tasks}
        for id, (other, worked_at) in self._unknown.items():
            if not certain and worked_at <= ids and len(worked_at) > len(ids) / 2:
                cure = f"If that is this assignment under its earlier title, give it id={id!r}."
                yield UserError("class.trouble.other_title", cure, title=title, other=other)

    def _may_be_for_another(self, inside: RowsByTask, outside: RowsByTask, assignment: Assignment) -> bool:
        """Whether a hand-in that does not say what it is for looks as much like another assignment's."""
        if all(len(self._set_in[id]) > 1 for id in inside):
            return True
        return len(inside) < len(assignment.tasks) / 2 and len(inside) < sum(
            map(shows_work, outside.values())
        )


def _was_set(rows: list[LogRow], assignment: Assignment) -> bool:
    """Whether rows hold work at a task of an earlier edition. In older work, only a prompt can hint at it."""
    if not shows_work(rows):
        return False
    if any(row.assignment == assignment.id for row in rows):
        return True
    is_old_and_own = not (rows[0].assignment or shipped_task(rows[0].exercise))
    return is_old_and_own and prompt_in(rows) in {task.question() for task in assignment.tasks} - {""}


def _regraded(row: LogRow, task: Task) -> LogRow:
    """The row, or a right try in place of a wrong one whose answer the teacher has since made right."""
    if not isinstance(row, Attempt) or row.correct or not isinstance(task, Exercise):
        return row
    answers = list(map(str, task.answers))
    is_right = row.answer == " ".join(answers) if task.kind == "pick" else row.answer in answers
    return row._replace(correct=True, solved=True) if is_right else row
