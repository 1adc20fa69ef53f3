"""The stamp that work bears of the assignment in which it was done.

A stamp is the assignment's id. An id that follows from a title may have been used for several weeks, so
then a dash and a mark for each task follow. Corrections keep most of the marks, and another week does not.
Stored work holds stamps, so the recipe must never change.
"""

import hashlib
import re
from base64 import b64encode
from collections.abc import Iterable
from functools import lru_cache

from ...storage.ids import is_id
from ..exercises.exercise import content_id
from ..puzzles.puzzle import Task
from ..shipped import asked_by

_MOST_MARKS = 32
# A mark has two halves: a corrected answer changes the first, and a corrected prompt the second.
_MARK = re.compile(r"([0-9A-Za-z]{3})([0-9A-Za-z]{3})")


def stamp_of(id: str, tasks: Iterable[Task]) -> str:
    """The stamp for an id that follows from a title.

    Of many tasks it marks a sample, which is chosen by their positions so that corrections keep it.
    """
    sample = sorted(tasks, key=lambda task: content_id("", task.position))[:_MOST_MARKS]
    marks = (_half_mark(task.id) + _half_mark(asked_by(task) or f"{task.id}?") for task in sample)
    return f"{id}-{''.join(marks)}"


def id_in(stamp: str) -> str:
    """The assignment's id in a stamp."""
    return stamp.partition("-")[0]


def is_stamp(text: object) -> bool:
    """Whether `text` is an id, with or without marks."""
    id, dash, marks = str(text).partition("-")
    rest, count = _MARK.subn("", marks)
    return isinstance(text, str) and is_id(id) and (not dash or (not rest and 0 < count <= _MOST_MARKS))


@lru_cache(1024)  # it is asked for each row of each hand-in
def same_assignment(stamp: str, other: str) -> bool:
    """Whether two stamps have one id and, if both have marks, share more than half of their tasks."""
    id, _, marks = stamp.partition("-")
    other_id, _, other_marks = other.partition("-")
    ours = _MARK.findall(marks)[:_MOST_MARKS]
    theirs = _MARK.findall(other_marks)[:_MOST_MARKS]
    if id != other_id or not (ours and theirs):
        return id == other_id
    return _is_mostly_among(ours, theirs) and _is_mostly_among(theirs, ours)


def _is_mostly_among(marks: list[tuple[str, str]], others: list[tuple[str, str]]) -> bool:
    ids, questions = zip(*others, strict=True)
    return sum(id in ids or question in questions for id, question in marks) > len(marks) / 2


def _half_mark(text: str) -> str:
    digest = hashlib.sha256(text.encode(errors="replace")).digest()
    return b64encode(digest, altchars=b"xy").decode()[:3]
