"""A gradebook as a table: the columns that the frame, the page and the CSV file share."""

from collections.abc import Sequence
from typing import Any

from ..records.table_cells import value_cell
from ..text.tables import Table
from .book import Gradebook
from .tallies import Tally, tallies


def table(book: Gradebook, by: Sequence[str]) -> tuple[list[str], list[list[Any]]]:
    """The names of the columns and the rows, for the work grouped `by` these keys, which come first."""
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
    """A gradebook's table as a CSV file in which no name can pass for a formula."""
    return Table(head, rows).to_csv(value_cell, separator)
