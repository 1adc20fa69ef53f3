"""Tasks grouped into the chapters that the exercise mode steps through."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from ...classroom.assignment import Assignment
from ...teaching import Exercise, Lesson, Puzzle, Task
from ...teaching.exercises.exercise import told_apart
from ...text import say
from .mode import Chapter

_TASKS_A_CHAPTER = 7  # one row of dots; a lesson stays whole


def chapters_of(material: Iterable[Lesson | Task], lang: str) -> list[Chapter]:
    items = list(material)
    for item in items:
        if not isinstance(item, Lesson | Exercise | Puzzle):
            raise TypeError(f"Expected lessons, exercises or puzzles, not {item!r:.60}.")
    if isinstance(material, Assignment):
        return _of_assignment(material, lang)
    runs = _runs(items, lambda task: _title(task, lang), lang)
    renamed = told_apart(task for _, tasks in runs for task in tasks if isinstance(task, Exercise))
    chapters = [
        Chapter(title, [renamed.get(task, task) if isinstance(task, Exercise) else task for task in tasks])
        for title, tasks in runs
    ]
    if len(chapters) == 1:
        return chapters
    key = "learn.lesson" if any(isinstance(item, Lesson) for item in items) else "learn.set"
    return [
        Chapter(say(lang, key, number=n, title=title), tasks) for n, (title, tasks) in enumerate(chapters, 1)
    ]


def _of_assignment(assignment: Assignment, lang: str) -> list[Chapter]:
    if len(assignment.tasks) <= 2 * _TASKS_A_CHAPTER:
        return [Chapter(assignment.title, assignment.tasks)]
    runs = _runs(list(assignment), lambda _: say(lang, "learn.exercises"), lang)
    return [Chapter(f"{assignment.title} ({n}): {title}", tasks) for n, (title, tasks) in enumerate(runs, 1)]


def _runs(
    items: list[Lesson | Task], title_of: Callable[[Task], str], lang: str
) -> list[tuple[str, Sequence[Task]]]:
    runs: list[tuple[str, Sequence[Task]]] = []
    for title, run in groupby(items, lambda item: None if isinstance(item, Lesson) else title_of(item)):
        group = list(run)
        runs += [(lesson.title(lang), lesson.exercises) for lesson in group if isinstance(lesson, Lesson)]
        loose = [task for task in group if not isinstance(task, Lesson)]
        runs += [
            (title or "", loose[n : n + _TASKS_A_CHAPTER]) for n in range(0, len(loose), _TASKS_A_CHAPTER)
        ]
    return runs


def _title(item: Task, lang: str) -> str:
    if isinstance(item, Puzzle):
        return say(lang, "learn.defences" if item.defence else "learn.puzzles", grade=item.grade)
    return say(lang, "learn.exercises")
