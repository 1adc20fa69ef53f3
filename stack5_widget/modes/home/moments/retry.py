"""Trying a moment again."""

import copy
from functools import partial
from threading import Event

from ....rules import Move, Position
from ....runtime.resumable import in_steps
from ....teaching import Feedback, Trial
from ....teaching.moments.moment import Moment
from ....teaching.moments.trying import trial_of
from ....teaching.tasks.words import sentences
from ...mode import Mode
from ...view import blocks
from ...view.blocks import action, button
from ...view.links import Link
from ...view.screen import Board, Notice, Screen, in_words, move_from, tiles_of
from .mode import MomentsMode


class MomentRetryMode(Mode):
    """Sets one of the `moments` as a task. Tries are not noted in the learner's progress."""

    name = "exercise"
    _tried: Move | None  # the tile that is being graded
    _feedback: Feedback | None

    def __init__(self, moments: MomentsMode, moment: Moment) -> None:
        super().__init__(moments.context)
        self.moments = moments
        self.game = moments.game
        self._moment = moment
        self._tries = 0  # tells the view when there are new frames to play
        self._begin()

    @property
    def position(self) -> Position:
        return self._trial.position

    def state_key(self) -> object:
        return self._trial.position, self._trial.solved, self.context.lang

    def position_changed(self) -> None:
        if self._trial.lang != self.context.lang:
            self._begin()
        if self._trial.needs_engine:
            self.context.start_engine()

    def own_link(self) -> Link:
        return self.moments.own_link()

    def on_lay(self, first: str, second: str) -> None:
        """Have a tile graded in a job."""
        trial = self._trial
        if trial.solved or self._is_grading:
            return
        move = move_from(first, second, trial.position.turn)

        def grade(stop: Event) -> tuple[Trial, Feedback]:
            duplicate = copy.copy(trial)
            return duplicate, duplicate.answer(move, stop)

        self._tried = move if trial.position.is_legal(move) else None
        self._feedback = None
        self.context.jobs.start("check", partial(in_steps, grade), self._take)

    def on_hint(self) -> None:
        """Show the next hint. The last one has the whole tile."""
        if not (self._trial.solved or self._is_grading):
            self._feedback = None
            self._hint = self._trial.hint()

    def on_dismiss(self) -> None:
        """Put away what a wrong try was told."""
        if not self._trial.solved:
            self._feedback = None

    def screen(self) -> Screen:
        say = self.say
        trial = self._trial
        board = self._board()
        notice = self._notice()
        told = notice.text if notice else ""
        helps = (
            [] if trial.solved else [button(say("play.hint"), "hint"), button(say("play.back"), "moments")]
        )
        return Screen(
            say("learn.again"),
            board,
            [*([blocks.buttons("help", *helps)] if helps else []), *self.context.warming_up()],
            detail=trial.prompt,
            side=self._moment.position.turn,
            thinking=self._is_grading,
            notice=notice,
            announcement=sentences(trial.prompt, *in_words(board.scene, self.context.lang)),
            spoken=told if trial.solved else sentences(told, trial.prompt),
        )

    @property
    def _is_grading(self) -> bool:
        return "check" in self.context.jobs

    @property
    def _shows_refutation(self) -> bool:
        """Whether the board has left the task's position to show why a try was wrong."""
        return bool(self._feedback and self._feedback.frames[-1].tiles != self._trial.scene.tiles)

    def _begin(self) -> None:
        self.context.jobs.cancel("check")
        self._trial = trial_of(self._moment, self.context.lang)
        self._tried = None
        self._feedback = None
        self._hint = ""

    def _take(self, graded: tuple[Trial, Feedback]) -> None:
        """Go on with the copy of the trial that has graded a try."""
        trial, feedback = graded
        self._trial = trial
        self._feedback = feedback
        self._hint = ""
        self._tries += 1
        if trial.solved:
            self.moments.note_solved(self._moment, trial.position.moves[self._moment.position.ply])

    def _board(self) -> Board:
        """The task's board, with the frames that answer the last try."""
        trial = self._trial
        frames = list(self._feedback.frames) if self._feedback else []
        return Board(
            frames[-1] if self._shows_refutation else trial.scene,
            None if trial.solved or self._is_grading else trial.position,
            frames=frames[:-1],
            showing=self._tries,
            pickup=action("dismiss") if self._shows_refutation else None,
            held=tiles_of(trial.position, [self._tried]) if self._is_grading and self._tried else (),
        )

    def _notice(self) -> Notice | None:
        """What the last try was told, or else the last hint."""
        feedback = self._feedback
        if not feedback:
            return Notice(self._hint) if self._hint else None
        if self._trial.solved:
            return Notice(feedback.text, "good", [button(self.say("moments.back"), "moments", primary=True)])
        again = [button(self.say("learn.again"), "dismiss", primary=True)] if self._shows_refutation else []
        return Notice(feedback.text, "good" if feedback.correct else "bad", again)
