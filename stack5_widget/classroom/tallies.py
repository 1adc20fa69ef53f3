"""A book's figures, added up by learner, rule, topic, task, assignment or week."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from ..teaching.course import lessons
from ..teaching.puzzles.puzzle import Puzzle
from ..text import clipped, say
from .book import Gradebook
from .work import Work

KEYS = ("learner", "rule", "topic", "task", "assignment", "week")
Key: TypeAlias = tuple[Any, ...]


class Tally(NamedTuple):
    """Each task counts once for each learner. `first_try` is a share of those begun."""

    set: int
    begun: int
    solved: int
    wrong: int
    hints: int
    first_try: float | None

    @property
    def heat(self) -> float | None:
        """0 if all went right at once, ½ if all was solved with help, and 1 if nothing begun was solved."""
        return None if self.first_try is None else 1 - (self.first_try + self.solved / self.begun) / 2


def tallies(book: Gradebook, by: Sequence[str]) -> dict[Key, Tally]:
    """In the order of the roster and the assignments. Tasks with no rule are left out of the rules."""
    if not by or len(set(by)) < len(by) or not set(by) <= set(KEYS):
        raise ValueError(f"Group by one or more of {', '.join(map(repr, KEYS))}, not {list(by)!r:.80}.")
    if "assignment" in by and not book.assignments:
        raise ValueError("To group by assignment, give assignment= one or several.")
    sets = [(each.title, task.id) for each in book.assignments for task in each.tasks]
    pairs = dict.fromkeys(sets) if "assignment" in by else [("", id) for id in book.tasks]
    counts: defaultdict[Key, Counter[str]] = defaultdict(Counter)
    if list(by) == ["learner"]:
        counts.update({(learner,): Counter() for learner in book.learners})
    for learner, (title, id) in product(book.learners, pairs):
        about = book.tasks[id]
        place = {
            "learner": learner,
            "rule": about.rule,
            "topic": about.topic,
            "task": id,
            "assignment": title,
        }
        if about.rule is None and "rule" in by:
            continue
        if "week" not in by:
            counts[tuple(map(place.get, by))]["set"] += 1
        for what, time, count in _events(book.work.get((learner, id))):
            counts[tuple(_week(time) if key == "week" else place[key] for key in by)][what] += count
    keys = list(counts)
    for key in reversed([key for key in by if key in ("rule", "week", "learner")]):
        rank = book.learners.index if key == "learner" else lambda value: value
        keys.sort(key=lambda each: rank(each[by.index(key)]))
    return {key: _tally(counts[key]) for key in keys}


def label_of(book: Gradebook, key: str, value: Any, lang: str) -> str:
    """A group's name for people."""
    if key == "rule":
        return f"{value}. {say(lang, f'class.rule.{value}')}" if value in range(1, 10) else str(value)
    if key == "task":
        question = " ".join(book.tasks[value].question(lang).split()) or value
        return f"{list(book.tasks).index(value) + 1}. {clipped(question, 200)}"
    if key != "topic":
        return str(value)
    tasks = (about.task for about in book.tasks.values() if about.topic == value)
    if isinstance(puzzle := next(tasks), Puzzle):
        return puzzle._kind_name(lang)
    titles = (lesson.title(lang) for lesson in lessons() if lesson.id == value)
    return next(titles, clipped(value, 60) or say(lang, "learn.exercises"))


def _events(work: Work | None) -> Iterator[tuple[str, datetime, int]]:
    if work and work.begun:
        yield "begun", work.begun, 1
        yield "first_try", work.begun, work.first_try
        yield from (("wrong", miss.time, count) for miss, count in work.misses.items())
        yield from (("hints", time, count) for time, count in work.hints.items())
        if work.solved:
            yield "solved", work.solved, 1


def _week(time: datetime) -> str:
    """By the teacher's clock, so that Sunday evening stays in its week."""
    return time.astimezone().strftime("%G-W%V")


def _tally(counts: Counter[str]) -> Tally:
    first_try = counts["first_try"] / counts["begun"] if counts["begun"] else None
    return Tally(
        counts["set"], counts["begun"], counts["solved"], counts["wrong"], counts["hints"], first_try
    )
