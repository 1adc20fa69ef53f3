"""The session behind `s5.home()` and the page."""

from base64 import b64decode
from contextlib import suppress
from pathlib import Path
from time import time

from ...text import clipped
from ..classroom.mode import ClassroomMode
from ..intents import Intent
from ..learn.mode import LearnMode
from ..view import blocks
from ..view.blocks import action, button
from ..view.snapshot import Block
from . import moving
from .learners import LearnersMode, OwnThingsMode
from .menu import MenuMode
from .moments.lesson import MomentLessonMode
from .moments.navigation import MomentsNavigation

# All that can be done until somebody has said who they are.
_BEFORE_CHOOSING = ("poll", "draft", "follow", "ask", "learner", "add", "bring_back_learner")


class Home(MomentsNavigation):
    """A folder of learners, one of whom sits at the board. It takes the intents about who that is."""

    def carry_out(self, intent: Intent) -> None:
        """Carry out the intent, unless it needs a learner and none is chosen."""
        if self._asking_who and intent.do not in _BEFORE_CHOOSING:
            return
        if intent.do == "open" and _brings_a_learner(intent):
            self.make(self.on_own_things)  # wherever it was dropped, that is the screen that reads it
        super().carry_out(intent)

    def on_learners(self) -> None:
        """Ask who is playing. Whoever is chosen also gets homework that a link has just opened."""
        awaited = self._homework_just_opened()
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
            say("home.move.parted_games", count=added.parted) if added.parted else "",
        ]
        self.context.tell(" ".join(filter(None, lines)), "good")

    def _add_learner(self, name: str) -> None:
        """Seat a new learner. A guest who has done nothing makes way, and leaves them the language."""
        guest = self._workspace
        lang = guest.profile.lang if guest.is_unused else ""
        self._change_learner(self._directory.new_folder(), name, lang)

    def _change_learner(self, folder: Path, name: str = "", lang: str = "") -> None:
        """Seat the learner of `folder`, who gets any link that has waited for the choice."""
        awaited = self.mode.awaited if isinstance(self.mode, LearnersMode) else ""
        left = self._workspace
        self._leave()
        if left.folder != folder and left.is_unused and not left.is_outdated:
            self._directory.erase(left.folder)
        if self._directory.workspace_at(folder).is_outdated:
            self._directory.read_again(folder)
        self._sit_at(folder)
        self.context.lang = self._directory.language_of(self._workspace.profile)
        self._workspace.profile_file.note({"at": "menu", "deleted": 0}, anyway=True)
        self.on_language(lang)
        if name:
            self._workspace.rename(name)
        if awaited:
            self.on_follow(awaited)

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
        if isinstance(self.mode, MomentLessonMode):  # a phone has no room for it beside the way back
            link = []
        return [menu, *self._way_to_moments(), who, *link]

    def _note_unsaved(self) -> None:
        """Also give a guest the name that has come with their progress, as from an uploaded file."""
        super()._note_unsaved()
        workspace = self._workspace
        name = workspace.learner.progress.name
        if name and not workspace.profile.name:
            workspace.rename(self._directory.unlike_others(name, workspace.folder))


def _brings_a_learner(upload: Intent) -> bool:
    """Whether an upload is the file of a learner from another device."""
    base64 = upload.arguments.get("base64")
    with suppress(ValueError):
        return isinstance(base64, str) and moving.is_learners_file(b64decode(base64))
    return False
