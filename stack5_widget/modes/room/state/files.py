"""The small JSON files that only a room itself reads, and what the main one holds."""

from __future__ import annotations

import json
import secrets
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ....storage.errors import NoJsonError
from ....storage.intake import read_json
from ....storage.json_data import FieldError, typed
from ....storage.synced import SyncedFile
from ....text.errors import UserError

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")

FORMAT = 1
CODE_DIGITS = 6


@dataclass(frozen=True)
class Keys:
    """What lets a device in: the `secret` in a link, or the short `code` that is typed in its place."""

    secret: str
    code: str

    @classmethod
    def new(cls) -> Keys:
        """Keys that nobody can foresee."""
        return cls(new_secret(), f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}")

    def fit(self, key: str) -> bool:
        """Whether `key` is one of the two."""
        return is_same_secret(key, self.secret) or is_same_secret(key, self.code)


@dataclass(frozen=True)
class Member:
    """A player of the room. `device` is a hash of their device's token, and `seen` when they last came."""

    id: str
    name: str
    device: str
    seen: int  # seconds since 1970, to within an hour


@dataclass(frozen=True)
class Settings:
    """What a room needs in order to come back as it was.

    `tournament` and `activity` are paths from the room's folder, or empty. The activity holds up the games
    that are numbered up to `last_held`.
    """

    keys: Keys
    host_secret: str
    port: int = 0
    was_on_network: bool = False
    door_open: bool = True
    members: tuple[Member, ...] = ()
    tournament: str = ""
    activity: str = ""
    last_held: int = 0


class RoomFile(SyncedFile[T, T], Generic[T]):
    """A dataclass as a JSON file. Hold `lock` from reading its `state` to a `change` that depends on that."""

    def __init__(self, path: Path, kind: str, empty: T) -> None:
        """Read the file if it is there. Raises UserError if it is damaged or too new."""
        super().__init__(path, empty)
        self.lock = RLock()
        self._kind = f"stack5 {kind}"
        self.refresh()

    def change(self, **fields: Any) -> None:
        """Writes the state with other values in these fields."""
        with self.lock:
            changed = replace(self.state, **fields)
            if changed != self.state or not self.stamp:
                self.save(changed)

    def load(self) -> T:
        try:
            match read_json(self.path, self._kind):
                case {"kind": self._kind, "format": int(format)} as data:
                    if format > FORMAT:
                        raise UserError("room.file.newer", file=self.path)
                    return typed(data, type(self.state))
        except (NoJsonError, FieldError) as error:
            raise UserError("room.file.damaged", error, file=self.path) from None
        raise UserError("room.file.damaged", file=self.path)

    def dump(self, state: T) -> bytes:
        import msgspec

        return json.dumps({"kind": self._kind, "format": FORMAT, **msgspec.to_builtins(state)}).encode()

    def merge(self, stored: T, edit: T) -> T:
        return edit  # a room has its folder to itself


def numbered_files(folder: Path, suffix: str) -> list[Path]:
    """The files in `folder` that are named by a number, in its order."""
    files = (path for path in folder.glob(f"*{suffix}") if path.stem.isdecimal())
    return sorted(files, key=lambda path: int(path.stem))


def new_secret() -> str:
    """A secret that is too long to be guessed."""
    return secrets.token_hex(16)


def is_same_secret(given: str, secret: str) -> bool:
    """Compare in a way whose speed tells nothing of the secret."""
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def hashed(secret: str) -> str:
    """What stands for a secret where that itself must not be kept or sent."""
    return sha256(secret.encode(errors="replace")).hexdigest()
