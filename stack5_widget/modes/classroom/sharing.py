"""Handing an assignment out: as a QR code, a link or a file."""

from functools import lru_cache

from ...classroom.assignment import Assignment, qr_bytes
from ...picture import qr
from ...text import clipped
from ...text.errors import UserError
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button
from ..view.links import Link
from ..view.screen import Board, Notice, Screen
from ..view.snapshot import Block
from .class_store import ClassStore
from .mode import ClassroomMode, uploaded

_qr_block = lru_cache(1)(blocks.qr_code)


class ShareMode(ClassroomMode):
    """Shows one of the teacher's assignments as a QR code, a link and a file."""

    name = "share"

    def __init__(self, context: Context, class_store: ClassStore, id: str) -> None:
        super().__init__(context, class_store)
        self._id = id

    def link(self) -> Link:
        return Link("share", {"id": self._id} if self._id else {})

    def file(self, format: str) -> tuple[str, bytes] | None:
        assignment = self._shown
        if assignment and format == "assignment":
            return f"{assignment.title}.json", assignment._bytes()
        if assignment and format == "qr":
            return f"{assignment.title}-qr.png", qr_bytes(assignment.link(self._site), "png")
        return None

    def on_set(self, name: str, value: str) -> None:
        """Take a field of the form: which assignment to show, or the page's address."""
        if name == "assignment":
            self._id = clipped(value, 20)
        elif name == "site":
            self.class_store.note(site=clipped(value, 500))

    def on_open(self, name: str, base64: str) -> None:
        """Keep an uploaded assignment among those that were set, and show it."""
        assignment = Assignment.load(uploaded(name, base64))
        self.class_store.keep("set", assignment)
        self._id = assignment._edition

    def on_rework(self) -> None:
        """Begin a new assignment with the tasks of this one."""
        assignment = self._shown
        if assignment:
            self._draft_from(assignment, self.free_title(assignment.title), corrects="")

    def on_correct(self) -> None:
        """Begin a correction of this assignment, for which the work that has been done still counts."""
        assignment = self._shown
        if assignment:
            self._draft_from(assignment, assignment.title, corrects=assignment._edition)

    def on_delete(self, id: str) -> None:
        """Remove an assignment, and offer to undo that."""
        assignment = self.class_store.assignments("set").get(id)
        if assignment:
            undo = self.class_store.delete(assignment.title, self.class_store.files_of("set", id))
            self.tell_deleted(assignment.title, undo)

    def screen(self) -> Screen:
        say = self.say
        board = Board(self.game.position.diagram())
        opening = blocks.upload(say("class.homework.open"))
        assignment = self._shown
        if not assignment:
            none = blocks.text("none", say("class.share.none"))
            return Screen(say("class.tab.share"), board, [self.tabs(), none, opening])
        options = self.labels_of(self.class_store.assignments("set"))
        fields = [blocks.field("assignment", say("class.assignment"), assignment._edition, options)]
        if not self._has_own_site:
            fields.append(blocks.field("site", say("class.share.site"), self._site))
        shown, notice = self._link_blocks(assignment)
        files = blocks.buttons(
            "files",
            button(say("class.share.file"), action("export", format="assignment"), primary=not shown),
            None if notice else button(say("class.share.save_qr"), action("export", format="qr")),
        )
        more = blocks.buttons(
            "more",
            button(say("class.share.try"), action("follow", link=f"assignment?id={assignment._edition}")),
            button(say("class.share.correct"), "correct"),
            button(say("class.share.rework"), "rework"),
            button(say("class.remove"), action("delete", id=assignment._edition)),
            look="quiet",
        )
        panel = [self.tabs(), blocks.form("share", fields, action("set")), *shown, files, more, opening]
        return Screen(assignment.title, board, panel, notice=notice, announcement=assignment.title)

    def _draft_from(self, assignment: Assignment, title: str, *, corrects: str) -> None:
        """Make an assignment's tasks the draft, and go there. The draft that was there is set aside."""
        self.class_store.set_aside("draft")
        self.class_store.draft = list(assignment)
        self.class_store.note(title=title, corrects=corrects)
        self.leads_to = Link("set", {})

    def _link_blocks(self, assignment: Assignment) -> tuple[list[Block], Notice | None]:
        """The QR code and the link, as far as they can be made, and a notice of why one cannot."""
        shown: list[Block] = []
        if not self._site:
            return shown, Notice(self.say("class.share.no_site"))
        try:
            link = assignment.link(self._site)
            shown.append(blocks.copy(self.say("class.share.link"), link))
            if not qr.fits(link):
                raise UserError("class.trouble.long_qr")
            shown.insert(0, _qr_block(self.say("class.share.qr"), link))
        except UserError as error:
            return shown, Notice(error.explain(self.context.lang), "warning")
        return shown, None

    @property
    def _shown(self) -> Assignment | None:
        """The assignment that was chosen, or else the newest."""
        assignments = self.class_store.assignments("set")
        return assignments.get(self._id) or next(reversed(assignments.values()), None)

    @property
    def _has_own_site(self) -> bool:
        return self.context.site.startswith("http")

    @property
    def _site(self) -> str:
        """The address of the page: the one that the host knows, or else what the teacher typed."""
        return self.context.site if self._has_own_site else str(self.class_store.fact("site"))
