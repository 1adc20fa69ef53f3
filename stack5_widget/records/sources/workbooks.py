"""The cells of a workbook (xlsx, xls or ods) as text."""

import io
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import IO, Any, TypeAlias
from zipfile import BadZipFile, ZipFile

from . import workbook_host

Rows: TypeAlias = Iterator[tuple[int, list[str]]]  # those that are not empty, with their numbers

MOST_UNPACKED = 50_000_000  # bytes
_MOST_COLUMNS = 1000
_MOST_SECONDS = 120


class WorkbookTooLargeError(ValueError):
    """It takes more memory, cells or time than a workbook is given."""


def is_workbook(data: bytes) -> bool:
    """Going by its start, which other office files share."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def open_zip(data: bytes) -> ZipFile:
    """Raises ValueError if it is damaged, or unpacks to more than MOST_UNPACKED."""
    try:
        archive = ZipFile(io.BytesIO(data))
    except (BadZipFile, NotImplementedError, OSError) as error:
        raise ValueError(f"It is a damaged zip file ({error}).") from None
    if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
        raise ValueError(f"It unpacks to more than {MOST_UNPACKED // 10**6} MB.")
    return archive


def count_sheets(path: Path) -> int:
    """Of an xlsx file, with the hidden ones and charts. 0 for any other file."""
    with suppress(BadZipFile, OSError), ZipFile(path) as archive:
        return sum(bool(re.fullmatch(r"xl/(work|chart)sheets/[^/]+", name)) for name in archive.namelist())
    return 0


def sheets(data: bytes, most_rows: int) -> Iterator[tuple[str, list[list[str]]]]:
    """Each visible sheet's name and first rows. Raises ValueError if the workbook cannot be read."""
    if data.startswith(b"PK"):
        open_zip(data).close()
    with tempfile.TemporaryFile() as file:
        file.write(data)
        with opened_workbook(file) as (_, found):
            for name, rows in found:
                table: list[list[str]] = []
                first = 0
                for number, cells in rows:
                    first = first or number
                    if number - first >= most_rows:
                        break
                    cells = cells[:_MOST_COLUMNS]
                    table += [[""] * len(cells) for _ in range(number - first - len(table))] + [cells]
                yield name, table


@contextmanager
def opened_workbook(file: IO[bytes]) -> Iterator[tuple[int, Iterator[tuple[str, Rows]]]]:
    """How many visible sheets hold anything, and their names and rows. `file` must be on disk.

    Raises ValueError if it cannot be read.
    """
    file.flush()
    file.seek(0)
    with tempfile.TemporaryFile() as rows:
        outcome = (workbook_host.dump if sys.platform == "emscripten" else _dump_apart)(file, rows)
        if "too_large" in outcome:
            raise WorkbookTooLargeError("It is too large, or has cells very far apart.")
        if "error" in outcome:
            raise ValueError(f"It is no workbook, or a damaged one ({outcome['error']}).")
        rows.seek(0)
        by_sheet = groupby(map(json.loads, rows), itemgetter(0))
        yield outcome["sheets"], ((name, (row[1:] for row in sheet)) for name, sheet in by_sheet)


def _dump_apart(file: IO[bytes], rows: IO[bytes]) -> dict[str, Any]:
    """In a process that may die in place of ours."""
    os.lseek(file.fileno(), 0, os.SEEK_SET)  # a buffered seek need not have moved the file itself
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "RUST_BACKTRACE": "0"}
    command = [sys.executable, workbook_host.__file__]
    with tempfile.TemporaryFile() as said:
        with subprocess.Popen(command, stdin=file, stdout=rows, stderr=said, env=environment) as process:
            try:
                in_bounds = _watch(process)
            finally:
                process.kill()
        said.seek(0)
        words = said.read().decode(errors="replace").strip()
    if not in_bounds or "memory allocation" in words or "MemoryError" in words:
        return {"too_large": True}
    last = words.rpartition("\n")[2]
    return (
        {"error": last or f"exit code {process.returncode}"} if process.returncode else dict(json.loads(last))
    )


def _watch(process: "subprocess.Popen[bytes]") -> bool:
    """Whether it ended within its limits. Only Linux holds a process to the memory that it allows itself."""
    deadline = time.monotonic() + _MOST_SECONDS
    while time.monotonic() < deadline:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.05)
            return True
        if sys.platform != "linux" and _memory_of(process.pid) > workbook_host.MOST_MEMORY:
            break
    return False


def _memory_of(pid: int) -> int:
    """With its children: on Windows, a virtual environment's python only starts the real one."""
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return sum(each.memory_info().rss for each in (process, *process.children()))
    return 0
