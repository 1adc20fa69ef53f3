"""Working through lessons, exercises and puzzles."""

import copy
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from threading import Event
from typing import NamedTuple, TypeAlias, TypeVar

from ...classroom.assignment import Assignment
from ...records import Game
from ...rules import Cell, Move, MoveLike
from ...runtime.resumable import in_steps
from ...teaching import Answer, Exercise, Feedback, Progress, Puzzle, Task, Trial
from ...teaching.progress.entries import file_bytes
from ...teaching.shipped import shipped_task
from ..context import Context
from ..jobs import Change
from ..mode import Mode
from ..view.links import Link
from ..view.screen import Screen, move_from
from .learner import Learner
from .pages import end_screen, hand_in_screen, overview_screen
from .screen import course_screen

T = TypeVar("T")
Place: TypeAlias = tuple[int, int]  # a chapter, and a task in it
_PAGES = {
    "task": course_screen,
    "list": overview_screen,
    "hand_in": hand_in_screen,
    "sign": hand_in_screen,
    "end": end_screen,
}


class Chapter(NamedTuple):
    title: str
    tasks: Sequence[Task]


class LearnMode(Mode):
    """Starts where the learner left off, within `chapter` if that is given."""

    def __init__(
        self,
        context: Context,
        chapters: Sequence[Chapter],
        learner: Learner,
        chapter: int | None = None,
        seed: int | None = None,
        assignment: Assignment | None = None,
    ) -> None:
        super().__init__(context)
        self.chapters = chapters
        self.learner = learner
        self.parts = [learner]
        self.progress: Progress = learner.progress
        self.assignment = assignment
        self.places = [(c, t) for c, each in enumerate(chapters) for t in range(len(each.tasks))]
        self.showing = 0
        self.feedback: Feedback | None = None
        self.page = "task"
        self.signed_here = False  # whether the name was typed for handing in, and so may be changed there
        self.origin: Link | None = None  # the link that chose these tasks
        self._seed = seed
        learner.resume = lambda: self._open(self._left_off(None))
        self._open(self._left_off(chapter))
        if chapter is None and self._has_ended:
            self.page = "end"
        self._follow_trial()

    @property
    def name(self) -> str:  # type: ignore[override]
        return "hand-in" if self.page in ("hand_in", "sign") else "exercise"

    @property
    def task(self) -> Task:
        return self.task_at(self.place)

    @property
    def done(self) -> int:
        return len(self.places) - sum(1 for _ in self._unsolved(self.places))

    @property
    def waiting(self) -> bool:
        return "task" in self.context.jobs

    @property
    def shows_refutation(self) -> bool:
        """Whether the board has left the task's position to show why a try was wrong."""
        feedback = self.feedback
        return bool(feedback and not feedback.correct and feedback.frames[-1].tiles != self.trial.scene.tiles)

    @property
    def games(self) -> list[Game]:
        return [self.game]

    def link(self) -> Link:
        return (self.assignment and Link.to_assignment(self.assignment)) or self.own_link()

    def own_link(self) -> Link:
        """The page knows the shipped tasks. Of any other it can show the position."""
        shipped = shipped_task(self.task.id) and Link(
            "puzzles" if isinstance(self.task, Puzzle) else "learn", {}
        )
        if origin := self.origin or shipped:
            return Link(
                origin.place, {**origin.fields, **({} if self.page == "end" else {"task": self.task.id})}
            )
        return super().link()

    def file(self, format: str) -> tuple[str, bytes] | None:
        if format != "hand-in":
            return None
        work = self.progress._at(self.assignment)
        owner = "" if self.context.is_personal else work.name  # a home names the file after its learner
        title = self.assignment.title if self.assignment else ""
        return f"{owner} {title} {self.say('learn.hand_in.noun')}.json", file_bytes(
            work.name, work._entries()
        )

    def turn_to(self, id: str) -> None:
        if not (places := [place for place in self.places if self.task_at(place).id == id]):
            raise ValueError(f"There is no task {id!r}.")
        self._open(places[0])

    def task_at(self, place: Place) -> Task:
        return self.chapters[place[0]].tasks[place[1]]

    def catch_up(self, on_purpose: bool) -> None:
        self.learner.save(as_it_is=on_purpose)

    def state_key(self) -> object:
        return self.place, self.trial.position, self.trial.solved

    def position_changed(self) -> None:
        self._follow_trial()
        if self.trial.needs_engine:
            self.context.start_engine()

    def screen(self) -> Screen:
        return _PAGES[self.page](self)

    def pushing(self, *moves: MoveLike) -> Iterator[Change]:
        """Each move is a try at the task."""
        if self.trial.kind != "lay":
            raise ValueError("This task is not answered by laying a tile.")
        for move in [Move.parse(move) for move in moves]:
            twin = copy.copy(trial := self.trial)
            yield partial(self._adopt, trial, partial(self._record, move), twin, twin.answer(move))

    def on_lay(self, first: str, second: str) -> None:
        if self.trial.kind == "lay":
            self._answer(move_from(first, second, self.trial.position.turn))

    def on_tap(self, cell: str) -> None:
        if self.shows_refutation:
            self.on_dismiss()
        elif self.trial.kind == "pick" and not self.trial.solved and self.page == "task":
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
        taken = self.trial.hints_used

        def show(text: str) -> None:
            self.feedback, self.hint = None, text
            self.learner.visit(self.task, self.trial, hinted=self.trial.hints_used > taken)

        self._consult(lambda trial, stop: trial.hint(stop), show)

    def on_task(self, chapter: int, task: int) -> None:
        if (chapter, task) in self.places:
            self._go((chapter, task))

    def on_chapter(self, number: int) -> None:
        if places := [place for place in self.places if place[0] == number]:
            self._go(next(self._unsolved(places), places[0]))

    def on_next(self, leaving: int = -1) -> None:
        """To the next unsolved task; in order while old ones are done again. `leaving` foils a repeat."""
        at = self.places.index(self.place)
        if leaving not in (-1, at):
            return
        if self._has_ended and (not self._again or at + 1 == len(self.places)):
            self.page = "end"
        else:
            others = self.places[at + 1 :] + self.places[:at] or [self.place]
            self._go(others[0] if self._again else next(self._unsolved(others), others[0]))

    def on_list(self) -> None:
        self.on_page("task" if self.page == "list" else "list")

    def on_page(self, name: str) -> None:
        if name == "hand_in" and not self.learner.last_of(map(self.task_at, self.places)):
            self.learner.visit(self.task, self.trial)  # shows what a hand-in with no try is for
        if name in _PAGES and name != "end":
            self.page = "end" if name == "task" and self.trial.solved and self._has_ended else name

    @property
    def _has_ended(self) -> bool:
        return (len(self.places) > 1 or bool(self.assignment)) and not any(self._unsolved(self.places))

    def _follow_trial(self) -> None:
        self.game = Game(self.trial.position.rules, self.trial.position.moves)

    def _unsolved(self, places: Sequence[Place]) -> Iterator[Place]:
        return (place for place in places if not self.learner.is_solved(self.task_at(place)))

    def _left_off(self, chapter: int | None) -> Place:
        """The task that the learner was at last, or the next unsolved one from there."""
        places = [place for place in self.places if chapter in (None, place[0])]
        last = self.learner.last_of(map(self.task_at, places))
        at = next((number for number, place in enumerate(places) if self.task_at(place).id == last), 0)
        return next(self._unsolved(places[at:] + places[:at]), places[0])

    def _go(self, place: Place) -> None:
        self._open(place)
        self.learner.visit(self.task, self.trial)

    def _open(self, place: Place) -> None:
        self.context.jobs.cancel("task")
        self.place = place
        self.trial: Trial = self.task.start(self.context.lang, self._seed)
        self.trial.hints_used = self.learner.hints_taken(self.task)
        self._again = self.learner.is_solved(self.task)
        self.feedback = None
        self.tried: Move | None = None
        self.picked: set[Cell] = set()
        self.hint = ""
        self.page = "task"

    def _answer(self, value: Answer) -> None:
        if not self.waiting:
            self.tried = value if isinstance(value, Move) else None
        self._consult(lambda trial, stop: trial.answer(value, stop), lambda said: self._record(value, said))

    def _consult(self, ask: Callable[[Trial, Event | None], T], then: Callable[[T], None]) -> None:
        """Ask the trial at once, or a copy of it in the background if that may take long."""
        if self.trial.solved or self.waiting:
            return
        if not self.trial._is_slow:
            then(ask(self.trial, None))
            return
        asked = self.trial

        def ask_twin(stop: Event) -> tuple[Trial, T]:
            return (twin := copy.copy(asked)), ask(twin, stop)

        def adopt(said: tuple[Trial, T]) -> None:
            self._adopt(asked, then, *said)

        self.context.jobs.start("task", partial(in_steps, ask_twin), adopt)

    def _adopt(self, asked: Trial, then: Callable[[T], None], twin: Trial, result: T) -> None:
        if self.trial is asked:
            self.context.jobs.cancel("task")
            self.trial = twin
            then(result)

    def _record(self, value: Answer, feedback: Feedback) -> None:
        self.feedback, self.hint, self.tried, self.page = feedback, "", None, "task"
        self.showing += 1
        if isinstance(self.task, Exercise):  # a wrong cell would spoil the next try unnoticed
            self.picked.intersection_update(self.task.answers)
        self.learner.record(self.task, self.trial, value, feedback)
