"""A task while a learner works on it, with no screen attached, and the reading of answers."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from threading import Event
from typing import Any, Literal, NamedTuple, TypeAlias

from ...picture import Mark, Scene
from ...picture.scene import Pictured
from ...rules import Cell, CellLike, Move, MoveLike, Position
from ...rules.tactics import all_cells
from ...runtime.scheduler import check_stop
from ...text import check_language, say
from .feedback import Feedback, marked, with_marks
from .words import side_names

Kind: TypeAlias = Literal["lay", "pick", "judge"]
Answer: TypeAlias = MoveLike | Iterable[CellLike] | bool
_MOVE_OR_CELL = re.compile(r"[^\s,;-]+(?:\s*-\s*[^\s,;]+)?")
_DASHES = re.compile("[\u2010-\u2015\u2212]")


class Hint(NamedTuple):
    """One step of help: words, with marks or a see-through tile for the board."""

    text: str
    marks: tuple[Mark, ...] = ()
    ghost: Move | None = None


class Trial(Pictured, ABC):
    """A task while one learner works on it: it grades tries and gives hints.

    A task's `start()` makes one. After a wrong try it stays at the position before that try.
    `scene` is what to show now. `needs_engine` says that `answer` may have to wait for the search.
    """

    kind: Kind = "lay"
    needs_engine = False
    _hinted: Scene  # the task with the hints so far, but no feedback
    _hints_given: int  # for the question now asked

    def __init__(self, position: Position, prompt: str, scene: Scene, lang: str) -> None:
        self.lang = check_language(lang)
        self.solved = False
        self.hints_used = 0
        self._ask(position, prompt, scene)

    @property
    def hints_left(self) -> int:
        return 0 if self.solved else len(self._hints()) - self._hints_given

    def answer(self, value: Answer, stop: Event | None = None) -> Feedback:
        """Grade a move, a set of cells, or True or False, as the task's `kind` asks."""
        self._check_open()
        check_stop(stop)
        feedback = self._grade(value, stop)
        if self.solved:
            self.scene = feedback.frames[-1]
        elif not feedback.correct:
            # Marks on a board that has moved on would point at nothing here.
            last = feedback.frames[-1]
            self.scene = with_marks(self._hinted, last.marks if last.tiles == self._hinted.tiles else ())
        return feedback

    def hint(self, stop: Event | None = None) -> str:
        """Give the next hint, which also shows in `scene`. The last has the answer, and is repeated."""
        self._check_open()
        check_stop(stop)
        hints = self._hints()
        hint = hints[min(self._hints_given, len(hints) - 1)]
        if self.hints_left:
            self._hints_given += 1
            self.hints_used += 1
        self._hinted = with_marks(self._hinted, hint.marks)
        if hint.ghost:
            self._hinted = replace(self._hinted, ghosts=self.position.diagram(ghosts=[hint.ghost]).ghosts)
        self.scene = self._hinted
        return hint.text

    @property
    def _is_slow(self) -> bool:
        """Whether a board should grade in the background."""
        return self.needs_engine

    @abstractmethod
    def _grade(self, value: Answer, stop: Event | None) -> Feedback:
        """Judge an answer. If it is right, set `solved` or ask the next question."""

    @abstractmethod
    def _hints(self) -> list[Hint]:
        """All hints for the question now asked, the gentlest first."""

    def _ask(self, position: Position, prompt: str, scene: Scene) -> None:
        """Put a new question, for which no hint has been given."""
        self.position = position
        self.prompt = prompt
        self.scene = self._hinted = scene
        self._hints_given = 0

    def _say(self, key: str, **fields: object) -> str:
        return say(self.lang, f"teaching.{key}", **side_names(self.position, self.lang), **fields)

    def _move_hints(self, move: Move) -> list[Hint]:
        """Two hints that lead to `move`: the mover's own cell, then the whole tile."""
        own = move.cell_of(self.position.turn)
        return [
            Hint(self._say("hint.cell"), marked([own], "green")),
            Hint(self._say("hint.move"), ghost=move),
        ]

    def _check_open(self) -> None:
        if self.solved:
            raise ValueError("This task is solved. Call start() on it for another go.")

    def __repr__(self) -> str:
        return f"{self.scene!r}\n{self.prompt}"

    def _picture(self) -> Scene:
        return replace(self.scene, caption=self.prompt)


def as_move(value: Answer) -> Move:
    """An answer as a Move."""
    return Move.parse(value)  # type: ignore[arg-type]  # parse refuses whatever is no move


def moves_or_cells(given: object) -> list[Any]:
    """List the moves or cells that are given singly, as a collection, or as text like 'a1 b2, c3'."""
    if isinstance(given, str):
        return _MOVE_OR_CELL.findall(_DASHES.sub("-", given))
    if isinstance(given, Move | Cell):
        return [given]
    if not isinstance(given, Iterable):
        raise TypeError(f"Expected moves like 'e5-f5' or cells like 'e5', not {given!r:.60}.")
    return list(given)


def cells_on_board(position: Position, given: object) -> frozenset[Cell]:
    """An answer as a set of cells. Raises ValueError if one is off the board."""
    cells = frozenset(map(Cell.parse, moves_or_cells(given)))
    outside = cells.difference(all_cells(position))
    if outside:
        raise ValueError(f"{min(outside)} is off the board, which runs from a1 to {all_cells(position)[-1]}.")
    return cells
