"""A task on a board: lay a tile, pick cells, or judge a move."""

import hashlib
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from typing import Protocol

from ...picture import Arrow, Mark, Scene
from ...picture.display import Pictured
from ...rules import Cell, CellLike, Move, MoveLike, Position, Rules, check_range
from ...text import say
from ..tasks.feedback import can_be_drawn, marked, with_marks
from ..tasks.trial import Kind, Trial
from ..tasks.words import Text, check_text, in_language, listed, sentences
from .answers import Check, are_cells, items_in, right_cells, right_moves
from .grading import JudgeTrial, LayTrial, PickTrial

_TRIALS: dict[str, type[LayTrial | PickTrial | JudgeTrial]] = {
    "lay": LayTrial,
    "pick": PickTrial,
    "judge": JudgeTrial,
}
_KEY_LENGTH = 12


class Exercise(Pictured):
    """A position, a prompt, and what counts as right. One that cannot be solved is refused.

    Give exactly one of:

    - `answers`: moves, of which the learner lays any one, or cells, of which the learner picks all;
    - `check(position, move)`: true for each right move. With `kind="pick"` it is `check(position, cell)`;
    - `shown`: a move, and the learner judges whether the rules allow it.

    `hints` come before the automatic ones. `reason` is said after a wrong try that has no plainer fault,
    and `explanation` after a right one. Each text is a str, or a dict like {"en": ..., "de": ...}.
    `topic` and `rule` (its number) group the attempts of a class.

    >>> exercise = Exercise(Position(), "Lay a cross on a1.", check=lambda _, move: str(move.cross) == "a1")
    >>> print(*exercise.answers)
    a1-b1 a1-a2
    >>> exercise.start().answer("a1-a2").correct
    True
    """

    def __init__(
        self,
        position: Position,
        prompt: Text,
        answers: MoveLike | Iterable[MoveLike] | Iterable[CellLike] | None = None,
        *,
        check: Check | None = None,
        shown: MoveLike | None = None,
        kind: Kind | None = None,
        hints: Text | Iterable[Text] = (),
        reason: Text = "",
        explanation: Text = "",
        marks: Iterable[str | Mark] = (),
        arrows: Iterable[str | Arrow] = (),
        topic: str = "",
        rule: int | None = None,
        id: str | None = None,
    ) -> None:
        if not isinstance(position, Position):
            raise TypeError(
                f"Exercise takes a Position, not {position!r:.60}. For a game, pass game.position."
            )
        if sum(given is not None for given in (answers, check, shown)) != 1:
            raise ValueError("Give an exercise exactly one of answers=, check= and shown=.")
        self.position = position
        self.prompt = check_text("prompt", prompt)
        steps = [hints] if isinstance(hints, str | Mapping) else hints
        self.hints = tuple(check_text("A hint", hint) for hint in steps if hint)
        self.reason = check_text("reason", reason)
        self.explanation = check_text("explanation", explanation)
        self.topic = str(topic)
        self.rule = None if rule is None else check_range("rule", rule, 1, 9)
        self.shown = None if shown is None else Move.parse(shown)

        items = None if answers is None else items_in(answers)
        self.kind = self._kind(kind, items)
        self.answers = self._answers(items, check)
        self._scene = position.diagram(marks=marks, arrows=arrows, ghosts=[self.shown] if self.shown else [])
        self.id = str(id) if id else fingerprint("exercise", position, self.shown, *sorted(self.answers))
        self._plain_id = ""

    def start(self, lang: str = "en", seed: int | None = None) -> Trial:
        """A fresh go at this exercise. `seed` matters only to puzzles, which start the same way."""
        return _TRIALS[self.kind](self, lang)

    def question(self, lang: str = "en") -> str:
        """The prompt in one language."""
        return in_language(self.prompt, lang)

    def diagram(self) -> Scene:
        """The board as the learner first sees it. Finished lines are not drawn: they may be the answer."""
        return replace(self._scene, lines=(), losing_lines=(), show_last=False)

    def answer_key(self, lang: str = "en") -> Scene:
        """The board with one right answer on it, and all of them in the caption."""
        scene, first = self.diagram(), self.answers[0]
        if isinstance(first, Move):
            scene = replace(scene, ghosts=self.position.diagram(ghosts=[first]).ghosts)
            text = moves_key(self.answers, lang)
        elif self.shown:
            obstacle = self.position.obstacle(self.shown)
            verdict = say(lang, "teaching.key.forbidden" if obstacle else "teaching.key.allowed")
            text = sentences(verdict, obstacle.explain(lang) if obstacle else "")
        else:
            scene = with_marks(scene, marked(map(Cell.parse, items_in(self.answers)), "green"))
            text = f"{listed(self.answers)}."
        return replace(scene, caption=sentences(text, in_language(self.explanation, lang)))

    @property
    def _ids(self) -> tuple[str, str]:
        """Its plain id, and the one that `told_apart` gives it. A try under either one counts."""
        plain = self._plain_id or self.id
        return plain, f"{plain}~{hashlib.sha256(self.question().encode(errors='replace')).hexdigest()[:6]}"

    def _kind(self, kind: Kind | None, items: list[object] | None) -> Kind:
        if kind not in (None, *_TRIALS):
            raise ValueError(f"kind is 'lay', 'pick' or 'judge', not {kind!r}.")
        if kind and (kind == "judge") != bool(self.shown):
            raise ValueError("An exercise has a shown= move if its kind is 'judge', and only then.")
        return kind or ("judge" if self.shown else "pick" if items and are_cells(items) else "lay")

    def _answers(
        self, items: list[object] | None, check: Check | None
    ) -> tuple[Move, ...] | tuple[Cell, ...] | tuple[bool]:
        if self.shown:
            if not can_be_drawn(self.position, self.shown):
                raise ValueError(f"{self.shown} cannot be shown: it needs two cells, on or beside the board.")
            return (self.position.is_legal(self.shown),)
        if items == []:
            raise ValueError("This exercise cannot be solved: it has no answers.")
        return (right_cells if self.kind == "pick" else right_moves)(self.position, items, check)

    def __repr__(self) -> str:
        return f"<Exercise {self.id} ({self.kind}): {self.question()}>"

    def _picture(self) -> Scene:
        return replace(self.diagram(), caption=self.question())


