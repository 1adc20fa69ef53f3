"""The session behind `s5.home()` and the page."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from ...text import LANGUAGES, check_language, clipped
from ..kept_file import KeptFile
from ..learn.progress_file import differ
from ..mode import Mode
from ..play.mode import PlayMode
from ..session import Session
from ..view import blocks
from ..view.blocks import button
from ..view.links import Link, LinkError
from ..view.snapshot import Block
from .desk import Desk
from .learners import LearnersMode
from .menu import SIGNS, MenuMode
from .profile import LONGEST_NAME, Profile, profiles_in
from .rooms import playing, room_for
from .shared_games import is_blank


class Bookmark(NamedTuple):
    """Where one of several boards on the same folder was."""

    learner: str
    link: str


class Home(Session):
    """`lang` overrules the learners' own choice, and `usual_lang` stands in where they have made none."""

    def __init__(
        self,
        folder: str | os.PathLike[str],
        lang: str | None = None,
        *,
        usual_lang: str = "en",
        bookmark: Bookmark | None = None,
    ) -> None:
        self._folder = Path(folder).expanduser().resolve()
        if self._folder.exists() and not self._folder.is_dir():
            raise NotADirectoryError(f"{folder} is a file. Name a folder for the games and progress.")
        self._lang, self._usual_lang = lang if lang is None else check_language(lang), usual_lang
        self._desks: dict[Path, Desk] = {}  # kept, since one may hold what could not be saved
        profiles = profiles_in(self._folder)
        marked = next((each for each in profiles if bookmark and each.folder.name == bookmark.learner), None)
        last = marked or max(profiles, key=lambda each: each.seen, default=None)
        self._desk = self._desk_at(last.folder if last else self._free_folder())
        self._places: dict[str, str] | None = None
        if len(profiles) > 1 and not marked:
            first: Mode = LearnersMode(self._desk, profiles, at_start=True)
        else:
            first = self._returning(
                bookmark.link if bookmark else self._desk.profile.link(self._desk.profile.at)
            )
        greeting = self._desk.context.notice
        super().__init__(first)
        self._use(self._desk.context, self._desk.study)
        self.context.notice = greeting

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self._desk.folder.name, str(self.mode.link()))

    @property
    def files(self) -> list[KeptFile]:
        return [file for desk in list(self._desks.values()) for file in desk.context.files.values()]

    def on_follow(self, link: str) -> None:
        parsed = Link.parse(link)
        with parsed.reading("lang") as lang:
            lang = lang and check_language(lang)
        if isinstance(choosing := self.mode, LearnersMode) and choosing.at_start:
            choosing.awaited = link
            return
        self._refresh()
        before, self.context.lang = self.context.lang, lang or self.context.lang
        try:
            self._show(room_for(self._desk, parsed, returning=False))
        except LinkError:
            self.context.lang = before
            raise
        if lang:
            self.on_language(lang)

    def on_menu(self) -> None:
        self._leave()
        self._refresh()
        self.modes = [MenuMode(self._desk)]

    def on_room(self, place: str) -> None:
        if place not in SIGNS:
            return
        self._refresh()
        if place == "editor":
            self._show(self._returning(self._desk.profile.link(place) or place))
        elif place != "play":
            self.on_follow(place)
        elif game := self._desk.game_in_progress():
            self._show(playing(self._desk, game))
        else:
            self._begin_game().choosing = True

    def on_lay(self, first: str, second: str) -> None:
        """On the menu's board."""
        if type(menu := self.mode) is MenuMode:
            play = playing(self._desk, menu.in_progress) if menu.in_progress else self._begin_game()
            self.modes = [play]
            play.moved()
            play.on_lay(first, second)

    def on_language(self, lang: str) -> None:
        if lang in LANGUAGES:
            self._lang, self.context.lang = None, lang
            self._desk.profile_file.note({"lang": lang})

    def on_learners(self) -> None:
        self.on_menu()
        self.modes = [LearnersMode(self._desk, self._profiles())]

    def on_learner(self, folder: str) -> None:
        if chosen := next((each for each in self._profiles() if each.folder.name == folder), None):
            self._welcome(chosen.folder)

    def on_add(self, name: str) -> None:
        if name := self._checked(name, self._profiles()):
            self.context.drafts.take("add")
            unused = not (
                self._desk.profile.name or self.context.games or self._desk.learner.progress.attempts
            )
            self._welcome(self._desk.folder if unused else self._free_folder(), name)

    def on_rename(self, name: str) -> None:
        if name := self._checked(
            name, [each for each in self._profiles() if each.folder != self._desk.folder]
        ):
            self.context.drafts.take("rename")
            self._name(name)
            self.on_learners()

    def on_remove(self, folder: str) -> None:
        """Only the learner at the board, who has been asked. `folder` keeps a repeat from taking the next."""
        if isinstance(self.mode, LearnersMode) and folder == (gone := self._desk.folder).name:
            following = next(
                (each.folder for each in self._profiles() if each.folder != gone), self._free_folder()
            )
            if gone.exists():
                shutil.rmtree(gone)
            self._desks.pop(gone).close()
            self._turn_to(following)
            self.on_learners()

    def _begin_game(self) -> PlayMode:
        """As crosses, so that the computer lays no tile before the learner has chosen."""
        play = room_for(self._desk, Link("play", {"side": "cross"}), returning=False)
        assert isinstance(play, PlayMode)
        play.setup.wish = None
        self._show(play)
        return play

    def _returning(self, link: str) -> Mode:
        try:
            return room_for(self._desk, Link.parse(link), returning=True)
        except LinkError:
            return MenuMode(self._desk)

    def _show(self, mode: Mode) -> None:
        self._leave(keeping=mode)
        self.modes = [mode]

    def _leave(self, keeping: Mode | None = None) -> None:
        for mode in self.modes:
            mode.close()
            if mode.games is (context := mode.context).games:
                context.touched.append(mode.game)
                unused = mode.is_untouched if isinstance(mode, PlayMode) else is_blank(mode.game)
                if unused and not (keeping and keeping.game is mode.game):
                    context.discard(mode.game)
            mode.context.jobs.cancel_passing()

    def _refresh(self) -> None:
        """Take in what other boards have written."""
        if self._desk.is_outdated and not self.context.touched and not self.mode.is_deciding:
            self._desks.pop(self._desk.folder).close()
            self._sit_at(self._desk.folder)

    def _welcome(self, folder: Path, name: str = "") -> None:
        """A link that came before anybody was chosen is this learner's."""
        awaited = isinstance(self.mode, LearnersMode) and self.mode.awaited
        self._turn_to(folder)
        if name:
            self._name(name)
        if awaited:
            self.on_follow(awaited)

    def _turn_to(self, folder: Path) -> None:
        self._leave()
        self._sit_at(folder)
        self._refresh()
        self._desk.profile_file.note({"at": "menu"}, anyway=True)

    def _sit_at(self, folder: Path) -> None:
        self._desk = self._desk_at(folder)
        self._use(self._desk.context, self._desk.study)
        self.modes = [MenuMode(self._desk)]

    def _desk_at(self, folder: Path) -> Desk:
        if folder not in self._desks:
            self._desks[folder] = Desk(folder, self._lang, self._usual_lang)
        context = self._desks[folder].context
        context.lang = self._lang or context.lang
        return self._desks[folder]

    def _profiles(self) -> list[Profile]:
        """Those on disk, and any whose first write is still to come or has failed."""
        stored = {each.folder: each for each in profiles_in(self._folder)}
        unsaved = (desk for desk in self._desks.values() if desk is self._desk or desk.profile_file.problem)
        return list((stored | {desk.folder: desk.profile for desk in unsaved}).values())

    def _free_folder(self) -> Path:
        taken = {*(each.folder for each in profiles_in(self._folder)), *self._desks}
        return next(f for n in range(1, len(taken) + 2) if (f := self._folder / f"learner-{n}") not in taken)

    def _checked(self, name: str, others: list[Profile]) -> str:
        name = clipped(" ".join(name.split()), LONGEST_NAME)
        if not name:
            self.context.tell(self.context.say("home.name.empty"), "warning")
        elif any(each.name and not differ(each.name, name) for each in others):
            self.context.tell(self.context.say("home.name.taken", name=name), "warning")
            return ""
        return name

    def _name(self, name: str) -> None:
        self._desk.profile_file.note({"name": name})
        self._desk.learner.rename(name)

    def _bar(self) -> list[Block]:
        say, name = self.context.say, self._desk.profile.name
        if type(self.mode) is MenuMode:
            return [
                blocks.buttons(
                    "bar", button(clipped(name, 20) or say("home.who"), "learners", hint=say("home.who"))
                )
            ]
        menu = blocks.buttons("bar", button(f"☰ {say('home.menu')}", "menu"))
        if isinstance(self.mode, LearnersMode):
            return [menu]
        return [menu, blocks.text("name", clipped(name, 20), "muted"), *super()._bar()]

    def _keep(self) -> None:
        """The place is noted once it changes, so that merely opening the board writes nothing."""
        super()._keep()
        links = [mode.link() for mode in self.modes]
        places = {f"link.{link.place}": str(link) for link in links} | {"at": links[-1].place}
        if self._places not in (None, places):
            self._desk.profile_file.note(places, anyway=True)
        self._places = places
        if not self._desk.profile.name:  # progress that was opened from a file brings its name
            self._desk.profile_file.note({"name": self._desk.learner.progress.name})

    def _mark_playing(self) -> None:
        """The profile says which game is in progress. A tag would differ from board to board."""
