"""A question to a room's class, as a notebook holds it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..modes.room.context import RoomContext
from ..modes.room.host.results import AnswersMode
from ..modes.room.permissions import HOST
from ..modes.room.session import RoomSession
from ..modes.room.state.questions import ClassQuestion
from ..modes.room.state.room import RoomState
from ..rules import Cell, Position
from ..text import say
from .room_board import RoomBoard

if TYPE_CHECKING:
    import pandas as pd


class Question:
    """What `room.ask` returns. It shows itself as a board with the answers so far, as a heat map."""

    def __init__(self, room: RoomState, question: ClassQuestion, lang: str) -> None:
        self._room = room
        self._question = question
        self._lang = lang

    @property
    def position(self) -> Position:
        """The position that is asked about."""
        return self._question.asked.position

    @property
    def answers(self) -> pd.DataFrame:
        """A row for each player who has answered so far: player, move, correct and seconds.

        `move` is their latest answer as text. `correct` is missing where only a position was asked.
        """
        import pandas as pd

        members = self._room.members.by_id
        is_right = self._question.asked.is_right
        rows = [
            (
                members[id].name if id in members else answer.name,
                answer.text,
                is_right(answer.text),
                answer.seconds,
            )
            for id, answer in self._question.answers.items()
        ]
        frame = pd.DataFrame(rows, columns=["player", "move", "correct", "seconds"])
        return frame.astype({"correct": "boolean", "seconds": float})

    @property
    def heat(self) -> dict[Cell, float]:
        """How many answers have chosen each cell, for `diagram(heat=)` or an overlay."""
        return dict(self._question.heat())

    def reveal(self) -> None:
        """Show the class the answers, without names, and the solution. No more answers are taken."""
        self._room.check_open()
        self._question.reveal()

    def __repr__(self) -> str:
        count = say("en", "room.question.repr", count=len(self._question.answers))
        return f"<Question {self._question.asked.words(self._lang)!r}: {count}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        mode = AnswersMode(RoomContext(self._room, self._lang), self._question)
        bundle = RoomBoard(RoomSession(mode, HOST))._repr_mimebundle_(**options)
        return bundle and (bundle[0] | {"text/plain": repr(self)}, bundle[1])
