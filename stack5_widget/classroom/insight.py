"""What a class should be taught again: a heat map, and the commonest wrong answers."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ..picture import Scene
from ..rules import Cell, Move
from ..teaching.exercises.answers import cells_on_board
from ..teaching.exercises.exercise import Exercise
from ..teaching.puzzles.puzzle import Task
from ..teaching.tasks.feedback import can_be_drawn, marked, with_marks
from ..text import say
from .book import Gradebook
from .tallies import Tally, label_of, tallies

_MOST_TASKS = 20  # as columns; more go by topic


class HeatMap(NamedTuple):
    """The last row is the whole class. A cell has a sign or a count, and `Tally.heat`."""

    columns: list[str]
    rows: list[str]
    cells: list[list[tuple[str, float | None]]]
    legend: str


class WrongAnswer(NamedTuple):
    task: str
    said: str  # by how many, and what
    scene: Scene


def heat_map(book: Gradebook, by: str | None, lang: str) -> HeatMap:
    by = by or ("task" if len(book.tasks) <= _MOST_TASKS else "topic")
    if by == "learner":
        raise ValueError("A heat map has a row for each learner. Choose its columns, like by='rule'.")
    whole, each = tallies(book, [by]), tallies(book, ["learner", by])
    nothing = Tally(0, 0, 0, 0, 0, None)
    rows = [[each.get((learner, value), nothing) for (value,) in whole] for learner in book.learners]
    cells = [[(_sign(tally) if by == "task" else _count(tally), tally.heat) for tally in row] for row in rows]
    return HeatMap(
        [label_of(book, by, value, lang) for (value,) in whole],
        [*book.learners, say(lang, "class.whole")],
        [*cells, [(_count(tally), tally.heat) for tally in whole.values()]],
        say(lang, "class.heat.signs" if by == "task" else "class.heat.counts"),
    )


def wrong_answers(book: Gradebook, count: int, lang: str) -> list[WrongAnswer]:
    """Those that most learners gave. A teacher's own task needs its assignment to be drawn."""
    return list(islice(_wrong_answers(book, lang), count))


def _wrong_answers(book: Gradebook, lang: str) -> Iterator[WrongAnswer]:
    given: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for (learner, id), work in book.work.items():
        for miss in (miss for miss in work.misses if miss.at_start):
            given[id, miss.answer].append(learner)
    order = {id: number for number, id in enumerate(book.tasks)}
    for id, answer in sorted(given, key=lambda k: (-len(set(given[k])), -len(given[k]), order[k[0]], k[1])):
        if task := book.tasks[id].task:
            with suppress(ValueError):  # an answer that does not fit the task of that id
                scene, words = _drawn(task, answer, lang)
                said = say(lang, "class.said", count=len(set(given[id, answer])), answer=words)
                yield WrongAnswer(label_of(book, "task", id, lang), said, replace(scene, show_last=False))


def _drawn(task: Task, answer: str, lang: str) -> tuple[Scene, str]:
    scene, position = task.diagram(), task.position
    if task.kind == "judge":
        return scene, say(lang, "learn.judge.True" if answer == "allowed" else "learn.judge.False")
    if isinstance(task, Exercise) and task.kind == "pick":
        picked = cells_on_board(position, answer)
        wanted = {cell for cell in task.answers if isinstance(cell, Cell)}
        marks = (
            marked(picked & wanted, "green")
            + marked(picked - wanted, "red")
            + marked(wanted - picked, "blue")
        )
        return with_marks(scene, marks), answer
    move = Move.parse(answer)
    return replace(
        scene, ghosts=position.diagram(ghosts=[move] * can_be_drawn(position, move)).ghosts
    ), answer


def _sign(tally: Tally) -> str:
    return "" if not tally.begun else "★" if tally.first_try else "✓" if tally.solved else "✗"


def _count(tally: Tally) -> str:
    return f"{tally.solved}/{tally.begun}" if tally.begun else ""
