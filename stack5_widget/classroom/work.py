"""One learner's work at one task, put together from any number of hand-ins."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from ..teaching.progress.entries import Attempt, Entry, Visit, instant


class Miss(NamedTuple):
    time: datetime
    answer: str
    at_start: bool  # on the task's own position, and not further into a puzzle


class Work:
    """A try or a hint is known by its time, so it counts once however often it is handed in.

    What a device logged after the task was solved there is left out: it shows nothing of how hard it was.
    """

    def __init__(self) -> None:
        self.misses: Counter[Miss] = Counter()
        self.hints: Counter[datetime] = Counter()
        self.begun: datetime | None = None
        self.solved: datetime | None = None

    def add(self, entries: Iterable[Entry]) -> None:
        """Those of one hand-in."""
        misses: Counter[Miss] = Counter()
        hints: Counter[datetime] = Counter()
        at_start = True
        for entry in sorted(entries, key=lambda entry: instant(entry.time)):
            time = instant(entry.time)
            # Older files have no row for each hint, only the count so far.
            if taken := max(entry.hints - hints.total(), isinstance(entry, Visit) and entry.hinted):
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
                    misses[Miss(time, entry.answer, at_start)] += 1
        self.misses |= misses
        self.hints |= hints

    @property
    def first_try(self) -> bool:
        """Whether it was solved before any wrong try or hint."""
        helped = [*self.hints, *(miss.time for miss in self.misses)]
        return self.solved is not None and all(time > self.solved for time in helped)
