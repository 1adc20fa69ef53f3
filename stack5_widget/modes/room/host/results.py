"""What the class has done so far: its answers to a question, or its way through an assignment."""

from dataclasses import replace

from ....records import Game
from ....rules.cell_values import CellValues
from ....text import clipped
from ...view import blocks
from ...view.blocks import button
from ...view.screen import Board, Notice, Screen
from ...view.snapshot import Block, Shaded, TableCell
from ..answers import MARKS, answer_text, solution, tally
from ..context import RoomContext
from ..mode import RoomMode
from ..state.activities import Classwork
from ..state.questions import ClassQuestion


class AnswersMode(RoomMode):
    """Shows a question's answers as they arrive. For a projector, they can be hidden until revealed."""

    name = "answers"

    def __init__(self, context: RoomContext, question: ClassQuestion, is_hidden: bool = False) -> None:
        super().__init__(context)
        self._question = question
        self.is_hidden = is_hidden
        position = question.asked.position
        self.game = Game(position.rules, position.moves)

    @property
    def heat(self) -> CellValues:
        return self._question.heat() if self._shows_answers else ()

    @property
    def _shows_answers(self) -> bool:
        return self._question.is_revealed or not self.is_hidden

    def news_key(self) -> object:
        return self.room.detail_version

    def on_hide(self) -> None:
        """Hide the answers on this board, or show them again."""
        self.is_hidden = not self.is_hidden

    def on_reveal_answers(self) -> None:
        """Show the class the answers and the solution."""
        self.context.write(self._question.reveal)

    def on_end(self) -> None:
        """Give the devices back to the players, unless something else is on them by now."""
        if self.room.activities.current is self._question:
            self.context.write(self.room.activities.end)

    def screen(self) -> Screen:
        say = self.say
        lang = self.context.lang
        question = self._question
        asked = question.asked
        is_revealed = question.is_revealed
        is_on = self.room.activities.current is question
        scene, key = solution(asked, lang) if is_revealed else (asked.diagram(), "")
        hide = say("room.question.hide_names" if is_revealed else "room.question.hide")
        count = len(question.answers)
        total = len({*question.answers, *(member.id for member in self.room.members.current if is_on)})
        panel = [
            blocks.meter(say("room.question.count", done=count, total=total), count / max(1, total)),
            blocks.buttons(
                "question",
                None if is_revealed else button(say("room.question.reveal"), "reveal_answers", primary=True),
                button(hide, "hide", pressed=self.is_hidden),
                button(say("room.class.end"), "end", primary=is_revealed) if is_on else None,
            ),
            *(tally(question, lang) if self._shows_answers else ()),
            *([] if self.is_hidden else self._by_name(is_on)),
        ]
        return Screen(
            say("room.question.title"),
            Board(replace(scene, heat=self.heat)),
            panel,
            detail=asked.words(lang),
            side=asked.position.turn if asked.kind == "lay" else None,
            notice=Notice(say("room.question.key", key=key), "good") if key else None,
        )

    def _by_name(self, is_on: bool) -> list[Block]:
        """Each member's answer, and an empty row for those who have yet to give one."""
        asked = self._question.asked
        members = self.room.members
        rows: dict[str, list[TableCell]] = {
            each.id: [each.name, "…", ""] for each in members.current if is_on
        }
        for id, answer in self._question.answers.items():
            name = members.by_id[id].name if id in members.by_id else answer.name
            rows[id] = [
                name,
                answer_text(asked, answer.text, self.context.lang),
                MARKS[asked.is_right(answer.text)],
            ]
        return [blocks.table("answers", self.say("room.question.answers"), [], list(rows.values()), [0, 1])]


class ClassworkProgressMode(RoomMode):
    """Shows how many tasks of the assignment each member has solved."""

    name = "room-list"

    def __init__(self, context: RoomContext, work: Classwork) -> None:
        super().__init__(context)
        self._work = work

    def news_key(self) -> object:
        return self.room.detail_version

    def screen(self) -> Screen:
        say = self.say
        total = len(self._work.assignment.tasks)
        rows: list[list[TableCell]] = []
        for member in self.room.members.current:
            done = self._work.solved.get(member.id)
            if done is None:
                rows.append([member.name, say("room.players.away")])
            else:
                text = say("learn.progress", done=done, total=total)
                rows.append([member.name, Shaded(text=text, heat=(1 - done / total) / 2, hint="")])
        title = clipped(self._work.assignment.title, 80)
        panel = [
            blocks.table("classwork", title, [], rows, [0]),
            blocks.buttons("end", button(say("room.class.end"), "end", primary=True)),
        ]
        return self.page(title, panel, say("room.classwork.how"))
