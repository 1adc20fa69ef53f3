"""A workbook's sheets as lines of text, a row a line, so that they read as a saved table would."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO

from ..errors import MAX_BYTES, Fault, Unreadable, Words
from .foreign import Foreign, office_kind
from .lines import Line
from .packing import TooLarge
from .spelling import plain
from .workbook_host import MOST_CELLS, MOST_MEMORY
from .workbooks import Rows, WorkbookTooLargeError, opened_workbook


@contextmanager
def sheet_lines(file: IO[bytes]) -> Iterator[tuple[int, Iterator[tuple[str, Iterator[Line]]]]]:
    """How many sheets hold anything, and their names and lines. A line's number is its row's."""
    with ExitStack() as stack:
        try:
            count, sheets = stack.enter_context(opened_workbook(file))
        except WorkbookTooLargeError:
            limits = Words("large_workbook", cells=MOST_CELLS // 10**6, memory=MOST_MEMORY // 10**6)
            raise TooLarge(limits, 1) from None
        except ValueError as error:
            file.seek(0)
            if cause := office_kind(file.read(10 * MAX_BYTES)):
                raise Foreign(cause, 1) from None
            detail = str(error).partition("(")[2].removesuffix(").")
            raise Unreadable(Words("damaged_workbook", error=detail), 1) from None
        yield count, ((name, _lines(rows)) for name, rows in sheets)


def _lines(rows: Rows) -> Iterator[Line]:
    above = 0
    for number, cells in rows:
        text = "\t".join(map(_cell, cells))
        size, simple = len(text.encode(errors="replace")), plain(text)
        if size > MAX_BYTES:
            yield Line(number, "\0", "\0", False, fault=Fault(Words("long_line"), number))
        elif simple.strip():
            yield Line(number, text, simple, number > above + 1, size + 1)
        else:
            continue
        above = number


def _cell(text: str) -> str:
    """Quoted only where it must be, since a sheet may hold the lines of a record."""
    return '"' + text.replace('"', '""') + '"' if "\t" in text or text.lstrip().startswith('"') else text
