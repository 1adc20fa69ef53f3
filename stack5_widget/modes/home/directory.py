"""The learners who share a folder."""

import secrets
import shutil
from pathlib import Path
from time import time

from ..learn.progress_file import differ
from .profile import Profile
from .workspace import LearnerWorkspace


class LearnerDirectory:
    """`lang` overrules the learners' own choice, and `usual_lang` stands in where they have made none."""

    def __init__(self, folder: Path, lang: str | None, usual_lang: str) -> None:
        self._folder = folder
        self.lang, self._usual_lang = lang, usual_lang
        self.workspaces: dict[
            Path, LearnerWorkspace
        ] = {}  # kept open, since one may hold what could not be saved

    def workspace_at(self, folder: Path) -> LearnerWorkspace:
        if folder not in self.workspaces:
            self.workspaces[folder] = LearnerWorkspace(folder, self.lang, self._usual_lang)
        return self.workspaces[folder]

    def profiles(self, *present: LearnerWorkspace) -> list[Profile]:
        """Oldest first: those on disk, and any whose first write is still to come or has failed."""
        folders = sorted(each for each in self._folder.glob("learner-*") if each.is_dir())
        unsaved = (
            workspace
            for workspace in self.workspaces.values()
            if workspace.profile_file.dirty or workspace.profile_file.problem
        )
        found = {folder: Profile(folder) for folder in folders}
        found |= {
            workspace.folder: workspace.profile for workspace in present if workspace.folder not in found
        }
        return list((found | {workspace.folder: workspace.profile for workspace in unsaved}).values())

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
        self.workspaces.pop(folder).close()

    def delete(self, folder: Path) -> None:
        if folder.is_symlink():
            folder.unlink()
        elif folder.exists():
            shutil.rmtree(folder)
        self.close(folder)
