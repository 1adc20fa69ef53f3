"""The screens about learners: who is playing, and one learner's name and files.

`Home` takes the intents that seat somebody else.
"""

from base64 import b64decode
from datetime import date

from ...records import Game
from ...text import clipped
from ...text.errors import UserError
from ...text.formats import date_text
from ..learn.progress_file import names_differ
from ..replay.file_tab import warning_lines
from ..view import blocks
from ..view.blocks import action, button
from ..view.links import Link
from ..view.screen import Board, Notice, Screen
from ..view.snapshot import Block, Button
from . import moving
from .bin import DAYS_KEPT, Deleted
from .directory import LearnerDirectory
from .menu import MenuMode
from .moving import Belongings
from .profile import Profile
from .workspace import LearnerWorkspace, inventory


class _AskingMode(MenuMode):
    """A screen that can put one question in place of its panel. Its board is an empty picture."""

    def __init__(self, workspace: LearnerWorkspace, directory: LearnerDirectory) -> None:
        super().__init__(workspace)
        self.game = Game()
        self._directory = directory
        self._asking = ""

    def on_ask(self, what: str) -> None:
        """Put one of the screen's questions; with '', stop asking."""
        self._asking = what

    def _cancel(self) -> Button:
        return button(self.say("play.cancel"), action("ask", what=""), shortcut="Escape")

    def _name_form(self, intent: str) -> Block:
        name = [blocks.field("name", self.say("home.name"), "")]
        return self.context.drafts.form(intent, name, action(intent), self.say("home.ok"), self._cancel())

    def _screen(
        self, title: str, panel: list[Block], notice: Notice | None = None, detail: str = ""
    ) -> Screen:
        board = Board(self.game.position.diagram())
        return Screen(title, board, panel, detail=detail, notice=notice, announcement=title)

    def _title_of(self, profile: Profile) -> str:
        return profile.name or self.say("home.nameless")


class LearnersMode(_AskingMode):
    """Who is playing? It shows names alone, and nothing here can change anybody's work."""

    name = "learners"

    def __init__(
        self, workspace: LearnerWorkspace, directory: LearnerDirectory, *, at_start: bool = False
    ) -> None:
        super().__init__(workspace, directory)
        self.at_start = at_start  # nobody has been chosen yet, and the workspace is an empty one
        self.awaited = ""  # a link that waits for the choice
        others = directory.profiles()
        self.profiles = others if at_start and others else directory.profiles(workspace)
        self._deleted = directory.deleted()
        self._typed_name = ""

    def ask_whose(self, name: str) -> None:
        """Ask the newcomer of this name whether the guest's work is theirs."""
        self._typed_name = name
        self._asking = "whose"

    def screen(self) -> Screen:
        say = self.say
        if self._asking == "add":
            return self._screen(say("home.add"), [self._name_form("add")])
        if self._asking == "whose":
            return self._whose()
        if self._asking == "deleted":
            return self._deleted_learners()
        rows = [
            blocks.row(
                ("", self._title_of(each), ""),
                action("learner", folder=each.folder.name),
                current=each.folder == self._workspace.folder and not self.at_start,
            )
            for each in self.profiles
        ]
        panel = [
            blocks.rows("learners", say("home.who"), rows, grow=False),
            blocks.buttons("add", button(say("home.add"), action("ask", what="add"))),
        ]
        if self._deleted:
            deleted = button(say("home.deleted_names"), action("ask", what="deleted"))
            panel.append(blocks.buttons("deleted", deleted, look="quiet"))
        return self._screen(say("home.who"), panel, detail=say("home.who.how"))

    def _whose(self) -> Screen:
        say = self.say
        name = self._typed_name
        choices = [
            button(say("home.whose.yes"), action("whose", name=name, mine=True)),
            button(say("home.whose.no"), action("whose", name=name, mine=False)),
        ]
        text = say("home.whose.guest", things=", ".join(self._workspace.inventory()))
        return self._screen(say("home.whose"), [], Notice(text, buttons=choices))

    def _deleted_learners(self) -> Screen:
        say = self.say
        rows = [
            blocks.row(
                ("↺", self._title_of(each), _day(each.deleted, self.context.lang)),
                action("bring_back_learner", folder=each.folder.name),
            )
            for each in self._deleted
        ]
        title = say("home.deleted_names")
        panel = [blocks.rows("deleted", title, rows, grow=False), blocks.buttons("cancel", self._cancel())]
        return self._screen(title, panel, detail=say("home.bin.how", days=DAYS_KEPT))


