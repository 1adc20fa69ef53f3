"""Decides which of a hand-in's work counts for an assignment, and notes where that is in doubt."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..teaching.exercises.exercise import Exercise
from ..teaching.progress.entries import Attempt, LogRow, is_free
from ..teaching.progress.stamps import id_in, same_assignment
from ..teaching.progress.work import prompt_in, shows_work
from ..teaching.puzzles.puzzle import Task
from ..teaching.shipped import shipped_task
from ..text.errors import UserError
from .assignment import Assignment
from .matching import Filed

RowsByTask = dict[str, list[LogRow]]


@dataclass
class _Findings:
    """The learners of whom something is known, as to one assignment."""

    certain: set[str] = field(default_factory=set)  # they have handed in for it
    uncertain: set[str] = field(default_factory=set)  # they may have meant another
    left_out: set[str] = field(default_factory=set)  # they have work at tasks that it lacks
    # They have work for another assignment of its title, whose stamp is the key.
    same_title: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


class Crediting:
    """Credits work to assignments, among all those that are `known`.

    Work that was done in an assignment counts for that one alone. Other work counts for the assignment that
    it was handed in for, or for any if the hand-in does not say. `meant_for` has the teacher's word on
    that: an assignment's stamp by a hand-in's id.
    """

    def __init__(self, known: Sequence[Assignment], meant_for: Mapping[str, str]) -> None:
        self._meant_for = meant_for
        self._known_stamps = {each.stamp for each in known}
        self._set_in: defaultdict[str, set[str]] = defaultdict(set)  # assignments' stamps by a task's id
        for assignment in known:
            for task in assignment.tasks:
                self._set_in[task.id].add(assignment.stamp)
        self._findings: defaultdict[str, _Findings] = defaultdict(_Findings)  # by an assignment's stamp
        self._unknown: dict[str, tuple[str, set[str]]] = {}  # the title and the tasks of others, by stamp

    def meant_by(self, filed: Filed) -> str:
        """The stamp of the assignment that a hand-in is for, or '' if nobody has said."""
        return filed.hand_in.progress._head.assignment or self._meant_for.get(filed.id, "")

    def credit(self, filed: Filed, by_id: RowsByTask, assignment: Assignment) -> tuple[RowsByTask, bool]:
        """Those of a hand-in's rows that count for an assignment, and whether it is thereby handed in."""
        progress = filed.hand_in.progress
        findings = self._findings[assignment.stamp]
        meant = self.meant_by(filed)
        if meant and not self._is_known(meant):
            self._unknown.setdefault(meant, (progress._head.title, set()))[1].update(by_id)
        stamps = {meant, *(row.assignment for rows in by_id.values() for row in rows)}
        own_stamps = self._own_among(stamps, assignment)
        takes_free = meant in own_stamps or not meant
        fitting = {
            id: [row for row in rows if row.assignment in own_stamps or (takes_free and is_free(row))]
            for id, rows in by_id.items()
        }
        by_task = {}
        unused = dict(fitting)
        for task in assignment.tasks if any(fitting.values()) else ():
            ids = progress._ids_of(task, assignment)
            rows = [_regraded(row, task) for id in ids for row in fitting.get(id, ())]
            if rows:
                by_task[task.id] = rows
            for id in ids:
                unused.pop(id, None)
        if any(self._was_set(rows, assignment, by_task) for rows in unused.values()):
            findings.left_out.add(filed.learner)
        if own_stamps:
            findings.certain.add(filed.learner)
            return by_task, True
        for stamp in stamps:
            if id_in(stamp) == assignment.id and not self._is_known(stamp):
                findings.same_title[stamp].add(filed.learner)
        # Practice shows that a task is solved, but not that the learner has seen the assignment.
        is_unlabelled = any(not row.assignment for rows in by_task.values() for row in rows)
        if is_unlabelled and self._may_be_for_another(by_task, unused, assignment):
            findings.uncertain.add(filed.learner)
        is_old_and_empty = not (by_id or meant or progress.ids)
        return by_task, is_unlabelled or is_old_and_empty

    def notes_on(self, assignment: Assignment) -> Iterator[UserError]:
        """Yield what is in doubt about the work that has been credited to an assignment."""
        title = assignment.title
        findings = self._findings[assignment.stamp]
        if findings.uncertain - findings.certain:
            names = _listed(findings.uncertain - findings.certain)
            yield UserError("class.trouble.which_week", names=names, title=title)
        if findings.left_out:
            yield UserError("class.trouble.other_tasks", names=_listed(findings.left_out), title=title)
        for stamp, learners in sorted(findings.same_title.items()):
            if learners - findings.certain:
                id = assignment.id if findings.certain else stamp  # the bare id takes in every edition
                cure = f"If this is a correction of that one, give it id={id!r}."
                names = _listed(learners - findings.certain)
                yield UserError("class.trouble.same_title", cure, names=names, title=title)
        ids = {task.id for task in assignment.tasks}
        for stamp, (other, worked_at) in self._unknown.items():
            looks_alike = worked_at <= ids and len(worked_at) > len(ids) / 2
            if looks_alike and not findings.certain and id_in(stamp) != assignment.id:
                cure = (
                    f"If that is this assignment under an earlier title or id, give it id={id_in(stamp)!r}."
                )
                yield UserError("class.trouble.other_title", cure, title=title, other=other)

    def _own_among(self, stamps: set[str], assignment: Assignment) -> set[str]:
        """Those of a hand-in's stamps that fit an assignment. None, if each is exactly that of another."""
        fitting = {stamp for stamp in stamps if same_assignment(stamp, assignment.stamp)}
        is_for_others = assignment.stamp not in fitting and fitting <= self._known_stamps
        return set() if is_for_others else fitting

    def _is_known(self, stamp: str) -> bool:
        return any(same_assignment(stamp, known) for known in self._known_stamps)

    def _may_be_for_another(self, inside: RowsByTask, outside: RowsByTask, assignment: Assignment) -> bool:
        """Whether a hand-in that does not say what it is for may well be for another assignment."""
        if all(len(self._set_in[id]) > 1 for id in inside):
            return True
        return len(inside) < len(assignment.tasks) and any(map(shows_work, outside.values()))

    def _was_set(self, rows: list[LogRow], assignment: Assignment, credited: RowsByTask) -> bool:
        """Whether rows hold work at a task of an earlier edition.

        An older file tells that by the prompt. An older code has none, so any unknown task may be one.
        """
        if not shows_work(rows):
            return False
        if any(not is_free(row) for row in rows):
            return True
        id = rows[0].exercise
        if rows[0].assignment or shipped_task(id) or id in self._set_in:
            return False
        if prompt_in(rows):
            return prompt_in(rows) in {task.question() for task in assignment.tasks}
        return any(not shipped_task(task.id) and task.id not in credited for task in assignment.tasks)


def _listed(names: set[str]) -> str:
    return ", ".join(sorted(names))


def _regraded(row: LogRow, task: Task) -> LogRow:
    """The row, or a right try in place of a wrong one whose answer the teacher has since made right."""
    if not isinstance(row, Attempt) or row.correct or not isinstance(task, Exercise):
        return row
    if shipped_task(task.id):  # never corrected, and the try may belong to a later move of it
        return row
    answers = list(map(str, task.answers))
    is_right = row.answer == " ".join(answers) if task.kind == "pick" else row.answer in answers
    return row._replace(correct=True, solved=True) if is_right else row
