"""A learner's name, language and places, in `learner.json`."""

from contextlib import suppress
from pathlib import Path
from time import time

from ...storage.copies import keep_copy
from ...storage.files import real_path
from ...storage.json_data import Facts, FactsFile, read_facts
from ...teaching import Progress
from ...text import LANGUAGES, clipped
from ..context import Context
from ..kept_file import KeptFile
from ..learn.learner import LONGEST_NAME

FORMAT = 2
FILE_NAME = "learner.json"
PROGRESS_FILE = "progress.json"


class Profile:
    """What is known of the learner in a folder. A fact that is missing or damaged counts as empty."""

    def __init__(self, folder: Path) -> None:
        """Read the profile. If it `is_damaged`, the name is taken from the learner's progress."""
        self.folder = folder
        self.facts = read_facts(folder / FILE_NAME)
        self.is_damaged = _is_damaged(folder / FILE_NAME, self.facts)
        if self.is_damaged:
            progress = self.stored_progress()
            self.facts = self.facts | {"name": progress.name if progress else ""}

    @property
    def name(self) -> str:
        return clipped(self._text("name"), LONGEST_NAME)

    @property
    def lang(self) -> str:
        """The language that the learner chose, if we have it."""
        return self._language("lang")

    @property
    def links_lang(self) -> str:
        """The language that a link last asked for. It stands in until the learner chooses one."""
        return self._language("lang.link")

    @property
    def at(self) -> str:
        """The place where the learner was last, like "play" or "menu"."""
        return self._text("at")

    @property
    def seen(self) -> float:
        """When the profile was last written, in seconds since 1970."""
        return self._time("seen")

    @property
    def deleted(self) -> float:
        """When the learner was deleted, in seconds since 1970, or else 0."""
        return self._time("deleted")

    def link(self, place: str) -> str:
        """The link to what a place showed last."""
        return self._text(f"link.{place}")

    def stored_progress(self) -> Progress | None:
        """The progress in the learner's folder, if there is any that can be read."""
        with suppress(ValueError, OSError):
            return Progress.load(self.folder / PROGRESS_FILE)
        return None

    def _text(self, key: str) -> str:
        value = self.facts.get(key)
        return value if isinstance(value, str) else ""

    def _language(self, key: str) -> str:
        return self._text(key) if self._text(key) in LANGUAGES else ""

    def _time(self, key: str) -> float:
        value = self.facts.get(key)
        return value if isinstance(value, int | float) else 0


def _is_damaged(path: Path, facts: Facts) -> bool:
    """Whether there is a file at `path`, and the `facts` read from it are no profile."""
    return path.is_file() and not (facts and isinstance(facts.get("name", ""), str))


class _ProfileFacts(FactsFile):
    """A profile's file. A damaged one is copied to NAME.bak before it is replaced."""

    def merge(self, stored: Facts, edit: Facts) -> Facts:
        facts = super().merge(stored, edit)
        is_later = isinstance(facts["format"], int) and facts["format"] > FORMAT
        return facts if is_later else facts | {"format": FORMAT}

    def write(self, state: Facts) -> None:
        if _is_damaged(self.path, read_facts(self.path)):
            keep_copy(self.path)
        super().write(state)


class ProfileFile(KeptFile):
    """Keeps a `profile` in its file. Only what this board has changed is written."""

    def __init__(self, context: Context, folder: Path) -> None:
        self._file = _ProfileFacts(real_path(folder / FILE_NAME), FORMAT)
        super().__init__(
            self._file, lambda error: context.say("play.autosave.failed", error=context.explain(error))
        )
        self._file.refresh()
        self.profile = Profile(folder)
        self._unsaved: Facts = {}  # replaced and never changed, since another thread saves it
        if self.profile.is_damaged:
            self.note({"name": self.profile.name}, anyway=True)

    def note(self, facts: Facts, *, anyway: bool = False) -> None:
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
