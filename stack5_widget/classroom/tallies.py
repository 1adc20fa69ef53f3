"""A gradebook's figures, added up by learner, rule, topic, task, assignment or week, and as a table."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from ..records.table_cells import value_cell
from ..teaching.courses.lookup import shipped_lessons
from ..teaching.progress.work import TaskWork
from ..teaching.puzzles.puzzle import Puzzle, topic_name
from ..text import clipped, say
from ..text.tables import Table
from .gradebook import Gradebook

KEYS = ("learner", "rule", "topic", "task", "assignment", "week")
Group: TypeAlias = tuple[Any, ...]  # a value for each of the KEYS that are grouped by


class Totals(NamedTuple):
    """The figures of one group, such as a learner or a rule.

    Each task counts once for each learner. `first_try` is a share of those begun.
    """

    set: int
    begun: int
    solved: int
    wrong: int
    hints: int
    first_try: float | None

    @property
    def heat(self) -> float | None:
        """How badly it went: 0 if right at once, ½ if solved with help, 1 if nothing begun was solved."""
        return None if self.first_try is None else 1 - (self.first_try + self.solved / self.begun) / 2


def tallies(book: Gradebook, by: Sequence[str]) -> dict[Group, Totals]:
    """Add the work up for each group of `by`, in the order of the roster and the assignments.

    Tasks with no rule are left out of the rules.
    """
    if not by or len(set(by)) < len(by) or not set(by) <= set(KEYS):
        raise ValueError(f"Group by one or more of {', '.join(map(repr, KEYS))}, not {list(by)!r:.80}.")
    if "assignment" in by and not book.assignments:
        raise ValueError("To group by assignment, give assignment= one or several.")
    counts = _counts(book, by)
    groups = list(counts)
    places = {learner: number for number, learner in enumerate(book.learners)}
    for column in reversed(range(len(by))):
        if by[column] == "learner":
            groups.sort(key=lambda group: places[group[column]])
        elif by[column] in ("rule", "week"):
            groups.sort(key=lambda group: group[column])
    return {group: _totals(counts[group]) for group in groups}


def _counts(book: Gradebook, by: Sequence[str]) -> dict[Group, Counter[str]]:
    """Count for each group the tasks that were set, and what learners did at them."""
    tasks = [("", id) for id in book.tasks]
    if "assignment" in by:
        tasks = [(title, task.id) for title, each in book.assignments.items() for task in each.tasks]
    counts: defaultdict[Group, Counter[str]] = defaultdict(Counter)
    if list(by) == ["learner"]:
        counts.update({(learner,): Counter() for learner in book.learners})
    for learner, (title, id) in product(book.learners, tasks):
        info = book.tasks[id]
        if info.rule is None and "rule" in by:
            continue
        values = {"learner": learner, "rule": info.rule, "topic": info.topic, "task": id, "assignment": title}
        if "week" not in by:
            counts[tuple(values[key] for key in by)]["set"] += 1
        work = book.work_in.get((title, learner, id)) if title else book.work.get((learner, id))
        for figure, time, count in _events(work):
            group = tuple(_week(time) if key == "week" else values[key] for key in by)
            counts[group][figure] += count
    return counts


def label_of(book: Gradebook, key: str, value: Any, lang: str) -> str:
    """A group's name for people."""
    if key == "rule":
        return f"{value}. {say(lang, f'class.rule.{value}')}" if value in range(1, 10) else str(value)
    if key == "task":
        question = " ".join(book.tasks[value].question(lang).split()) or say(lang, "class.question.title")
        return f"{list(book.tasks).index(value) + 1}. {clipped(question, 200)}"
    if key != "topic":
        return str(value)
    first_task = next(info.task for info in book.tasks.values() if info.topic == value)
    if isinstance(first_task, Puzzle):
        return topic_name(first_task, lang)
    lesson = shipped_lessons().get(value)
    return lesson.title(lang) if lesson else clipped(value, 60) or say(lang, "learn.exercises")


def _events(work: TaskWork | None) -> Iterator[tuple[str, datetime, int]]:
    """Yield what a learner did at a task: the figure that it adds to, when, and how much."""
    if work and work.begun:
        yield "begun", work.begun, 1
        yield "first_try", work.begun, work.first_try
        yield from (("wrong", wrong.time, count) for wrong, count in work.wrong_tries.items())
        yield from (("hints", time, count) for time, count in work.hints.items())
        if work.solved:
            yield "solved", work.solved, 1


def _week(time: datetime) -> str:
    """The ISO week of a time, by the teacher's clock, so that Sunday evening stays in its week."""
    return time.astimezone().strftime("%G-W%V")


def _totals(counts: Counter[str]) -> Totals:
    first_try = counts["first_try"] / counts["begun"] if counts["begun"] else None
    return Totals(
        counts["set"], counts["begun"], counts["solved"], counts["wrong"], counts["hints"], first_try
    )


def table(book: Gradebook, by: Sequence[str]) -> tuple[list[str], list[list[Any]]]:
    """The names of the columns and the rows, for the work grouped `by` these keys, which come first."""
    found = tallies(book, by)
    # Without an assignment nothing is set, and a task is set in no particular week.
    figures = Totals._fields[0 if book.assignments and "week" not in by else 1 :]
    columns = {name: [key[number] for key in found] for number, name in enumerate(by)}
    columns |= {name: [getattr(tally, name) for tally in found.values()] for name in figures}
    if list(by) == ["learner"]:
        columns["handed_in"] = [name in book.last_seen for name in columns["learner"]]
        columns["last_seen"] = [book.last_seen.get(name) for name in columns["learner"]]
    if "task" in by:
        columns["prompt"] = [book.tasks[id].question("en") for id in columns["task"]]
    return list(columns), [list(row) for row in zip(*columns.values(), strict=True)]


def csv_bytes(head: Sequence[str], rows: Sequence[Sequence[Any]], separator: str = ",") -> bytes:
    """A gradebook's table as a CSV file in which no name can pass for a formula."""
    return Table(head, rows).to_csv(value_cell, separator)
