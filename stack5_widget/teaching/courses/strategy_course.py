"""The strategy course: boards and the solver's answers here, and the words in the catalogues as `strategy.`.

Tests prove each answer anew, and play the matches again that the rules of thumb cite.
"""

from functools import cache
from typing import NamedTuple

from ...rules import Move, Position, Rules
from ...rules.options import STANDARD
from ...text import LANGUAGES, say
from ..puzzles.puzzle import Puzzle
from ..tasks.feedback import PROOF_PLIES
from ..tasks.words import in_every_language, sentences, side_names
from .lesson import Lesson, RuleOfThumb
from .proved_exercise import ProvedExercise


class _Task(NamedTuple):
    """A board, the tiles on it, and all right answers. `then` is how a win goes on; a defence has none."""

    rules: Rules
    moves: str
    answers: str
    then: str = ""

    def puzzle(self) -> Puzzle:
        position = Position(self.rules).play(*self.moves.split())
        first, *others = map(Move.parse, self.answers.split())
        if self.then:
            return Puzzle.of_win(position, (first, *others), (first, *map(Move.parse, self.then.split())))
        return Puzzle.of_defence(position, first, PROOF_PLIES, others)


_MEDIUM, _LARGE = Rules(6, 6), Rules(7, 7)
_TOWER = "c2-b2 c3-d3 a1-a2 f4-e4 c4-d4 d2-e2 d2-d3 c2-c3 e4-d4 c5-b5 d4-d3 c5-c4"
_OTHER_TOWER = "a1-b1 f6-f5 c2-b2 c1-d1 e4-f4 d4-d3 f5-f4 e4-d4 f3-e3 c1-c2 b1-b2 e6-e5 c2-b2 c1-b1 b1-b2"

