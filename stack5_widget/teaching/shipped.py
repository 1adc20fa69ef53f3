"""The tasks that come with Stack5, by id."""

from functools import cache

from .courses.lookup import shipped_lessons
from .exercises.exercise import Exercise, content_id
from .puzzles.puzzle import Task
from .puzzles.sources import load_puzzles


def shipped_task(id: str) -> Task | None:
    """A course's exercise or the shipped puzzle that has this id, or None."""
    tasks = _puzzles() if id.startswith(("puzzle-", "defence-")) else _course_exercises()
    return tasks.get(id)


@cache
def _course_exercises() -> dict[str, Task]:
    return {task.id: task for lesson in shipped_lessons().values() for task in lesson.exercises}


@cache
def _puzzles() -> dict[str, Task]:
    return {task.id: task for task in (*load_puzzles(), *load_puzzles(defence=True))}


def asked_by(task: Task) -> str:
    """A hash of all that a teacher's own exercise asks, but not of its answers. Other tasks give ''.

    A task's id changes when its answers are corrected, and earlier work at it is then found by this.
    """
    if not isinstance(task, Exercise) or shipped_task(task.id):
        return ""
    question = ascii(task.question())
    return content_id("", task.position, task.kind, task.shown, question).removeprefix("-")
