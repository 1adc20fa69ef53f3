"""Games as an Excel workbook, in which every cell is text."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from .game import Game
from .table_cells import guard_in_workbook
from .table_writer import table_rows
from .writer import within_limit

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
    for number, row in enumerate(table_rows(games, guard_in_workbook)):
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
