"""A learner's list of assignments."""

import re
from collections.abc import Callable

from ...classroom.assignment import Assignment
from ...classroom.name_index import numbered
from ...teaching import Task
from ..context import Context
from ..view import blocks
from ..view.blocks import action
from ..view.links import Link
from ..view.screen import Board, Screen
from .class_store import ClassStore
from .mode import ClassroomMode, uploaded


class HomeworkMode(ClassroomMode):
    """Lists the assignments that a learner has opened, the newest first, and how far each is done."""

    name = "homework"

    def __init__(
        self, context: Context, class_store: ClassStore, is_solved: Callable[[Task, Assignment], bool]
    ) -> None:
        super().__init__(context, class_store)
        self._is_solved = is_solved

    def link(self) -> Link:
        return Link("assignment", {})

    def on_open(self, name: str, base64: str) -> None:
        """Keep an uploaded assignment, and go to its tasks."""
        assignment = Assignment.load(uploaded(name, base64))
        self.keep_opened("homework", assignment)
        self.leads_to = Link("assignment", {"id": assignment._edition})

    def on_paste(self, text: str) -> None:
        """Open the assignment whose link is in a pasted text.

        An iPad opens links and QR codes in Safari, whose storage a page on its home screen does not share.
        """
        found = re.search(r"#assignment\?\S+", text)
        if not found:
            self.context.tell(self.say("class.homework.no_link"), "warning")
            return
        self.leads_to = Link.parse(found[0])
        self.context.drafts.take("link")

    def screen(self) -> Screen:
        say = self.say
        rows = []
        homework = self.class_store.assignments("homework")
        labels = numbered(each.title for each in homework.values())
        for label, (id, each) in zip(labels, homework.items(), strict=True):
            done = sum(self._is_solved(task, each) for task in each.tasks)
            tick = "✓" if done == len(each.tasks) else ""
            cells = tick, label, f"{done}/{len(each.tasks)}"
            rows.append(blocks.row(cells, action("follow", link=f"assignment?id={id}")))
        title = say("home.room.assignment")
        link = [blocks.field("text", say("class.homework.paste"), "")]
        return Screen(
            title,
            Board(self.game.position.diagram()),
            [
                blocks.rows("homework", title, rows[::-1], grow=False),
                self.context.drafts.form("link", link, action("paste"), say("class.homework.go")),
                blocks.text("ipad", say("class.homework.ipad"), "muted"),
                blocks.upload(say("class.homework.open")),
            ],
            detail="" if rows else say("class.homework.none"),
            announcement=title,
        )
