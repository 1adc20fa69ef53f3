"""The course on the rules: boards and goals here, and the words in the catalogues as `lessons.<task's id>`.

There, `.hints` is a task's first hint, `.reason` follows a wrong try, and `.explanation` a right one.
"""

from functools import cache
from typing import Any

from ...rules import Cell, Ending, Move, Position, Rules, Side
from ...rules.tactics import forces_win, is_playable, is_safe, winning_cells, wins
from ...text import catalogue
from ..exercises.exercise import Check, Exercise
from ..tasks.words import in_every_language
from .lesson import Lesson

# Checks for right answers. Each is true for a right move, or for a right cell where cells are picked.


def _anywhere(position: Position, move: Move) -> bool:
    return True


def _own_symbol_on(cell: str) -> Check:
    return lambda position, move: move.cell_of(position.turn) == Cell.parse(cell)


def _on_level(level: int) -> Check:
    return lambda position, move: position.height_at(move.cross) + 1 == level


def _partner_of(cell: str) -> Check:
    """The cells with which `cell` can carry a tile."""
    return lambda position, other: position.is_legal((cell, other))


def _ends_by(ending: Ending) -> Check:
    return lambda position, move: getattr(position.play(move).outcome(), "reason", None) is ending


def _shuts(cell: str) -> Check:
    """The safe moves after which no tile can be laid on `cell`."""
    return lambda position, move: (
        is_safe(position, move) and not is_playable(position.play(move), Cell.parse(cell))
    )


def _shows_cross(position: Position, cell: Cell) -> bool:
    return position.symbol_at(cell) is Side.CROSS


def _is_hole(position: Position, cell: Cell) -> bool:
    return not position.height_at(cell) and not is_playable(position, cell)


def _wins_for(side: Side) -> Check:
    return lambda position, cell: cell in winning_cells(position, side)


def _lay(check: Check, mark: str = "") -> dict[str, Any]:
    """The arguments of an Exercise that asks for a tile. `mark` names cells to show with a star."""
    return {"check": check, "marks": [f"yellow {cell}" for cell in mark.split()]}


def _pick(check: Check, mark: str = "") -> dict[str, Any]:
    """The arguments of an Exercise that asks for cells."""
    return {**_lay(check, mark), "kind": "pick"}


def _judge(move: str) -> dict[str, Any]:
    """The arguments of an Exercise that asks whether `move` is allowed."""
    return {"shown": move}


_TINY, _SMALL, _MEDIUM = Rules(5, 3), Rules(5, 5), Rules(6, 6)
_TWIN_ROWS = "a2-a3 b2-b3 c2-c3 d2-d3"
_OPEN_FOUR = "b2-b3 c2-c3 d4-d3 e4-e3"
_WAYS_TO_B4 = ["yellow b1-b4", "yellow a4-b4"]
_FORK = "c4-c5 c2-c1 a6-a5 e4-f4 b5-b6 b1-a1"

