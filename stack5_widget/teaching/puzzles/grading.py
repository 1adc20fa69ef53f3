"""Playing a puzzle against the exact solver."""

from __future__ import annotations

import random
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from ... import engine
from ...engine.solver import can_force_win
from ...rules import Move, Position
from ...rules.tactics import winner, winning_cells
from ...text import say
from ..tasks.feedback import PROOF_PLIES, Feedback, forbidden, played_out, refutation, toughest_defences
from ..tasks.trial import Answer, Hint, Trial, as_move
from ..tasks.words import sentences, side_names

if TYPE_CHECKING:
    from .puzzle import Puzzle

_HORIZON = (
    PROOF_PLIES + 2
)  # a move is accepted if it wins within this many plies, however short the puzzle is
_REPLY_NODES = 20_000  # to choose a reply that looks good


class Wording(NamedTuple):
    """What is said about a puzzle's first move. A lesson has a `hint` and an `explanation` of its own."""

    prompt: str
    hint: str = ""
    explanation: str = ""


def goal_text(position: Position, plies: int | None, lang: str) -> str:
    """The task in words: to win within `plies`, or with None to defend."""
    if plies is None:
        return say(lang, "teaching.puzzle.defend", **side_names(position, lang))
    return say(lang, "teaching.puzzle.win", count=(plies + 1) // 2, **side_names(position, lang))


class _PuzzleTrial(Trial):
    """What the trials of both kinds of puzzle share."""

    needs_engine = True

    def __init__(self, puzzle: Puzzle, lang: str, wording: Wording) -> None:
        super().__init__(puzzle.position, wording.prompt, puzzle.diagram(), lang)
        self._wording = wording
        self._plies = puzzle.plies
        self._best = puzzle.line[0]
        self._is_only_move = len(puzzle.solutions) == 1

    def _finish(self, line: list[Move], remark: str = "") -> Feedback:
        """Play the last moves and set `solved`. `remark` is said unless they end the game."""
        frames = played_out(self.position, line)
        self.position = self.position.play(*line)
        self.solved = True
        outcome = self.position.outcome()
        text = sentences(self._say("right"), outcome.explain(self.lang) if outcome else remark)
        return Feedback(True, text, frames)


class DefenceTrial(_PuzzleTrial):
    """The learner stops a threat. Any move that the solver cannot refute is right."""

    def _grade(self, value: Answer, stop: Event | None) -> Feedback:
        move = as_move(value)
        obstacle = self.position.obstacle(move)
        if obstacle:
            return forbidden(self.position, move, obstacle, self.lang)
        if move != self._best:
            lost = refutation(self.position, move, self.lang, stop)
            if lost:
                return lost
        remark = self._say("puzzle.saved" if self._is_only_move else "puzzle.held")
        return self._finish([move], self._wording.explanation or remark)

    def _hints(self) -> list[Hint]:
        return [Hint(self._wording.hint or self._say("puzzle.hint.defend")), *self._move_hints(self._best)]


class WinTrial(_PuzzleTrial):
    """The learner plays out a forced win, and the solver defends.

    A slower win is accepted too, and played on. That must end, because every step uses up tiles.
    """

    def __init__(self, puzzle: Puzzle, lang: str, wording: Wording, seed: int | None) -> None:
        super().__init__(puzzle, lang, wording)
        self._seed = random.Random(seed).random()  # grading may start anew, and must then choose the same

    def _grade(self, value: Answer, stop: Event | None) -> Feedback:
        move = as_move(value)
        obstacle = self.position.obstacle(move)
        if obstacle:
            return forbidden(self.position, move, obstacle, self.lang)
        after = self.position.play(move)
        if winner(after) is self.position.turn:
            return self._finish([move])
        lost = refutation(self.position, move, self.lang, stop)
        if lost:
            return lost
        if after.outcome():
            return Feedback(False, self._say("puzzle.drawn"), (after.diagram(),))
        found = engine.solve(after, _HORIZON - 1, stop=stop)
        if found.result != "loss":
            reply = self._escape(after, stop)
            frames = played_out(self.position, [move, reply])
            return Feedback(False, self._say("puzzle.escapes"), frames)
        defences = toughest_defences(after, len(found.line), stop)
        reply = random.Random(f"{self._seed} {after}").choice(defences)
        return self._go_on(move, reply, stop)

    def _escape(self, position: Position, stop: Event | None) -> Move:
        """The best-looking reply that is proved to outlast the horizon."""
        analyst = engine.Engine()
        untried = position.legal_moves()
        while True:
            analysis = analyst.analyse(position, nodes=_REPLY_NODES, lines=1, moves=untried, stop=stop)
            reply = analysis.lines[0].move
            after = position.play(reply)
            if not can_force_win(after, after.turn, _HORIZON - 2, stop):
                return reply
            untried.remove(reply)

    def _go_on(self, move: Move, reply: Move, stop: Event | None) -> Feedback:
        """Play a right move and the defence to it, and ask for the rest of the win."""
        position = self.position.play(move, reply)
        if position.outcome():
            return self._finish([move, reply])
        found = engine.solve(position, _HORIZON - 2, stop=stop)
        assert found.plies
        if found.plies + 2 > self._plies:
            text = self._say("puzzle.slower")
        elif self._wording.explanation:
            text = sentences(self._say("right"), self._wording.explanation, self._say("puzzle.your_turn"))
        else:
            text = self._say("puzzle.go_on")
        feedback = Feedback(True, text, played_out(self.position, [move, reply]))
        self._plies = found.plies | 1  # rounded up to an odd number
        self._best = found.line[0]
        self._wording = Wording(goal_text(position, self._plies, self.lang))
        self._ask(position, self._wording.prompt, position.diagram())
        return feedback

    def _hints(self) -> list[Hint]:
        threats = len(winning_cells(self.position.play(self._best), self.position.turn))
        idea = "finish" if self._plies == 1 else ("quiet", "threat", "double")[min(threats, 2)]
        return [Hint(self._wording.hint or self._say(f"puzzle.hint.{idea}")), *self._move_hints(self._best)]
