"""Choosing who is at the board."""

from ..view import blocks
from ..view.blocks import action, button
from ..view.screen import Board, Notice, Screen
from .menu import MenuMode
from .profile import Profile
from .workspace import LearnerWorkspace


class LearnersMode(MenuMode):
    name = "learners"

    def __init__(
        self, workspace: LearnerWorkspace, profiles: list[Profile], *, at_start: bool = False
    ) -> None:
        super().__init__(workspace)
        self.at_start = at_start  # nobody has been chosen yet
        self.awaited = ""  # a link that waits for the choice
        self._profiles = profiles
        self._asking = ""  # "add" or "rename" for a name, or "remove"

    def on_ask(self, what: str) -> None:
        self._asking = what

    def screen(self) -> Screen:
        say, own = self.say, self._workspace.profile
        rows = [
            blocks.row(
                ("", each.name or say("home.nameless"), ""),
                action("learner", folder=each.folder.name),
                current=each.folder == own.folder,
            )
            for each in self._profiles
        ]
        cancel = button(say("play.cancel"), action("ask", what=""), shortcut="Escape")
        if (form := self._asking) in ("add", "rename"):
            name = [blocks.field("name", say("home.name"), "")]
            panel = [self.context.drafts.form(form, name, action(form), say("home.ok"), cancel)]
        else:
            panel = [
                blocks.rows("learners", say("home.who"), rows, grow=False),
                blocks.buttons("add", button(say("home.add"), action("ask", what="add"))),
                blocks.text("own", self._workspace.title, "heading"),
                blocks.buttons(
                    "own",
                    button(say("home.rename"), action("ask", what="rename")),
                    button(say("home.remove"), action("ask", what="remove")),
                ),
                blocks.buttons(
                    "downloads",
                    button(
                        say("home.save_games"), action("export", format="all.s5"), enabled=bool(self.games)
                    ),
                    button(say("learn.save"), action("export", format="json")),
                ),
            ]
        notice = None
        if self._asking == "remove":
            sure = button(say("home.remove.yes"), action("remove", folder=own.folder.name))
            notice = Notice(say("home.remove.ask", name=self._workspace.title), "warning", [cancel, sure])
        board = Board(self.game.position.diagram())
        return Screen(say("home.who"), board, panel, notice=notice, announcement=say("home.who"))
