"""A learner's name, language and places, in `learner.json`."""

import json
from pathlib import Path
from time import time
from typing import Any

from ...storage.files import stamp_of, write_atomically
from ...text import LANGUAGES, clipped
from ..context import Context
from ..kept_file import KeptFile
from ..learn.learner import LONGEST_NAME

FORMAT = 1
FILE_NAME = "learner.json"


class Profile:
    """`at` is the place where the learner was last, and `link(place)` what it showed.

    A damaged file counts as an empty one, and what a later release has added is passed over.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.facts = _read(folder / FILE_NAME)

    @property
    def name(self) -> str:
        return clipped(self._text("name"), LONGEST_NAME)

    @property
    def lang(self) -> str:
        return self._text("lang") if self._text("lang") in LANGUAGES else ""

    @property
    def at(self) -> str:
        return self._text("at")

    @property
    def seen(self) -> float:
        seen = self.facts.get("seen")
        return seen if isinstance(seen, int | float) else 0

    def link(self, place: str) -> str:
        return self._text(f"link.{place}")

    def _text(self, key: str) -> str:
        value = self.facts.get(key)
        return value if isinstance(value, str) else ""


class ProfileFile(KeptFile):
    """Writes only what this board has changed, so that two boards undo nothing of each other's."""

    def __init__(self, context: Context, folder: Path) -> None:
        super().__init__(
            folder / FILE_NAME,
            lambda error: context.say("play.autosave.failed", error=context.explain(error)),
            at_home=True,
        )
        self._stamp = stamp_of(self.path)
        self.profile = Profile(folder)
        self._changed: dict[str, str] = {}

    def note(self, facts: dict[str, str], *, anyway: bool = False) -> None:
        """`anyway` writes even what is known already, which makes this the learner who was seen last."""
        new = {
            key: value for key, value in facts.items() if anyway or self.profile.facts.get(key, "") != value
        }
        if new:
            self.profile.facts |= new
            self._changed = self._changed | new
            self.dirty = True

    def _write(self, *, untouched: bool) -> None:
        changed, stored = self._changed, _read(self.path) or self.profile.facts
        facts = {"format": FORMAT, **stored, **changed, "seen": round(time(), 3)}
        write_atomically(self.path, json.dumps(facts, indent=1).encode())
        self.profile.facts = facts | self._changed
        if self._changed is changed:
            self._changed = {}


def _read(path: Path) -> dict[str, Any]:
    try:
        facts = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return facts if isinstance(facts, dict) else {}
