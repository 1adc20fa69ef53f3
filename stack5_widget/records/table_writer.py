"""Writes games as the rows of a table: CSV, TSV, or a workbook in which every cell is text."""

from __future__ import annotations

import codecs
import csv
import io
import json
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from .game import Game
from .table_cells import WIDELY_GUARDED, guard, guard_in_workbook, is_widely_guarded, name_cell, value_cell
from .tags import FORMAT
from .writer import movetext, own_tags, rule_tags, within_limit

# A spreadsheet turns 1-0 into a date, but leaves it alone with a dash.
_RESULTS = {"1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½", "*": "*"}
_IN_MEMORY = 1 << 20


class Row(NamedTuple):
    """A game's cells by their column, and what the table's heading needs to know of them."""

    cells: dict[str, str]
    tags: list[str]
    rules: list[str]
    is_widely_guarded: bool


def row_of(game: Game, guard: Callable[[str], str] = guard) -> Row:
    """The game's row. `guard` keeps a cell's text from being converted."""
    own = {name_cell(name, guard): value_cell(value, guard) for name, value in own_tags(game).items()}
    rules = rule_tags(game.rules)
    text = " ".join(movetext(game, one_line=True))
    # A bare result stands once, so that correcting it in a spreadsheet is enough.
    moves = "*" if text == game.result else guard(text)
    cells = {"Format": str(FORMAT), **own, **rules, "Result": _RESULTS[game.result], "Moves": moves}
    return Row(cells, list(own), list(rules), any(map(is_widely_guarded, [*cells, *cells.values()])))


def table_chunks(rows: Iterable[Row], separator: str) -> Iterator[bytes]:
    """The bytes of a CSV or TSV file with a game a row."""
    lines = _aligned(rows)
    heading = next(lines)
    yield codecs.BOM_UTF8  # without it, Excel takes the file for Windows-1252
    yield within_limit(_row_text(heading, separator), 1)
    for number, line in enumerate(lines, 1):
        yield within_limit(_row_text(line, separator), number)


def _aligned(rows: Iterable[Row]) -> Iterator[list[str]]:
    """The heading, and then each row's cells in its order.

    The heading needs every game's tags, so the rows wait in a temporary file.
    """
    with tempfile.SpooledTemporaryFile(_IN_MEMORY) as spool:
        tags: dict[str, None] = {}  # a set that keeps its order
        rules = {"Board"}
        widely = False
        for number, row in enumerate(rows, 1):
            if row.tags - tags.keys():
                tags |= dict.fromkeys(row.tags)
                within_limit("\t".join(tags), number)  # the game whose tags make the heading too long
            rules.update(row.rules)
            widely |= row.is_widely_guarded
            spool.write(json.dumps(row.cells).encode() + b"\n")
        columns = ["Format", *tags, *sorted(rules), "Result", "Moves"]
        yield [WIDELY_GUARDED, *columns[1:]] if widely else columns
        spool.seek(0)
        for cells in map(json.loads, spool):
            yield [cells.get(column, "") for column in columns]


def _row_text(cells: list[str], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerow(cells)
    return text.getvalue()


_LONGEST_CELL = 32_767  # Excel's limits; it counts an emoji as two
_MOST_COLUMNS = 16_384
# Well within what reading a workbook may take.
_MOST_CELLS = 2_000_000
_MOST_TEXT = 60_000_000
_OTHERWISE = "Save as .s5 or .csv instead."


def workbook_chunks(games: Iterable[Game]) -> Iterator[bytes]:
    """The bytes of an .xlsx file. Raises ValueError if Excel could not hold it, or the library is missing."""
    try:
        from xlsxwriter import Workbook
    except ImportError:
        raise ValueError(
            f"Writing .xlsx needs the package XlsxWriter, which is missing here. {_OTHERWISE}"
        ) from None
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.xlsx")
        with Workbook(path, {"constant_memory": True, "tmpdir": folder}) as book:
            _fill(book, games)
        with path.open("rb") as file:
            yield from iter(lambda: file.read(1 << 16), b"")


def _fill(book: Any, games: Iterable[Game]) -> None:
    """Add a sheet with a game a row to an XlsxWriter workbook."""
    sheet = book.add_worksheet("Games")
    size = 0
    # As text, the columns also keep what is typed later: 1-0 does not become a date.
    text = book.add_format({"num_format": "@"})
    bold = book.add_format({"num_format": "@", "bold": True})
    sheet.freeze_panes(1, 0)
    for number, row in enumerate(_aligned(row_of(game, guard_in_workbook) for game in games)):
        size += len(within_limit("\t".join(row), number or 1))
        if len(row) > _MOST_COLUMNS or (number + 1) * len(row) > _MOST_CELLS or size > _MOST_TEXT:
            raise ValueError(f"These are too many games or tags for a workbook. {_OTHERWISE}")
        if not number:
            sheet.set_column(0, len(row) - 1, 12, text)
        for column, cell in enumerate(row):
            length = len(cell.encode("utf-16-le")) // 2
            if length > _LONGEST_CELL:
                raise ValueError(
                    f"Game {number or 1} needs a cell of {length:,} characters, and one in Excel holds "
                    f"{_LONGEST_CELL:,}. {_OTHERWISE}"
                )
            if cell:
                sheet.write_string(number, column, cell, text if number else bold)
