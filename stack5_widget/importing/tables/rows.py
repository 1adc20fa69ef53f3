"""Splits lines into a table's rows. The csv module cannot say where a cell was, and has one global limit."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import count, islice, pairwise

from ...records.errors import RecordError
from ...records.lines import Lines, TextLine
from ..movetext import MoveText
from ..spelling import plain
from ..typed_tags import TypedTag, tags_in_cells, typed_tags

TableCell = list[TextLine]  # more than one if it holds line breaks
Row = list[TableCell]
MOST_COLUMNS = 1000  # but for our own tables, which have one for each tag
_MOST_EMPTY = 256  # a spreadsheet may fill every row up to its 16,384 columns with empty cells
_TO_QUOTE = re.compile(r'[^"]*(?:""[^"]*)*')


def text_of(cell: TableCell) -> str:
    """A cell's text, with its line breaks and without the spaces around it."""
    if len(cell) == 1:
        return cell[0].text.strip()
    pieces = [cell[0].text]
    for above, below in pairwise(cell):
        pieces.append("\n" * (below.number - above.number) + below.text)
    return "".join(pieces).strip()


def words_of(row: Row) -> str:
    """The cells of a row that is only text, joined by spaces."""
    return " ".join(filter(None, map(text_of, row)))


def tags_of(row: Row) -> list[TypedTag]:
    """The tags in a row like `Crosses:;Team A`. A table of one column has no separator to split that by."""
    return tags_in_cells([text_of(cell) for cell in row], row[0][0]) if row[1:] else typed_tags(row[0][0])


def feed_cell(moves: MoveText, lines: Lines, cell: TableCell) -> None:
    """Have `moves` read all of `cell`, by way of `lines`, which is the empty one that it reads from."""
    lines.put_back([piece for part in cell for piece in _split(part)])
    while lines.peek():
        moves.feed(lines.take())
        rest = lines.peek()
        last = lines.last
        if rest and (rest.number, rest.shift) == (last.number, last.shift):
            if not moves.takes_remark(rest):
                raise rest.blame("stray_in_cell", text=rest.quoted())
            moves.add_remark(lines.take())


def _split(part: TextLine) -> list[TextLine]:
    """The lines within `part`. A workbook's cell has its line breaks inside one line of the table."""
    if "\n" not in part.text:
        return [part]
    found = re.finditer(r"(\n\s*\n)?([^\r\n]+)", part.text)
    return [_part(part._replace(gap=bool(each[1])), each[2], each.start(2)) for each in found]


def take_row(lines: Lines, separator: str, most: int = MOST_COLUMNS) -> Row:
    """Take the next row, which spans several lines if a quoted cell does. Raises past `most` cells."""
    row = list(islice(take_cells(lines, separator), most + 1))
    if len(row) > most:
        raise row[-1][0].blame("too_wide", limit=most)
    return row


def take_cells(lines: Lines, separator: str) -> Iterator[TableCell]:
    """Take the next row's cells one by one. A long run of empty ones at its end is left out."""
    line = lines.take()
    index = 0
    filled = len(line.text.rstrip(separator))
    for number in count(1):
        opening = _opening_quote(separator).match(line.text, index)
        if opening:
            cell, last, index = _take_quoted(lines, line, opening.end())
            if last is not line:
                line = last
                filled = len(line.text.rstrip(separator))
        else:
            cell = []
        end = line.text.find(separator, index)
        rest = line.text[index:end] if end >= 0 else line.text[index:]
        if not cell:
            cell = [_part(line, rest, index)]
        elif rest.strip():  # typed by hand, like "Winter" Cup
            cell[0] = _part(cell[0], '"' + cell[0].text, -1)
            cell[-1] = _part(cell[-1], f'{cell[-1].text}"{rest}', 0)
        yield cell
        if end < 0 or (end >= filled and number >= _MOST_EMPTY):
            return
        index = end + 1


def row_on(line: TextLine, separator: str) -> Row:
    """The row on `line`, or no cells if it is damaged or runs on to the next line."""
    alone = Lines([line], [])
    alone.peek()
    with suppress(RecordError):
        return take_row(alone, separator)
    return []


@cache
def _opening_quote(separator: str) -> re.Pattern[str]:
    return re.compile(rf'[^\S{re.escape(separator)}]{{0,40}}"')


def _take_quoted(lines: Lines, first: TextLine, start: int) -> tuple[TableCell, TextLine, int]:
    """Take a quoted cell whose text begins at `start`. Gives it, and the line and index after it."""
    cell = []
    line = first
    index = start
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
        line = lines.take()
        index = 0


def _part(line: TextLine, text: str, index: int) -> TextLine:
    """`text`, which stands at `index` of `line`, as a line of its own that knows its column."""
    return TextLine(line.number, text, plain(text), line.gap, shift=line.shift + index)
