"""What the commands share: messages, exit codes and the output file."""

import argparse
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..records import RecordWarning
from ..records.writing import check_suffix

FAILED, INTERRUPTED = 1, 130


def deliver(result: Any, output: str | None) -> int:
    """Show a review, a match or a tournament, and save it."""
    try:
        print(result)
    finally:
        if output:
            result.save(output)
    if output:
        print(f"Wrote {output}")
    return 0 if result.complete else INTERRUPTED


def check_output(options: argparse.Namespace, *, report: bool = False) -> None:
    """Before the work, which may be long."""
    if options.output is None:
        return
    path = Path(options.output).expanduser()
    if not (report and path.suffix.lower() in (".html", ".htm")):
        check_suffix(path)
    if path.is_dir():
        raise IsADirectoryError(f"Cannot write {path}: it is a folder.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    if path.is_file() and not options.force:
        raise FileExistsError(f"{path} exists already. Choose another name, or add --force to replace it.")


@contextmanager
def reporting(report: Callable[[Warning | str], None]) -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.simplefilter("always", RecordWarning)
        warnings.showwarning = lambda message, *_, **__: report(message)
        yield


def complain(problem: object, kind: str = "error") -> None:
    print(f"{kind}: {problem}", file=sys.stderr)


def quantity(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
