"""What a class should be taught again: a heat map, and the commonest wrong answers."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ..picture import Scene
from ..rules import Cell, Move
from ..teaching.exercises.exercise import Exercise
from ..teaching.puzzles.puzzle import Task
from ..teaching.tasks.feedback import can_be_drawn, marked, with_marks
from ..teaching.tasks.trial import cells_on_board
from ..text import say
from .gradebook import Gradebook
from .tallies import Totals, label_of, tallies

_MOST_TASKS = 20  # as columns; more go by topic


class HeatMap(NamedTuple):
    """How each learner did at each task or group of tasks.

    The last row is the whole class. A cell has a sign or a count, and `Totals.heat`.
    """

    columns: list[str]
    rows: list[str]
    cells: list[list[tuple[str, float | None]]]
    legend: str


class WrongAnswer(NamedTuple):
    """A wrong answer that learners gave, drawn on its task's board."""

    task: str
    said: str  # by how many, and what
    scene: Scene


def heat_map(book: Gradebook, by: str | None, lang: str) -> HeatMap:
    """The heat map with a column for each group of `by`: by default each task, or of many each topic."""
    if not by:
        by = "task" if len(book.tasks) <= _MOST_TASKS else "topic"
    if by == "learner":
        raise ValueError("A heat map has a row for each learner. Choose its columns, like by='rule'.")
    whole_class = tallies(book, [by])
    by_learner = tallies(book, ["learner", by])
    groups = [group for (group,) in whole_class]
    nothing = Totals(0, 0, 0, 0, 0, None)
    text_of = _sign if by == "task" else _count
    cells = []
    for learner in book.learners:
        row = [by_learner.get((learner, group), nothing) for group in groups]
        cells.append([(text_of(totals), totals.heat) for totals in row])
    cells.append([(_count(totals), totals.heat) for totals in whole_class.values()])
    return HeatMap(
        [label_of(book, by, group, lang) for group in groups],
        [*book.learners, say(lang, "class.whole")],
        cells,
        say(lang, "class.heat.signs" if by == "task" else "class.heat.counts"),
    )


def wrong_answers(book: Gradebook, count: int, lang: str) -> list[WrongAnswer]:
    """The `count` wrong answers that most learners gave.

    A teacher's own task needs its assignment to be drawn.
    """
    return list(islice(_wrong_answers(book, lang), count))


def _wrong_answers(book: Gradebook, lang: str) -> Iterator[WrongAnswer]:
    given_by: defaultdict[tuple[str, str], list[str]] = defaultdict(list)  # by task and answer
    for (learner, id), work in book.work.items():
        for wrong in work.wrong_tries:
            if wrong.at_start:
                given_by[id, wrong.answer].append(learner)
    task_numbers = {id: number for number, id in enumerate(book.tasks)}

    def commonest_first(key: tuple[str, str]) -> tuple[int, int, int, str]:
        id, answer = key
        return -len(set(given_by[key])), -len(given_by[key]), task_numbers[id], answer

    for id, answer in sorted(given_by, key=commonest_first):
        task = book.tasks[id].task
        if task:
            with suppress(ValueError):  # an answer that does not fit the task of that id
                scene, words = _drawn(task, answer, lang)
                said = say(lang, "class.said", count=len(set(given_by[id, answer])), answer=words)
                yield WrongAnswer(label_of(book, "task", id, lang), said, replace(scene, show_last=False))


def _drawn(task: Task, answer: str, lang: str) -> tuple[Scene, str]:
    """A logged answer on its task's board, and in words."""
    scene = task.diagram()
    position = task.position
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
    drawn = [move] if can_be_drawn(position, move) else []
    return replace(scene, ghosts=position.diagram(ghosts=drawn).ghosts), answer


def _sign(totals: Totals) -> str:
    if not totals.begun:
        return ""
    if totals.first_try:
        return "★"
    return "✓" if totals.solved else "✗"


def _count(totals: Totals) -> str:
    return f"{totals.solved}/{totals.begun}" if totals.begun else ""
