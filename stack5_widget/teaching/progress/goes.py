"""What a learner's log says of how well each task went, and the stars for that."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ..puzzles.puzzle import Task
from .entries import Attempt, Entry
from .progress import Progress

MOST_STARS = 3


class Go(NamedTuple):
    """From the first try or hint at a task until it is solved or left."""

    task: str
    clean: bool  # solved, with no wrong try and no hint
    open: bool  # nothing has gone wrong yet, and it is not solved


def goes(progress: Progress) -> Iterator[Go]:
    """Oldest first."""
    carried: dict[str, int] = {}  # the count of hints goes on from one go to the next until it is solved
    log: list[Entry] = [*progress._hints.values(), *progress.attempts]
    for id, run in groupby(sorted(log, key=attrgetter("time")), attrgetter("exercise")):
        flawed = ended = False
        for entry in run:
            flawed |= entry.hints > carried.get(id, 0) or not (isinstance(entry, Attempt) and entry.correct)
            carried[id] = entry.hints
            if ended := isinstance(entry, Attempt) and entry.solved:
                yield Go(id, not flawed, open=False)
                flawed, carried[id] = False, 0
        if not ended:
            yield Go(id, clean=False, open=not flawed)


def stars(progress: Progress, lessons: Iterable[Sequence[Task]]) -> list[int]:
    """For each: 1 once all is solved, 2 if half of its tasks have had a clean go, and 3 if all have."""
    solved = {attempt.exercise for attempt in progress.attempts if attempt.solved}
    clean = {go.task for go in goes(progress) if go.clean}

    def share(ids: set[str], tasks: Sequence[Task]) -> float:
        return sum(not ids.isdisjoint(progress._ids_of(task)) for task in tasks) / len(tasks)

    return [1 + int(2 * share(clean, tasks)) if share(solved, tasks) == 1 else 0 for tasks in lessons]
