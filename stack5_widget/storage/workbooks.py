"""The cells of a workbook (xlsx, xls or ods) as text, read in a process that may die in place of ours."""

import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import IO, Any, TypeAlias
from zipfile import BadZipFile, ZipFile

from ..runtime.child import Child, ChildDied, ChildTooLarge, ChildTooSlow
from ..runtime.scheduler import finish
from . import workbook_host
from .errors import FileTooLargeError, UnreadableFileError
from .kinds import office_kind
from .workbook_host import MOST_CELLS, MOST_MEMORY

Rows: TypeAlias = Iterator[tuple[int, list[str]]]  # those that are not empty, with their numbers

_MOST_SECONDS = 120
_SEARCHED = 10_000_000  # bytes of a refused file in which to look for the signs of a document


def count_sheets(path: Path) -> int:
    """The number of sheets in an xlsx file, with the hidden ones and charts. 0 for any other file."""
    with suppress(BadZipFile, OSError), ZipFile(path) as archive:
        return sum(bool(re.fullmatch(r"xl/(work|chart)sheets/[^/]+", name)) for name in archive.namelist())
    return 0


@contextmanager
def opened_workbook(file: IO[bytes]) -> Iterator[tuple[int, Iterator[tuple[str, Rows]]]]:
    """How many visible sheets hold anything, and their names and rows. Raises UnreadableFileError."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        rows_path = Path(folder, "rows")
        file.seek(0)
        outcome = _dump(file, rows_path)
        if "too_large" in outcome:
            cells, memory = MOST_CELLS // 10**6, MOST_MEMORY // 10**6
            raise FileTooLargeError("files.large_workbook", cells=cells, memory=memory)
        if "error" in outcome:
            file.seek(0)
            damaged = UnreadableFileError("files.damaged_workbook", error=outcome["error"])
            raise office_kind(file.read(_SEARCHED)) or damaged
        with rows_path.open("rb") as rows:
            by_sheet = groupby(map(json.loads, rows), itemgetter(0))
            yield outcome["sheets"], ((name, (row[1:] for row in sheet)) for name, sheet in by_sheet)


def _dump(file: IO[bytes], rows_path: Path) -> dict[str, Any]:
    """Write the workbook's rows to `rows_path`, and give the outcome as `workbook_host.dump` does."""
    if sys.platform == "emscripten":  # a browser has no processes
        with rows_path.open("wb") as rows:
            return workbook_host.dump(file, rows)
    workbook_path = rows_path.with_name("workbook")
    with workbook_path.open("wb") as copy:
        shutil.copyfileobj(file, copy)
    search_path = os.pathsep.join(os.path.abspath(entry) for entry in sys.path if entry)
    environment = {"PYTHONPATH": search_path, "RUST_BACKTRACE": "0"}
    child = Child(Path(workbook_host.__file__), rows_path.parent, MOST_MEMORY / 2**20, environment)
    try:
        return finish(child.asking({"workbook": str(workbook_path), "rows": str(rows_path)}, _MOST_SECONDS))
    except (ChildTooLarge, ChildTooSlow):
        return {"too_large": True}
    except ChildDied:
        code, log = child.exit_code(), child.log().strip()
        if "memory allocation" in log or "MemoryError" in log:
            return {"too_large": True}
        return {"error": log.rpartition("\n")[2] or f"exit code {code}"}
    finally:
        child.kill()
