"""A Gradebook as the pandas frame that `gradebook()` returns."""

from __future__ import annotations

import csv
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from ..rules import check_range
from ..storage.copies import write_keeping
from ..storage.files import File, suffix_of
from ..storage.intake import MOST_TEXT
from ..teaching.progress.entries import instant
from .gradebook import Gradebook
from .insight import HeatMap, WrongAnswer, heat_map, wrong_answers
from .tallies import Totals, csv_bytes, table


class GradebookFrame(pd.DataFrame):
    """A frame that still knows the work behind it. What pandas makes of it is a plain frame."""

    _metadata = ["_book"]  # noqa: RUF012
    _book: Gradebook

    @property
    def notes(self) -> list[str]:
        """Damaged files, and names that need a look."""
        return list(map(str, self._book.notes))

    def by(self, *keys: str) -> GradebookFrame:
        """The same work in other groups, like `by("rule")` or `by("learner", "week")`."""
        return frame_of(self._book, keys)

    def save(self, file: File) -> None:
        """Write these groups as a .csv or .tsv file in which no name can pass for a formula.

        A file that holds anything else than an earlier state of this table is kept as a copy.
        """
        suffix = suffix_of(file)
        if suffix not in ("", ".csv", ".tsv"):
            raise ValueError(f"A gradebook is saved as .csv or .tsv, not {suffix}.")
        frame = pd.DataFrame(self).reset_index().astype(object)
        rows = frame.where(frame.notna(), None).to_numpy().tolist()
        separator = "\t" if suffix == ".tsv" else ","
        content = csv_bytes(list(frame.columns), rows, separator)
        loses_nothing = partial(_is_earlier_state, content, separator, self.index.nlevels)
        write_keeping(file, content, loses_nothing=loses_nothing)

    def _heat_map(self, by: str | None, lang: str) -> HeatMap:
        return heat_map(self._book, by, lang)

    def _wrong_answers(self, count: int, lang: str) -> list[WrongAnswer]:
        return wrong_answers(self._book, check_range("count", count, 1), lang)


def _is_earlier_state(content: bytes, separator: str, key_count: int, path: Path) -> bool:
    """Whether a file has the table in `content` as it was before more work came in, and nothing else."""
    if path.stat().st_size > MOST_TEXT:
        return False
    try:
        head, *rows = csv.reader(content.decode("utf-8-sig").splitlines(), delimiter=separator)
        old_head, *old_rows = csv.reader(path.read_text("utf-8-sig").splitlines(), delimiter=separator)
    except csv.Error:
        return False
    by_group = {tuple(row[:key_count]): row for row in rows}
    for old_row in old_rows:
        row = by_group.get(tuple(old_row[:key_count]), [])
        if len(row) != len(old_row) or not all(map(_may_become, head, old_row, row)):
            return False
    return head == old_head


def _may_become(column: str, old: str, new: str) -> bool:
    """Whether more work can turn one figure into the other. Raises ValueError if either is none."""
    if old in ("", new):
        return True
    if column == "first_try":
        return 0 <= float(old) <= 1
    if column == "last_seen":
        return instant(old) < instant(new)
    return column != "set" and int(old) < int(new)


def frame_of(book: Gradebook, by: Sequence[str]) -> GradebookFrame:
    """A frame of the gradebook's figures, with a row for each group of `by`."""
    head, rows = table(book, by)
    types: dict[str, Any] = dict.fromkeys(Totals._fields, int) | {"first_try": float, "handed_in": bool}
    plain = pd.DataFrame(rows, columns=head).astype({name: types[name] for name in head if name in types})
    if "last_seen" in head:
        plain["last_seen"] = pd.to_datetime(plain["last_seen"], utc=True).dt.floor("s")
    frame = GradebookFrame(plain.set_index(list(by)))
    frame._book = book
    return frame
