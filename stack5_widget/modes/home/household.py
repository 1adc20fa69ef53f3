"""The learners who share a folder."""

import secrets
import shutil
from pathlib import Path
from time import time

from ..learn.progress_file import differ
from .desk import Desk
from .profile import Profile


class Household:
    """`lang` overrules the learners' own choice, and `usual_lang` stands in where they have made none."""

    def __init__(self, folder: Path, lang: str | None, usual_lang: str) -> None:
        self._folder = folder
        self.lang, self._usual_lang = lang, usual_lang
        self.desks: dict[Path, Desk] = {}  # kept open, since one may hold what could not be saved

    def desk_at(self, folder: Path) -> Desk:
        if folder not in self.desks:
            self.desks[folder] = Desk(folder, self.lang, self._usual_lang)
        return self.desks[folder]

    def profiles(self, *present: Desk) -> list[Profile]:
        """Oldest first: those on disk, and any whose first write is still to come or has failed."""
        folders = sorted(each for each in self._folder.glob("learner-*") if each.is_dir())
        unsaved = (desk for desk in self.desks.values() if desk.profile_file.due or desk.profile_file.problem)
        found = {folder: Profile(folder) for folder in folders}
        found |= {desk.folder: desk.profile for desk in present if desk.folder not in found}
        return list((found | {desk.folder: desk.profile for desk in unsaved}).values())

    def has_namesake(self, name: str, apart_from: Path | None) -> bool:
        others = (each for each in self.profiles() if each.folder != apart_from)
        return any(each.name and not differ(each.name, name) for each in others)

    def first_folder(self) -> Path:
        """The same for all boards that find nobody here yet."""
        first = self._folder / "learner-1"
        return self.new_folder() if first.exists() else first

    def new_folder(self) -> Path:
        """Never used twice: another board may still hold a learner who has been deleted."""
        return self._folder / f"learner-{int(1000 * time())}-{secrets.token_hex(2)}"

    def close(self, folder: Path) -> None:
        self.desks.pop(folder).close()

    def delete(self, folder: Path) -> None:
        if folder.is_symlink():
            folder.unlink()
        elif folder.exists():
            shutil.rmtree(folder)
        self.close(folder)
