"""The rows of a learner's progress, and the JSON file that holds them."""

import json
import re
from collections.abc import Iterable
from datetime import datetime, timezone
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, NamedTuple, TypeAlias, get_type_hints

from ...storage.files import File, name_of
from ...storage.ids import is_id
from ...storage.intake import read_json
from ...storage.json_data import FieldError, typed
from .stamps import same_assignment

FORMAT = 3
PRACTICE = "practice"  # in place of an assignment's stamp, for what was done on a board outside of any
END = b"\n]}\n"  # what follows the last row
_KIND = "stack5-progress"
_ROWS_KEYS = {1: "attempts", 2: "log", 3: "log"}  # by format
# A row ends with a text, its time. A quote after a backslash is within a text; one after a space opens it.
_ROW_END = re.compile(rb'(?<![\\ ])"}')
# ISO 8601, but only what pandas can hold too.
_TIME = re.compile(
    r"((?:19[7-9]|2[01]\d)\d-\d\d-\d\d)"
    r"(?:([T ]\d\d:\d\d(?::\d\d)?)(?:\.(\d{1,9}))?(?:Z|([+-][01]\d)(?::?([0-5]\d))?)?)?",
    re.ASCII,
)


class Attempt(NamedTuple):
    """One try. `solved` says that it finished its task; a right step in a longer puzzle is only `correct`."""

    exercise: str
    topic: str
    rule: int | None
    answer: str
    correct: bool
    solved: bool
    hints: int
    broken: str  # the rule that forbade the tile, like "not_flat", or ""
    time: str  # ISO 8601, in UTC
    assignment: str = ""  # the stamp of the one that it was made in, or PRACTICE; empty if not known


class Visit(NamedTuple):
    """A note that the learner came to a task, or was `hinted` there. `hints` counts all so far."""

    exercise: str
    topic: str
    rule: int | None
    prompt: str
    hints: int
    time: str
    hinted: bool = False
    assignment: str = ""
    asked: str = ""  # of a teacher's own task, what `asked_by` gave


class Head(NamedTuple):
    """What a file or a code says before its rows: whose they are, and in a hand-in what it is for."""

    name: str = ""
    learner: tuple[str, ...] = ()  # ids
    assignment: str = ""  # a stamp
    title: str = ""


LogRow: TypeAlias = Attempt | Visit
_VALUES = {kind: attrgetter(*kind._fields) for kind in (Attempt, Visit)}


class NotProgressError(ValueError):
    """Sound JSON that was never a progress file."""


def is_free(row: LogRow) -> bool:
    """Whether a row belongs to no assignment that we know of."""
    return row.assignment in ("", PRACTICE)


def counts_for(row: LogRow, stamp: str) -> bool:
    """Whether a row counts for the assignment with this stamp: it was made in that one, or in none."""
    return is_free(row) or same_assignment(row.assignment, stamp)


def now() -> str:
    """The time for a new row, fine enough to tell two boards' tries apart, however alike."""
    return datetime.now(timezone.utc).isoformat(timespec="microseconds")


def instant(time: str) -> datetime:
    """A row's time in UTC. Raises ValueError. Python 3.10's own parser takes too few of the forms."""
    found = _TIME.fullmatch(time)
    if not found:
        raise ValueError(time)
    day, clock, fraction, hours, minutes = found.groups("")
    plain = datetime.fromisoformat(f"{day}{clock or 'T00:00'}{hours or '+00'}:{minutes or '00'}")
    microseconds = int(fraction[:6].ljust(6, "0"))
    return plain.replace(microsecond=microseconds).astimezone(timezone.utc)


def file_bytes(head: Head, entries: Iterable[LogRow]) -> bytes:
    """The content of a learner's progress file, with a row a line."""
    known = {name: value for name, value in head._asdict().items() if value}
    start = json.dumps({"kind": _KIND, "format": FORMAT, "name": head.name} | known).removesuffix("}")
    return f'{start}, "{_ROWS_KEYS[FORMAT]}": [\n'.encode() + row_bytes(entries) + END


def row_bytes(entries: Iterable[LogRow]) -> bytes:
    """The lines of some rows, with commas between."""
    return ",\n".join(json.dumps(_row(entry)) for entry in entries).encode()


def can_grow(data: bytes) -> bool:
    """Whether the file is laid out as we write it, so that more rows can go in before its END."""
    start = file_bytes(Head(), ()).partition(b'"name"')[0]
    return data.startswith(start) and data.endswith(b"}" + END)


def last_row_end(data: bytes) -> int:
    """Where the last whole row ends in a file that may be cut, or 0 if it has none."""
    return max((found.end() for found in _ROW_END.finditer(data)), default=0)


def read_entries(file: File) -> tuple[Head, list[LogRow]]:
    """The head and the rows in a progress file. Raises ValueError, naming the file and cause."""
    data = read_json(file, "progress file")
    name = name_of(file)
    if not isinstance(data, dict) or data.get("kind") != _KIND:
        raise NotProgressError(f"{name} is not a Stack5 progress file.")
    version = data.get("format")
    if type(version) is int and version > FORMAT:
        raise ValueError(f"{name} has format {version}, from a later release. Upgrade stack5-widget.")
    key = _ROWS_KEYS[version] if version in (1, 2, 3) else ""
    rows = data.get(key)
    if not isinstance(rows, list):
        raise ValueError(f"{name} is damaged: it lacks a valid 'format' or its list of {key or 'log'!r}.")
    entries = [
        checked_entry(row, f"{name} is damaged: attempt {number}") for number, row in enumerate(rows, 1)
    ]
    return checked_head(data, f"{name} is damaged: it"), entries


def checked_head(data: dict[str, Any], where: str) -> Head:
    """The head among stored data. Raises ValueError, whose text begins with `where`."""
    learner = data.get("learner", [])
    if not (isinstance(learner, list) and all(map(is_id, learner))):
        raise ValueError(f"{where} has no valid 'learner'.")
    name, assignment, title = (str(data.get(key) or "") for key in ("name", "assignment", "title"))
    return Head(name, tuple(learner), assignment, title)


def checked_entry(row: object, where: str) -> LogRow:
    """A stored row as an Attempt or a Visit. Raises ValueError, whose text begins with `where`."""
    fields = row if isinstance(row, dict) else {}
    kind = Visit if "prompt" in fields and "answer" not in fields else Attempt
    try:
        checked = typed(fields, _schema(kind))
    except FieldError as error:
        raise ValueError(f"{where} has no valid {error.field!r}.") from None
    try:
        instant(checked.time)
    except ValueError:
        raise ValueError(f"{where} has the time {checked.time!r:.60}, which is not ISO 8601.") from None
    return kind(*_VALUES[kind](checked))


@cache
def _schema(kind: type[LogRow]) -> type[Any]:
    """The type of the JSON object that stores a `kind` of row: the same fields, with limits on numbers."""
    from msgspec import NODEFAULT, Meta, defstruct

    count: Any = Annotated[int, Meta(ge=0, lt=10**9)]
    types = get_type_hints(kind) | {"rule": count | None, "hints": count}
    fields = [(name, types[name], kind._field_defaults.get(name, NODEFAULT)) for name in kind._fields]
    return defstruct(kind.__name__, fields)


def _row(entry: LogRow) -> dict[str, object]:
    """A row as it is stored. The time comes last, which `last_row_end` relies on."""
    row = entry._asdict()
    for name in entry._field_defaults:
        if not row[name]:
            del row[name]
    row["time"] = row.pop("time")
    return row
