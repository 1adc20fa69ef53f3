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

# Exit codes
FAILED = 1
INTERRUPTED = 130


def deliver(result: Any, output: str | None) -> int:
    """Print a review, a match or a tournament, save it to `output` if given, and return the exit code.

    It is saved even if printing fails.
    """
    try:
        print(result)
    finally:
        if output:
            result.save(output)
    if output:
        print(f"Wrote {output}")
    return 0 if result.complete else INTERRUPTED


def check_output(options: argparse.Namespace, *, report: bool = False) -> None:
    """Refuse an output file that cannot or should not be written, before the work, which may be long.

    With `report`, it may also be an HTML page.
    """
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
    """Within this, warnings go to `report`, and none about a record is held back as a repeat."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", RecordWarning)
        warnings.showwarning = lambda message, *_, **__: report(message)
        yield


def complain(problem: object, kind: str = "error") -> None:
    """Print an error or a warning to standard error."""
    print(f"{kind}: {problem}", file=sys.stderr)


def quantity(number: int, one: str, many: str = "") -> str:
    """A number with its noun, as in "1 game" and "1,200 games". `many` is an irregular plural."""
    plural = many or f"{one}s"
    return f"{number:,} {one if number == 1 else plural}"
