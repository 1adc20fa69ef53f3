"""The session behind `s5.home()` and the page."""

import os
from base64 import b64decode
from contextlib import suppress
from pathlib import Path
from time import time
from typing import NamedTuple

from ...records import Game
from ...records.facts import seating_of
from ...rules.outcome import UNFINISHED
from ...text import LANGUAGES, check_language, clipped
from ...text.errors import UserError
from ..classroom.mode import ClassroomMode
from ..editor import EditorMode
from ..intents import Intent
from ..kept_file import KeptFile
from ..learn.mode import LearnMode
from ..mode import Mode
from ..play.autosave import is_blank
from ..play.mode import PlayMode
from ..replay.mode import ReplayMode
from ..session import Session
from ..view import blocks
from ..view.blocks import action, button
from ..view.links import Link
from ..view.snapshot import Block
from . import moving
from .directory import LearnerDirectory
from .learners import LearnersMode, OwnThingsMode
from .menu import FIRST_GAME, SIGNS, MenuMode
from .places import mode_for, resumed_play
from .workspace import LearnerWorkspace

# All that can be done until somebody has said who they are.
_BEFORE_CHOOSING = ("poll", "draft", "follow", "ask", "learner", "add", "bring_back_learner")


class Bookmark(NamedTuple):
    """Where one of several boards on the same folder was: the learner's folder name, and a link.

    The name is '' while nobody has been chosen.
    """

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
        self._directory.erase_expired()
        self._places: dict[str, str] | None = None  # as they were after the last change
        self._arrival: tuple[Mode, str] | None = None  # a link that brought work, and the mode that it opened
        profiles = self._directory.profiles()
        marked = next((each for each in profiles if bookmark and each.folder.name == bookmark.learner), None)
        first: Mode
        if len(profiles) > 1 and not marked:
            self._workspace = self._nobodys_workspace()
            first = LearnersMode(self._workspace, self._directory, at_start=True)
        else:
            only = marked or next(iter(profiles), None)
            self._workspace = self._directory.workspace_at(
                only.folder if only else self._directory.first_folder()
            )
            profile = self._workspace.profile
            # With no profile, as where the browser stores nothing, the bookmark is all that there is.
            first = self._mode_left_at(
                bookmark.link if bookmark and (marked or not only) else profile.link(profile.at)
            )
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
        if self._asking_who and intent.do not in _BEFORE_CHOOSING:
            return
        if intent.do == "open" and _brings_a_learner(intent):
            self.make(self.on_own_things)  # wherever it was dropped, that is the screen that reads it
        at_risk = self._at_risk(intent)
        super().carry_out(intent)
        if at_risk:
            self._keep_if_lost(*at_risk)
        link = self.mode.leads_to
        if link:
            self.mode.leads_to = None
            self.make(lambda: self._show(mode_for(self._workspace, link, returning=False)))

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
        at_risk = self._workspace.last_link("editor") if parsed.place == "editor" else None
        try:
            self._show(mode_for(self._workspace, parsed, returning=False))
        except UserError:
            self.context.lang = lang_before
            raise
        if at_risk:
            self._keep_position(at_risk)
        if lang:
            self._workspace.profile_file.note({"lang.link": lang})
        if parsed.fields.keys() & {"data", "moves"}:
            self._arrival = self.mode, link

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
        seating = seating_of(game)
        if at_end and seating and level in ("", seating.opponent) and game.result == UNFINISHED:
            self._show(resumed_play(self._workspace, game))
        else:
            super().on_play_on(level)

    def on_first_game(self) -> None:
        self.on_follow(FIRST_GAME)

    def on_language(self, lang: str) -> None:
        """Change the language, and remember it for this learner."""
        if lang in LANGUAGES:
            self._directory.lang = None  # what was given at the start no longer overrules the choice
            self.context.lang = lang
            self._workspace.profile_file.note({"lang": lang})

    def on_learners(self) -> None:
        """Ask who is playing. Whoever is chosen gets the link that has just been opened for somebody else."""
        opened, link = self._arrival or (None, "")
        awaited = link if opened is self.mode else ""
        self.on_menu()
        if not self._asking_who:
            learners = LearnersMode(self._workspace, self._directory)
            learners.awaited = awaited
            self.modes = [learners]

    def on_own_things(self) -> None:
        """Go to the learner's name and files."""
        if not isinstance(self.mode, OwnThingsMode):
            self.on_menu()
        if type(self.mode) is MenuMode:
            self.modes = [OwnThingsMode(self._workspace, self._directory)]

    def on_deleted_games(self) -> None:
        """Go to the list of the learner's deleted games."""
        self.on_follow("view")
        if isinstance(self.mode, ReplayMode):
            self.mode.tab = "games"

    def on_learner(self, folder: str) -> None:
        """Seat the learner whose folder has this name."""
        profiles = self._directory.profiles(self._workspace)
        chosen = next((each for each in profiles if each.folder.name == folder), None)
        if chosen:
            self._change_learner(chosen.folder)

    def on_add(self, name: str) -> None:
        """Add a learner and seat them. If a guest has been at work, first ask whether that is theirs."""
        name = self._free_name(name, None)
        if not name:
            return
        self.context.drafts.take("add")
        if not self._workspace.profile.name and self._workspace.inventory():
            if not isinstance(self.mode, LearnersMode):
                self.on_learners()
            if isinstance(self.mode, LearnersMode):
                self.mode.ask_whose(name)
        else:
            self._add_learner(name)

    def on_whose(self, name: str, mine: bool) -> None:
        """Give the guest this name if their work is the newcomer's, or else add a learner."""
        is_asked = isinstance(self.mode, LearnersMode) and not self._workspace.profile.name
        name = self._free_name(name, None) if is_asked else ""
        if name and mine:
            self._change_learner(self._workspace.folder, name)
        elif name:
            self._add_learner(name)

    def on_rename(self, name: str) -> None:
        """Rename the learner at the board."""
        name = self._free_name(name, self._workspace.folder)
        if name:
            self.context.drafts.take("rename")
            self._workspace.rename(name)
            self.on_menu()

    def on_remove(self, folder: str) -> None:
        """Delete the learner at the board, who has been asked. Their files stay for a while.

        `folder` must be theirs, so that a repeated click does not take the next learner too.
        """
        workspace = self._workspace
        if isinstance(self.mode, OwnThingsMode) and folder == workspace.folder.name:
            workspace.profile_file.note({"deleted": time()})
            self._ask_who()
            back = button(self.context.say("home.bring_back"), action("bring_back_learner", folder=folder))
            self.context.tell(self.context.say("home.remove.done", name=workspace.title), "info", [back])

    def on_bring_back_learner(self, folder: str) -> None:
        """Seat a deleted learner again. If somebody has taken their name meanwhile, it gets a number."""
        deleted = next((each for each in self._directory.deleted() if each.folder.name == folder), None)
        if deleted:
            self._change_learner(deleted.folder, self._directory.unlike_others(deleted.name, None))

    def on_move_in(self, folder: str) -> None:
        """Add an uploaded file to the learner whose folder has this name, or with '' to a new learner."""
        belongings = self.mode.uploaded if isinstance(self.mode, OwnThingsMode) else None
        known = {each.folder.name: each.folder for each in self._directory.profiles(self._workspace)}
        if not belongings or (folder and folder not in known):
            return
        self._change_learner(known[folder] if folder else self._directory.new_folder())
        workspace = self._workspace
        if belongings.name and not workspace.profile.name:
            workspace.rename(self._directory.unlike_others(belongings.name, workspace.folder))
        if not workspace.profile.lang:
            self.on_language(belongings.lang)
        added = moving.add_to(workspace, belongings)
        self.modes = [MenuMode(workspace)]
        say = self.context.say
        lines = [
            say("home.move.done", name=workspace.title),
            say("home.move.new_games", count=added.new) if added.new else "",
            say("home.move.newer_games", count=added.newer) if added.newer else "",
        ]
        self.context.tell(" ".join(filter(None, lines)), "good")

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

    def _add_learner(self, name: str) -> None:
        """Seat a new learner. A guest who has done nothing makes way, and leaves them the language."""
        guest = self._workspace
        lang = guest.profile.lang if guest.is_unused else ""
        self._change_learner(self._directory.new_folder(), name, lang)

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

    def _at_risk(self, intent: Intent) -> tuple[Mode, Game, Link] | None:
        """The mode, with its game and link as they are, if the intent may wipe a position or some notes."""
        mode = self.mode
        may_clear = isinstance(mode, EditorMode) and intent.do in ("clear", "set")
        drops_notes = isinstance(mode, PlayMode) and intent.do == "undo" and intent.arguments.get("sure")
        return (mode, mode.game.copy(), mode.link()) if may_clear or drops_notes else None

    def _keep_if_lost(self, mode: Mode, game: Game, link: Link) -> None:
        """Put into the bin what `_at_risk` gave, if the mode no longer has it."""
        if isinstance(mode, EditorMode):
            self._keep_position(link)
        elif len(mode.game) < len(game):
            self._workspace.archive.keep_deleted(game)

    def _keep_position(self, link: Link) -> None:
        """Put the editor's earlier content into the bin, unless the editor still has all of its tiles."""
        with suppress(UserError):  # a damaged link holds nothing to keep
            moves = list(link.position().moves)
            if self.mode.game.moves[: len(moves)] != moves:
                label = link.fields.get("caption") or self.context.say("home.bin.position", count=len(moves))
                self._workspace.bin.keep_link(label, link)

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
        was_there = workspace.folder.exists()
        self._sit_at(workspace.folder)
        if self._workspace.profile.deleted or not was_there:
            self._ask_who()
            self.context.tell(self.context.say("home.removed", name=workspace.title), "warning")

    def _change_learner(self, folder: Path, name: str = "", lang: str = "") -> None:
        """Seat the learner of `folder`, who gets any link that has waited for the choice."""
        awaited = self.mode.awaited if isinstance(self.mode, LearnersMode) else ""
        left = self._workspace
        self._leave()
        if left.folder != folder and left.is_unused and not left.is_outdated:
            self._directory.erase(left.folder)
        if self._directory.workspace_at(folder).is_outdated:
            self._directory.close(folder)
        self._sit_at(folder)
        self.context.lang = self._directory.language_of(self._workspace.profile)
        self._workspace.profile_file.note({"at": "menu", "deleted": 0}, anyway=True)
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
        menu = blocks.buttons("bar", button(f"☰ {say('home.menu')}", "menu"))
        if isinstance(self.mode, LearnersMode):
            return [] if self.mode.at_start else [menu]
        # On every screen, so that the next child sees at once whose board this is, and what to tap.
        name = clipped(self._workspace.profile.name, 16)
        label = say("home.not_you", name=name) if name else say("home.who")
        who = blocks.buttons("who", button(label, "learners", hint=say("home.who")))
        if type(self.mode) is MenuMode:
            return [who]
        # These screens show what is on this device alone, so a link would be of no use.
        link = [] if isinstance(self.mode, ClassroomMode | MenuMode) else super()._bar()
        return [menu, who, *link]

    def _note_unsaved(self) -> None:
        """Also note the learner's place, but only once it changes, so that opening writes nothing."""
        super()._note_unsaved()
        workspace = self._workspace
        links = [mode.own_link() for mode in self.modes]
        places = {f"link.{link.place}": str(link) for link in links} | {"at": links[-1].place}
        if self._places not in (None, places) and not self._asking_who:
            # Whoever goes on working here is not deleted, whatever another board has been told.
            workspace.profile_file.note({**places, "deleted": 0}, anyway=True)
        self._places = places
        # Progress that was opened from a file may bring a name for a guest.
        name = workspace.learner.progress.name
        if name and not workspace.profile.name:
            workspace.rename(self._directory.unlike_others(name, workspace.folder))

    def _mark_playing(self) -> None:
        """Tag nothing: the profile names the game in progress. A tag would differ from board to board."""


def _brings_a_learner(upload: Intent) -> bool:
    """Whether an upload is the file of a learner from another device."""
    base64 = upload.arguments.get("base64")
    with suppress(ValueError):
        return isinstance(base64, str) and moving.is_learners_file(b64decode(base64))
    return False
