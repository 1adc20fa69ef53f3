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
from ..tasks.trial import Answer, Hint, Trial, as_move, cells_on_board
from ..tasks.words import in_language, sentences

if TYPE_CHECKING:
    from .exercise import Exercise


class _ExerciseTrial(Trial):
    """What the trials of all exercises share: the author's words in the learner's language."""

    def __init__(self, exercise: Exercise, lang: str) -> None:
        super().__init__(exercise.position, exercise.question(lang), exercise.diagram(), lang)
        self._exercise = exercise
        self._reason = in_language(exercise.reason, lang)
        self._explanation = in_language(exercise.explanation, lang)
        self._own_hints = [Hint(in_language(hint, lang)) for hint in exercise.hints]

    def _finish(self, fallback: str = "") -> str:
        """Set `solved`, and return the praise with the author's explanation, or else with `fallback`."""
        self.solved = True
        return sentences(self._say("right"), self._explanation or fallback)


class LayTrial(_ExerciseTrial):
    """The learner lays a tile, and any one of the right moves solves the task."""

    @property
    def _moves(self) -> list[Move]:
        return [answer for answer in self._exercise.answers if isinstance(answer, Move)]

    def _grade(self, value: Answer, stop: Event | None) -> Feedback:
        move = as_move(value)
        obstacle = self.position.obstacle(move)
        if obstacle:
            return forbidden(self.position, move, obstacle, self.lang)
        return self._right(move) if move in self._moves else self._wrong(move, stop)

    def _right(self, move: Move) -> Feedback:
        """Play a right move and praise it. If it forces a win, mark the cells that now win."""
        before = self.position
        after = before.play(move)
        outcome = after.outcome()
        text = self._finish(outcome.explain(self.lang) if outcome else "")
        frames = (after.diagram(),)
        if self._is_about_forcing() and not outcome:
            frames = (after.diagram(marks=marked(winning_cells(after, before.turn), "green")),)
        self.position = after
        return Feedback(True, text, frames)

    def _wrong(self, move: Move, stop: Event | None) -> Feedback:
        """Name the plainest fault of a legal move. What the right moves share tells what is asked."""
        position = self.position
        after = position.play(move)
        loss_is_avoidable = all(is_safe(position, right) for right in self._moves)
        if loss_is_avoidable or after.outcome():
            lost = blunder(position, move, self.lang)
            if lost:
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
            reply = self._holding_reply(after, stop)
            if not reply:
                return Feedback(False, sentences(self._say("wrong.other_way"), self._reason), (frame,))
            key = "wrong.defended" if after.winning_moves(position.turn) else "wrong.no_threat"
            text = sentences(self._say(key), self._reason)
            return Feedback(False, text, played_out(position, [move, reply]))
        return Feedback(False, self._reason or self._say("wrong.move"), (frame,))

    def _holding_reply(self, after: Position, stop: Event | None) -> Move | None:
        """A reply that leaves the learner no win within two tiles, or None.

        The likeliest ones take the cells that the right moves need, so they are tried first.
        """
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
        """Whether every right move wins at once or with the next tile."""
        return all(forces_win(self.position, move) for move in self._moves)

    def _hints(self) -> list[Hint]:
        half, whole = self._move_hints(self._moves[len(self._moves) // 2])
        already_marked = half.marks[0].cell in {mark.cell for mark in self._exercise.diagram().marks}
        return [*self._own_hints, whole] if already_marked else [*self._own_hints, half, whole]


class PickTrial(_ExerciseTrial):
    """The learner picks cells, and must pick all the right ones and no others."""

    kind = "pick"

    @property
    def _cells(self) -> list[Cell]:
        return [answer for answer in self._exercise.answers if isinstance(answer, Cell)]

    def _grade(self, value: Answer, stop: Event | None) -> Feedback:
        picked = cells_on_board(self.position, value)
        wanted = frozenset(self._cells)
        extra = sorted(picked - wanted)
        frame = with_marks(self._exercise.diagram(), marked(picked & wanted, "green") + marked(extra, "red"))
        if picked == wanted:
            with_lines = replace(frame, lines=self.position.diagram().lines)
            return Feedback(True, self._finish(), (with_lines,))
        if extra:
            text = sentences(self._say("wrong.cells", count=len(extra)), self._reason)
        elif picked:
            text = self._say("wrong.missing", count=len(wanted - picked))
        else:
            text = self._say("wrong.nothing")
        return Feedback(False, text, (frame,))

    def _hints(self) -> list[Hint]:
        cells = self._cells
        one = Hint(self._say("hint.one_cell", count=len(cells)), marked(cells[:1], "green"))
        every = Hint(self._say("hint.cells", count=len(cells)), marked(cells, "green"))
        return [*self._own_hints, one, every] if len(cells) > 1 else [*self._own_hints, every]


class JudgeTrial(_ExerciseTrial):
    """The learner says whether the rules allow a move that is shown."""

    kind = "judge"

    def _grade(self, value: Answer, stop: Event | None) -> Feedback:
        if value not in (True, False):
            raise TypeError(f"Answer True if the move is allowed and False if not, not {value!r:.60}.")
        truth = self._truth()
        if value != truth.correct:
            frames = (self._exercise.diagram(),) if truth.correct else truth.frames
            text = sentences(self._say("wrong.judged"), self._reason or truth.text)
            return Feedback(False, text, frames, truth.broken)
        return Feedback(True, self._finish(truth.text), truth.frames)

    def _truth(self) -> Feedback:
        """What the rules say to the shown move."""
        move = self._exercise.shown
        assert move
        obstacle = self.position.obstacle(move)
        if obstacle:
            return forbidden(self.position, move, obstacle, self.lang)
        text = self._say("allowed.on_top" if self.position.height_at(move.cross) else "allowed.on_board")
        return Feedback(True, text, played_out(self.position, [move]))

    def _hints(self) -> list[Hint]:
        truth = self._truth()
        verdict = self._say("key.allowed" if truth.correct else "key.forbidden")
        answer = Hint(sentences(verdict, truth.text), truth.frames[0].marks)
        first = self._own_hints or [Hint(self._say("hint.judge"))]
        return [*first, answer]
