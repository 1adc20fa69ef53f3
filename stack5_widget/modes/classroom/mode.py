"""What the modes for homework share: the store, the teacher's tabs, and an undo."""

from base64 import b64decode
from collections.abc import Callable, Iterator
from typing import IO

from ...classroom.assignment import Assignment
from ...records import Game
from ...rules import MoveLike
from ...storage.files import named_bytes
from ...text import clipped
from ..context import Context
from ..jobs import Change
from ..mode import Mode
from ..view import blocks
from ..view.blocks import action, button
from ..view.snapshot import Block
from .class_store import ClassStore

TABS = ("set", "share", "gradebook")


class ClassroomMode(Mode):
    """A screen about homework. Its board only shows pictures, and holds no game to play."""

    def __init__(self, context: Context, class_store: ClassStore) -> None:
        super().__init__(context)
        self.class_store = class_store
        self.game = Game()
        self._undo: Callable[[], None] | None = None

    @property
    def games(self) -> list[Game]:
        return [self.game]

    def state_key(self) -> object:
        return None

    def position_changed(self) -> None:
        """Nothing here runs in the background."""

    def pushing(self, *moves: MoveLike) -> Iterator[Change]:
        raise ValueError("The board shows no game. Choose Play in its menu first.")

    def on_undo(self) -> None:
        """Take back what `tell_done` last told of."""
        undo = self._undo
        if undo:
            self._undo = None
            undo()

    def tell_done(self, text: str, undo: Callable[[], None]) -> None:
        """Say what has been done, with a button that calls `undo`."""
        self._undo = undo
        self.context.tell(text, "info", [button(self.say("play.undo"), "undo")])

    def tabs(self) -> Block:
        """The row of tabs that lead from one of the teacher's screens to another."""
        here = self.own_link().place
        tabs = (button(self.say(f"class.tab.{t}"), action("follow", link=t), pressed=t == here) for t in TABS)
        return blocks.buttons("teacher", *tabs, look="tabs")

    def labels_of(self, assignments: dict[str, Assignment]) -> dict[str, str]:
        """A label for each assignment by its id, the newest first, for a list to choose from."""
        return {
            id: f"{each.title} ({self.say('class.tasks', count=len(each.tasks))})"
            for id, each in reversed(assignments.items())
        }


def uploaded(name: str, base64: str) -> IO[bytes]:
    """A file that the view has sent, open for reading."""
    return named_bytes(b64decode(base64, validate=True), clipped(name, 100))
