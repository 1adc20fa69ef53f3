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
from ..play.mode import PlayMode
from ..replay.mode import ReplayMode
from ..session import Session
from ..view import blocks
from ..view.blocks import button
from ..view.links import Link
from ..view.snapshot import Block
from .directory import LearnerDirectory
from .learners import LearnersMode
from .menu import FIRST_GAME, SIGNS, MenuMode
from .places import playing, room_for
from .shared_games import is_blank


class Bookmark(NamedTuple):
    """Where one of several boards on the same folder was."""

    learner: str
    link: str


class Home(Session):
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
        self._directory = directory = LearnerDirectory(
            path, lang if lang is None else check_language(lang), default_lang
        )
        profiles = directory.profiles()
        marked = next((each for each in profiles if bookmark and each.folder.name == bookmark.learner), None)
        last = marked or max(profiles, key=lambda each: each.seen, default=None)
        self._workspace = workspace = directory.workspace_at(
            last.folder if last else directory.first_folder()
        )
        self._places: dict[str, str] | None = None
        if len(profiles) > 1 and not marked:
            first: Mode = LearnersMode(workspace, profiles, at_start=True)
        else:
            first = self._returning(
                bookmark.link if bookmark else workspace.profile.link(workspace.profile.at)
            )
        super().__init__(first)
        self._use(workspace.context, workspace.replay_state)

    @property
    def bookmark(self) -> Bookmark | None:
        return None if self._asking_who else Bookmark(self._workspace.folder.name, str(self.mode.own_link()))

    @property
    def games(self) -> list[Game]:
        return self.context.games

    @property
    def files(self) -> list[KeptFile]:
        return [
            file
            for workspace in list(self._directory.workspaces.values())
            for file in workspace.context.files.values()
        ]

    def return_to(self, bookmark: Bookmark) -> None:
        """As the browser's Back button asks. Another learner's place leads to the menu."""
        if not self._asking_who:
            self.on_menu()
        if not self._asking_who and bookmark.learner == self._workspace.folder.name:
            self._show(self._returning(bookmark.link))

    def carry_out(self, intent: Intent) -> None:
        super().carry_out(intent)
        if link := self.mode.leads_to:
            self.mode.leads_to = None
            self.make(lambda: self._show(room_for(self._workspace, link, returning=False)))

    def on_follow(self, link: str) -> None:
        parsed = Link.parse(link)
        with parsed.reading("lang") as lang:
            lang = lang and check_language(lang)
        self._refresh()
        if asking := self._asking_who:
            asking.awaited = link
            return
        before, self.context.lang = self.context.lang, lang or self.context.lang
        try:
            self._show(room_for(self._workspace, parsed, returning=False))
        except UserError:
            self.context.lang = before
            raise
        if lang:
            self.on_language(lang)

    def on_menu(self) -> None:
        self._leave()
        self.modes = [MenuMode(self._workspace)]
        self._refresh()

    def on_room(self, place: str) -> None:
        self._refresh()
        if place not in SIGNS or self._asking_who:
            return
        if place == "editor":
            self._show(self._returning(self._workspace.profile.link(place) or place))
        elif place != "play":
            self.on_follow(place)
        elif game := self._workspace.game_in_progress():
            self._show(playing(self._workspace, game))
        else:
            self._begin_game().choosing = True

    def on_lay(self, first: str, second: str) -> None:
        """On the menu's board."""
        if type(menu := self.mode) is MenuMode:
            play = playing(self._workspace, menu.in_progress) if menu.in_progress else self._begin_game()
            self.modes = [play]
            play.position_changed()
            play.on_lay(first, second)

    def on_play_on(self) -> None:
        """From the end of an unfinished game of one's own, that game goes on, and not a copy."""
        replay, game = self.mode, self.mode.game
        at_end = isinstance(replay, ReplayMode) and replay.cursor.node is game.end and not replay.cursor.tried
        if at_end and seating_of(game) and game.result == UNFINISHED:
            self._show(playing(self._workspace, game))
        else:
            super().on_play_on()

    def on_first_game(self) -> None:
        self.on_follow(FIRST_GAME)

    def on_language(self, lang: str) -> None:
        if lang in LANGUAGES:
            self._directory.lang, self.context.lang = None, lang
            self._workspace.profile_file.note({"lang": lang})

    def on_learners(self) -> None:
        self.on_menu()
        if not self._asking_who:
            self.modes = [LearnersMode(self._workspace, self._directory.profiles(self._workspace))]

    def on_learner(self, folder: str) -> None:
        profiles = self._directory.profiles(self._workspace)
        if chosen := next((each for each in profiles if each.folder.name == folder), None):
            self._turn_to(chosen.folder)

    def on_add(self, name: str) -> None:
        """A guest who has done nothing makes way."""
        if name := self._checked(name, None):
            self.context.drafts.take("add")
            guest = self._workspace
            makes_way = guest.is_unused and not guest.is_outdated
            self._turn_to(self._directory.new_folder(), name, guest.profile.lang if makes_way else "")
            if makes_way:
                self._directory.delete(guest.folder)

    def on_rename(self, name: str) -> None:
        if name := self._checked(name, self._workspace.folder):
            self.context.drafts.take("rename")
            self._workspace.rename(name)
            self.on_learners()

    def on_remove(self, folder: str) -> None:
        """Only the learner at the board, who has been asked. `folder` keeps a repeat from taking the next."""
        if isinstance(self.mode, LearnersMode) and folder == self._workspace.folder.name:
            self._directory.delete(self._workspace.folder)
            self._ask_who()
            self._workspace.profile_file.note({"at": "menu"}, anyway=True)

    @property
    def _asking_who(self) -> LearnersMode | None:
        return self.mode if isinstance(self.mode, LearnersMode) and self.mode.at_start else None

    def _ask_who(self) -> None:
        directory = self._directory
        self._sit_at(next((each.folder for each in directory.profiles()), None) or directory.new_folder())
        self.modes = [LearnersMode(self._workspace, directory.profiles(self._workspace), at_start=True)]

    def _begin_game(self) -> PlayMode:
        """As crosses, so that the computer lays no tile before the learner has chosen."""
        play = room_for(self._workspace, Link("play", {"side": "cross"}), returning=False)
        assert isinstance(play, PlayMode)
        play.setup.wish = None
        self._show(play)
        return play

    def _returning(self, link: str) -> Mode:
        try:
            return room_for(self._workspace, Link.parse(link), returning=True)
        except UserError:
            return MenuMode(self._workspace)

    def _show(self, mode: Mode) -> None:
        self._leave(keeping=mode.game)
        self.modes = [mode]

    def _leave(self, keeping: Game | None = None) -> None:
        context = self.context
        for mode in self.modes:
            mode.close()
            if mode.games is context.games and not isinstance(mode, MenuMode):
                context.touched.append(mode.game)
                unused = is_blank(mode.game) or (isinstance(mode, PlayMode) and mode.is_untouched)
                if unused and mode.game is not keeping:
                    context.discard(mode.game)
        context.jobs.cancel_passing()

    def _refresh(self) -> None:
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

    def _turn_to(self, folder: Path, name: str = "", lang: str = "") -> None:
        """A link that came before anybody was chosen is this learner's."""
        awaited = self._asking_who and self._asking_who.awaited
        self._leave()
        self._sit_at(folder)
        self._refresh()
        self._workspace.profile_file.note({"at": "menu"}, anyway=True)
        self.on_language(lang)
        if name:
            self._workspace.rename(name)
        if awaited:
            self.on_follow(awaited)

    def _sit_at(self, folder: Path) -> None:
        self._workspace = self._directory.workspace_at(folder)
        self._use(self._workspace.context, self._workspace.replay_state)
        self.modes = [MenuMode(self._workspace)]

    def _checked(self, name: str, own: Path | None) -> str:
        if (name := super()._checked_name(name)) and self._directory.has_namesake(name, own):
            self.context.tell(self.context.say("home.name.taken", name=name), "warning")
            return ""
        return name

    def _checked_name(self, name: str) -> str:
        return self._checked(name, self._workspace.folder)

    def _rename(self, mode: LearnMode, name: str) -> None:
        self._workspace.rename(name)

    def _own_names(self) -> tuple[str, ...]:
        return (self._workspace.profile.name,)

    def _bar(self) -> list[Block]:
        say, name = self.context.say, clipped(self._workspace.profile.name, 20)
        if type(self.mode) is MenuMode:
            return [blocks.buttons("bar", button(name or say("home.who"), "learners", hint=say("home.who")))]
        menu = blocks.buttons("bar", button(f"☰ {say('home.menu')}", "menu"))
        if isinstance(self.mode, LearnersMode):
            return [] if self.mode.at_start else [menu]
        link = (
            [] if isinstance(self.mode, ClassroomMode) else super()._bar()
        )  # these show what is on this device alone
        return [menu, blocks.text("name", name, "muted"), *link]

    def _note_unsaved(self) -> None:
        """The place is noted once it changes, so that merely opening the board writes nothing."""
        super()._note_unsaved()
        workspace, links = self._workspace, [mode.own_link() for mode in self.modes]
        places = {f"link.{link.place}": str(link) for link in links} | {"at": links[-1].place}
        if self._places not in (None, places) and not self._asking_who:
            workspace.profile_file.note(places, anyway=True)
        self._places = places
        brought = (
            not workspace.profile.name and workspace.learner.progress.name
        )  # by progress opened from a file
        if brought and not self._directory.has_namesake(brought, workspace.folder):
            workspace.profile_file.note({"name": brought})

    def _mark_playing(self) -> None:
        """The profile says which game is in progress. A tag would differ from board to board."""
