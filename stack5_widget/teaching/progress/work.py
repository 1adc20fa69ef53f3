"""How a learner's tries and hints at one task are counted, in every table."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from .entries import Attempt, LogRow, Visit, counts_for, instant, is_free
from .progress import Progress


class WrongTry(NamedTuple):
    """A wrong answer that a learner gave."""

    time: datetime
    answer: str
    at_start: bool  # on the task's own position, and not further into a puzzle


class TaskWork:
    """One learner's work at one task, put together from any number of hand-ins.

    A try or a hint is known by its time, so it counts once however often it is handed in.
    What a device logged after the task was solved there is left out: it shows nothing of how hard it was.
    """

    def __init__(self) -> None:
        self.wrong_tries: Counter[WrongTry] = Counter()
        self.hints: Counter[datetime] = Counter()
        self.begun: datetime | None = None
        self.solved: datetime | None = None

    def add(self, entries: Iterable[LogRow]) -> None:
        """Take in the entries that one hand-in has for this task. Each assignment asks it afresh."""
        rows = sorted(entries, key=lambda entry: instant(entry.time))
        for assignment in {row.assignment for row in rows if not is_free(row)} or {""}:
            self._add_until_solved(row for row in rows if counts_for(row, assignment))

    def _add_until_solved(self, entries: Iterable[LogRow]) -> None:
        wrong_tries: Counter[WrongTry] = Counter()
        hints: Counter[datetime] = Counter()
        at_start = True
        for entry in entries:
            time = instant(entry.time)
            at_least = 1 if isinstance(entry, Visit) and entry.hinted else 0
            # Older files have no row for each hint, only the count so far.
            taken = max(entry.hints - hints.total(), at_least)
            if taken:
                hints[time] += taken
            if taken or isinstance(entry, Attempt):
                self.begun = min(time, self.begun or time)
            if isinstance(entry, Attempt):
                if entry.solved:
                    self.solved = min(time, self.solved or time)
                    break
                if entry.correct:
                    at_start = False
                else:
                    wrong_tries[WrongTry(time, entry.answer, at_start)] += 1
        self.wrong_tries |= wrong_tries
        self.hints |= hints

    @property
    def first_try(self) -> bool:
        """Whether it was solved before any wrong try or hint."""
        helped = [*self.hints, *(wrong.time for wrong in self.wrong_tries)]
        return self.solved is not None and all(time > self.solved for time in helped)


def rows_by_task(progress: Progress) -> dict[str, list[LogRow]]:
    """A learner's rows, by the id of their task."""
    rows = defaultdict(list)
    for row in progress._entries():
        rows[row.exercise].append(row)
    return dict(rows)


def shows_work(rows: Iterable[LogRow]) -> bool:
    """Whether there is a try or a hint among the rows, and not only visits."""
    return any(isinstance(row, Attempt) or row.hints for row in rows)


def prompt_in(rows: Iterable[LogRow]) -> str:
    """The fullest prompt that a task's rows have, or ''."""
    return max((row.prompt for row in rows if isinstance(row, Visit)), key=len, default="")
