"""Lessons and tasks as JSON values. A shipped task is its id, and a `check` becomes its right answers."""

import re
from typing import Any

from ..picture.scene import drawing_of
from ..rules import Move, Position, Rules
from ..rules.options import STANDARD
from ..teaching.course import Lesson, lessons
from ..teaching.exercises.exercise import Exercise, fingerprint
from ..teaching.puzzles.puzzle import Puzzle, Task
from ..teaching.shipped import shipped_task

_WORDS = ("prompt", "hints", "reason", "explanation", "topic", "rule")
_ARGUMENTS = {*_WORDS, "answers", "shown", "marks", "arrows", "id"}


def to_row(item: Lesson | Task) -> object:
    if isinstance(item, Lesson):
        title = {} if _shipped_title(item.id) == item._title else {"title": item._title}
        return {"lesson": str(item.id), **title, "tasks": list(map(to_row, item.exercises))}
    if shipped_task(item.id) == item:
        return item.id
    rules = item.position.rules
    board = {
        "rules": [] if rules == STANDARD else [rules.width, rules.height, rules.tiles, rules.line],
        "moves": _spaced(item.position.moves),
    }
    own = _puzzle_row(item) if isinstance(item, Puzzle) else _exercise_row(item)
    return {name: value for name, value in (board | own).items() if value}


def from_row(row: object) -> Lesson | Task:
    """Raises ValueError, or TypeError for a value of the wrong kind."""
    if isinstance(row, dict) and "lesson" in row:
        id, tasks = row["lesson"], row.get("tasks")
        if not (isinstance(id, str) and isinstance(tasks, list)):
            raise ValueError("A lesson needs a name and a list of tasks.")
        return Lesson(id, row.get("title") or _shipped_title(id) or id, map(_task, tasks))  # type: ignore[arg-type]
    return _task(row)


def _task(row: object) -> Task:
    if isinstance(row, str):
        if task := shipped_task(row):
            return task
        raise ValueError(f"There is no task {row!r:.60}. It may come from a later release.")
    if not isinstance(row, dict):
        raise ValueError(f"{row!r:.60} is no task.")
    given = dict(row)
    position = Position(Rules(*given.pop("rules", ()))).play(*_moves(given.pop("moves", "")))
    return _puzzle(position, given) if "line" in given else _exercise(position, given)


def _exercise_row(exercise: Exercise) -> dict[str, Any]:
    drawing = drawing_of(exercise.diagram())
    usual_id = fingerprint("exercise", exercise.position, exercise.shown, *sorted(exercise.answers))
    return {
        **{name: getattr(exercise, name) for name in _WORDS},
        **({"shown": str(exercise.shown)} if exercise.shown else {"answers": _spaced(exercise.answers)}),
        "marks": drawing["marks"],
        "arrows": drawing["arrows"],
        "id": "" if exercise.id == usual_id else exercise.id,
    }


def _exercise(position: Position, given: dict[str, Any]) -> Exercise:
    if unknown := given.keys() - _ARGUMENTS:
        raise ValueError(f"An exercise has no {min(unknown)!r:.60}.")
    exercise = Exercise(position, **{"prompt": "", **given})
    if twin := re.fullmatch(r"(exercise-\w+)~\w{6}", exercise.id):
        exercise._plain_id = twin[1]
    return exercise


def _puzzle_row(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "solutions": _spaced(puzzle.solutions),
        "line": _spaced(puzzle.line),
        "defence": puzzle.defence and puzzle.plies,
    }


def _puzzle(position: Position, given: dict[str, Any]) -> Puzzle:
    solutions, line, plies = _moves(given.get("solutions", "")), _moves(given["line"]), given.get("defence")
    if not (line and line[0] in solutions and all(map(position.is_legal, solutions))):
        raise ValueError("A puzzle's line must start with one of its solutions, and those must be legal.")
    if plies in (1, 3, 5):
        return Puzzle.of_defence(position, line[0], int(plies), [m for m in solutions if m != line[0]])
    if getattr(position.play(*line).outcome(), "winner", None) is not position.turn:
        raise ValueError("A puzzle's line must end in a win.")
    return Puzzle.of_win(position, solutions, line)


def _shipped_title(id: str) -> object:
    return next((lesson._title for lesson in lessons() if lesson.id == id), None)


def _moves(text: object) -> tuple[Move, ...]:
    return tuple(map(Move.parse, str(text).split()))


def _spaced(items: tuple[object, ...]) -> str:
    return " ".join(map(str, items))
