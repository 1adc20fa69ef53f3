"""Gives each game one live board: the one that opened it last, in whichever process or tab."""

from __future__ import annotations

import atexit
import os
from collections.abc import Hashable, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from weakref import WeakValueDictionary

from ..storage.ids import new_id
from .keeper import Keeper

NOTE_SUFFIX = ".live"

_newest: WeakValueDictionary[Hashable, Claim] = WeakValueDictionary()  # of this process, by subject


class Claim:
    """A board's right to go on with a game. Making one takes the right from whoever had it.

    If the `subject` is a path, a note is put there that names the holder, so that other processes and tabs
    see it too. Nobody waits for a claim, so the note of a killed process is in nobody's way.
    """

    def __init__(self, subject: Hashable) -> None:
        self._subject = subject
        self._note = subject if isinstance(subject, Path) else None
        self._name = new_id().encode()
        self._is_published = False
        _newest[subject] = self

    @property
    def is_lost(self) -> bool:
        """Whether another board has opened the game since, even if it has left it again."""
        return self.is_lost_in_process or (self._is_published and self._holder() != self._name)

    @property
    def is_lost_in_process(self) -> bool:
        """Whether a board of this process has taken it. That needs no look at a file."""
        return _newest.get(self._subject) is not self

    @property
    def is_free(self) -> bool:
        """Whether no board holds the game now."""
        return self._subject not in _newest and not self._holder()

    def publish(self) -> None:
        """Tell other processes, once. If the note cannot be written, they go by the game's file alone."""
        if self._note and not (self._is_published or self.is_lost_in_process):
            with suppress(OSError):
                self._note.parent.mkdir(parents=True, exist_ok=True)
                self._note.write_bytes(self._name)
                self._is_published = True

    def release(self) -> None:
        """Leave the game. A newer board's claim stays."""
        if not self.is_lost_in_process:
            del _newest[self._subject]
        if self._note and self._holder() == self._name:
            with suppress(OSError):
                self._note.unlink()

    def _holder(self) -> bytes:
        """The name in the note, or nothing."""
        with suppress(OSError):
            return self._note.read_bytes() if self._note else b""
        return b""


class Claims(Keeper):
    """The claims on whichever games a board is playing. A flush writes and removes their notes."""

    def __init__(self) -> None:
        super().__init__(str)
        self._held: dict[Path, Claim] = {}  # replaced and never changed, since another thread flushes it
        self._left: list[Claim] = []

    @property
    def claims(self) -> list[Claim]:
        return list(self._held.values())

    def hold(self, notes: Iterable[Path]) -> None:
        """Claim the games with these notes, unless they are held already, and leave all others."""
        before = self._held
        self._held = {note: before.get(note) or Claim(note) for note in notes}
        if self._held != before:
            self._left += [claim for note, claim in before.items() if note not in self._held]
            self.dirty = True

    def close(self) -> None:
        self.hold([])
        self.flush()

    def _save(self) -> None:
        while self._left:
            self._left.pop().release()
        for claim in self.claims:
            claim.publish()


@atexit.register
def _remove_notes() -> None:
    """Leave no notes behind for boards that were never closed."""
    for claim in list(_newest.values()):
        claim.release()


def note_for(file: Path, *part: object) -> Path:
    """The place for the note on a user's file, or a part of it: in their cache, to keep their folder tidy."""
    from platformdirs import user_cache_path

    name = sha256(os.fsencode(file) + ascii(part).encode()).hexdigest()[:32]
    return user_cache_path("stack5", appauthor=False) / f"{name}{NOTE_SUFFIX}"
