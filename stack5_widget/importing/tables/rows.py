"""Splits lines into a table's rows. The csv module cannot say where a cell was, and has one global limit."""

from __future__ import annotations

import re
from functools import cache

from ...records.lines import Line, Lines
from ...records.spelling import plain
from ...records.tags import Tag
from ..headings import tags_in_cells, typed_tags
from ..movetext import MoveText

Cell = list[Line]  # more than one if it holds line breaks
Row = list[Cell]
_TO_QUOTE = re.compile(r'[^"]*(?:""[^"]*)*')


def text_of(cell: Cell) -> str:
    """Without the spaces around it."""
    if len(cell) == 1:
        return cell[0].text.strip()
    breaks = (
        "\n" * (below.number - above.number) for above, below in zip(cell[:1] + cell, cell, strict=False)
    )
    return "".join(gap + part.text for gap, part in zip(breaks, cell, strict=True)).strip()


def words_of(row: Row) -> str:
    """A row that is only text."""
    return " ".join(filter(None, map(text_of, row)))


def tags_of(row: Row) -> list[Tag]:
    """Of a row like `Crosses:;Team A`. A table of one column has no separator to split that by."""
    return tags_in_cells([text_of(cell) for cell in row], row[0][0]) if row[1:] else typed_tags(row[0][0])


def feed_cell(moves: MoveText, lines: Lines, cell: Cell) -> None:
    """`lines` is the empty one that `moves` reads from. A workbook's cell has its line breaks within."""
    lines.put_back([piece for part in cell for piece in _split(part)])
    while lines.peek():
        moves.feed(lines.take())
        rest, last = lines.peek(), lines.last
        if rest and (rest.number, rest.shift) == (last.number, last.shift):
            if not moves.takes_remark(rest):
                raise rest.blame("stray_in_cell", text=rest.quoted())
            moves.add_remark(lines.take())


def _split(part: Line) -> list[Line]:
    if "\n" not in part.text:
        return [part]
    found = re.finditer(r"(\n\s*\n)?([^\r\n]+)", part.text)
    return [_part(part._replace(gap=bool(each[1])), each[2], each.start(2)) for each in found]


def take_row(lines: Lines, separator: str) -> Row:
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