def told_apart(exercises: Iterable[Exercise]) -> dict[Exercise, Exercise]:
    """For those that share an id and ask different things, copies with ids of their own."""
    twins: dict[str, dict[Exercise, str]] = {}
    for exercise in (each for each in exercises if each.id.startswith("exercise-")):  # not a teacher's own id
        twins.setdefault(exercise._ids[0], {})[exercise] = exercise._ids[1]
    copies = {}
    for plain, worded in twins.items():
        for exercise, own_id in worded.items() if len(set(worded.values())) > 1 else ():
            copies[exercise] = twin = copy(exercise)
            twin.id, twin._plain_id = own_id, plain
    return copies


class Laid(Protocol):
    """A position, or a puzzle, which need not play its moves for this."""

    @property
    def rules(self) -> Rules: ...

    @property
    def moves(self) -> tuple[Move, ...]: ...


def fingerprint(prefix: str, position: Laid, *details: object) -> str:
    """An id made from content. Saved progress holds these, so the recipe must never change."""
    rules = position.rules
    parts = (rules.width, rules.height, rules.tiles, rules.line, *position.moves, "|", *details)
    return f"{prefix}-{hashlib.sha256(' '.join(map(str, parts)).encode()).hexdigest()[:10]}"


def moves_key(moves: tuple[object, ...], lang: str) -> str:
    """Right moves as an answer key lists them."""
    if len(moves) > _KEY_LENGTH:
        return say(lang, "teaching.key.many", move=moves[0], count=len(moves))
    return say(lang, "teaching.key.moves", moves=listed(moves), count=len(moves))
