"""Whose progress a board shows, and keeping it in step with its file."""

import os
import re
from base64 import b64decode
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from ...storage.files import named_bytes
from ...teaching import Answer, Attempt, Feedback, Progress, Task, Trial
from ...teaching.progress.entries import Entry
from ...teaching.progress.practice import met
from ...text import clipped
from ..context import Context
from ..view.blocks import action, button
from ..view.screen import Notice
from .progress_file import Joining, ProgressFile, differ

LONGEST_NAME = 40


class Learner:
    """A file that bears another name is left alone: this learner gets one beside it."""

    def __init__(self, context: Context, source: str | os.PathLike[str] | Progress | None, name: str) -> None:
        self._context = context
        name = str(name or "")
        self.file: ProgressFile | None = None
        self.resume: Callable[[], None] = lambda: None  # called when progress has come in from elsewhere
        self._others_file: ProgressFile | None = None
        self._offered: Progress | None = None
        self._assumed = False  # that the learner is the one whose name the file bears
        self._count = 0  # of the attempts that have been taken note of
        self._last: list[Attempt] = []  # the last of those
        self.progress = source if isinstance(source, Progress) else Progress()
        if isinstance(source, str | os.PathLike):
            self._use(self._own_file(source, name))
            self._assumed = bool(self.progress.name and not name)
        elif source is not None and source is not self.progress:
            raise TypeError(f"progress takes a path, or another widget's .progress, not {source!r:.60}.")
        if differ(name, self.progress.name):
            raise ValueError(f"This progress belongs to {self.progress.name!r}, not {name!r}.")
        self.progress.name = name or self.progress.name
        self._count_anew()

    def keep_at_home(self, path: Path) -> None:
        """In a file that is this learner's whatever name it bears."""
        self._use(ProgressFile(self._context, path, self._take_in, at_home=True))

    def rename(self, name: str) -> None:
        self.progress.name = name
        self._write([], "merged")

    def is_solved(self, task: Task) -> bool:
        self.catch_up()
        return not self._solved.isdisjoint(self.progress._ids_of(task))

    def hints_taken(self, task: Task) -> int:
        """In earlier goes at a task that is still unsolved."""
        visit = self.progress._visits.get(task.id)
        return visit.hints if visit and not self.is_solved(task) else 0

    def last_of(self, tasks: Iterable[Task]) -> str | None:
        """The id of the one that the learner was at last."""
        ids = {task.id for task in tasks}
        return next((id for id in reversed(met(self.progress)) if id in ids), None)

    def visit(self, task: Task, trial: Trial, *, hinted: bool = False) -> None:
        self._write([self.progress._visit(task, trial, hinted=hinted)])

    def record(self, task: Task, trial: Trial, value: Answer, feedback: Feedback) -> None:
        if next(reversed(self.progress._visits), None) != task.id:
            self.visit(task, trial)
        self.progress.record(task, trial, value, feedback)
        self._others_file, self._assumed = None, False  # going on answers the question
        self.catch_up()

    def catch_up(self) -> None:
        """With the list of attempts, which a program or another board may have changed too."""
        attempts, count = self.progress.attempts, self._count
        if attempts[count - 1 : count] != self._last:
            self._count_anew()
            self._write(self.progress._entries(), "merged")
        elif new := attempts[count:]:
            self._solved.update(attempt.exercise for attempt in new if attempt.solved)
            self._count, self._last = len(attempts), attempts[-1:]
            self._write(list(new))

    def save(self, *, as_it_is: bool) -> None:
        """Tries that a program has removed leave the file only when it asks for that."""
        self.catch_up()
        if as_it_is:
            self._write(self.progress._entries(), "instead")

    def on_open(self, name: str, base64: str) -> None:
        context, file = self._context, named_bytes(b64decode(base64, validate=True), clipped(name, 100))

        def refuse(error: BaseException) -> None:
            cause = f"\n{error}" if context.lang == "en" else ""
            context.tell(context.say("learn.unreadable", file=file.name) + cause, "bad")

        def check(opened: Progress) -> None:
            if differ(self.progress.name, opened.name):
                context.tell(context.say("learn.foreign", name=clipped(opened.name, 60)), "bad")
                return
            self._offered = opened
            if self.progress.name or not opened.name:
                self.on_mine(True)

        context.jobs.start(f"read {id(file)}", lambda _: Progress.load(file), check, refuse)

    def on_mine(self, yes: bool) -> None:
        """The answer to `question`."""
        if opened := self._offered:
            self._offered = None
            if not yes:
                return
            self._take_in(opened.name, opened._entries())
            self._write(self.progress._entries(), "merged")
        elif (first := self._others_file) and self.file:
            self._others_file = None
            if not yes:
                return
            first.supersedes = self.file.path
            self._use(first)
            self._write(self.progress._entries(), "merged")
        elif self._assumed and self.file:
            self._assumed = False
            if yes:
                return
            self.progress.name = ""
            self.progress._clear()
            self._use(self._beside(self.file, "2", bool))
        self.resume()

    def question(self) -> Notice | None:
        say = self._context.say
        yes, no = (action("mine", yes=answer) for answer in (True, False))
        if self._offered or self._assumed:
            name = clipped((self._offered or self.progress).name, 60)
            choices = [button(say("learn.mine.yes"), yes), button(say("learn.mine.no"), no)]
            return Notice(say("learn.mine", name=name), "warning", choices)
        if (others := self._others_file) and self.file:
            names = {"other": clipped(others.stored.name, 60), "name": clipped(self.progress.name, 60)}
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
        first = ProgressFile(self._context, path, self._take_in)
        word = re.sub(r"\W+", "-", name.casefold()).strip("-")[:40] or "2"
        file = self._beside(first, word, partial(differ, name))
        self._others_file = None if file is first or file.stored.attempts else first
        return file

    def _beside(self, file: ProgressFile, word: str, is_foreign: Callable[[str], bool]) -> ProgressFile:
        while is_foreign(file.stored.name):
            file = ProgressFile(self._context, file.path.with_stem(f"{file.path.stem}-{word}"), self._take_in)
        return file

    def _use(self, file: ProgressFile) -> None:
        self._context.files["progress"] = self.file = file
        self._merge(file.stored.name, file.stored._entries())

    def _take_in(self, name: str, entries: list[Entry]) -> None:
        self.catch_up()
        self._merge(name, entries)

    def _merge(self, name: str, entries: list[Entry]) -> None:
        self.progress._merge(entries)
        self.progress.name = self.progress.name or name
        self._count_anew()

    def _count_anew(self) -> None:
        attempts = self.progress.attempts
        self._solved = {attempt.exercise for attempt in attempts if attempt.solved}
        self._count, self._last = len(attempts), attempts[-1:]

    def _write(self, entries: list[Entry], joining: Joining = "new") -> None:
        if self.file:
            self.file.add(self.progress.name, entries, joining)
