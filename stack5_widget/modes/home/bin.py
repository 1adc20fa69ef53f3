"""A learner's bin: what a tap has deleted, for long enough to bring it back.

Each thing in it is one file, `deleted-TIME-ID.json`, which never changes. So several boards can share it.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from time import time

from ...importing import parse_game
from ...records import Game
from ...storage.decoding import decode
from ...storage.ids import new_id
from ...storage.intake import parse_json
from ...storage.json_data import typed
from ..classroom.class_store import FolderStore
from ..view.links import Link

FORMAT = 1
DAYS_KEPT = 30
MOST_KEPT = 500  # things; beyond that, the oldest go

_PREFIX = "deleted-"
_FILE_NAME = re.compile(rf"{_PREFIX}([0-9]{{1,15}})-\w+\.json")


def has_expired(deleted_at: float) -> bool:
    """Whether what was deleted at this time, in seconds since 1970, is past bringing back."""
    return time() - deleted_at > DAYS_KEPT * 24 * 3600


@dataclass
class Deleted:
    """One thing in the bin: a game's `record`, some `files` of the folder, or the `link` to a position."""

    format: int
    label: str = ""
    record: str = ""
    files: dict[str, str] = field(default_factory=dict)
    link: str = ""

    @cached_property
    def game(self) -> Game | None:
        """The game, if this is one and it can be read."""
        with suppress(ValueError):
            return parse_game(self.record) if self.record else None
        return None


class Bin:
    """Keeps deleted things in a learner's folder, for `DAYS_KEPT` days."""

    def __init__(self, store: FolderStore) -> None:
        self._store = store
        self._read: dict[str, Deleted | None] = {}  # by file name; None for a damaged one
        self._latest = 0  # the time in the name that this board gave last
        self._clear_out()

    def contents(self) -> dict[str, Deleted]:
        """All that is in the bin by the name of its file, oldest first. Damaged files are passed over."""
        found = {name: self._entry(name) for name in self._names() if not has_expired(_time_of(name))}
        return {name: entry for name, entry in found.items() if entry}

    def keep_game(self, game: Game) -> None:
        """Keep a game as it is, before it is deleted or loses moves."""
        self._keep(Deleted(FORMAT, record=str(game)))

    def keep_files(self, label: str, files: Mapping[str, bytes]) -> None:
        """Keep some of the folder's files, such as an assignment's, which the user knows as `label`."""
        texts = {name: decode(content) for name, content in files.items()}
        self._keep(Deleted(FORMAT, label, files=texts))

    def keep_link(self, label: str, link: Link) -> None:
        """Keep what a link can build anew, such as a position."""
        self._keep(Deleted(FORMAT, label, link=str(link)))

    def remove(self, names: list[str]) -> None:
        """Take things out of the bin, by the names of their files."""
        if names:
            self._store.put(dict.fromkeys(names))

    def _keep(self, entry: Deleted) -> None:
        self.remove([name for name, each in self.contents().items() if each == entry])
        self._latest = max(self._latest + 1, int(1000 * time()))  # so that the names keep their order
        name = f"{_PREFIX}{self._latest}-{new_id()}.json"
        stored = {key: value for key, value in vars(entry).items() if value}
        self._store.put({name: json.dumps(stored, indent=1).encode()})
        self._clear_out()

    def _clear_out(self) -> None:
        """Delete for good what is too old, or too much."""
        names = self._names()
        self.remove([*names[:-MOST_KEPT], *(name for name in names if has_expired(_time_of(name)))])

    def _names(self) -> list[str]:
        return sorted(filter(_FILE_NAME.fullmatch, self._store.names(_PREFIX)), key=_time_of)

    def _entry(self, name: str) -> Deleted | None:
        if name not in self._read:
            self._read[name] = None
            with suppress(ValueError):
                entry = typed(parse_json(decode(self._store.get(name) or b""), name, "bin file"), Deleted)
                Link.parse(entry.link)  # a broken one makes the file count as damaged
                self._read[name] = entry if entry.format == FORMAT else None
        return self._read[name]


def _time_of(name: str) -> float:
    """When the thing in the bin's file of this name was deleted, in seconds since 1970."""
    return int(name.split("-")[1]) / 1000
