"""What follows from a learner's log: the stars of a lesson, a rating, and which puzzle comes next.

None of it is stored, so it all moves with the progress file.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ..puzzles.puzzle import Puzzle, Task
from ..shipped import shipped_task
from .entries import Attempt, LogRow
from .progress import Homework, Progress

MOST_STARS = 3
FIRST_RATING = 500
REPEAT_GAP = 5  # other puzzles before a missed one comes back
_EASIER_BY = 150  # a new puzzle is so far below the learner's rating, which makes about seven in ten go right
_CHOICES = 6  # it is one of so many of the nearest, so that two learners side by side part ways


class TaskRun(NamedTuple):
    """One stay at a task: from the first try or hint until it is solved or left."""

    task: str
    clean: bool  # solved, with no wrong try and no hint
    undecided: bool  # nothing has gone wrong yet, and it is not solved


def task_runs(progress: Progress) -> Iterator[TaskRun]:
    """Yield the learner's runs, oldest first."""
    hints_before: dict[str, int] = {}  # the count goes on from one run to the next until the task is solved
    log: list[LogRow] = [*progress._hints.values(), *progress.attempts]
    log.sort(key=attrgetter("time"))
    for id, entries in groupby(log, attrgetter("exercise")):
        flawed = solved = False
        for entry in entries:
            is_right = isinstance(entry, Attempt) and entry.correct
            if not is_right or entry.hints > hints_before.get(id, 0):
                flawed = True
            hints_before[id] = entry.hints
            solved = isinstance(entry, Attempt) and entry.solved
            if solved:
                yield TaskRun(id, clean=not flawed, undecided=False)
                flawed = False
                hints_before[id] = 0
        if not solved:
            yield TaskRun(id, clean=False, undecided=not flawed)


def stars(
    progress: Progress, lessons: Iterable[Sequence[Task]], assignment: Homework | None = None
) -> list[int]:
    """The stars for each lesson: 1 once all is solved, 2 if half its tasks had a clean run, 3 if all did."""
    if assignment:
        progress = progress._at(assignment)
    solved = {attempt.exercise for attempt in progress.attempts if attempt.solved}
    clean = {run.task for run in task_runs(progress) if run.clean}

    def share(ids: set[str], tasks: Sequence[Task]) -> float:
        return sum(not ids.isdisjoint(progress._ids_of(task, assignment)) for task in tasks) / len(tasks)

    return [1 + int(2 * share(clean, tasks)) if share(solved, tasks) == 1 else 0 for tasks in lessons]


def ratings(progress: Progress) -> list[int]:
    """The learner's Elo rating at the start, and after the first run at each shipped puzzle."""
    history = [float(FIRST_RATING)]
    rated: set[str] = set()
    for run in task_runs(progress):
        if run.undecided or run.task in rated:
            continue
        puzzle = shipped_task(run.task)
        if isinstance(puzzle, Puzzle):
            expected = 1 / (1 + 10 ** ((puzzle.rating - history[-1]) / 400))
            step = max(48, 240 / (1 + len(rated) / 10))  # large at first, to find the level soon
            history.append(max(100, history[-1] + step * (run.clean - expected)))
            rated.add(run.task)
    return [round(rating) for rating in history]


def visited_ids(progress: Progress) -> list[str]:
    """The ids of the tasks that the learner has been to, the latest last. Format 1 knows only of tries."""
    been_to = [*(attempt.exercise for attempt in progress.attempts), *(id for id, _ in progress._visits)]
    return list(dict.fromkeys(reversed(been_to)))[::-1]


def next_puzzle(progress: Progress, puzzles: Sequence[Puzzle], seed: object, *, may_repeat: bool) -> Puzzle:
    """Choose a missed or skipped puzzle that is due, or else a new one near the learner's rating.

    `puzzles` are in order, and somebody new starts with the first.
    """
    unseen = {puzzle.id: puzzle for puzzle in puzzles}
    seen = [unseen.pop(id) for id in visited_ids(progress) if id in unseen]
    clean = {run.task: run.clean for run in task_runs(progress)}

    def missed(earlier: list[Puzzle]) -> list[Puzzle]:
        return [puzzle for puzzle in earlier if not clean.get(puzzle.id)]

    if not unseen:
        return (missed(seen[:-1]) or seen)[0]
    due = missed(seen[:-REPEAT_GAP])
    if may_repeat and due:
        return due[0]
    *earlier_ratings, rating = ratings(progress)
    if not (seen or earlier_ratings):
        return puzzles[0]
    aim = rating - _EASIER_BY
    nearest = sorted(unseen.values(), key=lambda puzzle: abs(puzzle.rating - aim))[:_CHOICES]
    return random.Random(f"{seed} {progress.name} {len(seen)}").choice(nearest)
