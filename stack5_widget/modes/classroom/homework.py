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
        self.class_store.keep("homework", assignment)
        self.leads_to = Link("assignment", {"id": assignment._id})

    def screen(self) -> Screen:
        say = self.say
        rows = []
        versions: Counter[str] = Counter()
        for id, each in self.class_store.assignments("homework").items():
            versions[each.title] += 1
            version = versions[each.title]
            label = f"{each.title} ({version})" if version > 1 else each.title
            done = sum(self._is_solved(task, each) for task in each.tasks)
            tick = "✓" if done == len(each.tasks) else ""
            cells = tick, label, f"{done}/{len(each.tasks)}"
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
