"""The learners who share a home. Each has a workspace: a folder with a profile, games and progress."""

import secrets
import shutil
from collections.abc import Callable
from itertools import count
from pathlib import Path
from time import time

from ...records import Game, Node
from ...records.facts import seating_of
from ...rules import Position
from ...rules.outcome import UNFINISHED
from ...text.errors import UserError
from ..classroom.class_store import ClassStore, FolderStore
from ..context import Context
from ..learn.learner import Learner
from ..learn.progress_file import names_differ
from ..play.autosave import SharedGames
from ..replay.state import ReplayState
from ..view.links import Link, agreed_result
from ..view.screen import Notice, joined
from .profile import Profile, ProfileFile


class LearnerWorkspace:
    """One learner's folder, opened: the profile, games, progress and class work, with their `context`.

    Opening it writes nothing. The language is `lang`, else the learner's choice, else `usual_lang`.
    """

    def __init__(self, folder: Path, lang: str | None, usual_lang: str) -> None:
        self.folder = folder
        self.context = context = Context(usual_lang)
        context.is_personal = True
        self.replay_state = ReplayState(context)
        self.profile_file = ProfileFile(context, folder)
        self.profile = self.profile_file.profile
        context.lang = lang or self.profile.lang or usual_lang
        self.learner = Learner(context, None, self.profile.name)
        self._open_first_sound("games.s5", self._open_games)
        self._open_first_sound("progress.json", self.learner.keep_at_home)
        folder_store = FolderStore(context, folder)
        context.files["class"] = folder_store
        self.class_store = ClassStore(folder_store)
        context.files["profile"] = self.profile_file  # last, since it names games that must be there

    @property
    def is_outdated(self) -> bool:
        """Whether another board has written here, and this one has nothing unsaved."""
        files = self.context.files.values()
        return any(file.has_news for file in files) and not any(file.dirty or file.problem for file in files)

    @property
    def is_unused(self) -> bool:
        """Whether the learner has no name and has done nothing. An unreadable file counts as work."""
        stored = {file.name for file in self.folder.glob("*")} - {self.profile_file.path.name}
        return not (stored or self.profile.name or self.context.games or self.learner.progress.attempts)

    @property
    def title(self) -> str:
        """The learner's name, or what stands in for a missing one."""
        return self.profile.name or self.context.say("home.nameless")

    def rename(self, name: str) -> None:
        """Change the name in the profile and in the progress."""
        self.profile_file.note({"name": name})
        self.learner.rename(name)

    def last_link(self, place: str) -> Link | None:
        """The link to what a place showed last. None if there is none, or it is damaged."""
        text = self.profile.link(place)
        try:
            return Link.parse(text) if text else None
        except UserError:
            return None

    def game_in_progress(self) -> Game | None:
        """The game that the learner was at last, or if that is gone the latest begun. None if it is over."""
        link = self.last_link("play")
        try:
            game = self.played(link, or_further=True) if link else None
        except UserError:
            game = None
        begun = (each for each in reversed(self.context.games) if seating_of(each) and each.moves)
        game = game or next(begun, None)
        return game if game and game.result == UNFINISHED else None

    def played(self, link: Link, *, or_further: bool) -> Game | None:
        """The latest game that a link to play stands for, with at most the computer's reply after it.

        `or_further` also takes one that has gone on, as it may have on another board.
        """
        position = link.position()
        moves = list(position.moves)
        if not moves:
            return None
        level = link.fields.get("level")
        side = link.fields.get("side")
        begun = [
            (game, seating)
            for game in reversed(self.context.games)
            if (seating := seating_of(game))
            and level in (None, seating.opponent)
            and side in (None, "random", str(seating.side))
            and game.rules == position.rules
            and game.moves[: len(moves)] == moves
        ]
        for game, seating in begun:
            computer_replies = seating.level and position.turn is not seating.side
            most_moves = len(moves) + 1 if computer_replies else len(moves)
            if len(game) <= most_moves and not agreed_result(game):
                return game
        only_opened = len(moves) == 1 and side == "ring"  # many games start alike
        if begun and or_further and not only_opened:
            return begun[0][0]
        return None

    def holding(self, position: Position) -> tuple[Game, Node] | None:
        """The latest game with a line that ends in these moves, and the end of that line."""
        for game in reversed(self.context.games):
            node: Node | None = game.root if game.rules == position.rules else None
            for move in position.moves:
                node = node and next((child for child in node.children if child.move == move), None)
            if node and not node.children:
                return game, node
        return None

    def close(self) -> None:
        """Cancel the learner's jobs, and let go of the files."""
        self.context.jobs.cancel_all()
        for file in self.context.files.values():
            file.close()

    def _open_games(self, path: Path) -> None:
        games = SharedGames(self.context, path)
        self.context.files["games"] = games
        games.tell_warnings()

    def _open_first_sound(self, name: str, open_file: Callable[[Path], None]) -> None:
        """Open the file `name`. If it cannot be read, leave it as it is and go on in NAME-2, and so on."""
        first = self.folder / name
        context = self.context
        for number in count(1):
            path = first.with_stem(f"{first.stem}-{number}") if number > 1 else first
            try:
                return open_file(path)
            except (ValueError, OSError) as error:
                if not path.exists():
                    raise
                if not first.with_stem(f"{first.stem}-{number + 1}").exists():  # else it has been said
                    text = context.say("home.damaged", file=path.name, error=context.explain(error))
                    context.notice = joined(context.notice, Notice(text, "warning"))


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

    def profiles(self, *present: LearnerWorkspace) -> list[Profile]:
        """All learners, oldest first: those on disk, and any whose first write is to come or has failed."""
        folders = sorted(each for each in self._folder.glob("learner-*") if each.is_dir())
        found = {folder: Profile(folder) for folder in folders}
        for workspace in present:
            found.setdefault(workspace.folder, workspace.profile)
        for workspace in self.workspaces.values():
            if workspace.profile_file.dirty or workspace.profile_file.problem:
                found[workspace.folder] = workspace.profile
        return list(found.values())

    def has_namesake(self, name: str, apart_from: Path | None) -> bool:
        """Whether a learner has this name, not counting the one in the folder `apart_from`."""
        others = (each for each in self.profiles() if each.folder != apart_from)
        return any(each.name and not names_differ(each.name, name) for each in others)

    def first_folder(self) -> Path:
        """The folder for the first learner. It is the same for all boards that find nobody here yet."""
        first = self._folder / "learner-1"
        return self.new_folder() if first.exists() else first

    def new_folder(self) -> Path:
        """A folder for a new learner. None is used twice: another board may still hold a deleted learner."""
        return self._folder / f"learner-{int(1000 * time())}-{secrets.token_hex(2)}"

    def close(self, folder: Path) -> None:
        """Close the workspace in a folder. Its files stay."""
        self.workspaces.pop(folder).close()

    def delete(self, folder: Path) -> None:
        """Delete a learner with all their files. Of a link to a folder, only the link goes."""
        if folder.is_symlink():
            folder.unlink()
        elif folder.exists():
            shutil.rmtree(folder)
        self.close(folder)
