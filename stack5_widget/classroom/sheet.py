"""A book as a table: the columns that the frame, the page and the CSV file share."""

import codecs
import csv
import io
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from ..records.table_cells import value_cell
from .book import Gradebook
from .tallies import Tally, tallies


def table(book: Gradebook, by: Sequence[str]) -> tuple[list[str], list[list[Any]]]:
    """The names of the columns, which start with `by`, and the rows."""
    found = tallies(book, by)
    # Without an assignment nothing is set, and a task is set in no particular week.
    figures = Tally._fields[0 if book.assignments and "week" not in by else 1 :]
    columns = {name: [key[number] for key in found] for number, name in enumerate(by)}
    columns |= {name: [getattr(tally, name) for tally in found.values()] for name in figures}
    if list(by) == ["learner"]:
        columns["handed_in"] = [name in book.last_seen for name in columns["learner"]]
        columns["last_seen"] = [book.last_seen.get(name) for name in columns["learner"]]
    if "task" in by:
        columns["prompt"] = [book.tasks[id].question("en") for id in columns["task"]]
    return list(columns), [list(row) for row in zip(*columns.values(), strict=True)]


def csv_bytes(head: Sequence[str], rows: Sequence[Sequence[Any]], separator: str = ",") -> bytes:
    """Text stays text in a spreadsheet. Where `;` parts the cells, as in Germany, a comma is the point."""
    text = io.StringIO()
    cells = ([_cell(value, "," if separator == ";" else ".") for value in row] for row in (head, *rows))
    csv.writer(text, delimiter=separator).writerows(cells)
    return codecs.BOM_UTF8 + text.getvalue().encode(errors="replace")


def _cell(value: Any, point: str) -> str:
    if isinstance(value, str):
        return value and value_cell(value)
    if isinstance(value, float):
        return f"{value:.2f}".replace(".", point)
    if isinstance(value, datetime):
        return f"{datetime.fromtimestamp(value.timestamp()):%Y-%m-%d %H:%M}"
    return "" if value is None else str(int(value))
