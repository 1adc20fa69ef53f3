"""A whole set on paper, for a table with no device."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from numbers import Real

from ...picture import Scene, palette
from ...rules import Position, Rules
from ...rules.options import STANDARD
from ...storage.files import File
from ...text import check_language, say
from .paper import Page, Size, check_pdf, paper_size, write_pdf

# Lengths are in millimetres.
_EDGE = 9  # stays free at the sides
_TOP = 30  # for the heading
_FOOT = 24  # for the ruler
_MARGIN = 15  # of text
_COORDINATES = 6  # for the letters and numbers around the board
_TILE = 0.95  # of a cell, so that a tile goes down between others without pushing them
_SMALLEST_CELL, _LARGEST_CELL = 15, 60
_RULER = 100
_RED = "#d01818"
_GREY = "#777777"
CARD = ("turns", "anywhere", "bridge", "forbidden", "five", "both", "draw")  # the rules card's rows


def print_kit(file: File, *, lang: str = "en", paper: str = "A4", cell: float = 20) -> None:
    """Write a PDF with a board, 45 tiles to cut out, a rules card and a score sheet.

    `paper` is "A4" or "Letter". `cell` is a cell's side in millimetres, from 15 to 60; above 20 the board
    comes in parts to tape together. Print it at 100%.
    """
    check_language(lang)
    check_pdf(file, "The kit")
    size = paper_size(paper)
    if not isinstance(cell, Real) or not _SMALLEST_CELL <= cell <= _LARGEST_CELL:
        raise ValueError(
            f"cell is a cell's side in millimetres, from {_SMALLEST_CELL} to {_LARGEST_CELL}, not {cell!r}."
        )

    def pages() -> Iterator[Page]:
        yield from _board(size, float(cell), lang)
        yield from _tiles(size, float(cell), lang)
        yield _rules_card(size, lang)
        yield _score_sheet(size, lang)

    write_pdf(file, say(lang, "kit.title"), pages())


def _headed(size: Size, title: str, remark: str) -> Page:
    """A new page with a title, and a remark below it."""
    page = Page(size)
    page.write(_MARGIN, 12, f"Stack5: {title}", 16, weight="bold")
    page.paragraph(_MARGIN, 20, page.width - 2 * _MARGIN, remark, 9)
    return page


def _add_ruler(page: Page, cell: float, lang: str) -> None:
    """Draw a ruler at the foot. Printers like to shrink a page, and it shows whether this one did."""
    y = page.height - 18
    page.grid([_MARGIN + mark for mark in range(0, _RULER + 1, 10)], [y, y + 2], 0.2)
    side = f"{cell:g}".replace(".", say(lang, "kit.point"))
    page.write(_MARGIN, y + 3.5, say(lang, "kit.scale", cell=side, length=_RULER // 10), 8)


def _split_evenly(count: int, most: int) -> list[range]:
    """Split `count` things into parts of at most `most`, as few and as even as will do."""
    each = math.ceil(count / math.ceil(count / most))
    return [range(first, min(count, first + each)) for first in range(0, count, each)]


def _board(size: Size, cell: float, lang: str) -> Iterator[Page]:
    """Yield the board on one page, or in parts to tape together."""
    width, height = size
    across = _split_evenly(STANDARD.width, int((width - 2 * _EDGE - 2 * _COORDINATES) // cell))
    down = _split_evenly(STANDARD.height, int((height - _TOP - _FOOT - 2 * _COORDINATES) // cell))
    parts = list(product(down, across))
    for number, (rows, files) in enumerate(parts, 1):
        remark = say(lang, "kit.board.part", part=number, parts=len(parts)) if len(parts) > 1 else ""
        page = _headed(size, say(lang, "kit.board"), remark)
        _draw_board_part(page, rows, files, cell)
        _add_ruler(page, cell, lang)
        yield page


def _draw_board_part(page: Page, rows: range, files: range, cell: float) -> None:
    """Draw these cells. Coordinates go only along the board's own edges: the others are cut off."""
    left = (page.width - len(files) * cell) / 2
    top = _TOP + _COORDINATES
    xs = [left + n * cell for n in range(len(files) + 1)]
    ys = [top + n * cell for n in range(len(rows) + 1)]
    page.grid(xs, ys, 0.4, palette.FRAME)
    points = min(cell * 0.6, 14)
    for edge_row, y in ((0, top - 5.5), (STANDARD.height - 1, ys[-1] + 1.5)):
        if edge_row in rows:
            for x, file in zip(xs, files, strict=False):
                page.write(x + cell / 2, y, chr(ord("a") + file), points, "center")
    for edge_file, x in ((0, left - 3.5), (STANDARD.width - 1, xs[-1] + 3.5)):
        if edge_file in files:
            for y, row in zip(ys, rows, strict=False):
                page.write(x, y + cell / 2 - 2, str(STANDARD.height - row), points, "center")


