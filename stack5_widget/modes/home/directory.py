"""The learners who share a home: a folder with a subfolder for each."""

import secrets
import shutil
from contextlib import suppress
from pathlib import Path
from time import time

from ..learn.progress_file import names_differ
from .bin import has_expired
from .profile import Profile
from .workspace import LearnerWorkspace


class LearnerDirectory:
    """A folder with a subfolder for each learner, and the `workspaces` that are open on those.

    `lang` overrules the learners' own choice, and `usual_lang` stands in where they have made none.
    """

    def __init__(self, folder: Path, lang: str | None, usual_lang: str) -> None:
        self._folder = folder
        self.lang = lang
        self._usual_lang = usual_lang
        # They are kept open, since one may hold what could not be saved.
        self.workspaces: dict[Path, LearnerWorkspace] = {}

    def workspace_at(self, folder: Path) -> LearnerWorkspace:
        """The workspace in a learner's folder, which is opened if need be."""
        if folder not in self.workspaces:
            self.workspaces[folder] = LearnerWorkspace(folder, self.lang, self._usual_lang)
        return self.workspaces[folder]

    def read_again(self, folder: Path) -> None:
        """Open the workspace in a folder anew, to take in what other boards have written."""
        earlier = self.workspaces[folder].context.games
        self._close(folder)
        self.workspaces[folder] = LearnerWorkspace(folder, self.lang, self._usual_lang, earlier)

    def language_of(self, profile: Profile) -> str:
        """The language in which the board speaks to a learner, unless a link asks for another."""
        return self.lang or profile.lang or profile.links_lang or self._usual_lang

    def profiles(self, *present: LearnerWorkspace) -> list[Profile]:
        """The learners who have not been deleted, oldest first. `present` ones count even with no file."""
        return [each for each in self._all_profiles(*present) if not each.deleted]

    def deleted(self) -> list[Profile]:
        """The deleted learners who can be brought back, the latest first."""
        found = [each for each in self._all_profiles() if each.deleted and not has_expired(each.deleted)]
        return sorted(found, key=lambda each: -each.deleted)

    def has_namesake(self, name: str, apart_from: Path | None) -> bool:
        """Whether a learner has this name, not counting the one in the folder `apart_from`."""
        others = (each for each in self.profiles() if each.folder != apart_from)
        return any(each.name and not names_differ(each.name, name) for each in others)

    def unlike_others(self, name: str, own: Path | None) -> str:
        """`name`, with a number after it if a learner other than the one in `own` has it."""
        number = 1
        free = name
        while free and self.has_namesake(free, own):
            number += 1
            free = f"{name[:30]} {number}"
        return free

    def first_folder(self) -> Path:
        """The folder for the first learner. It is the same for all boards that find nobody here yet."""
        first = self._folder / "learner-1"
        return self.new_folder() if first.exists() else first

    def new_folder(self) -> Path:
        """A folder for a new learner. None is used twice: another board may still hold a deleted learner."""
        return self._folder / f"learner-{int(1000 * time())}-{secrets.token_hex(2)}"

    def erase(self, folder: Path) -> None:
        """Delete a learner's files for good. Of a link to a folder, only the link goes."""
        if folder.is_symlink():
            folder.unlink()
        elif folder.exists():
            shutil.rmtree(folder)
        self._close(folder)

    def erase_expired(self) -> None:
        """Erase the learners who were deleted too long ago to be brought back."""
        for profile in self._all_profiles():
            if profile.deleted and has_expired(profile.deleted):
                with suppress(OSError):  # the next start tries again
                    self.erase(profile.folder)

    def _close(self, folder: Path) -> None:
        """Close the workspace in a folder, if it is open. Its files stay."""
        if folder in self.workspaces:
            self.workspaces.pop(folder).close()

    def _all_profiles(self, *present: LearnerWorkspace) -> list[Profile]:
        """The learners on disk, and any whose write is to come or has failed."""
        folders = sorted(each for each in self._folder.glob("learner-*") if each.is_dir())
        found = {folder: Profile(folder) for folder in folders}
        for workspace in present:
            found.setdefault(workspace.folder, workspace.profile)
        for workspace in self.workspaces.values():
            if workspace.profile_file.dirty or workspace.profile_file.problem:
                found[workspace.folder] = workspace.profile
        return list(found.values())
