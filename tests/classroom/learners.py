"""Learners at their boards, and what they hand in."""

import io
import json
import warnings

import stack5_widget as s5
from tests.widget.remote import Remote

CLIMB, WOBBLE, STEP = s5.lessons()[2].exercises
WEEK_1 = s5.Assignment("Week 1", [WOBBLE, STEP, CLIMB])
WEEK_2 = s5.Assignment("Week 2", [*s5.lessons()[0].exercises[:2], CLIMB])


def solving(tasks, *solved, **options):
    """A board with some tasks, on which these have been solved."""
    board = Remote(s5.learn(tasks, **options))
    for task in solved:
        turn_to(board, task)
        board.solve(task)
    return board


def turn_to(board, task):
    board.do("task", chapter=0, task=board.widget._session.mode.chapters[0].tasks.index(task))


def code(name, *solved, week=WEEK_1):
    return solving(week, *solved, name=name).widget.progress.to_code(week)


def old_file(board, name="work.json"):
    """The board's hand-in as a release without ids wrote it."""
    data = json.loads(board.download("hand-in"))
    log = [{key: row[key] for key in row if key not in ("assignment", "asked")} for row in data["log"]]
    file = io.BytesIO(
        json.dumps({"kind": data["kind"], "format": 2, "name": data["name"], "log": log}).encode()
    )
    file.name = name
    return file


def gradebook(*given, **options):
    """A gradebook whose notes have all come as warnings too."""
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        book = s5.gradebook(*given, **options)
    assert [str(each.message) for each in said] == book.notes
    return book
