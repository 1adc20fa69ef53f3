"""Working through lessons, exercises and puzzles."""

import copy
import io
from base64 import b64decode
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from threading import Event
from typing import NamedTuple, TypeVar

from ...records import Game
from ...rules import Cell, Move, MoveLike
from ...teaching import Answer, Feedback, Progress, Task, Trial
from ..context import Context
from ..jobs import Change
from ..mode import Mode
from ..view.screen import Screen, move_from
from .progress_file import ProgressFile
from .screen import learn_screen

T = TypeVar("T")


class Chapter(NamedTuple):
    title: str
    tasks: Sequence[Task]


class LearnMode(Mode):
    """Starts at the first unsolved task, of `chapter` if that is given."""

    name = "exercise"

    def __init__(
        self,
        context: Context,
        chapters: Sequence[Chapter],
        progress_file: ProgressFile,
        chapter: int | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(context)
        self.chapters = chapters
        self.progress_file = progress_file
        self.progress = progress_file.progress
        self.places = [(c, t) for c, each in enumerate(chapters) for t in range(len(each.tasks))]
        self.showing = 0
        self.feedback: Feedback | None = None
        self.listing = False
        self._seed = seed
        self._open(self._first_unsolved(chapter))

    @property
    def task(self) -> Task:
        return self.chapters[self.place[0]].tasks[self.place[1]]

    @property
    def waiting(self) -> bool:
        return "task" in self.context.jobs

    @property
    def shows_refutation(self) -> bool:
        """Whether the board has left the task's position to show why a try was wrong."""
        feedback = self.feedback
        return bool(feedback and not feedback.correct and feedback.frames[-1].tiles != self.trial.scene.tiles)

    def moment(self) -> object:
        return self.place, self.trial.position, self.trial.solved

    def moved(self) -> None:
        position = self.trial.position
        self.game = Game(position.rules, position.moves)
        self.context.games[:] = [self.game]
        if self.trial.needs_engine:
            self.context.start_engine()

    def screen(self) -> Screen:
        return learn_screen(self)

    def pushing(self, *moves: MoveLike) -> Iterator[Change]:
        """Each move is a try at the task."""
        if self.trial.kind != "lay":
            raise ValueError("This task is not answered by laying a tile.")
        for move in [Move.parse(move) for move in moves]:
            twin = copy.copy(trial := self.trial)
            yield partial(self._adopt, trial, twin, partial(self._record, move), twin.answer(move))

    def on_lay(self, first: str, second: str) -> None:
        if self.trial.kind == "lay" and not self.shows_refutation:
            self._answer(move_from(first, second, self.trial.position.turn))

    def on_tap(self, cell: str) -> None:
        if self.shows_refutation:
            self.on_dismiss()
        elif self.trial.kind == "pick" and not self.trial.solved:
            self.trial.position.height_at(cell)  # refuses a cell off the board
            self.picked ^= {Cell.parse(cell)}

    def on_check(self) -> None:
        if self.trial.kind == "pick" and self.picked:
            self._answer(set(self.picked))

    def on_judge(self, allowed: bool) -> None:
        if self.trial.kind == "judge":
            self._answer(allowed)

    def on_dismiss(self) -> None:
        if not self.trial.solved:
            self.feedback = None

    def on_hint(self) -> None:
        def show(text: str) -> None:
            self.feedback, self.hint = None, text

        self._consult(lambda trial, stop: trial.hint(stop), show)

    def on_task(self, chapter: int, task: int) -> None:
        if (chapter, task) in self.places:
            self._open((chapter, task))

    def on_chapter(self, number: int) -> None:
        if 0 <= number < len(self.chapters):
            self._open(self._first_unsolved(number))

    def on_next(self) -> None:
        """After the last task, to one that was skipped."""
        later = self.places[self.places.index(self.place) + 1 :]
        self._open(later[0] if later else self._first_unsolved(None))

    def on_list(self) -> None:
        self.listing = not self.listing

    def on_open(self, name: str, base64: str) -> None:
        file = io.BytesIO(b64decode(base64, validate=True))
        file.name = name[:100]

        def refuse(error: BaseException) -> None:
            cause = f"\n{error}" if self.context.lang == "en" else ""
            self.context.tell(self.say("learn.unreadable", file=file.name) + cause, "bad")

        self.context.jobs.start("read", lambda _: Progress.load(file), self._take_in, refuse)

    def _take_in(self, opened: Progress) -> None:
        if self.progress_file.is_foreign(opened):
            self.context.tell(self.say("learn.foreign", name=opened.name), "bad")
            return
        self.progress_file.take_in(opened)
        self.progress_file.write()
        self._open(self._first_unsolved(None))

    def _first_unsolved(self, chapter: int | None) -> tuple[int, int]:
        solved = self.progress_file.solved()
        places = [place for place in self.places if chapter in (None, place[0])]
        return next(((c, t) for c, t in places if self.chapters[c].tasks[t].id not in solved), places[0])

    def _open(self, place: tuple[int, int]) -> None:
        self.context.jobs.cancel("task")
        self.place = place
        self.trial: Trial = self.task.start(self.context.lang, self._seed)
        self.feedback = None
        self.tried: Move | None = None
        self.picked: set[Cell] = set()
        self.hint = ""
        self.listing = False

    def _answer(self, value: Answer) -> None:
        if not self.waiting:
            self.tried = value if isinstance(value, Move) else None
        self._consult(lambda trial, stop: trial.answer(value, stop), lambda said: self._record(value, said))

    def _consult(self, ask: Callable[[Trial, Event | None], T], then: Callable[[T], None]) -> None:
        """Ask the trial at once, or a copy of it in the background if that may need the engine."""
        if self.trial.solved or self.waiting:
            return
        if not self.trial.needs_engine:
            then(ask(self.trial, None))
            return
        twin = copy.copy(self.trial)
        self.context.jobs.start("task", partial(ask, twin), partial(self._adopt, self.trial, twin, then))

    def _adopt(self, asked: Trial, twin: Trial, then: Callable[[T], None], result: T) -> None:
        if self.trial is asked:
            self.context.jobs.cancel("task")
            self.trial = twin
            then(result)

    def _record(self, value: Answer, feedback: Feedback) -> None:
        self.feedback, self.hint, self.tried = feedback, "", None
        self.showing += 1
        self.progress_file.progress.record(self.task, self.trial, value, feedback)
        self.progress_file.write()
