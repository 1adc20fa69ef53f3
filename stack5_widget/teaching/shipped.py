"""The tasks that come with Stack5, by id."""

from functools import cache

from .course import lessons
from .puzzles.puzzle import Task
from .puzzles.sources import load_puzzles


def shipped_task(id: str) -> Task | None:
    return _puzzles().get(id) if id.startswith(("puzzle-", "defence-")) else _taught().get(id)


@cache
def _taught() -> dict[str, Task]:
    return {task.id: task for lesson in lessons() for task in lesson.exercises}


@cache
def _puzzles() -> dict[str, Task]:
    return {task.id: task for task in (*load_puzzles(), *load_puzzles(defence=True))}
