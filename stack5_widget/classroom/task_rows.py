"""Lessons and tasks as JSON values. A shipped task is its id, and a `check` becomes its right answers."""

from typing import Any

from ..picture.scene import drawing_of
from ..rules import Move, Position, Rules
from ..rules.options import STANDARD
from ..rules.tactics import winner
from ..teaching.course import Lesson, lessons
from ..teaching.exercises.exercise import Exercise, content_id, restore_plain_id
from ..teaching.puzzles.puzzle import Puzzle, Task
from ..teaching.shipped import shipped_task

_WORDS = ("prompt", "hints", "reason", "explanation", "topic", "rule")
_ARGUMENTS = {*_WORDS, "answers", "shown", "marks", "arrows", "id"}


def to_row(item: Lesson | Task) -> object:
    """A lesson or a task as a JSON value. A shipped task is its id, and a `check` becomes its answers."""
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
    """The lesson or task that `to_row` wrote.

    Raises ValueError, or TypeError for a value of the wrong kind.
    """
    if isinstance(row, dict) and "lesson" in row:
        id = row["lesson"]
        tasks = row.get("tasks")
        if not (isinstance(id, str) and isinstance(tasks, list)):
            raise ValueError("A lesson needs a name and a list of tasks.")
        title = row.get("title") or _shipped_title(id) or id
        return Lesson(id, title, map(_task, tasks))  # type: ignore[arg-type]
    return _task(row)


def _task(row: object) -> Task:
    """The task that a row holds: a shipped one by its id, a puzzle, or an exercise."""
    if isinstance(row, str):
        task = shipped_task(row)
        if task:
            return task
        raise ValueError(f"There is no task {row!r:.60}. It may come from a later release.")
    if not isinstance(row, dict):
        raise ValueError(f"{row!r:.60} is no task.")
    given = dict(row)
    rules = Rules(*given.pop("rules", ()))
    position = Position(rules).play(*_moves(given.pop("moves", "")))
    return _puzzle(position, given) if "line" in given else _exercise(position, given)


def _exercise_row(exercise: Exercise) -> dict[str, Any]:
    drawing = drawing_of(exercise.diagram())
    usual_id = content_id("exercise", exercise.position, exercise.shown, *sorted(exercise.answers))
    goal = {"shown": str(exercise.shown)} if exercise.shown else {"answers": _spaced(exercise.answers)}
    return {
        **{name: getattr(exercise, name) for name in _WORDS},
        **goal,
        "marks": drawing["marks"],
        "arrows": drawing["arrows"],
        "id": "" if exercise.id == usual_id else exercise.id,
    }


def _exercise(position: Position, given: dict[str, Any]) -> Exercise:
    unknown = given.keys() - _ARGUMENTS
    if unknown:
        raise ValueError(f"An exercise has no {min(unknown)!r:.60}.")
    exercise = Exercise(position, **{"prompt": "", **given})
    restore_plain_id(exercise)
    return exercise


def _puzzle_row(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "solutions": _spaced(puzzle.solutions),
        "line": _spaced(puzzle.line),
        "defence": puzzle.plies if puzzle.defence else None,
    }


def _puzzle(position: Position, given: dict[str, Any]) -> Puzzle:
    """Make a puzzle of its row. Its moves are checked against the rules, but not proved anew."""
    solutions = _moves(given.get("solutions", ""))
    line = _moves(given["line"])
    plies = given.get("defence")
    if not (line and line[0] in solutions and all(map(position.is_legal, solutions))):
        raise ValueError("A puzzle's line must start with one of its solutions, and those must be legal.")
    if plies in (1, 3, 5):
        others = [move for move in solutions if move != line[0]]
        return Puzzle.of_defence(position, line[0], int(plies), others)
    if winner(position.play(*line)) is not position.turn:
        raise ValueError("A puzzle's line must end in a win.")
    return Puzzle.of_win(position, solutions, line)


def _shipped_title(id: str) -> object:
    """The title, in every language, of the course's lesson with this id, or None."""
    return next((lesson._title for lesson in lessons() if lesson.id == id), None)


def _moves(text: object) -> tuple[Move, ...]:
    return tuple(map(Move.parse, str(text).split()))


def _spaced(items: tuple[object, ...]) -> str:
    return " ".join(map(str, items))
