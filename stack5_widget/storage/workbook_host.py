"""Turns a workbook into lines of JSON. It runs in a child process, and imports nothing of the package.

The library holds a whole sheet in memory, and ends its process if that cannot be had. A few bytes can ask
for any amount.
"""

import json
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

MOST_MEMORY = 400_000_000  # bytes
MOST_CELLS = 10_000_000  # with the empty ones among them
MOST_TEXT = 100_000_000  # characters


def dump(workbook: IO[bytes], rows: IO[bytes]) -> dict[str, Any]:
    """Write [sheet's name, row's number, cells] for each row that is not empty.

    Gives the number of `sheets` that hold anything, or `too_large`, or the library's `error`.
    """
    names, text = set(), 0
    try:
        for row in _rows(workbook):
            names.add(row[0])
            text += sum(map(len, row[2]))
            if text > MOST_TEXT:
                raise MemoryError
            rows.write(json.dumps(row).encode() + b"\n")
    except MemoryError:
        return {"too_large": True}
    except (KeyboardInterrupt, ImportError):
        raise
    except BaseException as error:  # a panic in Rust is no Exception
        return {"too_large": True} if "limit exceeded" in str(error) else {"error": str(error)[:200]}
    return {"sheets": len(names)}


def _rows(workbook: IO[bytes]) -> Iterator[tuple[str, int, list[str]]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book, cells = CalamineWorkbook.from_filelike(workbook), 0
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        with warnings.catch_warnings():
            # We never ask for merged cells, so either default will do. The page's release has no such option.
            warnings.filterwarnings("ignore", "The default load_merged_cells", DeprecationWarning)
            sheet = book.get_sheet_by_name(about.name)
        if not sheet.end:
            continue
        cells += (sheet.end[0] + 1) * sheet.width
        if cells > MOST_CELLS:
            raise MemoryError
        for number, row in enumerate(sheet.iter_rows(), 1):
            if row.count("") < len(row):
                yield about.name, number, list(map(_text, row))


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _serve() -> None:
    """Answer the parent's one message, which names the `workbook` and the file for its `rows`."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    paths = json.loads(sys.stdin.readline())
    with open(paths["workbook"], "rb") as workbook, open(paths["rows"], "wb") as rows:
        outcome = dump(workbook, rows)
    print(json.dumps(outcome), flush=True)


if __name__ == "stack5":
    _serve()
