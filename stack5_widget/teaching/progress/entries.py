"""The rows of a learner's progress, and the JSON file that holds them."""

import json
import re
from collections.abc import Iterable
from datetime import datetime, timezone
from typing import NamedTuple, TypeAlias, get_type_hints

from ...storage.files import File, name_of
from ...storage.intake import read_json

FORMAT = 2
END = b"\n]}\n"
_KIND = "stack5-progress"
_LISTS = {1: "attempts", 2: "log"}  # the key of the rows, by format
# Only what pandas can hold too.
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


class Visit(NamedTuple):
    """The learner came to a task, or was `hinted` there. `hints` counts all taken at it so far."""

    exercise: str
    topic: str
    rule: int | None
    prompt: str
    hints: int
    time: str
    hinted: bool = False


Entry: TypeAlias = Attempt | Visit
_TYPES = {kind: get_type_hints(kind) for kind in (Attempt, Visit)}


class NotProgressError(ValueError):
    """Sound JSON that was never a progress file."""


def now() -> str:
    """Finely enough to tell two boards' tries apart, however alike."""
    return datetime.now(timezone.utc).isoformat(timespec="microseconds")


def instant(time: str) -> datetime:
    """Raises ValueError. Python 3.10's own parser takes too few of the forms."""
    if not (found := _TIME.fullmatch(time)):
        raise ValueError(time)
    day, clock, fraction, hours, minutes = found.groups("")
    plain = datetime.fromisoformat(f"{day}{clock or 'T00:00'}{hours or '+00'}:{minutes or '00'}")
    return plain.replace(microsecond=int(fraction[:6].ljust(6, "0"))).astimezone(timezone.utc)


def file_bytes(name: str, entries: Iterable[Entry]) -> bytes:
    head = json.dumps({"kind": _KIND, "format": FORMAT, "name": name})[:-1]
    return f'{head}, "{_LISTS[FORMAT]}": [\n'.encode() + row_bytes(entries) + END


def row_bytes(entries: Iterable[Entry]) -> bytes:
    return ",\n".join(json.dumps(_row(entry)) for entry in entries).encode()


def can_grow(data: bytes) -> bool:
    """Whether the file is laid out as we write it, so that more rows can go in before its END."""
    return data.startswith(file_bytes("", ()).partition(b'"name"')[0]) and data.endswith(b"}" + END)


def read_entries(file: File) -> tuple[str, list[Entry]]:
    """The learner's name, and the rows."""
    data, name = read_json(file, "progress file"), name_of(file)
    if not isinstance(data, dict) or data.get("kind") != _KIND:
        raise NotProgressError(f"{name} is not a Stack5 progress file.")
    version = data.get("format")
    if type(version) is int and version > FORMAT:
        raise ValueError(f"{name} has format {version}, from a later release. Upgrade stack5-widget.")
    key = _LISTS.get(int(version), "") if version in (1, 2) else ""
    if not isinstance(rows := data.get(key), list):
        raise ValueError(f"{name} is damaged: it lacks a valid 'format' or its list of {key or 'log'!r}.")
    entries = [
        checked_entry(row, f"{name} is damaged: attempt {number}") for number, row in enumerate(rows, 1)
    ]
    return str(data.get("name") or ""), entries


def checked_entry(row: object, where: str) -> Entry:
    fields = row if isinstance(row, dict) else {}
    kind = Visit if "prompt" in fields and "answer" not in fields else Attempt
    fields = kind._field_defaults | fields
    for field, wanted in _TYPES[kind].items():
        value = fields.get(field, ...)
        if not isinstance(value, wanted) or (isinstance(value, int) and not 0 <= value < 10**9):
            raise ValueError(f"{where} has no valid {field!r}.")
    try:
        instant(fields["time"])
    except ValueError:
        raise ValueError(f"{where} has the time {fields['time']!r:.60}, which is not ISO 8601.") from None
    return kind(*(fields[field] for field in kind._fields))


def _row(entry: Entry) -> dict[str, object]:
    """The time comes last: a file that a power cut left unfinished is cut after the last one."""
    row = entry._asdict()
    time = row.pop("time")
    return {name: value for name, value in row.items() if value or name != "hinted"} | {"time": time}
