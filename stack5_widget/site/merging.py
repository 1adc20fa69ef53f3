"""Joins two tabs' versions of a learner's file, after one of them could not be stored.

Tabs usually write in turn, each onto what the other has stored. But when the browser's storage is full, a tab
has written a file in memory that no other tab sees, and one of those may then store a version of its own.
"""

import json
from pathlib import Path
from typing import Any

from ..collection.games_file import GamesFile
from ..storage.copies import keep_copy
from ..storage.files import write_atomically
from ..storage.json_data import Facts

_PROGRESS_ROWS = "log"


def merge_into(ours: str, base: str, theirs: str) -> None:
    """Make the file `ours` hold the changes of `theirs` too. Both began as `base`, which may be empty.

    If one cannot be read, theirs is kept beside ours. Files other than games and JSON (stored reviews, and
    the marks of live games) hold nobody's work, so theirs is taken.
    """
    path = Path(ours)
    own_content = path.read_bytes()
    base_content = Path(base).read_bytes()
    their_content = Path(theirs).read_bytes()
    try:
        if path.suffix == ".s5":
            _merge_games(path, base_content, their_content)
        elif path.suffix == ".json":
            versions = [json.loads(each or "{}") for each in (own_content, base_content, their_content)]
            write_atomically(path, json.dumps(_merged_facts(*versions), indent=1).encode())
        else:
            write_atomically(path, their_content)
    except (ValueError, TypeError, AttributeError):  # the last two for JSON of another shape
        write_atomically(path, their_content)
        keep_copy(path)
        write_atomically(path, own_content)


def _merge_games(path: Path, base: bytes, theirs: bytes) -> None:
    """Repeat our save as it would have gone: a board has read `base`, and finds `theirs` when it writes."""
    records = GamesFile(path, shared=True).state.records
    write_atomically(path, base)
    file = GamesFile(path, shared=True)
    write_atomically(path, theirs)
    file.save(records)


def _merged_facts(ours: Facts, base: Facts, theirs: Facts) -> Facts:
    """Their JSON object, with what we have changed in it. Of a progress file, all rows of both stay."""
    merged = dict(theirs)
    for key, value in ours.items():
        their_value = theirs.get(key)
        if value == base.get(key):
            continue
        if key == _PROGRESS_ROWS and their_value:
            merged[key] = _all_rows(value, their_value)
        elif isinstance(value, dict) and isinstance(their_value, dict):
            merged[key] = _merged_facts(value, base.get(key) or {}, their_value)
        else:
            merged[key] = value
    return merged


def _all_rows(ours: list[Any], theirs: list[Any]) -> list[Any]:
    """The rows of both, each once, in the order of their times."""
    rows = {json.dumps(row, sort_keys=True): row for row in [*theirs, *ours]}
    return sorted(rows.values(), key=lambda row: row.get("time", ""))
