"""Puzzles that follow the learner's rating."""

from collections.abc import Sequence
from typing import cast

from ...teaching import Puzzle
from ...teaching.progress.practice import next_puzzle, ratings, visited_ids
from ...teaching.puzzles.puzzle import topic_name
from ..context import Context
from ..view import blocks
from ..view.blocks import action
from ..view.links import Link
from ..view.screen import Screen
from .chapters import Chapter
from .learner import Learner
from .mode import LearnMode, Place
from .screen import notice_of, page_buttons, task_buttons, task_screen, with_name

_NEW_BETWEEN = 2  # new puzzles between two that come back


class PracticeMode(LearnMode):
    """Gives puzzles without end, near the learner's rating, and brings missed ones back.

    `topic` narrows the choice, if it is not empty.
    """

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

    def on_next(self, leaving: int = -1, hints: int = 0) -> None:
        if leaving in (-1, self.place[1]):
            self._drop_unseen_hint(hints)
            # A first puzzle that is skipped counts as visited too.
            if visited_ids(self.progress)[-1:] != [self.task.id]:
                self._visit()
            self._go(self._next())

    def on_set(self, name: str, value: str) -> None:
        """Take the topic, and leave a puzzle that is not of it."""
        if name == "topic" and value in ("", *self._topics):
            self._topic = value
            if value not in ("", self.task.topic):
                self._go(self._next())

    def screen(self) -> Screen:
        if self.page != "task":
            return super().screen()
        say = self.say
        puzzle = cast(Puzzle, self.task)
        solved_ids = {attempt.exercise for attempt in self.progress.attempts if attempt.solved}
        solved = len(solved_ids & self._numbers.keys())
        estimate = say("learn.estimate", rating=round(puzzle.rating, -1), solved=solved)
        panel = [
            *task_buttons(self),
            blocks.text("rating", self._rating_text(), "heading"),
            blocks.text("estimate", estimate, "muted"),
        ]
        if len(self._topics) > 1:
            topics = {"": say("learn.topic.any")}
            topics |= {topic: topic_name(each, self.context.lang) for topic, each in self._topics.items()}
            field = blocks.field("topic", say("learn.topic"), self._topic, topics)
            panel.append(blocks.form("topic", [field], action("set")))
        title = say("learn.puzzle.again") if self._is_repeat else say("home.room.puzzles")
        return task_screen(self, title, [*panel, page_buttons(self)], notice_of(self, ""))

    def _rating_text(self) -> str:
        """The learner's name and rating, and how this puzzle has changed it."""
        history = ratings(self.progress)
        rating = str(history[-1])
        if len(history) > self._ratings_before > 0:
            change = history[-1] - history[self._ratings_before - 1]
            rating += f" ({change:+})"
        return with_name(self, self.say("learn.rating", rating=rating))

    @property
    def _has_ended(self) -> bool:
        return False

    def _left_off(self, chapter: int | None) -> Place:
        puzzles = self._of_topic()
        last = self.learner.last_of(puzzles)
        for puzzle in puzzles:
            if puzzle.id == last and not self.learner.is_solved(puzzle):
                return 0, self._numbers[puzzle.id]
        return self._next()

    def _next(self) -> Place:
        may_repeat = self._new_in_a_row >= _NEW_BETWEEN
        puzzle = next_puzzle(self.progress, self._of_topic(), self._seed, may_repeat=may_repeat)
        return 0, self._numbers[puzzle.id]

    def _of_topic(self) -> list[Puzzle]:
        return [puzzle for puzzle in self._puzzles if self._topic in ("", puzzle.topic)]

    def _open(self, place: Place) -> None:
        super()._open(place)
        self._is_repeat = self.task.id in visited_ids(self.progress)[:-1]
        self._new_in_a_row = 0 if self._is_repeat else self._new_in_a_row + 1
        self._ratings_before = len(ratings(self.progress))
