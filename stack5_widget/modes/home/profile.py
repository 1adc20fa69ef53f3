"""A learner's name, language and places, in `learner.json`."""

from pathlib import Path
from time import time

from ...storage.files import real_path
from ...storage.json_data import Facts, FactsFile, read_facts
from ...text import LANGUAGES, clipped
from ..context import Context
from ..kept_file import KeptFile
from ..learn.learner import LONGEST_NAME

FORMAT = 1
FILE_NAME = "learner.json"


class Profile:
    """What is known of the learner in a folder. A fact that is missing or damaged counts as empty."""

    def __init__(self, folder: Path, facts: Facts | None = None) -> None:
        """Without `facts`, they are read from the folder."""
        self.folder = folder
        self.facts = read_facts(folder / FILE_NAME) if facts is None else facts

    @property
    def name(self) -> str:
        return clipped(self._text("name"), LONGEST_NAME)

    @property
    def lang(self) -> str:
        """The language that the learner chose, if we have it."""
        return self._text("lang") if self._text("lang") in LANGUAGES else ""

    @property
    def at(self) -> str:
        """The place where the learner was last, like "play" or "menu"."""
        return self._text("at")

    @property
    def seen(self) -> float:
        """When the profile was last written, in seconds since 1970."""
        seen = self.facts.get("seen")
        return seen if isinstance(seen, int | float) else 0

    def link(self, place: str) -> str:
        """The link to what a place showed last."""
        return self._text(f"link.{place}")

    def _text(self, key: str) -> str:
        value = self.facts.get(key)
        return value if isinstance(value, str) else ""


class ProfileFile(KeptFile):
    """Keeps a `profile` in its file. Only what this board has changed is written."""

    def __init__(self, context: Context, folder: Path) -> None:
        self._file = FactsFile(real_path(folder / FILE_NAME), FORMAT)
        super().__init__(
            self._file, lambda error: context.say("play.autosave.failed", error=context.explain(error))
        )
        self._file.refresh()
        self.profile = Profile(folder, self._file.state)
        self._unsaved: dict[str, str] = {}  # replaced and never changed, since another thread saves it

    def note(self, facts: dict[str, str], *, anyway: bool = False) -> None:
        """Set some facts. `anyway` writes even known ones, which makes this the learner seen last."""
        known = self.profile.facts
        new = {key: value for key, value in facts.items() if anyway or known.get(key, "") != value}
        if new:
            self.profile.facts = known | new
            self._unsaved = self._unsaved | new
            self.dirty = True

    def _save(self) -> None:
        saving = self._unsaved
        self._file.save({**saving, "seen": round(time(), 3)})
        self.profile.facts = self._file.state | self._unsaved
        if self._unsaved is saving:
            self._unsaved = {}
