"""The way among a home's places, each of which is a link."""

import os
from pathlib import Path
from typing import NamedTuple

from ...records import Game
from ...records.facts import seating_of
from ...rules.outcome import UNFINISHED
from ...text import LANGUAGES, check_language
from ...text.errors import UserError
from ..intents import Intent
from ..kept_file import KeptFile
from ..mode import Mode
from ..play.autosave import is_blank
from ..play.mode import PlayMode
from ..replay.mode import ReplayMode
from ..session import Session
from ..view.links import Link
from .directory import LearnerDirectory
from .learners import LearnersMode
from .menu import FIRST_GAME, SIGNS, MenuMode
from .places import mode_for, resumed_play
from .wiping import keep_position, keeping_what_is_wiped
from .workspace import LearnerWorkspace

_DELETED_SHOWN = 50  # games, at first


class Bookmark(NamedTuple):
    """Where one of several boards on the same folder was: the learner's folder name, and a link.

    The name is '' while nobody has been chosen.
    """

    learner: str
    link: str


class Navigation(Session):
    """A session with a menu, which takes the learner at the board from place to place.

    It opens at `bookmark`, or else where the learner left off, and first asks who is there if it could be
    several. `lang` overrules the learner's choice of language, and `default_lang` stands in where there is
    none.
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
        self._directory.erase_expired()
        self._places: dict[str, str] | None = None  # as they were after the last change
        self._homework_link: tuple[Mode, str] | None = None  # the latest, after the mode that it opened
        profiles = self._directory.profiles()
        marked = next((each for each in profiles if bookmark and each.folder.name == bookmark.learner), None)
        first: Mode
        if len(profiles) > 1 and not marked:
            self._workspace = self._nobodys_workspace()
            first = LearnersMode(self._workspace, self._directory, at_start=True)
        else:
            known = marked or next(iter(profiles), None)
            folder = known.folder if known else self._directory.first_folder()
            self._workspace = self._directory.workspace_at(folder)
            profile = self._workspace.profile
            # With no profile, as where the browser stores nothing, the bookmark is all that there is.
            link = bookmark.link if bookmark and (marked or not known) else profile.link(profile.at)
            first = self._mode_left_at(link)
        super().__init__(first)
        self._use(self._workspace.context, self._workspace.replay_state)

    @property
    def bookmark(self) -> Bookmark:
        """Where the board is now."""
        return Bookmark("" if self._asking_who else self._workspace.folder.name, str(self.mode.own_link()))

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
        """Go to a bookmark, as the browser's Back button asks. It never changes the learner."""
        self.on_menu()
        if not self._asking_who and bookmark.learner == self._workspace.folder.name:
            self._show(self._mode_left_at(bookmark.link))

    def carry_out(self, intent: Intent) -> None:
        """Carry out the intent, and go on to the place that it leads to, if any."""
        with keeping_what_is_wiped(self._workspace, self.mode, intent):
            super().carry_out(intent)
        link = self.mode.leads_to
        if link:
            self.mode.leads_to = None
            self.make(lambda: self._open(link))

    def on_follow(self, link: str) -> None:
        """Go where a link leads. If no learner is chosen yet, the link waits for that."""
        parsed = Link.parse(link)
        with parsed.reading("lang") as lang:
            lang = lang and check_language(lang)
        if self.mode.is_deciding:  # the tile that the coach holds is laid first
            self.on_menu()
        self._reload_if_outdated()
        asking = self._asking_who
        if asking:
            asking.awaited = link
            self.context.lang = lang or self.context.lang
            return
        lang_before = self.context.lang
        self.context.lang = lang or lang_before
        try:
            self._open(parsed)
        except UserError:
            self.context.lang = lang_before
            raise
        if lang:
            self._workspace.profile_file.note({"lang.link": lang})
        if "data" in parsed.fields:
            self._homework_link = self.mode, link

    def on_menu(self) -> None:
        """Go to the menu, which is in the learner's own language whatever a link has asked for."""
        if self._asking_who:
            return
        self._leave()
        self.modes = [MenuMode(self._workspace)]
        self.context.lang = self._directory.language_of(self._workspace.profile)
        self._reload_if_outdated()

    def on_go_on_here(self) -> None:
        """Take a game back from the board that has taken it over, as it stands there."""
        self.return_to(self.bookmark)

    def on_room(self, place: str) -> None:
        """Go to one of the menu's places, and on with what the learner was doing there."""
        self._reload_if_outdated()
        if place not in SIGNS or self._asking_who:
            return
        if place == "editor":
            self._show(self._mode_left_at(self._workspace.profile.link(place) or place))
        elif place == "strategy":
            self.on_follow(str(Link.to_course(place)))
        elif place != "play":
            self.on_follow(place)
        elif game := self._workspace.game_in_progress():
            self._show(resumed_play(self._workspace, game))
        else:
            self._begin_game().choosing = True

    def on_lay(self, first: str, second: str) -> None:
        """Start a game, or go on with one, by a tile on the menu's board."""
        if type(self.mode) is not MenuMode:
            return
        shown = self.mode.game.moves
        self._reload_if_outdated()
        menu = self.mode
        if type(menu) is MenuMode and menu.game.moves == shown:  # or the tile was meant for another position
            play = resumed_play(self._workspace, menu.in_progress) if menu.in_progress else self._begin_game()
            self.modes = [play]
            play.position_changed()
            play.on_lay(first, second)

    def on_play_on(self, level: str = "") -> None:
        """Play on from a replay. At the end of one's own unfinished game, that goes on, and not a copy."""
        replay = self.mode
        game = replay.game
        at_end = isinstance(replay, ReplayMode) and replay.cursor.node is game.end and not replay.cursor.tried
        if at_end and seating_of(game) and game.result == UNFINISHED:
            self._show(resumed_play(self._workspace, game))
        else:
            super().on_play_on(level)

    def on_first_game(self) -> None:
        self.on_follow(FIRST_GAME)

    def on_deleted_games(self) -> None:
        """Go to the list of the learner's deleted games."""
        self.on_follow("view")
        if isinstance(self.mode, ReplayMode):
            self.mode.on_tab("games")
            self.mode.list_editor.on_deleted(_DELETED_SHOWN)

    def on_language(self, lang: str) -> None:
        """Change the language, and remember it for this learner."""
        if lang in LANGUAGES:
            self._directory.lang = None  # what was given at the start no longer overrules the choice
            self.context.lang = lang
            self._workspace.profile_file.note({"lang": lang})

    @property
    def _asking_who(self) -> LearnersMode | None:
        """The list of learners, if it is on show because nobody has been chosen yet."""
        return self.mode if isinstance(self.mode, LearnersMode) and self.mode.at_start else None

    def _nobodys_workspace(self) -> LearnerWorkspace:
        """An empty workspace, in the last learner's language, so that nobody's work is at hand unchosen."""
        directory = self._directory
        workspace = directory.workspace_at(directory.new_folder())
        last = max([*directory.profiles(), *directory.deleted()], key=lambda each: each.seen, default=None)
        if last:
            workspace.context.lang = directory.language_of(last)
        return workspace

    def _ask_who(self) -> None:
        self._leave()
        self._workspace = self._nobodys_workspace()
        self._use(self._workspace.context, self._workspace.replay_state)
        self.modes = [LearnersMode(self._workspace, self._directory, at_start=True)]

    def _begin_game(self) -> PlayMode:
        """Show a new game, with the coach if the last had one.

        The learner has crosses, so that no tile is laid before they have chosen.
        """
        last = next(filter(None, map(seating_of, reversed(self.context.games))), None)
        link = Link("play", {"side": "cross", "coach": "1" if last and last.coach else "0"})
        play = mode_for(self._workspace, link, returning=False)
        assert isinstance(play, PlayMode)
        play.setup.chosen_side = None
        self._show(play)
        return play

    def _open(self, link: Link) -> None:
        """Show the place that a link leads to. A position that it replaces goes into the bin."""
        replaced = self._workspace.last_link("editor") if link.place == "editor" else None
        self._show(mode_for(self._workspace, link, returning=False))
        if replaced:
            keep_position(self._workspace, replaced, self.mode.game)

    def _homework_just_opened(self) -> str:
        """The link that has brought the homework on show, or ''."""
        mode, link = self._homework_link or (None, "")
        return link if mode is self.mode else ""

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
        was_there = workspace.folder.exists()
        self._directory.read_again(workspace.folder)
        self._sit_at(workspace.folder)
        if self._workspace.profile.deleted or not was_there:
            self._ask_who()
            self.context.tell(self.context.say("home.removed", name=workspace.title), "warning")

    def _sit_at(self, folder: Path) -> None:
        """Work with the files in `folder` from now on, starting at the menu."""
        self._workspace = self._directory.workspace_at(folder)
        self._use(self._workspace.context, self._workspace.replay_state)
        self.modes = [MenuMode(self._workspace)]

    def _own_names(self) -> tuple[str, ...]:
        return (self._workspace.profile.name,)

    def _note_unsaved(self) -> None:
        """Also note the learner's place, but only once it changes, so that opening writes nothing."""
        super()._note_unsaved()
        links = [mode.own_link() for mode in self.modes]
        places = {f"link.{link.place}": str(link) for link in links} | {"at": links[-1].place}
        if self._places not in (None, places) and not self._asking_who:
            # Whoever goes on working here is not deleted, whatever another board has been told.
            self._workspace.profile_file.note({**places, "deleted": 0}, anyway=True)
        self._places = places
