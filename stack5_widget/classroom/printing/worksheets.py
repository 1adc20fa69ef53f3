"""Exercises and puzzles on paper."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from ...picture import Scene, qr
from ...rules.options import STANDARD
from ...storage.files import File
from ...teaching.courses.lesson import Lesson
from ...teaching.exercises.exercise import Exercise
from ...teaching.puzzles.puzzle import Puzzle, Task
from ...teaching.tasks.words import Text, check_text, in_language, side_names
from ...text import check_language, say
from ...text.errors import UserError
from ..assignment import Assignment
from .paper import LEADING, POINT, Page, Size, check_pdf, paper_size, wrapped, write_pdf

# Lengths are in millimetres.
_WIDTH = 180  # of the text, on any paper
_MARGIN = 15
_HEADER = 16
_GAP = 7  # between tasks
_QR_DOT = 0.45
_SMALLEST_QR = 26
_MOST_LINES = 24  # of one task's text


class _Style(NamedTuple):
    """How tasks are laid out: so many columns, with boards of this side and text of this font size."""

    columns: int
    board: float
    points: float

    @property
    def width(self) -> float:
        return (_WIDTH + _GAP) / self.columns - _GAP

    @property
    def line_height(self) -> float:
        return self.points * POINT * LEADING


_BOLD_WIDTH = 1.05  # of a heading's letters, beside those that `wrapped` allows for
_TASKS = _Style(columns=2, board=78, points=10.5)
_KEY = _Style(columns=3, board=54, points=8)


class _Item(NamedTuple):
    """A task or its answer, as it is printed. `blank` is the line on which the learner answers."""

    heading: list[str]
    lines: list[str]
    scene: Scene
    blank: str = ""


class _PagePlan(NamedTuple):
    """What goes on one page."""

    title: str
    style: _Style
    rows: list[list[_Item]]
    link: str = ""


def worksheet(
    tasks: Task | Lesson | Iterable[Task | Lesson],
    file: File,
    *,
    lang: str = "en",
    title: Text | None = None,
    answers: bool = True,
    ink_saving: bool = True,
    paper: str = "A4",
    link: str = "",
) -> None:
    """Write a PDF of exercises, puzzles, whole lessons or an assignment, on "A4" or "Letter" `paper`.

    The answer key starts on a page of its own. `link`, such as an assignment's, is printed as a QR code.
    """
    check_language(lang)
    check_pdf(file, "A worksheet")
    size = paper_size(paper)
    if not qr.fits(link):
        raise UserError("class.trouble.long_qr")
    if not title and isinstance(tasks, Assignment):
        title = tasks.title
    numbered = list(enumerate(_flattened(tasks), 1))
    if not numbered:
        raise ValueError("A worksheet needs at least one exercise or puzzle.")
    heading = in_language(check_text("title", title), lang) if title else say(lang, "teaching.sheet.title")
    questions = [_question(number, task, lang) for number, task in numbered]
    pages = _pages(heading, _TASKS, questions, size, link)
    if answers:
        key = [_answer(number, task, lang) for number, task in numbered]
        pages += _pages(f"{say(lang, 'teaching.sheet.key')}: {heading}", _KEY, key, size)
    footers = (say(lang, "teaching.sheet.page", page=n, pages=len(pages)) for n in count(1))
    write_pdf(file, heading, (_draw(page, size, next(footers), lang, ink_saving) for page in pages))


def _flattened(tasks: Task | Lesson | Iterable[Task | Lesson]) -> Iterator[Task]:
    """Yield the tasks in lessons and lists, however nested."""
    if isinstance(tasks, Exercise | Puzzle):
        yield tasks
    elif isinstance(tasks, Lesson):
        yield from tasks.exercises
    elif isinstance(tasks, Iterable) and not isinstance(tasks, str):
        for part in tasks:
            yield from _flattened(part)
    else:
        raise TypeError(f"A worksheet takes exercises, puzzles or lessons, not {tasks!r:.60}.")


def _question(number: int, task: Task, lang: str) -> _Item:
    """A task as it is printed.

    Paper has no side panel, so the heading says whose turn it is, and any unusual rule that matters.
    """
    position = task.position
    facts = ["turn"] if task.kind == "lay" else []
    facts += ["tiles"] if position.tiles_left < 6 else []
    facts += ["line"] if position.rules.line != STANDARD.line else []
    fields = {"count": position.tiles_left, **side_names(position, lang)}
    heading = f"{number}.  " + ", ".join(say(lang, f"teaching.sheet.{fact}", **fields) for fact in facts)
    lines = _wrapped(task.question(lang), _TASKS, number)
    bold = wrapped(heading, _TASKS.width, _TASKS.points * _BOLD_WIDTH)
    return _Item(bold, lines, task.diagram(), say(lang, f"teaching.sheet.{task.kind}"))


def _answer(number: int, task: Task, lang: str) -> _Item:
    """A task's part of the answer key."""
    scene = task.answer_key(lang)
    return _Item([f"{number}."], _wrapped(scene.caption, _KEY, number), replace(scene, caption=""))


