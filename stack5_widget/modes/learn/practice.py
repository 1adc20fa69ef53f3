"""Puzzles that follow the learner's rating."""

from collections.abc import Sequence
from typing import cast

from ...teaching import Puzzle
from ...teaching.progress.practice import met, next_puzzle, ratings
from ...text import clipped
from ..context import Context
from ..view import blocks
from ..view.blocks import action
from ..view.links import Link
from ..view.screen import Screen
from .learner import Learner
from .mode import Chapter, LearnMode, Place
from .screen import notice_of, own_buttons, task_buttons, task_screen

_NEW_BETWEEN = 2  # new puzzles between two that come back


class PracticeMode(LearnMode):
    """`topic` narrows the choice, if it is not empty."""

    def __init__(
        self,
        context: Context,
        puzzles: Sequence[Puzzle],
        learner: Learner,
        seed: int | None = None,
        topic: str = "",
    ) -> None:
        self._puzzles = puzzles
        self._numbers = {puzzle.id: number for number, puzzle in enumerate(puzzles)}
        self._topics = {puzzle.topic: puzzle for puzzle in puzzles}
        self._topic = topic if topic in self._topics else ""
        self._new_in_a_row = _NEW_BETWEEN
        super().__init__(context, [Chapter("", puzzles)], learner, None, seed)

    def own_link(self) -> Link:
        link = super().own_link()
        return Link(link.place, {**link.fields, "topic": self._topic}) if self._topic else link

    def on_next(self, leaving: int = -1) -> None:
        if leaving in (-1, self.place[1]):
            if met(self.progress)[-1:] != [self.task.id]:  # so that a skipped first puzzle counts as met
                self.learner.visit(self.task, self.trial)
            self._go(self._next())

    def on_set(self, name: str, value: str) -> None:
        if name == "topic" and value in ("", *self._topics):
            self._topic = value
            if value not in ("", self.task.topic):
                self._go(self._next())

    def screen(self) -> Screen:
        if self.page != "task":
            return super().screen()
        say, lang, puzzle = self.say, self.context.lang, cast(Puzzle, self.task)
        history = ratings(self.progress)
        change = f" ({history[-1] - history[self._rated - 1]:+})" if len(history) > self._rated > 0 else ""
        solved = len({each.exercise for each in self.progress.attempts if each.solved} & self._numbers.keys())
        own = [clipped(self.progress.name, 24), say("learn.rating", rating=f"{history[-1]}{change}")]
        panel = [
            *task_buttons(self),
            blocks.text("rating", ": ".join(filter(None, own)), "heading"),
            blocks.text(
                "estimate", say("learn.estimate", rating=round(puzzle.rating, -1), solved=solved), "muted"
            ),
        ]
        if len(self._topics) > 1:
            topics = {"": say("learn.topic.any")} | {
                t: each._kind_name(lang) for t, each in self._topics.items()
            }
            panel.append(
                blocks.form(
                    "topic", [blocks.field("topic", say("learn.topic"), self._topic, topics)], action("set")
                )
            )
        title = say("learn.puzzle.again") if self._is_back else say("home.room.puzzles")
        return task_screen(self, title, [*panel, own_buttons(self)], notice_of(self, ""))

    @property
    def _has_ended(self) -> bool:
        return False

    def _left_off(self, chapter: int | None) -> Place:
        last = self.learner.last_of(puzzles := self._chosen())
        unsolved = next(
            (each for each in puzzles if each.id == last and not self.learner.is_solved(each)), None
        )
        return (0, self._numbers[unsolved.id]) if unsolved else self._next()

    def _next(self) -> Place:
        may_repeat = self._new_in_a_row >= _NEW_BETWEEN
        return 0, self._numbers[
            next_puzzle(self.progress, self._chosen(), self._seed, may_repeat=may_repeat).id
        ]

    def _chosen(self) -> list[Puzzle]:
        return [puzzle for puzzle in self._puzzles if self._topic in ("", puzzle.topic)]

    def _open(self, place: Place) -> None:
        super()._open(place)
        self._is_back = self.task.id in met(self.progress)[:-1]
        self._new_in_a_row = 0 if self._is_back else self._new_in_a_row + 1
        self._rated = len(ratings(self.progress))
