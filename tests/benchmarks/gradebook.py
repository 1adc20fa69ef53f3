"""How a gradebook's time grows with the class."""

import random
import warnings
from collections.abc import Iterator
from time import process_time

import stack5_widget as s5
from stack5_widget.teaching import Progress
from tests.benchmarks.figure import Figure

WEEK = s5.Assignment("Week 2", s5.lessons()[2])
MOST_GROWTH = 13  # for ten times the class


def made_up_word(chance: random.Random) -> str:
    syllables = (chance.choice("bdfghklmnprstvz") + chance.choice("aeiou") for _ in range(3))
    return "".join(syllables).title()


def seconds(learners: int, *, first_names: bool) -> float:
    chance = random.Random(1)
    roster = [f"{made_up_word(chance)} {made_up_word(chance)}" for _ in range(learners)]
    done = Progress()
    for task in WEEK.tasks:
        trial = task.start()
        done.record(task, trial, task.answers[0], trial.answer(task.answers[0]), WEEK.id)
    codes = []
    for name in roster:
        progress = Progress(name.split()[0] if first_names else name)
        progress.attempts = done.attempts
        codes.append(progress.to_code(WEEK))
    times = []
    for _ in range(3):
        start = process_time()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            book = s5.gradebook(codes, roster, WEEK)
        times.append(process_time() - start)
        assert book["handed_in"].sum() == learners
    return min(times)


def growth(name: str, learners: int, *, first_names: bool) -> Figure:
    few, many = (seconds(count, first_names=first_names) for count in (learners, 10 * learners))
    measured = f"{many / few:.1f}x ({many:.2f} s against {few:.3f})"
    return Figure(name, measured, f"about 10x, at most {MOST_GROWTH}x", many <= MOST_GROWTH * few)


def measure() -> Iterator[Figure]:
    yield growth("A gradebook of 300 against 30, signed with first names only", 30, first_names=True)
    yield growth("A gradebook of 3,000 against 300, signed as on the list", 300, first_names=False)
