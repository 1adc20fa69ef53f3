"""A task with given answers: lay a tile, pick cells, or judge a move."""

import hashlib
import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import replace
from typing import Any, Protocol, TypeAlias, TypeVar

from ...picture import Arrow, Mark, Scene
from ...picture.scene import Pictured
from ...rules import Cell, CellLike, InvalidMoveError, Move, MoveLike, Position, Rules, check_range
from ...rules.tactics import all_cells
from ...text import say
from ..tasks.feedback import can_be_drawn, marked, with_marks
from ..tasks.trial import Kind, Trial, cells_on_board, moves_or_cells
from ..tasks.words import Text, check_text, in_language, listed, sentences
from .grading import JudgeTrial, LayTrial, PickTrial

Check: TypeAlias = Callable[[Position, Any], object]  # true for a right move, or a right cell
_Item = TypeVar("_Item", Move, Cell)
_TRIALS: dict[str, type[LayTrial | PickTrial | JudgeTrial]] = {
    "lay": LayTrial,
    "pick": PickTrial,
    "judge": JudgeTrial,
}
_MOST_LISTED = 12  # right moves in an answer key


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

        items = None if answers is None else moves_or_cells(answers)
        self.kind = self._kind(kind, items)
        self.answers = self._answers(items, check)
        self._scene = position.diagram(marks=marks, arrows=arrows, ghosts=[self.shown] if self.shown else [])
        self.id = str(id) if id else content_id("exercise", position, self.shown, *sorted(self.answers))
        self._plain_id = ""  # in a copy from `distinct_copies`, the id that it shared

    def start(self, lang: str = "en", seed: int | None = None) -> Trial:
        """Begin a trial of this exercise. `seed` matters only to puzzles, which start the same way."""
        return _TRIALS[self.kind](self, lang)

    def question(self, lang: str = "en") -> str:
        """The prompt in one language."""
        return in_language(self.prompt, lang)

    def diagram(self) -> Scene:
        """The board as the learner first sees it. Finished lines are not drawn: they may be the answer."""
        return replace(self._scene, lines=(), losing_lines=(), show_last=False)

    def answer_key(self, lang: str = "en") -> Scene:
        """The board with one right answer on it, and all of them in the caption."""
        scene = self.diagram()
        first = self.answers[0]
        if isinstance(first, Move):
            scene = replace(scene, ghosts=self.position.diagram(ghosts=[first]).ghosts, ghosts_count=True)
            text = answer_key_text(self.answers, lang)
        elif self.shown:
            obstacle = self.position.obstacle(self.shown)
            verdict = say(lang, "teaching.key.forbidden" if obstacle else "teaching.key.allowed")
            text = sentences(verdict, obstacle.explain(lang) if obstacle else "")
        else:
            scene = with_marks(scene, marked(map(Cell.parse, moves_or_cells(self.answers)), "green"))
            text = f"{listed(self.answers)}."
        return replace(scene, caption=sentences(text, in_language(self.explanation, lang)))

    @property
    def _ids(self) -> tuple[str, str]:
        """The ids under which a try counts: its plain id, and the one that `distinct_copies` gives it."""
        plain = self._plain_id or self.id
        wording = hashlib.sha256(self.question().encode(errors="replace")).hexdigest()[:6]
        return plain, f"{plain}~{wording}"

    def _kind(self, kind: Kind | None, items: list[object] | None) -> Kind:
        """Check the kind that was given, or else tell it from the answers."""
        if kind not in (None, *_TRIALS):
            raise ValueError(f"kind is 'lay', 'pick' or 'judge', not {kind!r}.")
        if kind and (kind == "judge") != bool(self.shown):
            raise ValueError("An exercise has a shown= move if its kind is 'judge', and only then.")
        if kind:
            return kind
        if self.shown:
            return "judge"
        return "pick" if items and _are_cells(items) else "lay"

    def _answers(
        self, items: list[object] | None, check: Check | None
    ) -> tuple[Move, ...] | tuple[Cell, ...] | tuple[bool]:
        """All right answers. Raises ValueError if the exercise cannot be solved."""
        if self.shown:
            if not can_be_drawn(self.position, self.shown):
                raise ValueError(f"{self.shown} cannot be shown: it needs two cells, on or beside the board.")
            return (self.position.is_legal(self.shown),)
        if items == []:
            raise ValueError("This exercise cannot be solved: it has no answers.")
        if self.kind == "pick":
            return _right_cells(self.position, items, check)
        return _right_moves(self.position, items, check)

    def __repr__(self) -> str:
        return f"<Exercise {self.id} ({self.kind}): {self.question()}>"

    def _picture(self) -> Scene:
        return replace(self.diagram(), caption=self.question())


