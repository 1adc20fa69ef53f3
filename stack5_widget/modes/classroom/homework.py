"""A learner's list of assignments."""

from collections import Counter
from collections.abc import Callable

from ...classroom.assignment import Assignment
from ...teaching import Task
from ..context import Context
from ..view import blocks
from ..view.blocks import action
from ..view.links import Link
from ..view.screen import Board, Screen
from .class_store import ClassStore
from .mode import ClassroomMode, uploaded


class HomeworkMode(ClassroomMode):
    name = "homework"

    def __init__(self, context: Context, class_store: ClassStore, is_solved: Callable[[Task], bool]) -> None:
        super().__init__(context, class_store)
        self._is_solved = is_solved

    def link(self) -> Link:
        return Link("assignment", {})

    def on_open(self, name: str, base64: str) -> None:
        self.class_store.keep("homework", assignment := Assignment.load(uploaded(name, base64)))
        self.leads_to = Link("assignment", {"id": assignment._id})

    def screen(self) -> Screen:
        say, rows = self.say, []
        versions: Counter[str] = Counter()
        for id, each in self.class_store.assignments("homework").items():
            versions[each.title] += 1
            done, version = sum(map(self._is_solved, each.tasks)), versions[each.title]
            label = each.title + f" ({version})" * (version > 1)
            cells = "✓" * (done == len(each.tasks)), label, f"{done}/{len(each.tasks)}"
            rows.append(blocks.row(cells, action("follow", link=f"assignment?id={id}")))
        title = say("home.room.assignment")
        return Screen(
            title,
            Board(self.game.position.diagram()),
            [
                blocks.rows("homework", title, rows[::-1], grow=False),
                blocks.upload(say("class.homework.open")),
            ],
            detail="" if rows else say("class.homework.none"),
            announcement=title,
        )
