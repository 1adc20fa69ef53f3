"""Which puzzle comes next. All follows from the learner's log, so it moves with the progress file."""

import random
from collections.abc import Sequence

from ..puzzles.puzzle import Puzzle
from ..shipped import shipped_task
from .goes import goes
from .progress import Progress

START = 500
GAP = 5  # other puzzles before a missed one comes back
_EASE = 150  # so far below the learner's rating, which makes about seven in ten go right
_CHOICE = 6  # among so many of the nearest, so that two learners side by side part ways


def ratings(progress: Progress) -> list[int]:
    """The learner's Elo rating at the start, and after the first go at each shipped puzzle."""
    history = [float(START)]
    rated: set[str] = set()
    for go in goes(progress):
        if not go.open and go.task not in rated and isinstance(puzzle := shipped_task(go.task), Puzzle):
            expected = 1 / (1 + 10 ** ((puzzle.rating - history[-1]) / 400))
            step = max(48, 240 / (1 + len(rated) / 10))  # large at first, to find the level soon
            history.append(max(100, history[-1] + step * (go.clean - expected)))
            rated.add(go.task)
    return [round(rating) for rating in history]


def met(progress: Progress) -> list[str]:
    """The ids of the tasks that the learner has been to, the latest last. Format 1 knows only of tries."""
    been_to = [*(attempt.exercise for attempt in progress.attempts), *progress._visits]
    return list(dict.fromkeys(reversed(been_to)))[::-1]


def next_puzzle(progress: Progress, puzzles: Sequence[Puzzle], seed: object, *, may_repeat: bool) -> Puzzle:
    """A missed or skipped one that is due, or else a new one near the learner's rating.

    `puzzles` are in order, and somebody new starts with the first.
    """
    by_id = {puzzle.id: puzzle for puzzle in puzzles}
    seen = [by_id.pop(id) for id in met(progress) if id in by_id]
    clean = {go.task: go.clean for go in goes(progress)}

    def missed(earlier: list[Puzzle]) -> list[Puzzle]:
        return [puzzle for puzzle in earlier if not clean.get(puzzle.id)]

    if not by_id:
        return (missed(seen[:-1]) or seen)[0]
    if may_repeat and (due := missed(seen[:-GAP])):
        return due[0]
    *earlier, rating = ratings(progress)
    if not (seen or earlier):
        return puzzles[0]
    nearest = sorted(by_id.values(), key=lambda puzzle: abs(puzzle.rating - rating + _EASE))[:_CHOICE]
    return random.Random(f"{seed} {progress.name} {len(seen)}").choice(nearest)
