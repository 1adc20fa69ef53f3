"""Groups tasks into the chapters that a learner steps through."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ...classroom.assignment import Assignment
from ...teaching import Exercise, Lesson, Puzzle, Task
from ...teaching.exercises.exercise import distinct_copies
from ...text import say

_TASKS_A_CHAPTER = 7  # one row of dots; a lesson stays whole


class Chapter(NamedTuple):
    """A lesson, or a few tasks of one kind, under a title."""

    title: str
    tasks: Sequence[Task]


def chapters_of(material: Iterable[Lesson | Task], lang: str) -> list[Chapter]:
    """Group lessons and tasks into chapters, which are numbered if there are several."""
    items = list(material)
    for item in items:
        if not isinstance(item, Lesson | Exercise | Puzzle):
            raise TypeError(f"Expected lessons, exercises or puzzles, not {item!r:.60}.")
    if isinstance(material, Assignment):
        return _of_assignment(material, lang)
    chapters = _with_distinct_ids(_grouped(items, lambda task: _title(task, lang), lang))
    if len(chapters) == 1:
        return chapters
    key = "learn.lesson" if any(isinstance(item, Lesson) for item in items) else "learn.set"
    return [
        Chapter(say(lang, key, number=n, title=title), tasks) for n, (title, tasks) in enumerate(chapters, 1)
    ]


def _with_distinct_ids(chapters: list[Chapter]) -> list[Chapter]:
    """The chapters, with an id of its own for each exercise that shared one."""
    copies = distinct_copies(task for _, tasks in chapters for task in tasks if isinstance(task, Exercise))
    return [
        Chapter(title, [copies.get(task, task) if isinstance(task, Exercise) else task for task in tasks])
        for title, tasks in chapters
    ]


def _of_assignment(assignment: Assignment, lang: str) -> list[Chapter]:
    """An assignment's chapters, which bear its title. A short one is a single chapter."""
    if len(assignment.tasks) <= 2 * _TASKS_A_CHAPTER:
        return [Chapter(assignment.title, assignment.tasks)]
    parts = _grouped(list(assignment), lambda _: say(lang, "learn.exercises"), lang)
    return [Chapter(f"{assignment.title} ({n}): {title}", tasks) for n, (title, tasks) in enumerate(parts, 1)]


def _grouped(items: list[Lesson | Task], title_of: Callable[[Task], str], lang: str) -> list[Chapter]:
    """A chapter for each lesson, and for every few single tasks in a row that have one title."""
    chapters = []
    for title, run in groupby(items, lambda item: "" if isinstance(item, Lesson) else title_of(item)):
        tasks = []
        for item in run:
            if isinstance(item, Lesson):
                chapters.append(Chapter(item.title(lang), item.exercises))
            else:
                tasks.append(item)
        for first in range(0, len(tasks), _TASKS_A_CHAPTER):
            chapters.append(Chapter(title, tasks[first : first + _TASKS_A_CHAPTER]))
    return chapters


def _title(item: Task, lang: str) -> str:
    if isinstance(item, Puzzle):
        return say(lang, "learn.defences" if item.defence else "learn.puzzles", grade=item.grade)
    return say(lang, "learn.exercises")
