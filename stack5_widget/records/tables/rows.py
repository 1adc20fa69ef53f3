"""Splits lines into a table's rows. The csv module cannot say where a cell was, and has one global limit."""

from __future__ import annotations

import re
from functools import cache

from ..sources.lines import Line, Lines
from ..sources.spelling import plain

Cell = list[Line]  # more than one if it holds line breaks
_TO_QUOTE = re.compile(r'[^"]*(?:""[^"]*)*')


def text_of(cell: Cell) -> str:
    """Without the spaces around it."""
    if len(cell) == 1:
        return cell[0].text.strip()
    breaks = (
        "\n" * (below.number - above.number) for above, below in zip(cell[:1] + cell, cell, strict=False)
    )
    return "".join(gap + part.text for gap, part in zip(breaks, cell, strict=True)).strip()


def take_row(lines: Lines, separator: str) -> list[Cell]:
    line, index = lines.take(), 0
    cells = []
    while True:
        if opening := _opening_quote(separator).match(line.text, index):
            cell, line, index = _take_quoted(lines, line, opening.end())
        else:
            cell = []
        end = line.text.find(separator, index)
        rest = line.text[index:end] if end >= 0 else line.text[index:]
        if not cell:
            cell = [_part(line, rest, index)]
        elif rest.strip():  # typed by hand, like "Winter" Cup
            cell[0] = _part(cell[0], '"' + cell[0].text, -1)
            cell[-1] = _part(cell[-1], f'{cell[-1].text}"{rest}', 0)
        cells.append(cell)
        if end < 0:
            return cells
        index = end + 1


@cache
def _opening_quote(separator: str) -> re.Pattern[str]:
    return re.compile(rf'[^\S{re.escape(separator)}]{{0,40}}"')


def _take_quoted(lines: Lines, first: Line, start: int) -> tuple[Cell, Line, int]:
    cell, line, index = [], first, start
    while True:
        if index or '"' in line.text:
            inside = _TO_QUOTE.match(line.text, index)
            end = inside.end() if inside else index
            cell.append(_part(line, line.text[index:end].replace('""', '"'), index))
            if end < len(line.text):
                return cell, line, end + 1
        else:
            cell.append(line)  # wholly inside the cell
        if not lines.peek():
            raise first.blame("open_cell", start - 1)
        line, index = lines.take(), 0


def _part(line: Line, text: str, index: int) -> Line:
    return Line(line.number, text, plain(text), line.gap, shift=line.shift + index)
