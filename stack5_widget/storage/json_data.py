"""Data from JSON files: checking its types, and keeping a small file of named facts."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from .decoding import decode
from .intake import parse_json
from .synced import SyncedFile

T = TypeVar("T")
Facts: TypeAlias = dict[str, Any]


class FieldError(ValueError):
    """Data whose `field` is missing, or has the wrong type. That is '' if the data as a whole has."""

    def __init__(self, text: str, field: str = "") -> None:
        super().__init__(text)
        self.field = field


def typed(data: object, schema: type[T]) -> T:
    """Data from `read_json` or `parse_json` as a `schema`, such as a dataclass. Raises FieldError.

    Fields that the schema lacks are passed over.
    """
    import msgspec  # here, so that a board with no file to read starts without it

    try:
        return msgspec.convert(data, schema)
    except (msgspec.ValidationError, UnicodeError) as error:  # the latter for a key that is no sound text
        cause, _, place = str(error).partition(" - at ")
    place = place.strip("`$.")  # like players[2].level
    where = f" in {place}" if place else ""
    missing = re.fullmatch(r"Object missing required field `(\w+)`", cause)
    if missing:
        raise FieldError(f"{missing[1]!r} is missing{where}", missing[1])
    raise FieldError(f"it has a wrong value{where} ({cause})", place.rpartition(".")[2])


class FactsFile(SyncedFile[Facts, Facts]):
    """A JSON object in a folder of ours. A save sets some keys, and leaves the others as it finds them.

    So two boards undo nothing of each other's, and what a later release has added stays.
    In place of a damaged file, the facts that were last known count.
    """

    def __init__(self, path: Path, format: int) -> None:
        super().__init__(path, {}, make_folder=True)
        self._format = format

    def load(self) -> Facts:
        return read_facts(self.path) or self.state

    def dump(self, state: Facts) -> bytes:
        return json.dumps(state, indent=1).encode()

    def merge(self, stored: Facts, edit: Facts) -> Facts:
        return {"format": self._format, **stored, **edit}


def read_facts(path: Path) -> Facts:
    """The object in a JSON file. One that is missing or damaged counts as empty."""
    with suppress(OSError, ValueError):
        facts = parse_json(decode(path.read_bytes()), path.name, "file of facts")
        if isinstance(facts, dict):
            return facts
    return {}
