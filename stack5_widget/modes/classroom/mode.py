"""What the modes for homework share: the store, the teacher's tabs, and an undo."""

import re
from base64 import b64decode
from collections.abc import Callable, Iterator
from itertools import chain, count
from typing import IO

from ...classroom.assignment import LONGEST_TITLE, Assignment
from ...records import Game
from ...rules import MoveLike
from ...storage.files import named_bytes
from ...text import clipped, name_key
from ..context import Context
from ..jobs import Change
from ..mode import Mode
from ..view import blocks
from ..view.blocks import action, button
from ..view.snapshot import Block, Button, TableCell
from .class_store import Aside, ClassStore, Pile

TABS = ("set", "share", "gradebook")


class ClassroomMode(Mode):
    """A screen about homework. Its board only shows pictures, and holds no game to play."""

    def __init__(self, context: Context, class_store: ClassStore) -> None:
        super().__init__(context)
        self.class_store = class_store
        self.game = Game()
        self._undo: Callable[[], object] | None = None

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

    def tell_done(self, text: str, undo: Callable[[], object], *more: Button) -> None:
        """Say what has been done, with a button that calls `undo`."""
        self._undo = undo
        self.context.tell(text, "info", [button(self.say("play.undo"), "undo"), *more])

    def tell_deleted(self, label: str, undo: Callable[[], object]) -> None:
        """Say that some files are gone, and where they can still be found after a reload."""
        said = self.say("class.removed.kept", name=label, place=self.say("home.own"))
        self.tell_done(said, undo)

    def keep_opened(self, pile: Pile, assignment: Assignment) -> None:
        """Keep an assignment from a file, and say if it replaces another."""
        for earlier in self.class_store.keep(pile, assignment):
            self.context.tell(self.say("class.replaced", title=earlier.title, place=self.say("home.own")))

    def asides(self, label_of: Callable[[Aside], str], *kinds: str) -> list[Block]:
        """A list of what has been set aside, with a button to bring each back. Empty if there is nothing."""
        rows: list[list[TableCell]] = [
            [label_of(each), [button(self.say("class.aside.back"), action("bring_back", id=each.id))]]
            for each in self.class_store.asides(*kinds)
        ]
        title = self.say("class.aside")
        return (
            [blocks.text("aside", title, "muted"), blocks.table("aside", title, [], rows, [0])]
            if rows
            else []
        )

    def free_title(self, title: str, apart_from: str = "") -> str:
        """The title, numbered if an assignment has it already. The edition `apart_from` does not count."""
        assignments = self.class_store.assignments("set")
        taken = {name_key(each.title) for edition, each in assignments.items() if edition != apart_from}
        stem = clipped(re.sub(r" \(\d+\)$", "", title), LONGEST_TITLE - len(" (999)"))
        titles = chain([title], (f"{stem} ({number})" for number in count(2)))
        return next(each for each in titles if name_key(each) not in taken)

    def tabs(self) -> Block:
        """The row of tabs that lead from one of the teacher's screens to another."""
        here = self.own_link().place
        tabs = (button(self.say(f"class.tab.{t}"), action("follow", link=t), pressed=t == here) for t in TABS)
        return blocks.buttons("teacher", *tabs, look="tabs")

    def labels_of(self, assignments: dict[str, Assignment]) -> dict[str, str]:
        """A label for each assignment by its edition, the newest first, for a list to choose from."""
        return {
            id: f"{each.title} ({self.say('class.tasks', count=len(each.tasks))})"
            for id, each in reversed(assignments.items())
        }


def uploaded(name: str, base64: str) -> IO[bytes]:
    """A file that the view has sent, open for reading."""
    return named_bytes(b64decode(base64, validate=True), clipped(name, 100))
