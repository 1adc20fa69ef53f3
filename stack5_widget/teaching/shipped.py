"""The tasks that come with Stack5, by id."""

from functools import cache

from .course import lessons
from .puzzles.puzzle import Task
from .puzzles.sources import load_puzzles


def shipped_task(id: str) -> Task | None:
    """The course's exercise or the shipped puzzle that has this id, or None."""
    tasks = _puzzles() if id.startswith(("puzzle-", "defence-")) else _course_exercises()
    return tasks.get(id)


@cache
def _course_exercises() -> dict[str, Task]:
    return {task.id: task for lesson in lessons() for task in lesson.exercises}


@cache
def _puzzles() -> dict[str, Task]:
    return {task.id: task for task in (*load_puzzles(), *load_puzzles(defence=True))}
