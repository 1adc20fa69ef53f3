"""Who is in a room, and who may come in."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from itertools import chain, count
from time import monotonic, time
from typing import NamedTuple

from ....storage.ids import new_id
from ....text import clipped, name_key
from ....text.errors import quote
from ....tournaments.entries import entry_name
from ...learn.learner import LONGEST_NAME
from .errors import RoomError
from .files import Keys, Member, RoomFile, Settings, hashed

MOST_PLAYERS = 250
TRANSFER_MINUTES = 10
_MEETING_SECONDS = 12 * 3600  # whoever came longer ago than this belongs to an earlier meeting
_SEEN_EVERY_SECONDS = 3600
_JOINERS = "\u200c\u200d"  # invisible, but Persian, Indic scripts and emoji need them
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


class WrongKeyError(RoomError):
    """A device that the room does not know has brought neither its secret nor its code."""


class Transfer(NamedTuple):
    """Keys that move a member's seat to the device that brings them: once, and `until` a time."""

    keys: Keys
    until: float


class Members:
    """The room's players. No two have one name: a namesake gets a number. `changed` hears of each change."""

    def __init__(self, file: RoomFile[Settings], changed: Callable[[], None]) -> None:
        self._file = file
        self._changed = changed
        self.by_id = {member.id: member for member in file.state.members}  # replaced, and never changed
        self.present: frozenset[str] = frozenset()  # the ids of those whose device is connected
        self._opened_at = monotonic()
        self._left_at: dict[str, float] = {}
        self._transfers: dict[str, Transfer] = {}

    @property
    def current(self) -> list[Member]:
        """Those who have come to this meeting, even if their device is asleep, in the order of joining."""
        since = time() - _MEETING_SECONDS
        return [each for each in self.by_id.values() if each.seen > since or each.id in self.present]

    def find(self, name: str) -> Member | None:
        """The member of this name, whatever the case and spacing, or None."""
        key = name_key(name)
        return next((member for member in self.by_id.values() if name_key(member.name) == key), None)

    def named(self, name: str) -> Member:
        """As `find`, but an unknown name raises a RoomError that suggests a similar one."""
        if not isinstance(name, str):
            raise TypeError(f"Give a player's name, as in room.players, not {name!r:.60}.")
        found = self.find(name)
        if found:
            return found
        near = get_close_matches(name, [member.name for member in self.by_id.values()], 1)
        if near:
            raise RoomError("room.refusal.misspelt", name=quote(name), near=quote(near[0]))
        raise RoomError("room.refusal.unknown", name=quote(name))

    def get(self, id: str) -> Member:
        """The member with this id. Raises RoomError if they have been removed."""
        member = self.by_id.get(id)
        if not member:
            raise RoomError("room.refusal.gone")
        return member

    def seconds_away(self, id: str) -> float:
        """For how long a member's device has not been connected."""
        return 0 if id in self.present else monotonic() - self._left_at.get(id, self._opened_at)

    def note_presence(self, id: str, is_present: bool) -> None:
        """Take note that a member's device has come or gone."""
        self.present = self.present | {id} if is_present else self.present - {id}
        self._left_at[id] = monotonic()
        self._changed()

    def admit(self, token: str, key: str, name: str) -> Member:
        """Writes. The member whose device has this token; a new one needs the room's key and a name."""
        device = hashed(token)
        with self._file.lock:
            member = self._transferred(key, device) or self._of_device(device) or self._new(key, name, device)
            if time() > member.seen + _SEEN_EVERY_SECONDS:
                member = replace(member, seen=int(time()))
            if self.by_id.get(member.id) != member:
                earlier = self._of_device(device)  # whose seat the device gives up for a transferred one
                self._store(
                    self.by_id | ({earlier.id: replace(earlier, device="")} if earlier else {}), member
                )
            if self._opens(key, member.id):
                del self._transfers[member.id]
            return member

    def is_key(self, key: str) -> bool:
        """Whether `key` opens the room, or a seat that is being moved."""
        return self._file.state.keys.fit(key) or any(self._opens(key, id) for id in self.by_id)

    def offer_transfer(self, id: str) -> Keys:
        """New keys with which another device takes this member's seat. Until then the old one keeps it."""
        keys = Keys.new()
        while self.is_key(keys.code):
            keys = Keys.new()
        self._transfers[id] = Transfer(keys, monotonic() + 60 * TRANSFER_MINUTES)
        return keys

    def transfer_of(self, id: str) -> Keys | None:
        """The keys that move this member's seat, while they are valid."""
        transfer = self._transfers.get(id)
        return transfer.keys if transfer and monotonic() < transfer.until else None

    def free_name(self, id: str, name: str) -> str:
        """The name, tidied, if the member with this id may take it. Raises RoomError if not."""
        name = checked_name(name)
        owner = self.find(name)
        if owner and owner.id != id:
            raise RoomError("room.refusal.name_taken", name=name)
        return name

    def rename(self, id: str, name: str) -> None:
        """Writes a member's new name."""
        with self._file.lock:
            self._store(self.by_id, replace(self.get(id), name=self.free_name(id, name)))

    def remove(self, id: str) -> None:
        """Writes that a member is gone, which ends their device's token."""
        with self._file.lock:
            self._store({other: member for other, member in self.by_id.items() if other != id})

    def _opens(self, key: str, id: str) -> bool:
        keys = self.transfer_of(id)
        return bool(keys and keys.fit(key))

    def _transferred(self, key: str, device: str) -> Member | None:
        moved = (member for id, member in self.by_id.items() if self._opens(key, id))
        return next((replace(member, device=device) for member in moved), None)

    def _of_device(self, device: str) -> Member | None:
        return next((member for member in self.by_id.values() if member.device == device), None)

    def _new(self, key: str, name: str, device: str) -> Member:
        settings = self._file.state
        if not settings.keys.fit(key):
            raise WrongKeyError("room.refusal.key")
        if not settings.door_open:
            raise RoomError("room.refusal.door")
        if len(self.by_id) >= MOST_PLAYERS:
            raise RoomError("room.refusal.full", most=MOST_PLAYERS)
        name = checked_name(name)
        taken = {name_key(member.name) for member in self.by_id.values()}
        names = chain([name], (f"{name} ({number})" for number in count(2)))
        return Member(new_id(), next(each for each in names if name_key(each) not in taken), device, 0)

    def _store(self, by_id: dict[str, Member], *changed: Member) -> None:
        by_id = by_id | {member.id: member for member in changed}
        self._file.change(members=tuple(by_id.values()))
        self.by_id = by_id
        self._changed()


def checked_name(name: str) -> str:
    """A typed name, without what is invisible or would turn the text around it. Raises RoomError."""
    words = " ".join(name.split())
    visible = "".join(filter(_may_be_in_name, words))
    name = clipped(" ".join(visible.split()), LONGEST_NAME)
    if not name.strip(f" {_JOINERS}"):
        raise RoomError("home.name.empty")
    try:
        return entry_name(name)
    except ValueError:  # a tournament would take it for a bot's file
        raise RoomError("room.refusal.odd_name") from None


def _may_be_in_name(letter: str) -> bool:
    is_invisible = letter in _BLANK_LETTERS or unicodedata.category(letter) in ("Cc", "Cf", "Cs")
    return letter in _JOINERS or not is_invisible
