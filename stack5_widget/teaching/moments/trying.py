"""A moment as a task. It asks for just what the moment's words were about, so that a child can do it."""

from abc import abstractmethod
from threading import Event

from ...analysis.reviews.alternatives import Alternatives
from ...rules import Move
from ...rules.tactics import wins
from ...text import say
from ..exercises.exercise import Exercise
from ..puzzles.grading import goal_text
from ..puzzles.puzzle import Puzzle
from ..tasks.feedback import Feedback, blunder, forbidden, played_out, refutation
from ..tasks.trial import Answer, Hint, Trial, as_move
from ..tasks.words import sentences, side_names
from .moment import ESTIMATED, Moment


def trial_of(moment: Moment, lang: str) -> Trial:
    """Begin a trial at the position before the moment's move."""
    position = moment.position
    if moment.kind in ESTIMATED:
        return _EstimateTrial(moment, lang)
    if position.winning_moves():
        return Exercise(position, goal_text(position, 1, lang), check=wins).start(lang)
    if moment.kind in ("missed_trap", "missed_plan", "made_trap"):
        first = (moment.best.move,)
        puzzle = Puzzle(position.rules, position.moves, moment.best.plies | 1, first, first, 1, ())
        return puzzle.start(lang, seed=0)
    return _SafetyTrial(moment, lang)


class _OneTileTrial(Trial):
    """The learner lays one tile, which is right unless there is an objection to it."""

    def __init__(self, moment: Moment, prompt: str, praise: str, lang: str) -> None:
        super().__init__(moment.position, prompt, moment.position.diagram(), lang)
        self._moment = moment
        self._praise = praise
        self._model = moment.verdict.move if moment.is_good else moment.verdict.best

    @abstractmethod
    def _objection(self, move: Move, stop: Event | None) -> Feedback | None:
        """Why a legal move will not do, or None."""

    def _grade(self, value: Answer, stop: Event | None) -> Feedback:
        move = as_move(value)
        obstacle = self.position.obstacle(move)
        if obstacle:
            return forbidden(self.position, move, obstacle, self.lang)
        objection = None if move == self._model else self._objection(move, stop)
        if objection:
            return objection
        self.position = self.position.play(move)
        self.solved = True
        return Feedback(
            True, sentences(say(self.lang, "teaching.right"), self._praise), (self.position.diagram(),)
        )

    def _hints(self) -> list[Hint]:
        return self._move_hints(self._model)


class _SafetyTrial(_OneTileTrial):
    """Any tile is right that does not lose as quickly as the moment was about."""

    def __init__(self, moment: Moment, lang: str) -> None:
        names = side_names(moment.position, lang)
        self.needs_engine = moment.kind in ("allowed_trap", "allowed_plan")
        prompt = say(lang, "moments.ask.defend" if self.needs_engine else "moments.ask.safe", **names)
        praise = say(lang, "moments.right.defend" if self.needs_engine else "moments.right.safe", **names)
        super().__init__(moment, prompt, praise, lang)

    def _objection(self, move: Move, stop: Event | None) -> Feedback | None:
        if not self.needs_engine:
            return blunder(self.position, move, self.lang)
        lost = refutation(self.position, move, self.lang, stop)
        return lost if lost and len(lost.frames) <= self._moment.played.plies else None


class _EstimateTrial(_OneTileTrial):
    """Any tile is right that the review would not mark."""

    needs_engine = True

    def __init__(self, moment: Moment, lang: str) -> None:
        prompt = say(lang, "moments.ask.strong", **side_names(moment.position, lang))
        super().__init__(moment, prompt, say(lang, "moments.right.strong"), lang)
        self._alternatives = Alternatives(moment.position, moment.verdict)

    def _objection(self, move: Move, stop: Event | None) -> Feedback | None:
        if self._alternatives.is_as_good(move, stop):
            return None
        lost = refutation(self.position, move, self.lang, stop)
        return lost or Feedback(False, say(self.lang, "moments.wrong"), played_out(self.position, [move]))