# Saved progress knows a task by its lesson's name and its place there, so add new ones only at the end.
_COURSE: dict[RuleOfThumb, list[_Task]] = {
    RuleOfThumb("break", won=321, drawn=27, lost=52): [
        _Task(_MEDIUM, "b1-b2 a2-a1 c4-c3 f5-e5", "a1-b1 b2-a2"),
        _Task(_MEDIUM, "c4-b4 a2-b2 d5-c5 b6-b5 e6-d6", "c5-c4 d6-d5"),
        _Task(_MEDIUM, "d4-e4 f2-e2 b6-a6 d5-e5 c5-c6", "d5-c5 c6-b6 d5-d4"),
    ],
    RuleOfThumb("stack", won=280, drawn=29, lost=91): [
        _Task(_LARGE, "d2-c2 d1-e1 d4-d5 b7-a7 c6-c5 e4-e3", "d5-c5", "b3-c3 f3-g3"),
        _Task(_LARGE, "d4-c4 d3-d2 f2-f1 a5-b5 c3-c2", "c3-d3", "e2-e1 d2-e2"),
        _Task(_MEDIUM, "b4-a4 c4-c5 d4-d5 d4-c4 e6-e5 f6-f5 d5-e5", "d4-d5", "b5-a5 b4-b5"),
    ],
    RuleOfThumb("cover", won=287, drawn=20, lost=93): [
        _Task(_LARGE, "b3-b4 d3-d4 e3-f3 e5-e4 c3-c2 c3-d3 d4-e4 f4-f5", "d3-d4", "a2-a3 f3-f4"),
        _Task(_MEDIUM, "b4-b3 d2-d3 a5-a4 e4-e3 e1-d1 d1-d2 b1-c1 c2-c3 d3-c3", "d2-d3", "f3-f2 a2-a3"),
        _Task(_LARGE, "e6-e7 b7-c7 f6-f7 d6-d7 c6-c5 e6-d6 c7-d7 c4-b4", "d6-d7", "g5-g6 b6-a6"),
    ],
    RuleOfThumb("crossing", won=269, drawn=15, lost=116): [
        _Task(_LARGE, "e6-f6 d6-d5 c6-c5 e5-e4 g7-g6 d7-c7 c3-c4 a2-b2", "f6-g6", "a6-b6 d4-d3"),
        _Task(_LARGE, "e3-f3 e4-d4 g2-g3 b5-c5 a4-b4 c2-c3 c6-b6", "e4-e3", "c5-c6 d2-d3"),
        _Task(_LARGE, "f6-g6 e6-e5 e3-e4 d3-c3 b3-a3 e3-d3 g4-g5 f5-f4 d4-d5", "f6-f5", "e4-d4 b5-c5"),
    ],
    RuleOfThumb("present", won=293, drawn=16, lost=91): [
        _Task(_LARGE, "d3-d4 c3-b3 e5-e4 e6-f6 g7-g6 d2-e2 b1-b2 d5-c5", "d4-e4", "e5-d5 f6-g6"),
        _Task(_MEDIUM, "b4-b5 c4-c3 a6-b6 b4-c4 d2-c2 d3-d4 e5-e4 a5-a4 f2-e2", "d2-d3", "b5-a5 b5-b4"),
        _Task(_LARGE, "d4-c4 d3-e3 f2-f3 f1-g1 b3-b4 f1-f2 f3-e3 f6-e6 e5-e4", "d3-d4", "c4-b4 b5-c5"),
    ],
    RuleOfThumb("middle", won=296, drawn=11, lost=93): [
        _Task(_LARGE, "d4-e4 e6-e5 d6-c6 c5-d5 e3-e2 g3-f3 d5-e5", "f3-e3", "e1-d1 d6-e6"),
        _Task(_LARGE, "d2-d1 f3-e3 e4-f4 c4-c5 d5-e5 b5-b6 c6-c7 e5-e4", "c5-c6", "a4-a5 f5-g5"),
        _Task(_LARGE, "d5-d6 d4-e4 e6-e5 e5-d5 c3-c4 e7-f7 b2-b1 c4-d4", "d4-d5", "a2-a3 f6-g6"),
    ],
    RuleOfThumb("threaten", won=232, drawn=24, lost=144): [
        _Task(_MEDIUM, "c5-d5 b6-a6 c3-c2 d3-e3 f2-e2 f1-e1", "e3-e2", "f1-f2 f2-e2 c4-d4 d4-d3"),
        _Task(_MEDIUM, "c3-b3 d3-e3 f2-e2 d3-c3 c2-d2 b1-c1", "f5-e5 f5-f4 f5-f6", "c1-c2 c2-c3 d4-e4 e4-e3"),
        _Task(_MEDIUM, "b2-b1 c2-d2 d4-d3 c2-b2 f3-f2 d5-c5 b5-b6", "d5-d4", "c5-b5 d5-c5 e3-e2 d3-e3"),
    ],
    RuleOfThumb("tower", won=198, drawn=148, lost=54): [
        _Task(Rules(6, 6, tiles=18), _TOWER, "c4-c3"),
        _Task(Rules(6, 6, tiles=19), _OTHER_TOWER, "c1-c2"),
        _Task(Rules(6, 6, tiles=18), f"{_TOWER} c4-c3 d4-c4 d3-c3 d4-d3", "c4-c3"),
    ],
    RuleOfThumb("first", won=165, drawn=147, lost=88): [
        _Task(Rules(5, 5, line=3), "c3-d3", "c1-c2 e3-e2 e3-e4 c5-c4", "c2-c3 a3-b3"),
        _Task(Rules(6, 4, line=3), "", "b2-a2 e2-f2 b3-a3 e3-f3", "d3-c3 c1-b1 a4-a3 a3-a2"),
    ],
}


@cache
def strategy_lessons() -> tuple[Lesson, ...]:
    """Nine lessons, each on one rule of thumb."""
    lessons = []
    for rule, tasks in _COURSE.items():
        exercises = (_proved_exercise(rule, number, task.puzzle()) for number, task in enumerate(tasks, 1))
        title = in_every_language(f"strategy.{rule.name}.title")
        lessons.append(Lesson(f"strategy.{rule.name}", title, exercises, rule))
    return tuple(lessons)


def _proved_exercise(rule: RuleOfThumb, number: int, puzzle: Puzzle) -> ProvedExercise:
    return ProvedExercise(
        puzzle,
        rule,
        {lang: sentences(rule.text(lang), _goal(puzzle, lang)) for lang in LANGUAGES},
        hint=in_every_language(f"strategy.{rule.name}.hint" if puzzle.moves else "strategy.empty_board_hint"),
        explanation=in_every_language(f"strategy.{rule.name}.explanation"),
        topic=f"strategy.{rule.name}",
        id=f"strategy.{rule.name}.{number}",
    )


def _goal(puzzle: Puzzle, lang: str) -> str:
    """What a task asks, with any unusual rule that it depends on."""
    position = puzzle.position
    names = side_names(position, lang)
    if puzzle.defence and position.tiles_left <= PROOF_PLIES + 1:  # the solver sees to the end
        return say(lang, "strategy.hold_draw", count=position.tiles_left, **names)
    if puzzle.defence:
        return say(lang, "strategy.stop", **names)
    unusual = position.rules.line != STANDARD.line
    return sentences(say(lang, "strategy.short_line", **names) if unusual else "", puzzle.question(lang))
