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
    name = "share"

    def __init__(self, context: Context, class_store: ClassStore, id: str) -> None:
        super().__init__(context, class_store)
        self._id = id

    def link(self) -> Link:
        return Link("share", {"id": self._id} if self._id else {})

    def file(self, format: str) -> tuple[str, bytes] | None:
        if (assignment := self._shown) and format == "assignment":
            return f"{assignment.title}.json", assignment._bytes()
        if assignment and format == "qr":
            return f"{assignment.title}-qr.png", qr_bytes(assignment.link(self._site), "png")
        return None

    def on_set(self, name: str, value: str) -> None:
        if name == "assignment":
            self._id = clipped(value, 20)
        elif name == "site":
            self.class_store.note(site=clipped(value, 500))

    def on_open(self, name: str, base64: str) -> None:
        self.class_store.keep("set", assignment := Assignment.load(uploaded(name, base64)))
        self._id = assignment._id

    def on_rework(self) -> None:
        """What is in the draft already stays there."""
        if assignment := self._shown:
            self.class_store.draft = list(
                Assignment(assignment.title, [*self.class_store.draft, *assignment])
            )
            self.class_store.note(title=self.class_store.fact("title") or assignment.title)
            self.leads_to = Link("set", {})

    def on_delete(self, id: str) -> None:
        if assignment := self.class_store.assignments("set").get(id):
            undo = self.class_store.delete(self.class_store.files_of("set", id))
            self.tell_done(self.say("class.removed", name=assignment.title), undo)

    def screen(self) -> Screen:
        say, board = self.say, Board(self.game.position.diagram())
        opening = blocks.upload(say("class.homework.open"))
        if not (assignment := self._shown):
            return Screen(
                say("class.tab.share"),
                board,
                [self.tabs(), blocks.text("none", say("class.share.none")), opening],
            )
        options = self.named(self.class_store.assignments("set"))
        fields = [blocks.field("assignment", say("class.assignment"), assignment._id, options)]
        if not self._has_own_site:
            fields.append(blocks.field("site", say("class.share.site"), self._site))
        shown: list[Block] = []
        notice = None
        try:
            link = assignment.link(self._site)
            shown.append(blocks.copy(say("class.share.link"), link))
            if not qr.fits(link):
                raise UserError("class.trouble.long_qr")
            shown.insert(0, _qr_block(say("class.share.qr"), link))
        except UserError as error:
            notice = Notice(error.explain(self.context.lang), "warning")
        files = blocks.buttons(
            "files",
            button(say("class.share.file"), action("export", format="assignment"), primary=not shown),
            None if notice else button(say("class.share.save_qr"), action("export", format="qr")),
        )
        more = blocks.buttons(
            "more",
            button(say("class.share.try"), action("follow", link=f"assignment?id={assignment._id}")),
            button(say("class.share.rework"), "rework"),
            button(say("class.remove"), action("delete", id=assignment._id)),
            look="quiet",
        )
        panel = [self.tabs(), blocks.form("share", fields, action("set")), *shown, files, more, opening]
        return Screen(assignment.title, board, panel, notice=notice, announcement=assignment.title)

    @property
    def _shown(self) -> Assignment | None:
        """The chosen one, or else the newest."""
        assignments = self.class_store.assignments("set")
        return assignments.get(self._id) or next(reversed(assignments.values()), None)

    @property
    def _has_own_site(self) -> bool:
        return self.context.site.startswith("http")

    @property
    def _site(self) -> str:
        return self.context.site if self._has_own_site else str(self.class_store.fact("site"))
