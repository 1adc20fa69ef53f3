"""Working through lessons, exercises and puzzles."""

import copy
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from threading import Event
from typing import TypeAlias, TypeVar

from ...classroom.assignment import Assignment
from ...picture import Scene
from ...records import Game
from ...rules import Cell, Move, MoveLike, Position
from ...runtime.resumable import in_steps
from ...teaching import Answer, Exercise, Feedback, Progress, Task, Trial
from ...teaching.courses.lookup import course_of
from ...teaching.shipped import shipped_task
from ..context import Context
from ..jobs import Change
from ..mode import Mode
from ..view.links import Link
from ..view.screen import Screen, move_from
from .chapters import Chapter
from .learner import Learner
from .screen import course_screen, end_screen, hand_in_screen, overview_screen

T = TypeVar("T")
Place: TypeAlias = tuple[int, int]  # a chapter, and a task in it
_READING_SECONDS = 2  # after which a hint has been seen
_PAGES = {
    "task": course_screen,
    "list": overview_screen,
    "hand_in": hand_in_screen,
    "sign": hand_in_screen,
    "end": end_screen,
}


class LearnMode(Mode):
    """Takes a learner through chapters of tasks, and notes each try in their progress.

    It starts where the learner left off, within `chapter` if that is given. `page` names what is on show.
    """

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
        self.feedback_count = 0  # tells the view when there are new frames to play
        self.feedback: Feedback | None = None
        self.page = "task"
        self.signed_here = False  # whether the name was typed for handing in, and so may be changed there
        self.origin: Link | None = None  # the link that chose these tasks
        self._seed = seed
        self._has_uncounted_hint = False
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
        """How many of the tasks are solved."""
        return len(self.places) - sum(1 for _ in self._unsolved(self.places))

    @property
    def waiting(self) -> bool:
        """Whether a try or a hint is being worked out in the background."""
        return "task" in self.context.jobs

    @property
    def shows_refutation(self) -> bool:
        """Whether the board has left the task's position to show why a try was wrong."""
        feedback = self.feedback
        return bool(feedback and not feedback.correct and feedback.frames[-1].tiles != self.trial.scene.tiles)

    @property
    def position(self) -> Position:
        """The task's position, or where the answer to a try has taken the board."""
        position = self.trial.position
        tiles = self.scene.tiles if self.page == "task" else ()
        return position.play(*(tile[:2] for tile in tiles[position.ply :]))

    @property
    def scene(self) -> Scene:
        """The task's board, or the end of the line that refutes a wrong try."""
        if self.feedback and self.shows_refutation and not self.waiting:
            return self.feedback.frames[-1]
        return self.trial.scene

    @property
    def games(self) -> list[Game]:
        return [self.game]

    def link(self) -> Link:
        whole_assignment = Link.to_assignment(self.assignment) if self.assignment else None
        return whole_assignment or self.own_link()

    def own_link(self) -> Link:
        """The link back to this task. The page knows the shipped ones; of others it shows the position."""
        origin = self.origin
        if not origin and shipped_task(self.task.id):
            course = course_of(self.task.id)
            origin = Link.to_course(course) if course else Link("puzzles", {})
        if not origin:
            return super().link()
        task = {} if self.page == "end" else {"task": self.task.id}
        return Link(origin.place, {**origin.fields, **task})

    def file(self, format: str) -> tuple[str, bytes] | None:
        if format != "hand-in":
            return None
        work = self.progress._at(self.assignment)
        owner = "" if self.context.is_personal else work.name  # a home names the file after its learner
        title = self.assignment.title if self.assignment else ""
        name = f"{owner} {title} {self.say('learn.hand_in.noun')}.json"
        return name, work._bytes()

    def turn_to(self, id: str) -> None:
        """Open the task with this id. Raises ValueError if there is none."""
        places = [place for place in self.places if self.task_at(place).id == id]
        if not places:
            raise ValueError(f"There is no task {id!r}.")
        self._open(places[0])

    def task_at(self, place: Place) -> Task:
        """The task with these numbers."""
        chapter, task = place
        return self.chapters[chapter].tasks[task]

    def is_solved(self, task: Task) -> bool:
        """Whether the task counts as solved here."""
        return self.learner.is_solved(task, self.assignment)

    def close(self) -> None:
        self._count_hint()

    def catch_up(self, on_purpose: bool) -> None:
        self._count_hint()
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
        """Yield a change for each move, which is a try at the task."""
        if self.trial.kind != "lay":
            raise ValueError("This task is not answered by laying a tile.")
        for move in [Move.parse(move) for move in moves]:
            asked = self.trial
            duplicate = copy.copy(asked)
            feedback = duplicate.answer(move)
            yield partial(self._adopt, asked, partial(self._record, move), duplicate, feedback)

    def on_lay(self, first: str, second: str) -> None:
        """Try a tile as the answer."""
        if self.trial.kind == "lay":
            self._answer(move_from(first, second, self.trial.position.turn))

    def on_tap(self, cell: str) -> None:
        """Pick a cell or let it go. While a refutation is shown, return to the task."""
        if self.shows_refutation:
            self.on_dismiss()
        elif self.trial.kind == "pick" and not self.trial.solved and self.page == "task":
            self.trial.position.height_at(cell)  # refuses a cell off the board
            self.picked ^= {Cell.parse(cell)}

    def on_check(self) -> None:
        """Try the picked cells as the answer."""
        if self.trial.kind == "pick" and self.picked:
            self._answer(set(self.picked))

    def on_judge(self, allowed: bool) -> None:
        """Answer whether the move shown is allowed."""
        if self.trial.kind == "judge":
            self._answer(allowed)

    def on_dismiss(self) -> None:
        """Put away what a wrong try was told."""
        if not self.trial.solved:
            self.feedback = None

    def on_hint(self, loading: bool = False) -> None:
        """Show the next hint, and note that it was taken.

        While the engine is `loading`, the view may lag so far that the learner gives up and skips the task.
        The hint then counts only once it has been seen.
        """
        if self.trial.solved or self.waiting:
            return
        taken = self.trial.hints_used
        self.hint = self.trial.hint()
        self.feedback = None
        if self.trial.hints_used == taken:  # the last one was repeated
            return
        self._has_uncounted_hint = True
        if loading or self.context.warming_up():
            self.context.jobs.alarm("hint", _READING_SECONDS, self._count_hint)
        else:
            self._count_hint()

    def on_task(self, chapter: int, task: int) -> None:
        """Open a task afresh."""
        if (chapter, task) in self.places:
            self._go((chapter, task))

    def on_chapter(self, number: int) -> None:
        """Open a chapter at its first unsolved task."""
        places = [place for place in self.places if place[0] == number]
        if places:
            self._go(next(self._unsolved(places), places[0]))

    def on_next(self, leaving: int = -1, hints: int = 0) -> None:
        """Go to the next unsolved task, or simply to the next while solved ones are done again.

        `leaving` numbers the task that the click was made on, so that a double click skips only one.
        `hints` is how many the view had shown by then.
        """
        at = self.places.index(self.place)
        if leaving not in (-1, at):
            return
        self._drop_unseen_hint(hints)
        if self._has_ended and (not self._again or at + 1 == len(self.places)):
            self.page = "end"
        else:
            others = self.places[at + 1 :] + self.places[:at] or [self.place]
            self._go(others[0] if self._again else next(self._unsolved(others), others[0]))

    def on_list(self) -> None:
        """Open the overview, or close it."""
        self.on_page("task" if self.page == "list" else "list")

    def on_page(self, name: str) -> None:
        """Turn to another page. The end comes only in place of the task, once all is solved."""
        self._count_hint()
        if name == "hand_in" and not self._last_among(self.places):
            self._visit()  # has the learner's id stored, and shows what a hand-in with no try is for
        if name == "task" and self.trial.solved and self._has_ended:
            self.page = "end"
        elif name in _PAGES and name != "end":
            self.page = name

    @property
    def _has_ended(self) -> bool:
        """Whether all tasks are solved. A lone task that is no assignment has no end page."""
        return (len(self.places) > 1 or bool(self.assignment)) and not any(self._unsolved(self.places))

    def _follow_trial(self) -> None:
        """Let `game` hold the moves that led to the trial's position."""
        self.game = Game(self.trial.position.rules, self.trial.position.moves)

    def _unsolved(self, places: Sequence[Place]) -> Iterator[Place]:
        return (place for place in places if not self.is_solved(self.task_at(place)))

    def _last_among(self, places: Sequence[Place]) -> str | None:
        """The id of the task at these places that the learner was at last."""
        return self.learner.last_of(map(self.task_at, places), self.assignment)

    def _visit(self, *, hinted: bool = False) -> None:
        self.learner.visit(self.task, self.trial, self.assignment, hinted=hinted)

    def _count_hint(self) -> None:
        """Note a hint that has waited to be seen, if there is one."""
        if self._has_uncounted_hint:
            self._has_uncounted_hint = False
            self._visit(hinted=True)

    def _drop_unseen_hint(self, shown: int) -> None:
        """Forget a hint that has waited to be seen, if the learner left after only `shown` hints."""
        if shown < self.trial.hints_used and self._has_uncounted_hint:
            self._has_uncounted_hint = False
            self.trial.hints_used = self.learner.hints_taken(self.task, self.assignment)

    def _left_off(self, chapter: int | None) -> Place:
        """The task that the learner was at last, or the next unsolved one from there."""
        places = [place for place in self.places if chapter in (None, place[0])]
        last = self._last_among(places)
        at = next((number for number, place in enumerate(places) if self.task_at(place).id == last), 0)
        return next(self._unsolved(places[at:] + places[:at]), places[0])

    def _go(self, place: Place) -> None:
        """Open a task, and note the visit in the learner's progress."""
        self._open(place)
        self._visit()

    def _open(self, place: Place) -> None:
        """Start a new trial of a task, and forget all about the last one."""
        self._count_hint()
        self.context.jobs.cancel("task", "hint")
        self.place = place
        self.trial: Trial = self.task.start(self.context.lang, self._seed)
        self.trial.hints_used = self.learner.hints_taken(self.task, self.assignment)
        self._again = self.is_solved(self.task)
        self.feedback = None
        self.tried: Move | None = None  # the tile that is being graded
        self.picked: set[Cell] = set()
        self.hint = ""
        self.page = "task"

    def _answer(self, value: Answer) -> None:
        """Have a try graded, and record it."""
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

        def ask_duplicate(stop: Event) -> tuple[Trial, T]:
            duplicate = copy.copy(asked)
            return duplicate, ask(duplicate, stop)

        def adopt(said: tuple[Trial, T]) -> None:
            self._adopt(asked, then, *said)

        self.context.jobs.start("task", partial(in_steps, ask_duplicate), adopt)

    def _adopt(self, asked: Trial, then: Callable[[T], None], duplicate: Trial, result: T) -> None:
        """Go on with the copy that gave a result, unless the learner has left the trial that was asked."""
        if self.trial is asked:
            self.context.jobs.cancel("task")
            self.trial = duplicate
            then(result)

    def _record(self, value: Answer, feedback: Feedback) -> None:
        """Show what a try is told, and note the try in the learner's progress."""
        self._count_hint()
        self.feedback = feedback
        self.hint = ""
        self.tried = None
        self.page = "task"
        self.feedback_count += 1
        if isinstance(self.task, Exercise):  # a wrong cell would spoil the next try unnoticed
            self.picked.intersection_update(self.task.answers)
        self.learner.record(self.task, self.trial, value, feedback, self.assignment)