def _wrapped(text: str, style: _Style, number: int) -> list[str]:
    lines = wrapped(text, style.width, style.points)
    if len(lines) > _MOST_LINES:
        raise ValueError(f"The text of task {number} takes {len(lines)} lines; only {_MOST_LINES} fit.")
    return lines


def _text_height(row: list[_Item], style: _Style) -> float:
    return (0.4 + max(len(item.heading) + len(item.lines) for item in row)) * style.line_height


def _row_height(row: list[_Item], style: _Style) -> float:
    return _text_height(row, style) + style.board + (10 if row[0].blank else 0) + _GAP


def _qr_side(link: str) -> float:
    return max(_SMALLEST_QR, _QR_DOT * qr.dark_runs(link)[0]) if link else 0


def _pages(title: str, style: _Style, items: list[_Item], size: Size, link: str = "") -> list[_PagePlan]:
    """Share the items out over pages, row by row. The first page has the link's QR code."""
    whole = size[1] - 2 * _MARGIN - _HEADER + _GAP
    pages = [_PagePlan(title, style, [], link)]
    room = whole - _qr_side(link)
    for first in range(0, len(items), style.columns):
        row = items[first : first + style.columns]
        if _row_height(row, style) > room and room < whole:
            pages.append(_PagePlan(title, style, []))
            room = whole
        pages[-1].rows.append(row)
        room -= _row_height(row, style)
    return pages


def _draw(plan: _PagePlan, size: Size, footer: str, lang: str, ink_saving: bool) -> Page:
    """Draw one page."""
    page = Page(size)
    title, style, rows, link = plan
    start, end = (page.width - _WIDTH) / 2, (page.width + _WIDTH) / 2
    page.write(start, _MARGIN, title, min(16, 480 / max(1, len(title))), weight="bold")
    if style is _TASKS:
        page.write(end, _MARGIN + 1, f"{say(lang, 'teaching.sheet.name')} {'_' * 24}", 10, "right")
    page.write(page.width / 2, page.height - _MARGIN + 2, footer, 8, "center")
    top: float = _MARGIN + _HEADER
    side = _qr_side(link)
    if side:
        page.qr_code(link, start - 2, top - 5, side)
        page.write(start + side + 2, top - 7 + side / 2, say(lang, "teaching.sheet.scan"), style.points)
    top += side
    for row in rows:
        below_text = top + _text_height(row, style)
        for column, item in enumerate(row):
            left = start + column * (style.width + _GAP)
            for number, line in enumerate(item.heading):
                page.write(left, top + number * style.line_height, line, style.points, weight="bold")
            for number, line in enumerate(item.lines, len(item.heading)):
                page.write(left, top + (number + 0.2) * style.line_height, line, style.points)
            page.scene(item.scene, left, below_text, (style.board, style.board), ink_saving=ink_saving)
            page.write(left, below_text + style.board + 5, item.blank, style.points)
        top += _row_height(row, style)
    return page
