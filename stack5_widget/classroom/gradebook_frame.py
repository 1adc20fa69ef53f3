"""A Gradebook as the pandas frame that `gradebook()` returns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import pandas as pd

from ..rules import check_range
from ..storage.files import File, suffix_of, write_atomically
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
        """Write these groups as a .csv or .tsv file in which no name can pass for a formula."""
        suffix = suffix_of(file)
        if suffix not in ("", ".csv", ".tsv"):
            raise ValueError(f"A gradebook is saved as .csv or .tsv, not {suffix}.")
        frame = pd.DataFrame(self).reset_index().astype(object)
        rows = frame.where(frame.notna(), None).to_numpy().tolist()
        separator = "\t" if suffix == ".tsv" else ","
        write_atomically(file, csv_bytes(list(frame.columns), rows, separator))

    def _heat_map(self, by: str | None, lang: str) -> HeatMap:
        return heat_map(self._book, by, lang)

    def _wrong_answers(self, count: int, lang: str) -> list[WrongAnswer]:
        return wrong_answers(self._book, check_range("count", count, 1), lang)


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
