"""Exercises and puzzles on paper."""

from __future__ import annotations

import io
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from ...picture import Scene
from ...rules.options import STANDARD
from ...runtime.files import File, suffix_of, write_atomically
from ...text import check_language, say
from ..course import Lesson
from ..exercises.exercise import Exercise
from ..puzzles.puzzle import Puzzle, Task
from ..tasks.words import Text, check_text, in_language, names

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# All lengths are in millimetres, from the top left of an A4 page.
_WIDTH, _HEIGHT, _MARGIN, _HEADER, _GAP = 210, 297, 15, 16, 7
_POINT = 25.4 / 72
_LEADING = 1.3
_LETTER = 0.56  # a generous mean letter width, as a share of the font size
_MOST_LINES = 24


class _Style(NamedTuple):
    columns: int
    board: float
    points: float

    @property
    def width(self) -> float:
        return (_WIDTH - 2 * _MARGIN + _GAP) / self.columns - _GAP

    @property
    def line_height(self) -> float:
        return self.points * _POINT * _LEADING


_TASKS, _KEY = _Style(2, 78, 10.5), _Style(3, 54, 8)


class _Item(NamedTuple):
    heading: str
    lines: list[str]
    scene: Scene
    blank: str = ""


class _Page(NamedTuple):
    title: str
    style: _Style
    rows: list[list[_Item]]


def worksheet(
    tasks: Task | Lesson | Iterable[Task | Lesson],
    file: File,
    *,
    lang: str = "en",
    title: Text | None = None,
    answers: bool = True,
    ink_saving: bool = True,
) -> None:
    """Write an A4 PDF of exercises, puzzles or whole lessons. The answer key starts on a page of its own."""
    from matplotlib import style
    from matplotlib.backends.backend_pdf import PdfPages

    check_language(lang)
    if isinstance(file, io.TextIOBase) or suffix_of(file) not in ("", ".pdf"):
        raise ValueError("A worksheet is a PDF: give a name that ends in .pdf, or a file opened with 'wb'.")
    numbered = list(enumerate(_flattened(tasks), 1))
    if not numbered:
        raise ValueError("A worksheet needs at least one exercise or puzzle.")
    heading = in_language(check_text("title", title), lang) if title else say(lang, "teaching.sheet.title")
    pages = _pages(heading, _TASKS, [_question(number, task, lang) for number, task in numbered])
    if answers:
        key = [_answer(number, task, lang) for number, task in numbered]
        pages += _pages(f"{say(lang, 'teaching.sheet.key')}: {heading}", _KEY, key)

    document = io.BytesIO()
    # The notebook's own plot style must not reach the paper.
    with (
        style.context("default"),
        PdfPages(document, metadata={"Title": heading, "CreationDate": None}) as pdf,
    ):
        for number, page in enumerate(pages, 1):
            footer = say(lang, "teaching.sheet.page", page=number, pages=len(pages))
            pdf.savefig(_draw(page, footer, lang, ink_saving))
    write_atomically(file, document.getvalue())


def _flattened(tasks: Task | Lesson | Iterable[Task | Lesson]) -> Iterator[Task]:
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
    """Paper has no side panel, so the heading says whose turn it is, and any unusual rule that matters."""
    position = task.position
    facts = ["turn"] if task.kind == "lay" else []
    facts += ["tiles"] if position.tiles_left < 6 else []
    facts += ["line"] if position.rules.line != STANDARD.line else []
    fields = {"count": position.tiles_left, **names(position, lang)}
    heading = f"{number}.  " + ", ".join(say(lang, f"teaching.sheet.{fact}", **fields) for fact in facts)
    lines = _wrapped(task.question(lang), _TASKS, number)
    return _Item(heading, lines, task.diagram(), say(lang, f"teaching.sheet.{task.kind}"))


def _answer(number: int, task: Task, lang: str) -> _Item:
    scene = task.answer_key(lang)
    return _Item(f"{number}.", _wrapped(scene.caption, _KEY, number), replace(scene, caption=""))


def _wrapped(text: str, style: _Style, number: int) -> list[str]:
    letters = int(style.width / (style.points * _POINT * _LETTER))
    lines = [
        line for part in text.splitlines() for line in textwrap.wrap(part, letters, break_on_hyphens=False)
    ]
    if len(lines) > _MOST_LINES:
        raise ValueError(f"The text of task {number} takes {len(lines)} lines; only {_MOST_LINES} fit.")
    return lines


def _text_height(row: list[_Item], style: _Style) -> float:
    return (1.4 + max(len(item.lines) for item in row)) * style.line_height


def _row_height(row: list[_Item], style: _Style) -> float:
    return _text_height(row, style) + style.board + (10 if row[0].blank else 0) + _GAP


def _pages(title: str, style: _Style, items: list[_Item]) -> list[_Page]:
    pages: list[_Page] = []
    room = 0.0
    for first in range(0, len(items), style.columns):
        row = items[first : first + style.columns]
        if _row_height(row, style) > room:
            pages.append(_Page(title, style, []))
            room = _HEIGHT - 2 * _MARGIN - _HEADER + _GAP
        pages[-1].rows.append(row)
        room -= _row_height(row, style)
    return pages


def _draw(page: _Page, footer: str, lang: str, ink_saving: bool) -> Figure:
    from matplotlib.figure import Figure

    figure, style = Figure(figsize=(_WIDTH / 25.4, _HEIGHT / 25.4)), page.style
    _write(figure, _MARGIN, _MARGIN, page.title, min(16, 480 / max(1, len(page.title))), weight="bold")
    if style is _TASKS:
        _write(
            figure,
            _WIDTH - _MARGIN,
            _MARGIN + 1,
            f"{say(lang, 'teaching.sheet.name')} {'_' * 24}",
            10,
            "right",
        )
    _write(figure, _WIDTH / 2, _HEIGHT - _MARGIN + 2, footer, 8, "center")
    top: float = _MARGIN + _HEADER
    for row in page.rows:
        bottom = top + _text_height(row, style) + style.board
        for column, item in enumerate(row):
            left = _MARGIN + column * (style.width + _GAP)
            _write(figure, left, top, item.heading, style.points, weight="bold")
            for number, line in enumerate(item.lines, 1):
                _write(figure, left, top + (number + 0.2) * style.line_height, line, style.points)
            box = (left / _WIDTH, 1 - bottom / _HEIGHT, style.board / _WIDTH, style.board / _HEIGHT)
            item.scene.draw(figure.add_axes(box, anchor="NW"), ink_saving=ink_saving)
            _write(figure, left, bottom + 5, item.blank, style.points)
        top += _row_height(row, style)
    return figure


def _write(
    figure: Figure, x: float, y: float, text: str, points: float, align: str = "left", weight: str = "normal"
) -> None:
    baseline = y + 0.8 * points * _POINT
    figure.text(
        x / _WIDTH, 1 - baseline / _HEIGHT, text, size=points, ha=align, weight=weight, parse_math=False
    )
