"""Tasks grouped into the chapters that the exercise mode steps through."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from ...teaching import Exercise, Lesson, Puzzle, Task
from ...text import say
from .mode import Chapter

_TASKS_A_CHAPTER = 7  # one row of dots


def chapters_of(material: Iterable[Lesson | Task], lang: str) -> list[Chapter]:
    items = list(material)
    for item in items:
        if not isinstance(item, Lesson | Exercise | Puzzle):
            raise TypeError(f"Expected lessons, exercises or puzzles, not {item!r:.60}.")
    chapters: list[Chapter] = []
    for title, run in groupby(items, lambda item: _title(item, lang)):
        tasks = [task for item in run for task in (item.exercises if isinstance(item, Lesson) else [item])]
        chapters += _split(title, tasks)
    if len(chapters) == 1:
        return chapters
    key = "learn.lesson" if any(isinstance(item, Lesson) for item in items) else "learn.set"
    return [
        Chapter(say(lang, key, number=n, title=title), tasks) for n, (title, tasks) in enumerate(chapters, 1)
    ]


def _title(item: Lesson | Task, lang: str) -> str:
    if isinstance(item, Lesson):
        return item.title(lang)
    if isinstance(item, Puzzle):
        return say(lang, "learn.defences" if item.defence else "learn.puzzles", grade=item.grade)
    return say(lang, "learn.exercises")


def _split(title: str, tasks: Sequence[Task]) -> list[Chapter]:
    starts = range(0, len(tasks), _TASKS_A_CHAPTER)
    return [Chapter(title, tasks[start : start + _TASKS_A_CHAPTER]) for start in starts]