def _tiles(size: Size, cell: float, lang: str) -> Iterator[Page]:
    """Yield the pages of tiles to cut out."""
    width, height = size
    half = cell * _TILE
    columns = int((width - 2 * _EDGE) // (2 * half))
    per_page = columns * int((height - _TOP - _FOOT) // half)
    for first in range(0, STANDARD.tiles, per_page):
        page = _headed(size, say(lang, "kit.tiles", tiles=STANDARD.tiles), say(lang, "kit.tiles.how"))
        for place in range(min(per_page, STANDARD.tiles - first)):
            row, column = divmod(place, columns)
            _draw_tile(page, page.width / 2 + (2 * column - columns) * half, _TOP + row * half, half)
        _add_ruler(page, cell, lang)
        yield page


def _draw_tile(page: Page, x: float, y: float, half: float) -> None:
    """Draw one tile. Its frame stays on when it is cut out, and shows which two halves belong together."""
    page.grid([x, x + 2 * half], [y, y + half], 0.15, _GREY)
    inset = 0.07 * half
    frame_xs = [x + inset, x + 2 * half - inset]
    frame_ys = [y + inset, y + half - inset]
    page.grid(frame_xs, frame_ys, 0.03 * half, palette.TILE_EDGE)
    stroke = 0.11 * half
    arm = 0.2 * half
    x, y = x + half / 2, y + half / 2  # the middle of the cross
    for slant in (arm, -arm):
        page.line((x - arm, y - slant), (x + arm, y + slant), stroke, palette.CROSS)
    page.ring((x + half, y), 0.22 * half, stroke, palette.RING)


def _pictures() -> dict[str, list[Scene]]:
    """The small boards of the rules card, by row."""

    def shown(moves: str, **drawn: list[str]) -> Scene:
        position = Position(Rules(5, 3)).play(*moves.split())
        return replace(position.diagram(**drawn), show_last=False)  # type: ignore[arg-type]

    return {
        "turns": [shown("b2-c2")],
        "anywhere": [shown("a3-b3 d1-d2")],
        "bridge": [shown("b1-b2 c1-c2", ghosts=["b2-c2"]), shown("b1-b2 c1-c2 b2-c2")],
        "forbidden": [
            shown("b2-c2", ghosts=["d2-c2"]),
            shown("b2-c2", ghosts=["c2-b2"]),
        ],
        "five": [shown("a2-a1 b2-b3 c2-c1 d2-d3 e2-e1")],
        "both": [shown("a2-a1 b2-b1 c2-c1 d2-d1", ghosts=["e2-e1"], marks=["red e1"])],
    }


def _rules_card(size: Size, lang: str) -> Page:
    """A page with the rules, each beside its pictures."""
    page = _headed(size, say(lang, "kit.rules"), say(lang, "kit.rules.for"))
    pictures = _pictures()
    width, height = 41.0, 27.0  # of a picture
    step = (page.height - _TOP - 2 * _MARGIN - 14) / len(pictures)
    for number, name in enumerate(CARD):
        y = _TOP + number * step
        scenes = pictures.get(name, [])
        page.line((_MARGIN, y - 2), (page.width - _MARGIN, y - 2), 0.15, _GREY)
        text_width = page.width - 2 * _MARGIN - len(scenes) * (width + 2)
        page.paragraph(_MARGIN, y + 1, text_width, say(lang, f"kit.rule.{name}"), 13)
        top = y + (step - 4 - height) / 2
        for place, scene in enumerate(scenes):
            x = page.width - _MARGIN + 2 - (len(scenes) - place) * (width + 2)
            page.scene(scene, x, top, (width, height))
            if name == "forbidden":
                page.line((x + 8, top + height - 3), (x + width - 4, top + 1), 0.9, _RED)
    page.paragraph(_MARGIN, page.height - 19, page.width - 2 * _MARGIN, say(lang, "kit.readings"), 7.5)
    return page


def _score_sheet(size: Size, lang: str) -> Page:
    """A page on which to write down two games, side by side."""
    page = _headed(size, say(lang, "kit.score"), say(lang, "kit.score.how"))
    sides = [say(lang, f"rules.side.{side}") for side in ("cross", "ring")]
    width = (page.width - 2 * _MARGIN - 10) / 2
    rows = math.ceil(STANDARD.tiles / 2)
    top = _TOP + 33
    step = (page.height - top - _MARGIN - 12) / (rows + 1)
    for left in (_MARGIN, _MARGIN + width + 10):
        for number, label in enumerate([*sides, say(lang, "kit.date")]):
            y = _TOP + 5.0 + 9 * number
            page.write(left, y, f"{label}:", 10)
            page.line((left + 20, y + 4), (left + width, y + 4), 0.2, _GREY)
        xs = [left, left + 9, left + (width + 9) / 2, left + width]
        page.grid(xs, [top + row * step for row in range(rows + 2)], 0.2, _GREY)
        for x, side in zip(xs[1:], sides, strict=False):
            page.write(x + (width - 9) / 4, top + step / 2 - 1.7, side, 10, "center", "bold")
        for row in range(1, rows + 1):
            y = top + (row + 0.5) * step - 1.6
            page.write(left + 7.5, y, f"{row}.", 9, "right")
            moves = 2 if 2 * row <= STANDARD.tiles else 1  # the last tile has no reply
            for x in xs[1 : 1 + moves]:
                page.write(x + (width - 9) / 4, y, "–", 9, "center")
        page.write(left, top + (rows + 1) * step + 5, say(lang, "kit.result"), 9)
    return page