# lesson -> task -> (the rule it teaches, board, tiles already laid, goal). Saved progress holds these names.
_COURSE: dict[str, dict[str, tuple[int | None, Rules, str, dict[str, Any]]]] = {
    "tile": {
        "start": (1, _SMALL, "", _lay(_anywhere)),
        "turns": (1, _SMALL, "b4-c4", _lay(_own_symbol_on("d2"), "d2")),
        "halves": (2, _SMALL, "b4-c4 d1-d2", _lay(_own_symbol_on("b2"), "b2")),
        "present": (2, _SMALL, "b4-c4 d1-d2 b2-a2", {"answers": "a2", "marks": ["yellow b2"]}),
    },
    "board": {
        "edge": (3, _SMALL, "b2-b3", _judge("e3-f3")),
        "slant": (3, _SMALL, "b2-b3", _judge("c3-d4")),
        "apart": (3, _SMALL, "b2-b3", _judge("d5-e5")),
        "partners": (3, _SMALL, "", _pick(_partner_of("c1"), "c1")),
    },
    "flat": {
        "climb": (4, _SMALL, "b2-b3 c2-c3", _lay(_on_level(2))),
        "wobble": (4, _SMALL, "b3-c3", _judge("d3-c3")),
        "step": (4, _SMALL, "b2-b3 c2-c3 d3-d4 c3-b3", _judge("d3-c3")),
    },
    "bridge": {
        "one": (4, _SMALL, "b3-c3", _judge("c3-b3")),
        "two": (4, _SMALL, "a3-b3 c3-d3", _judge("b3-c3")),
        "partners": (4, _SMALL, "c3-c4 b3-a3 d3-d2", _pick(_partner_of("c3"), "c3")),
        "tower": (4, _SMALL, "b2-b3 c3-c2 e4-e5 d4-d5 b2-c2 c3-b3", _lay(_on_level(3))),
    },
    "five": {
        "across": (7, _MEDIUM, "b3-b2 c3-c4 d3-d2 e3-e4", _lay(wins)),
        "up": (7, _MEDIUM, "c1-b1 c2-d2 c4-b4 c5-d5", _lay(wins)),
        "slant": (7, _MEDIUM, "a1-b1 b2-a2 c3-c2 d4-d5", _lay(wins)),
        "six": (7, _MEDIUM, "b6-a6 a5-b5 c5-c4 e1-e2 f2-f1", _lay(wins)),
    },
    "top": {
        "stays": (5, _SMALL, "b3-c3 d2-d3", _lay(_own_symbol_on("c3"), "c3")),
        "hidden": (7, _SMALL, "b2-b3 c3-c2 e4-d4 c2-b2", _pick(_shows_cross)),
        "heights": (
            7,
            _SMALL,
            "a3-a4 b2-b3 c3-c4 d2-d3 e3-e2 b5-b4 b3-b4 d5-d4 d3-d4",
            {"answers": "a3 b3 c3 d3 e3"},
        ),
        "climb": (7, _MEDIUM, "a1-a2 b2-b1 d4-d5 e5-f5 c4-c3 d2-d3", _lay(wins)),
    },
    "both": {
        "gift": (2, _SMALL, "a2-a3 b4-b3 d2-d3 e4-e3", _pick(_wins_for(Side.RING))),
        "allowed": (8, _SMALL, _TWIN_ROWS, _judge("e2-e3")),
        "win": (8, _SMALL, _TWIN_ROWS, _lay(wins)),
        "rings": (8, _MEDIUM, "b1-c1 b2-c2 b4-c4 b5-c5 e6-f6", _lay(wins)),
    },
    "pass": {
        "last_place": (6, _TINY, "d1-e1 c2-b2 d3-e3 a1-b1 b3-a3 b2-b3", _lay(_anywhere)),
        "must": (6, _TINY, "b2-b3 c1-b1 e3-e2 d1-d2 a3-a2 b1-b2 b3-a3 c2-c3 c2-d2 b3-b2", _lay(_anywhere)),
    },
    "draw": {
        "tiles": (9, Rules(5, 5, tiles=5), "a2-a3 b4-b3 c2-c3 d4-d3", _lay(_ends_by(Ending.NO_TILES))),
        "last_wins": (9, Rules(5, 5, tiles=5), "b1-a1 b2-c2 b3-a3 b5-c5", _lay(wins)),
        "blocked": (9, _TINY, "d2-d1 a2-a3 b1-b2 e3-e2 d2-e2 c2-c3", _lay(_ends_by(Ending.BLOCKED))),
    },
    "cover": {
        "see": (None, _MEDIUM, _OPEN_FOUR, _pick(_wins_for(Side.RING))),
        "stop": (None, _MEDIUM, _OPEN_FOUR, _lay(is_safe)),
        "rings": (None, _MEDIUM, "b2-a2 c3-b3 d4-e4 e5-e6 c1-c2", _lay(is_safe)),
    },
    "shut": {
        "holes": (None, _SMALL, "a2-a3 b1-c1 d5-c5 e4-e3", _pick(_is_hole)),
        "corner": (None, _SMALL, "b1-b2 c4-c3 d5-d4 e4-e5", _lay(_shuts("a1"), "a1")),
        "only_way": (None, _SMALL, "c2-d2 d1-e1 d3-c3 b5-a5 c5-c4 d1-d2 c4-c3 b3-b2", _lay(is_safe, "b4")),
    },
    "double": {
        "see": (None, _MEDIUM, f"{_FORK} d3-c3", _pick(_wins_for(Side.CROSS))),
        "finish": (None, _MEDIUM, f"{_FORK} d3-c3 f2-e2", _lay(wins)),
        "make": (None, _MEDIUM, "b5-b4 a5-a6 c5-c6 e1-f1 e2-d2 e3-f3", _lay(forces_win)),
    },
    # Last, since nothing before it names a cell, and the list of moves in a first game does.
    "names": {
        "cell": (None, _SMALL, "", {"answers": "d2", "marks": ["yellow b4"], "arrows": _WAYS_TO_B4}),
        "cells": (None, _SMALL, "", {"answers": "a3 c5"}),
        "move": (None, _SMALL, "b2-c2 a5-a4", {"answers": "d4-d5", "marks": ["yellow b2", "yellow c2"]}),
        "rings": (None, _SMALL, "d4-d5", {"answers": "e2-d2"}),
    },
}


@cache
def rules_lessons() -> tuple[Lesson, ...]:
    """Nine lessons on the rules, three on tactics, and one on naming moves."""
    return tuple(
        Lesson(name, in_every_language(f"lessons.{name}"), (_exercise(name, task) for task in tasks))
        for name, tasks in _COURSE.items()
    )


def _exercise(lesson: str, task: str) -> Exercise:
    """Make one task of the course from its row in _COURSE and its words in the catalogues."""
    rule, rules, moves, goal = _COURSE[lesson][task]
    key = f"lessons.{lesson}.{task}"
    parts = (part for part in ("hints", "reason", "explanation") if f"{key}.{part}" in catalogue("en"))
    words: dict[str, Any] = {part: in_every_language(f"{key}.{part}") for part in parts}
    position = Position(rules).play(*moves.split())
    prompt = in_every_language(key)
    return Exercise(position, prompt, **goal, **words, topic=lesson, rule=rule, id=f"{lesson}.{task}")