def distinct_copies(exercises: Iterable[Exercise]) -> dict[Exercise, Exercise]:
    """Map exercises that share an id, but ask different things, to copies with ids of their own.

    An id that a teacher gave is left alone.
    """
    sharing: dict[str, dict[Exercise, str]] = {}
    for exercise in exercises:
        if exercise.id.startswith("exercise-"):
            plain_id, own_id = exercise._ids
            sharing.setdefault(plain_id, {})[exercise] = own_id
    copies = {}
    for plain_id, own_ids in sharing.items():
        if len(set(own_ids.values())) == 1:
            continue
        for exercise, own_id in own_ids.items():
            distinct = copy(exercise)
            distinct.id = own_id
            distinct._plain_id = plain_id
            copies[exercise] = distinct
    return copies


def restore_plain_id(exercise: Exercise) -> None:
    """Let an exercise that was stored with an id from `distinct_copies` know the id that it shared."""
    found = re.fullmatch(r"(exercise-\w+)~\w{6}", exercise.id)
    if found:
        exercise._plain_id = found[1]


class HasMoves(Protocol):
    """Rules and the moves so far: a position, or a puzzle, which need not play its moves to have an id."""

    @property
    def rules(self) -> Rules: ...

    @property
    def moves(self) -> tuple[Move, ...]: ...


def content_id(prefix: str, position: HasMoves, *details: object) -> str:
    """An id made from content. Saved progress holds these, so the recipe must never change."""
    rules = position.rules
    parts = (rules.width, rules.height, rules.tiles, rules.line, *position.moves, "|", *details)
    digest = hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()
    return f"{prefix}-{digest[:10]}"


def answer_key_text(moves: tuple[object, ...], lang: str) -> str:
    """Right moves as an answer key lists them."""
    if len(moves) > _MOST_LISTED:
        return say(lang, "teaching.key.many", move=moves[0], count=len(moves))
    return say(lang, "teaching.key.moves", moves=listed(moves), count=len(moves))


def _are_cells(items: list[Any]) -> bool:
    try:
        return bool([Cell.parse(item) for item in items])
    except InvalidMoveError:
        return False


def _right_moves(position: Position, items: list[Any] | None, check: Check | None) -> tuple[Move, ...]:
    """The legal moves that pass `check`, or else the given ones, which must all be legal."""
    if position.outcome():
        raise ValueError("This exercise cannot be solved: the game is over, so no tile can be laid.")
    if check:
        return _passing(check, position, position.legal_moves(), "legal move")
    moves = tuple(dict.fromkeys(map(Move.parse, items or ())))
    for move in moves:
        obstacle = position.obstacle(move)
        if obstacle:
            raise ValueError(f"This exercise cannot be solved as it stands: {move} {obstacle.problem}.")
    return moves


def _right_cells(position: Position, items: list[Any] | None, check: Check | None) -> tuple[Cell, ...]:
    """The cells that pass `check`, or else the given ones."""
    if check:
        return _passing(check, position, all_cells(position), "cell")
    return tuple(sorted(cells_on_board(position, items)))


def _passing(check: Check, position: Position, tries: list[_Item], noun: str) -> tuple[_Item, ...]:
    """Those of `tries` that pass the check. Raises ValueError if none does."""
    try:
        inspect.signature(check).bind(position, tries[0])
    except TypeError:
        raise TypeError(f"check must be a function of two things: the position, and a {noun}.") from None
    passing = tuple(item for item in tries if check(position, item))
    if not passing:
        raise ValueError(f"This exercise cannot be solved: no {noun} passes the check.")
    return passing
