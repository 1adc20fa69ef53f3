"""How each kind of exercise is graded and hinted. None of it needs the search."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from threading import Event
from typing import TYPE_CHECKING

from ...rules import Cell, Move, Position
from ...rules.tactics import forces_win, is_safe, longest_row, safe_moves, winning_cells, wins
from ...runtime.scheduler import check_stop
from ..tasks.feedback import Feedback, blunder, forbidden, marked, played_out, with_marks
from ..tasks.trial import Answer, Hint, Trial, as_move
from ..tasks.words import in_language, sentences
from .answers import cells_on_board

if TYPE_CHECKING:
    from .exercise import Exercise


class _ExerciseTrial(Trial):
    def __init__(self, exercise: Exercise, lang: str) -> None:
        super().__init__(exercise.position, exercise.question(lang), exercise.diagram(), lang)
        self._exercise = exercise
        self._reason = in_language(exercise.reason, lang)
        self._explanation = in_language(exercise.explanation, lang)
        self._own_hints = [Hint(in_language(hint, lang)) for hint in exercise.hints]

    def _praise(self, fallback: str = "") -> str:
        self.solved = True
        return sentences(self._say("right"), self._explanation or fallback)


class LayTrial(_ExerciseTrial):
    @property
    def _moves(self) -> list[Move]:
        return [answer for answer in self._exercise.answers if isinstance(answer, Move)]

    def _grade(self, value: Answer, stop: Event | None) -> Feedback:
        move = as_move(value)
        if obstacle := self.position.obstacle(move):
            return forbidden(self.position, move, obstacle, self.lang)
        return self._right(move) if move in self._moves else self._wrong(move, stop)

    def _right(self, move: Move) -> Feedback:
        before, after = self.position, self.position.play(move)
        outcome = after.outcome()
        text = self._praise(outcome.explain(self.lang) if outcome else "")
        frames = (after.diagram(),)
        if self._is_about_forcing() and not outcome:
            frames = (after.diagram(marks=marked(winning_cells(after, before.turn), "green")),)
        self.position = after
        return Feedback(True, text, frames)

    def _wrong(self, move: Move, stop: Event | None) -> Feedback:
        """The plainest fault of a legal move. What the right moves share tells what the task is about."""
        position, after = self.position, self.position.play(move)
        avoidable = all(is_safe(position, right) for right in self._moves)
        if (avoidable or after.outcome()) and (lost := blunder(position, move, self.lang)):
            return lost
        frame = with_marks(after.diagram(), self._exercise.diagram().marks)
        if Move(move.ring, move.cross) in self._moves:
            return Feedback(False, self._say("wrong.turned"), (frame,))
        if all(wins(position, right) for right in self._moves) and not wins(position, move):
            row = longest_row(after, move.cell_of(position.turn))
            text = sentences(self._say("wrong.short", count=len(row)), self._reason)
            return Feedback(False, text, (after.diagram(marks=marked(row, "red")),))
        if wins(position, move):
            return Feedback(False, sentences(self._say("wrong.other_win"), self._reason), (frame,))
        if self._is_about_forcing() and not after.outcome():
            if not (reply := self._holding_reply(after, stop)):
                return Feedback(False, sentences(self._say("wrong.other_way"), self._reason), (frame,))
            key = "wrong.defended" if after.winning_moves(position.turn) else "wrong.no_threat"
            text = sentences(self._say(key), self._reason)
            return Feedback(False, text, played_out(position, [move, reply]))
        return Feedback(False, self._reason or self._say("wrong.move"), (frame,))

    def _holding_reply(self, after: Position, stop: Event | None) -> Move | None:
        """One that leaves no win within two tiles. The likeliest take the cells that the right moves need."""
        needed = Counter(move.cell_of(after.turn.other) for move in self._moves)
        for reply in sorted(safe_moves(after), key=lambda reply: -needed[reply.cell_of(after.turn)]):
            check_stop(stop)
            held = after.play(reply)
            if not any(forces_win(held, move) for move in held.legal_moves()):
                return reply
        return None

    @property
    def _is_slow(self) -> bool:
        return self._is_about_forcing() and not all(wins(self.position, move) for move in self._moves)

    def _is_about_forcing(self) -> bool:
        return all(forces_win(self.position, move) for move in self._moves)

    def _hints(self) -> list[Hint]:
        half, whole = self._move_hints(self._moves[len(self._moves) // 2])
        already_marked = half.marks[0].cell in {mark.cell for mark in self._exercise.diagram().marks}
        return [*self._own_hints, whole] if already_marked else [*self._own_hints, half, whole]


class PickTrial(_ExerciseTrial):
    kind = "pick"

    @property
    def _cells(self) -> list[Cell]:
        return [answer for answer in self._exercise.answers if isinstance(answer, Cell)]

    def _grade(self, value: Answer, stop: Event | None) -> Feedback:
        picked, wanted = cells_on_board(self.position, value), frozenset(self._cells)
        extra, missing = sorted(picked - wanted), wanted - picked
        frame = with_marks(self._exercise.diagram(), marked(picked & wanted, "green") + marked(extra, "red"))
        if picked == wanted:
            return Feedback(True, self._praise(), (replace(frame, lines=self.position.diagram().lines),))
        if extra:
            text = sentences(self._say("wrong.cells", count=len(extra)), self._reason)
        else:
            text = self._say("wrong.missing", count=len(missing)) if picked else self._say("wrong.nothing")
        return Feedback(False, text, (frame,))

    def _hints(self) -> list[Hint]:
        cells = self._cells
        one = Hint(self._say("hint.one_cell", count=len(cells)), marked(cells[:1], "green"))
        every = Hint(self._say("hint.cells", count=len(cells)), marked(cells, "green"))
        return [*self._own_hints, one, every] if len(cells) > 1 else [*self._own_hints, every]


class JudgeTrial(_ExerciseTrial):
    kind = "judge"

    def _grade(self, value: Answer, stop: Event | None) -> Feedback:
        if value not in (True, False):
            raise TypeError(f"Answer True if the move is allowed and False if not, not {value!r:.60}.")
        truth = self._truth()
        if value != truth.correct:
            frames = (self._exercise.diagram(),) if truth.correct else truth.frames
            text = sentences(self._say("wrong.judged"), self._reason or truth.text)
            return Feedback(False, text, frames, truth.broken)
        return Feedback(True, self._praise(truth.text), truth.frames)

    def _truth(self) -> Feedback:
        """What the rules say to the shown move."""
        move = self._exercise.shown
        assert move
        if obstacle := self.position.obstacle(move):
            return forbidden(self.position, move, obstacle, self.lang)
        text = self._say("allowed.on_top" if self.position.height_at(move.cross) else "allowed.on_board")
        return Feedback(True, text, played_out(self.position, [move]))

    def _hints(self) -> list[Hint]:
        truth = self._truth()
        verdict = self._say("key.allowed" if truth.correct else "key.forbidden")
        answer = Hint(sentences(verdict, truth.text), truth.frames[0].marks)
        return [*(self._own_hints or [Hint(self._say("hint.judge"))]), answer]
