"""A position with a forced win or a defence to find, what it is about, and how hard it is likely to be."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, TypeAlias

from ...picture import Scene
from ...picture.scene import Pictured
from ...rules import Move, Position, Rules
from ...rules.tactics import gives_line_away, winning_cells
from ...text import say
from ..exercises.exercise import Exercise, answer_key_text, content_id
from ..tasks.trial import Kind, Trial
from ..tasks.words import listed, sentences, side_names
from .grading import DefenceTrial, WinTrial, Wording, goal_text

THEMES = (
    "rank",
    "file",
    "diagonal",
    "climb",
    "trap",
    "race",
    "double_threat",
    "quiet",
    "no_passing",
    "cover",
    "block",
)
_HARDEST_GRADE = 5
_HARDER = {"diagonal": 70, "climb": 90, "trap": 60, "race": 30, "quiet": 200}  # points of rating


@dataclass(frozen=True, repr=False)
class Puzzle(Pictured):
    """A position in which the learner finds a forced win, or a defence.

    After `moves`, the mover wins within `plies` by any of `solutions`; `line` shows one way.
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
        """Make a puzzle of a win that the solver found.

        A win on the opponent's forced move counts as the next odd length.
        """
        plies = len(line) | 1
        themes = _attack_themes(position, line)
        grade = _estimate_grade(position, plies, themes, defence=False)
        return cls(position.rules, position.moves, plies, tuple(sorted(solutions)), line, grade, themes)

    @classmethod
    def of_defence(cls, position: Position, move: Move, plies: int, others: Sequence[Move] = ()) -> Puzzle:
        """Make a puzzle in which all but `move` and the `others` lose within `plies`."""
        themes = _defence_themes(position, move)
        grade = _estimate_grade(position, plies, themes, defence=True)
        solutions = (move, *sorted(others))
        return cls(position.rules, position.moves, plies, solutions, (move,), grade, themes, defence=True)

    @cached_property
    def position(self) -> Position:
        return Position(self.rules).play(*self.moves)

    @cached_property
    def id(self) -> str:
        """An id that follows from the moves, by which progress and assignments know the puzzle."""
        return content_id("defence" if self.defence else "puzzle", self)

    @property
    def _ids(self) -> tuple[str]:
        """The ids under which a try counts, as for an Exercise."""
        return (self.id,)

    @property
    def topic(self) -> str:
        """What groups the puzzle in a class's figures: "defence", or like "win in 2"."""
        return "defence" if self.defence else f"win in {(self.plies + 1) // 2}"

    @cached_property
    def rating(self) -> int:
        """How hard it is on an Elo scale, by the grade's rule of thumb in finer steps."""
        hidden = sum(_HARDER.get(theme, 0) for theme in self.themes)
        crowding = 6 * len(self.moves)  # a crowded board is harder to read
        others = len(self.solutions) - 1
        if self.defence:
            others = min(others, 10)  # dozens of moves may stop one threat
        base = 600 if self.defence else 250
        return base + 175 * (self.plies - 1) + hidden + crowding - 30 * others

    def start(self, lang: str = "en", seed: int | None = None, wording: Wording | None = None) -> Trial:
        """Begin a trial of this puzzle. `seed` fixes the choice among the toughest defences."""
        wording = wording or Wording(self.question(lang))
        return DefenceTrial(self, lang, wording) if self.defence else WinTrial(self, lang, wording, seed)

    def question(self, lang: str = "en") -> str:
        """The prompt in one language."""
        if self.defence and len(self.solutions) > 1:
            return say(lang, "teaching.puzzle.hold", **side_names(self.position, lang))
        return goal_text(self.position, None if self.defence else self.plies, lang)

    def diagram(self) -> Scene:
        """The board as the learner first sees it."""
        return self.position.diagram()

    def answer_key(self, lang: str = "en") -> Scene:
        """The board with a solution on it, and all of them in the caption."""
        more = say(lang, "teaching.key.line", moves=listed(self.line)) if len(self.line) > 1 else ""
        caption = sentences(answer_key_text(self.solutions, lang), more)
        return replace(
            self.position.diagram(ghosts=self.line[:1], caption=caption), show_last=False, ghosts_count=True
        )

    def __repr__(self) -> str:
        return f"<Puzzle {self.id}: {self.topic}, grade {self.grade}, {listed(self.themes)}>"

    def _picture(self) -> Scene:
        return replace(self.diagram(), caption=self.question())


Task: TypeAlias = Exercise | Puzzle


def topic_name(puzzle: Puzzle, lang: str) -> str:
    """A puzzle's topic in words for people."""
    if puzzle.defence:
        return say(lang, "teaching.puzzle.kind.defend")
    return say(lang, "teaching.puzzle.kind.win", count=(puzzle.plies + 1) // 2)


def _attack_themes(position: Position, line: Sequence[Move]) -> tuple[str, ...]:
    """The themes of a win, from its main line."""
    side = position.turn
    outcome = position.play(*line).outcome()
    assert outcome
    own_moves = [position.play(*line[:count]) for count in range(1, len(line), 2)]
    threatened = [len(winning_cells(after, side)) for after in own_moves]
    steps = {(abs(run[1].file - run[0].file), abs(run[1].rank - run[0].rank)) for run in outcome.lines}
    return _named(
        rank=(1, 0) in steps,
        file=(0, 1) in steps,
        diagonal=(1, 1) in steps,
        climb=position.height_at(line[0].cross) > 0,
        trap=_has_trap(position, line[0]),
        race=bool(position.winning_moves(side.other)),
        double_threat=any(count > 1 for count in threatened),
        quiet=threatened[:1] == [0],
        no_passing=len(line) % 2 == 0,
    )


def _defence_themes(position: Position, move: Move) -> tuple[str, ...]:
    """The themes of a defence, from its move."""
    side = position.turn
    after = position.play(move)
    return _named(
        cover=position.symbol_at(move.cell_of(side)) is side.other,
        block=move.cell_of(side) in winning_cells(position, side.other),
        race=bool(after.winning_moves(side)),
        climb=position.height_at(move.cross) > 0,
    )


def _estimate_grade(position: Position, plies: int, themes: Sequence[str], defence: bool) -> int:
    """A grade by rule of thumb: a step for each move to foresee, and for what the eye tends to miss."""
    is_crowded = position.ply > 24
    easy_to_miss = ["diagonal" in themes, "climb" in themes, "trap" in themes, is_crowded]
    steps = [defence, "quiet" in themes, easy_to_miss.count(True) > 1]
    return min(_HARDEST_GRADE, (plies + 1) // 2 + steps.count(True))


def _has_trap(position: Position, solution: Move) -> bool:
    """Whether the right cell loses on the spot if the tile's other half goes to the wrong one."""
    side = position.turn
    others = (move for move in position.legal_moves() if move.cell_of(side) == solution.cell_of(side))
    return any(gives_line_away(position, move) for move in others)


def _named(**found: bool) -> tuple[str, ...]:
    """The names of the themes that were found, in the order of THEMES."""
    return tuple(theme for theme in THEMES if found.get(theme))
