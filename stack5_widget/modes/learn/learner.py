"""Whose progress a board shows, and keeping it in step with its file."""

import os
import re
from base64 import b64decode
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from ...storage.files import named_bytes
from ...teaching import Answer, Attempt, Feedback, Progress, Task, Trial
from ...teaching.progress.entries import PRACTICE, Head, LogRow, counts_for
from ...teaching.progress.practice import visited_ids
from ...teaching.progress.progress import Homework, hand_in_id
from ...teaching.progress.stamps import same_assignment
from ...text import clipped
from ..context import Context
from ..view.blocks import action, button
from ..view.screen import Notice
from .progress_file import Joining, ProgressFile, joined_ids, names_differ

LONGEST_NAME = 40


class Learner:
    """The `progress` of whoever is at a board, and the `file` that keeps it, if any.

    A file that bears another name is left alone: this learner gets one beside it, and is asked about that.
    """

    def __init__(self, context: Context, source: str | os.PathLike[str] | Progress | None, name: str) -> None:
        self._context = context
        name = str(name or "")
        self.file: ProgressFile | None = None
        self.resume: Callable[[], None] = lambda: None  # called when progress has come in from elsewhere
        # Each of these three is the reason for a `question`:
        self._uploaded: Progress | None = None  # it may be somebody else's
        self._others_file: ProgressFile | None = None  # it was asked for, but bears another name
        self._name_is_assumed = False  # the learner gave none, and the file bears one
        self._noted_count = 0  # of the attempts that have been taken note of
        self._last_noted: list[Attempt] = []  # the last of those, if any
        self._solved: dict[str, dict[str, Attempt]] = {}  # those that solved a task, by it and the assignment
        self.progress = source if isinstance(source, Progress) else Progress()
        if isinstance(source, str | os.PathLike):
            self._use(self._own_file(source, name))
            self._name_is_assumed = bool(self.progress.name and not name)
        elif source is not None and source is not self.progress:
            raise TypeError(f"progress takes a path, or another widget's .progress, not {source!r:.60}.")
        if names_differ(name, self.progress.name):
            raise ValueError(f"This progress belongs to {self.progress.name!r}, not {name!r}.")
        self.progress.name = name or self.progress.name
        self.progress.ids = self.progress.ids or Progress().ids
        self._note_all()

    def keep_at_home(self, path: Path) -> None:
        """Keep the progress in a file that is this learner's whatever name it bears."""
        self._use(ProgressFile(self._context, path, self._take_in, at_home=True))

    def rename(self, name: str) -> None:
        """Change the learner's name, in the file too."""
        self.progress.name = name
        self._write([], "merged")

    def take_in(self, progress: Progress) -> None:
        """Join work from another device to this learner's, whatever name it bears. Its ids become theirs."""
        self._take_in(progress._head, progress._entries())
        self._write(self.progress._entries(), "merged")

    def is_solved(self, task: Task, assignment: Homework | None = None) -> bool:
        """Whether a try has solved the task. In an `assignment`, those made in another one do not count.

        It is quick enough to ask of every task on a screen.
        """
        self.catch_up()
        ids = self.progress._ids_of(task, assignment)
        solving = (attempt for id in ids for attempt in self._solved.get(id, {}).values())
        return any(not assignment or counts_for(attempt, assignment.stamp) for attempt in solving)

    def solved_in(self, assignment: Homework) -> int:
        """How many tasks of an assignment are solved."""
        return sum(self.is_solved(task, assignment) for task in assignment.tasks)

    def hints_taken(self, task: Task, assignment: Homework | None) -> int:
        """How many hints were taken in earlier goes at a task, or 0 once it is solved."""
        if self.is_solved(task, assignment):
            return 0
        visits = (visit for visit in self.progress._visits.values() if visit.exercise == task.id)
        return max((visit.hints for visit in visits if counts_for(visit, _label_of(assignment))), default=0)

    def last_of(self, tasks: Iterable[Task], assignment: Homework | None = None) -> str | None:
        """The id of the one among `tasks` that the learner was at last, within `assignment` if given."""
        ids = {task.id for task in tasks}
        visited = visited_ids(self.progress)
        if assignment:
            visits = self.progress._visits
            visited = [id for id, made_in in visits if same_assignment(made_in, assignment.stamp)]
        return next((id for id in reversed(visited) if id in ids), None)

    def visit(
        self, task: Task, trial: Trial, assignment: Homework | None = None, *, hinted: bool = False
    ) -> None:
        """Note that the learner has come to a task, or was `hinted` there."""
        self._write([self.progress._visit(task, trial, _label_of(assignment), hinted=hinted)])

    def record(
        self, task: Task, trial: Trial, value: Answer, feedback: Feedback, assignment: Homework | None
    ) -> None:
        """Note a try, just after `trial.answer(value)` gave `feedback`."""
        if next(reversed(self.progress._visits), None) != (task.id, _label_of(assignment)):
            self.visit(task, trial, assignment)
        self.progress.record(task, trial, value, feedback, _label_of(assignment))
        # Going on answers the question.
        self._others_file = None
        self._name_is_assumed = False
        self.catch_up()

    def catch_up(self) -> None:
        """Take note of changes to the list of attempts, which a program or another board may have made."""
        attempts = self.progress.attempts
        count = self._noted_count
        if attempts[count - 1 : count] != self._last_noted:
            self._note_all()
            self._write(self.progress._entries(), "merged")
        elif len(attempts) > count:
            new = attempts[count:]
            self._note(new)
            self._write(list(new))

    def save(self, *, as_it_is: bool) -> None:
        """Have the file brought up to date. Tries that a program has removed leave it only `as_it_is`."""
        self.catch_up()
        if as_it_is:
            self._write(self.progress._entries(), "instead")

    def on_open(self, name: str, base64: str) -> None:
        """Take in an uploaded progress file, unless it is somebody else's."""
        context = self._context
        file = named_bytes(b64decode(base64, validate=True), clipped(name, 100))

        def refuse(error: BaseException) -> None:
            cause = f"\n{error}" if context.lang == "en" else ""
            context.tell(context.say("learn.unreadable", file=file.name) + cause, "bad")

        def check(opened: Progress) -> None:
            own = self.progress
            shares_id = not set(own.ids).isdisjoint(opened.ids)
            if names_differ(own.name, opened.name) and not shares_id:
                context.tell(context.say("learn.foreign", name=clipped(opened.name, 60)), "bad")
                return
            self._uploaded = opened
            may_be_namesake = opened.ids and own.attempts
            is_in_doubt = opened.name and (may_be_namesake or not own.name)
            if shares_id or not is_in_doubt:
                self.on_mine(True)

        context.jobs.start(f"read {id(file)}", lambda _: Progress.load(file), check, refuse)

    def on_mine(self, yes: bool) -> None:
        """Take the answer to `question`: whether the progress that it names is this learner's."""
        uploaded = self._uploaded
        others_file = self._others_file
        if uploaded:
            self._uploaded = None
            if not yes:
                return
            self.take_in(uploaded)
        elif others_file and self.file:
            self._others_file = None
            if not yes:
                return
            others_file.supersedes = self.file.path
            self._use(others_file)
            self._write(self.progress._entries(), "merged")
        elif self._name_is_assumed and self.file:
            self._name_is_assumed = False
            if yes:
                return
            self.progress.name = ""
            self.progress.ids = Progress().ids
            self.progress._clear()
            self._use(self._beside(self.file, "2", is_foreign=bool))
        self.resume()

    def question(self) -> Notice | None:
        """The question whether some progress is this learner's, if one is open."""
        say = self._context.say
        yes = action("mine", yes=True)
        no = action("mine", yes=False)
        if self._uploaded or self._name_is_assumed:
            name = clipped((self._uploaded or self.progress).name, 60)
            choices = [button(say("learn.mine.yes"), yes), button(say("learn.mine.no"), no)]
            return Notice(say("learn.mine", name=name), "warning", choices)
        others = self._others_file
        if others and self.file:
            names = {"other": clipped(others.stored_head.name, 60), "name": clipped(self.progress.name, 60)}
            choices = [
                button(say("learn.renamed.no"), no, primary=True),
                button(say("learn.renamed.yes", **names), yes),
            ]
            return Notice(
                say("learn.renamed", file=others.path.name, own=self.file.path.name, **names),
                "warning",
                choices,
            )
        return None

    def _own_file(self, path: str | os.PathLike[str], name: str) -> ProgressFile:
        """Open the file at `path`, or one beside it if that bears another name."""
        first = ProgressFile(self._context, path, self._take_in)
        word = re.sub(r"\W+", "-", name.casefold()).strip("-")[:40] or "2"
        file = self._beside(first, word, partial(names_differ, name))
        if file is not first and not file.stored_progress().attempts:
            self._others_file = first
        return file

    def _beside(self, file: ProgressFile, word: str, is_foreign: Callable[[str], bool]) -> ProgressFile:
        """Add `word` to the file's name until the learner's name in that file is not foreign."""
        while is_foreign(file.stored_head.name):
            file = ProgressFile(self._context, file.path.with_stem(f"{file.path.stem}-{word}"), self._take_in)
        return file

    def _use(self, file: ProgressFile) -> None:
        """Save to `file` from now on, and take in what it holds."""
        self.file = file
        self._context.files["progress"] = file
        stored = file.stored_progress()
        if stored.attempts and not stored.ids:  # all boards on such a file must come to the same id
            stored.ids = (hand_in_id(stored),)
        self._merge(stored._head, stored._entries())

    def _take_in(self, head: Head, entries: list[LogRow]) -> None:
        self.catch_up()
        self._merge(head, entries)

    def _merge(self, head: Head, entries: list[LogRow]) -> None:
        """Join other work of this learner's, and its ids. An id that is on no work yet makes way."""
        progress = self.progress
        is_id_in_use = progress._entries() or not head.learner
        progress.ids = joined_ids(progress.ids if is_id_in_use else (), head.learner)
        progress._merge(entries)
        progress.name = progress.name or head.name
        self._note_all()

    def _note_all(self) -> None:
        """Take note of the attempts afresh."""
        self._solved = {}
        self._note(self.progress.attempts)

    def _note(self, new: list[Attempt]) -> None:
        """Take note of the `new` attempts at the end of the list."""
        for attempt in new:
            if attempt.solved:
                self._solved.setdefault(attempt.exercise, {})[attempt.assignment] = attempt
        self._noted_count = len(self.progress.attempts)
        self._last_noted = self.progress.attempts[-1:]

    def _write(self, entries: list[LogRow], joining: Joining = "new") -> None:
        if self.file:
            self.file.add(Head(self.progress.name, self.progress.ids), entries, joining)


def _label_of(assignment: Homework | None) -> str:
    """What a board's rows have as their `assignment`."""
    return assignment.stamp if assignment else PRACTICE
