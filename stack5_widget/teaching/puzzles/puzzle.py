"""A position with a forced win, or with only one defence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, TypeAlias

from ...picture import Scene
from ...picture.display import Pictured
from ...rules import Move, Position, Rules
from ...text import say
from ..exercises.exercise import Exercise, fingerprint, moves_key
from ..tasks.trial import Kind, Trial
from ..tasks.words import listed, names, sentences
from .grading import DefenceTrial, WinTrial, goal
from .themes import attack_themes, defence_themes, grade, rating


@dataclass(frozen=True, repr=False)
class Puzzle(Pictured):
    """After `moves`, the mover wins within `plies` by any of `solutions`; `line` shows one way.

    In a `defence` puzzle, the opponent wins within `plies` after every move but the `solutions`. The
    shipped ones have only one.
    `grade` runs from 1 (easy) to 5. It and the finer `rating` are estimates, not measured on people.
    """

    rules: Rules
    moves: tuple[Move, ...]
    plies: int
    solutions: tuple[Move, ...]
    line: tuple[Move, ...]
    grade: int
    themes: tuple[str, ...]
    defence: bool = False

    kind: ClassVar[Kind] = "lay"
    rule: ClassVar[None] = None

    @classmethod
    def of_win(cls, position: Position, solutions: tuple[Move, ...], line: tuple[Move, ...]) -> Puzzle:
        """From the solver's findings. A win on the opponent's forced move counts as the next odd length."""
        plies, themes = len(line) | 1, attack_themes(position, line)
        level = grade(position, plies, themes, defence=False)
        return cls(position.rules, position.moves, plies, tuple(sorted(solutions)), line, level, themes)

    @classmethod
    def of_defence(cls, position: Position, move: Move, plies: int, others: Sequence[Move] = ()) -> Puzzle:
        themes = defence_themes(position, move)
        level = grade(position, plies, themes, defence=True)
        solutions = (move, *sorted(others))
        return cls(position.rules, position.moves, plies, solutions, (move,), level, themes, defence=True)

    @cached_property
    def position(self) -> Position:
        return Position(self.rules).play(*self.moves)

    @cached_property
    def id(self) -> str:
        return fingerprint("defence" if self.defence else "puzzle", self)

    @property
    def _ids(self) -> tuple[str]:
        return (self.id,)

    @property
    def topic(self) -> str:
        return "defence" if self.defence else f"win in {(self.plies + 1) // 2}"

    @cached_property
    def rating(self) -> int:
        return rating(self.plies, self.themes, len(self.moves), len(self.solutions), self.defence)

    def _kind_name(self, lang: str = "en") -> str:
        """The topic, for people."""
        if self.defence:
            return say(lang, "teaching.puzzle.kind.defend")
        return say(lang, "teaching.puzzle.kind.win", count=(self.plies + 1) // 2)

    def start(self, lang: str = "en", seed: int | None = None) -> Trial:
        """A fresh go at this puzzle. `seed` fixes the choice among the toughest defences."""
        return DefenceTrial(self, lang) if self.defence else WinTrial(self, lang, seed)

    def question(self, lang: str = "en") -> str:
        if self.defence and len(self.solutions) > 1:
            return say(lang, "teaching.puzzle.hold", **names(self.position, lang))
        return goal(self.position, None if self.defence else self.plies, lang)

    def diagram(self) -> Scene:
        return self.position.diagram()

    def answer_key(self, lang: str = "en") -> Scene:
        """The board with a solution on it, and all of them in the caption."""
        more = say(lang, "teaching.key.line", moves=listed(self.line)) if len(self.line) > 1 else ""
        caption = sentences(moves_key(self.solutions, lang), more)
        return replace(self.position.diagram(ghosts=self.line[:1], caption=caption), show_last=False)

    def __repr__(self) -> str:
        return f"<Puzzle {self.id}: {self.topic}, grade {self.grade}, {listed(self.themes)}>"

    def _picture(self) -> Scene:
        return replace(self.diagram(), caption=self.question())


Task: TypeAlias = Exercise | Puzzle