class OwnThingsMode(_AskingMode):
    """One learner's name and files: renaming, moving to another device, the bin, and deleting them."""

    name = "learners"

    def __init__(self, workspace: LearnerWorkspace, directory: LearnerDirectory) -> None:
        super().__init__(workspace, directory)
        self.uploaded: Belongings | None = None  # while the user is asked whose it is
        self._owner: Profile | None = None  # the learner here whom that seems to belong to
        self._is_owner_known = False  # by id, and not only by name

    def file(self, format: str) -> tuple[str, bytes] | None:
        return moving.file_of(self._workspace) if format == "everything" else None

    def on_ask(self, what: str) -> None:
        """Ask for a name to 'rename', or whether to 'remove'; with '', stop asking."""
        super().on_ask(what)
        self.uploaded = None

    def on_open(self, name: str, base64: str) -> None:
        """Read an uploaded file, and then ask whose it is."""
        if len(base64) > moving.MOST_BYTES * 4 // 3:
            raise UserError("view.too_large")
        content = b64decode(base64, validate=True)

        def ask(belongings: Belongings) -> None:
            self.uploaded = belongings
            known = self._owner_by_id(belongings)
            self._owner = known or self._owner_by_name(belongings.name)
            self._is_owner_known = known is not None

        self.on_ask("")
        self.context.jobs.start("read learner", lambda _: moving.reading(clipped(name, 100), content), ask)

    def on_bring_back(self, name: str) -> None:
        """Bring back the files or the position that the bin keeps under this name."""
        workspace = self._workspace
        entry = workspace.bin.contents().get(name)
        if entry and entry.link:
            self.leads_to = Link.parse(entry.link)  # it stays in the bin, since this only shows it
        elif entry and entry.files:
            workspace.folder_store.put({file: text.encode() for file, text in entry.files.items()})
            workspace.bin.remove([name])
            self.context.tell(self.say("home.brought_back", name=entry.label), "good")

    def screen(self) -> Screen:
        say = self.say
        title = self._workspace.title
        if self.uploaded:
            return self._whose_file(self.uploaded)
        if self._asking == "rename":
            detail = say("home.rename.how", name=title)
            return self._screen(say("home.rename"), [self._name_form("rename")], detail=detail)
        if self._asking == "remove":
            return self._screen(title, [], self._question_to_remove())
        panel = [
            blocks.text("move", say("home.move"), "heading"),
            blocks.text("move how", say("home.move.how"), "muted"),
            blocks.buttons("move", button(say("home.move.save"), action("export", format="everything"))),
            blocks.upload(say("home.move.open")),
            *self._bin(),
            blocks.buttons(
                "own",
                button(say("home.rename"), action("ask", what="rename")),
                button(say("home.remove"), action("ask", what="remove")),
                look="quiet",
            ),
        ]
        return self._screen(title, panel, detail=", ".join(self._workspace.inventory()))

    def _bin(self) -> list[Block]:
        """What can be brought back, the latest first. Games are listed among the learner's games."""
        say = self.say
        store = self._workspace.folder_store
        contents = self._workspace.bin.contents()
        rows = [
            blocks.row(("↺", self._label_of(each), ""), action("bring_back", name=name))
            for name, each in reversed(contents.items())
            if each.link or any(store.get(file) is None for file in each.files)
        ]
        games = sum(bool(each.record) for each in contents.values())
        if games:
            rows.insert(
                0, blocks.row(("↺", say("home.count.games", count=games), ""), action("deleted_games"))
            )
        if not rows:
            return []
        return [
            blocks.text("bin", say("home.bin"), "heading"),
            blocks.text("bin how", say("home.bin.how", days=DAYS_KEPT), "muted"),
            blocks.rows("bin", say("home.bin"), rows, grow=False),
        ]

    def _label_of(self, entry: Deleted) -> str:
        """What a thing in the bin is called. Only a position can lack a label."""
        tiles = len(Link.parse(entry.link).listed("moves"))
        return clipped(entry.label, 80) or self.say("home.bin.position", count=tiles)

    def _question_to_remove(self) -> Notice:
        say = self.say
        workspace = self._workspace
        things = ", ".join(workspace.inventory())
        lines = [
            say("home.remove.ask", name=workspace.title),
            say("home.remove.with", things=things) if things else "",
            say("home.remove.back", days=DAYS_KEPT),
        ]
        sure = button(say("home.remove.yes"), action("remove", folder=workspace.folder.name))
        return Notice("\n".join(filter(None, lines)), "warning", [self._cancel(), sure])

    def _profiles(self) -> list[Profile]:
        """The learners on this device, the one at the board first."""
        profiles = self._directory.profiles(self._workspace)
        return sorted(profiles, key=lambda each: each.folder != self._workspace.folder)

    def _owner_by_id(self, belongings: Belongings) -> Profile | None:
        ids = set(belongings.progress.ids if belongings.progress else ())
        with_id = (
            each for each in self._profiles() if (own := each.stored_progress()) and ids & set(own.ids)
        )
        return next(with_id, None)

    def _owner_by_name(self, name: str) -> Profile | None:
        named = (each for each in self._profiles() if name and each.name)
        return next((each for each in named if not names_differ(each.name, name)), None)

    def _whose_file(self, uploaded: Belongings) -> Screen:
        """Say what the file holds, and offer each learner whom it may be added to."""
        say = self.say
        own = self._workspace.profile
        things = ", ".join(
            inventory(self.context, uploaded.games, uploaded.progress, uploaded.files, uploaded.facts)
        )
        owner = self._owner
        may_be_namesake = owner is not None and not self._is_owner_known
        lines = [
            say("home.move.from", name=uploaded.name) if uploaded.name else "",
            say("home.move.namesake", name=uploaded.name) if may_be_namesake else "",
            say("home.move.holds", things=things) if things else "",
            *warning_lines(self.context, uploaded.warnings),
        ]
        is_others = owner is not None and owner.folder != own.folder
        is_own = owner is not None and not is_others
        is_doubtful = bool(uploaded.name) and not (is_own or self._workspace.is_unused)
        mine = say("home.move.mine", name=own.name) if own.name else say("home.whose.yes")
        choices = [
            button(mine, action("move_in", folder=own.folder.name), primary=not (is_doubtful or is_others))
        ]
        if owner and is_others:
            label = say("home.move.theirs", name=self._title_of(owner))
            choices.insert(0, button(label, action("move_in", folder=owner.folder.name), primary=True))
        if may_be_namesake or (is_doubtful and not owner):
            # The safe choice, since two learners' work cannot be parted again.
            label = say("home.move.new", name=uploaded.name)
            choices.append(button(label, action("move_in", folder=""), primary=not owner))
        notice = Notice("\n".join(filter(None, lines)), buttons=[*choices, self._cancel()])
        return self._screen(say("home.whose"), [], notice)


def _day(seconds: float, lang: str) -> str:
    return date_text(date.fromtimestamp(seconds), lang)
