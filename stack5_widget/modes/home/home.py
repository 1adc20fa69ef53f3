"""The session behind `s5.home()` and the page."""

import os
from pathlib import Path
from typing import NamedTuple

from ...records import Game
from ...records.facts import seating_of
from ...rules.outcome import UNFINISHED
from ...text import LANGUAGES, check_language, clipped
from ...text.errors import UserError
from ..classroom.mode import ClassroomMode
from ..intents import Intent
from ..kept_file import KeptFile
from ..learn.mode import LearnMode
from ..mode import Mode
from ..play.autosave import is_blank
from ..play.mode import PlayMode
from ..replay.mode import ReplayMode
from ..session import Session
from ..view import blocks
from ..view.blocks import button
from ..view.links import Link
from ..view.snapshot import Block
from .menu import FIRST_GAME, SIGNS, LearnersMode, MenuMode
from .places import mode_for, resumed_play
from .workspace import LearnerDirectory


class Bookmark(NamedTuple):
    """Where one of several boards on the same folder was: the learner's folder name, and a link."""

    learner: str
    link: str


class Home(Session):
    """A session with a menu and a folder of learners, one of whom sits at the board.

    Each place in it is a link. It opens at `bookmark`, or else where the learner left off, and first asks who
    is there if it could be several. `lang` overrules the learner's choice of language, and `default_lang`
    stands in where there is none.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str],
        lang: str | None = None,
        *,
        default_lang: str = "en",
        bookmark: Bookmark | None = None,
    ) -> None:
        path = Path(folder).expanduser().resolve()
        if path.exists() and not path.is_dir():
            raise NotADirectoryError(f"{folder} is a file. Name a folder for the games and progress.")
        if lang is not None:
            lang = check_language(lang)
        self._directory = LearnerDirectory(path, lang, default_lang)
        profiles = self._directory.profiles()
        marked = next((each for each in profiles if bookmark and each.folder.name == bookmark.learner), None)
        last = marked or max(profiles, key=lambda each: each.seen, default=None)
        workspace = self._directory.workspace_at(last.folder if last else self._directory.first_folder())
        self._workspace = workspace
        self._places: dict[str, str] | None = None  # as they were after the last change
        first: Mode
        if len(profiles) > 1 and not marked:
            first = LearnersMode(workspace, profiles, at_start=True)
        elif bookmark:
            first = self._mode_left_at(bookmark.link)
        else:
            first = self._mode_left_at(workspace.profile.link(workspace.profile.at))
        super().__init__(first)
        self._use(workspace.context, workspace.replay_state)

    @property
    def bookmark(self) -> Bookmark | None:
        """Where the board is now; None until a learner is chosen."""
        return None if self._asking_who else Bookmark(self._workspace.folder.name, str(self.mode.own_link()))

    @property
    def games(self) -> list[Game]:
        return self.context.games

    @property
    def files(self) -> list[KeptFile]:
        """The files of every learner who has sat here, since those may still have something to save."""
        return [
            file
            for workspace in list(self._directory.workspaces.values())
            for file in workspace.context.files.values()
        ]

    def return_to(self, bookmark: Bookmark) -> None:
        """Go to a bookmark, as the browser's Back button asks. Another learner's leads to the menu."""
        if not self._asking_who:
            self.on_menu()
        if not self._asking_who and bookmark.learner == self._workspace.folder.name:
            self._show(self._mode_left_at(bookmark.link))

    def carry_out(self, intent: Intent) -> None:
        """Carry out the intent, and go on to the place that it leads to, if any."""
        super().carry_out(intent)
        link = self.mode.leads_to
        if link:
            self.mode.leads_to = None
            self.make(lambda: self._show(mode_for(self._workspace, link, returning=False)))

    def on_follow(self, link: str) -> None:
        """Go where a link leads. If no learner is chosen yet, the link waits for that."""
        parsed = Link.parse(link)
        with parsed.reading("lang") as lang:
            lang = lang and check_language(lang)
        self._reload_if_outdated()
        asking = self._asking_who
        if asking:
            asking.awaited = link
            return
        lang_before = self.context.lang
        self.context.lang = lang or lang_before
        try:
            self._show(mode_for(self._workspace, parsed, returning=False))
        except UserError:
            self.context.lang = lang_before
            raise
        if lang:
            self.on_language(lang)

    def on_menu(self) -> None:
        """Go to the menu."""
        self._leave()
        self.modes = [MenuMode(self._workspace)]
        self._reload_if_outdated()

    def on_room(self, place: str) -> None:
        """Go to one of the menu's places, and on with what the learner was doing there."""
        self._reload_if_outdated()
        if place not in SIGNS or self._asking_who:
            return
        if place == "editor":
            self._show(self._mode_left_at(self._workspace.profile.link(place) or place))
        elif place != "play":
            self.on_follow(place)
        elif game := self._workspace.game_in_progress():
            self._show(resumed_play(self._workspace, game))
        else:
            self._begin_game().choosing = True

    def on_lay(self, first: str, second: str) -> None:
        """Start a game, or go on with one, by a tile on the menu's board."""
        menu = self.mode
        if type(menu) is MenuMode:
            play = resumed_play(self._workspace, menu.in_progress) if menu.in_progress else self._begin_game()
            self.modes = [play]
            play.position_changed()
            play.on_lay(first, second)

    def on_play_on(self) -> None:
        """Play on from a replay. At the end of one's own unfinished game, that goes on, and not a copy."""
        replay = self.mode
        game = replay.game
        at_end = isinstance(replay, ReplayMode) and replay.cursor.node is game.end and not replay.cursor.tried
        if at_end and seating_of(game) and game.result == UNFINISHED:
            self._show(resumed_play(self._workspace, game))
        else:
            super().on_play_on()

    def on_first_game(self) -> None:
        self.on_follow(FIRST_GAME)

    def on_language(self, lang: str) -> None:
        """Change the language, and remember it for this learner."""
        if lang in LANGUAGES:
            self._directory.lang = None  # what was given at the start no longer overrules the choice
            self.context.lang = lang
            self._workspace.profile_file.note({"lang": lang})

    def on_learners(self) -> None:
        """Go to the list of learners."""
        self.on_menu()
        if not self._asking_who:
            self.modes = [LearnersMode(self._workspace, self._directory.profiles(self._workspace))]

    def on_learner(self, folder: str) -> None:
        """Seat the learner whose folder has this name."""
        profiles = self._directory.profiles(self._workspace)
        chosen = next((each for each in profiles if each.folder.name == folder), None)
        if chosen:
            self._change_learner(chosen.folder)

    def on_add(self, name: str) -> None:
        """Add a learner and seat them. A guest who has done nothing makes way."""
        name = self._free_name(name, None)
        if name:
            self.context.drafts.take("add")
            guest = self._workspace
            makes_way = guest.is_unused and not guest.is_outdated
            self._change_learner(self._directory.new_folder(), name, guest.profile.lang if makes_way else "")
            if makes_way:
                self._directory.delete(guest.folder)

    def on_rename(self, name: str) -> None:
        """Rename the learner at the board."""
        name = self._free_name(name, self._workspace.folder)
        if name:
            self.context.drafts.take("rename")
            self._workspace.rename(name)
            self.on_learners()

    def on_remove(self, folder: str) -> None:
        """Delete the learner at the board, who has been asked, with all their files.

        `folder` must be theirs, so that a repeated click does not take the next learner too.
        """
        if isinstance(self.mode, LearnersMode) and folder == self._workspace.folder.name:
            self._directory.delete(self._workspace.folder)
            self._ask_who()
            self._workspace.profile_file.note({"at": "menu"}, anyway=True)

    @property
    def _asking_who(self) -> LearnersMode | None:
        """The list of learners, if it is on show because nobody has been chosen yet."""
        return self.mode if isinstance(self.mode, LearnersMode) and self.mode.at_start else None

    def _ask_who(self) -> None:
        directory = self._directory
        profiles = directory.profiles()
        self._sit_at(profiles[0].folder if profiles else directory.new_folder())
        self.modes = [LearnersMode(self._workspace, directory.profiles(self._workspace), at_start=True)]

    def _begin_game(self) -> PlayMode:
        """Show a new game. The learner has crosses, so that no tile is laid before they have chosen."""
        play = mode_for(self._workspace, Link("play", {"side": "cross"}), returning=False)
        assert isinstance(play, PlayMode)
        play.setup.chosen_side = None
        self._show(play)
        return play

    def _mode_left_at(self, link: str) -> Mode:
        """The mode for a link to where the learner was; the menu if that no longer works."""
        try:
            return mode_for(self._workspace, Link.parse(link), returning=True)
        except UserError:
            return MenuMode(self._workspace)

    def _show(self, mode: Mode) -> None:
        """Put `mode` in place of all the present ones."""
        self._leave(keeping=mode.game)
        self.modes = [mode]

    def _leave(self, keeping: Game | None = None) -> None:
        """Close the present modes, and drop their games in which nothing has happened, but for `keeping`."""
        context = self.context
        for mode in self.modes:
            mode.close()
            if mode.games is context.games and not isinstance(mode, MenuMode):
                context.touched.append(mode.game)
                unused = is_blank(mode.game) or (isinstance(mode, PlayMode) and mode.is_untouched)
                if unused and mode.game is not keeping:
                    context.discard(mode.game)
        context.jobs.cancel_passing()

    def _reload_if_outdated(self) -> None:
        """Take in what other boards have written, unless this one has something to write first."""
        super()._note_unsaved()
        workspace = self._workspace
        if self.mode.is_deciding or self._asking_who or not workspace.is_outdated:
            return
        self._directory.close(workspace.folder)
        if workspace.folder.exists():
            self._sit_at(workspace.folder)
        else:
            self._ask_who()
            self.context.tell(self.context.say("home.removed", name=workspace.title), "warning")

    def _change_learner(self, folder: Path, name: str = "", lang: str = "") -> None:
        """Seat the learner of `folder`, who gets any link that came before anybody was chosen."""
        awaited = self._asking_who and self._asking_who.awaited
        self._leave()
        self._sit_at(folder)
        self._reload_if_outdated()
        self._workspace.profile_file.note({"at": "menu"}, anyway=True)
        self.on_language(lang)
        if name:
            self._workspace.rename(name)
        if awaited:
            self.on_follow(awaited)

    def _sit_at(self, folder: Path) -> None:
        """Work with the files in `folder` from now on, starting at the menu."""
        self._workspace = self._directory.workspace_at(folder)
        self._use(self._workspace.context, self._workspace.replay_state)
        self.modes = [MenuMode(self._workspace)]

    def _free_name(self, name: str, own: Path | None) -> str:
        """A typed name, tidied, or '' if it is empty or a learner other than `own` has it."""
        name = super()._checked_name(name)
        if name and self._directory.has_namesake(name, own):
            self.context.tell(self.context.say("home.name.taken", name=name), "warning")
            return ""
        return name

    def _checked_name(self, name: str) -> str:
        return self._free_name(name, self._workspace.folder)

    def _rename(self, mode: LearnMode, name: str) -> None:
        self._workspace.rename(name)

    def _own_names(self) -> tuple[str, ...]:
        return (self._workspace.profile.name,)

    def _bar(self) -> list[Block]:
        say = self.context.say
        name = clipped(self._workspace.profile.name, 20)
        if type(self.mode) is MenuMode:
            return [blocks.buttons("bar", button(name or say("home.who"), "learners", hint=say("home.who")))]
        menu = blocks.buttons("bar", button(f"☰ {say('home.menu')}", "menu"))
        if isinstance(self.mode, LearnersMode):
            return [] if self.mode.at_start else [menu]
        # A class's screens show what is on this device alone, so a link would be of no use.
        link = [] if isinstance(self.mode, ClassroomMode) else super()._bar()
        return [menu, blocks.text("name", name, "muted"), *link]

    def _note_unsaved(self) -> None:
        """Also note the learner's place, but only once it changes, so that opening writes nothing."""
        super()._note_unsaved()
        workspace = self._workspace
        links = [mode.own_link() for mode in self.modes]
        places = {f"link.{link.place}": str(link) for link in links} | {"at": links[-1].place}
        if self._places not in (None, places) and not self._asking_who:
            workspace.profile_file.note(places, anyway=True)
        self._places = places
        # Progress that was opened from a file may bring a name for a guest.
        name = workspace.learner.progress.name
        if name and not workspace.profile.name and not self._directory.has_namesake(name, workspace.folder):
            workspace.profile_file.note({"name": name})

    def _mark_playing(self) -> None:
        """Tag nothing: the profile names the game in progress. A tag would differ from board to board."""
