"""A teacher's word on hand-ins: whose they are, which assignment they are for, and which are to go."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...classroom.class_list import tidy_name
from ...classroom.matching import Filed
from ...teaching.progress.entries import instant
from ...teaching.progress.stamps import is_stamp, same_assignment
from ...text import clipped
from ...text.formats import date_text

if TYPE_CHECKING:
    from .grading import GradebookMode


class Sorting:
    """The part of the gradebook that mends names, and moves and removes hand-ins."""

    def __init__(self, mode: GradebookMode) -> None:
        self._mode = mode
        self._store = mode.class_store
        self._moving = ""  # the id of the hand-in whose form is open
        self.row = ""  # that was chosen for it
        self.typed_name = ""  # in place of a row

    @property
    def moving(self) -> Filed | None:
        """The hand-in whose form is open."""
        return next(iter(self._copies_of(self._moving)), None)

    def describe(self, filed: Filed) -> str:
        """What a hand-in is for, and the day of its last work."""
        progress = filed.hand_in.progress
        meant = self._mode.gradebook.crediting.meant_by(filed)
        known = self._mode.gradebook.known_assignments
        titles = (each.title for each in known if same_assignment(each.stamp, meant))
        title = next(titles, clipped(progress._head.title, 80)) or self._mode.say("class.hand_in.unsaid")
        last = max((instant(row.time) for row in progress._entries()), default=None)
        return f"{title}, {date_text(last.astimezone().date(), self._mode.context.lang)}" if last else title

    def take_field(self, name: str, value: str) -> None:
        """Take who a name means, or a field of the form that moves a hand-in."""
        if name.startswith("alias "):
            self.on_alias(name.removeprefix("alias "), value)
        elif name == "move to":
            self.row = tidy_name(value)
        elif name == "move name":
            self.typed_name = clipped(value, 80)
        elif name == "move week" and self.moving:
            self._store.amend("meant_for", {self._moving: value if is_stamp(value) else ""})

    def on_alias(self, typed: str, meant: str) -> None:
        """Count the work of a row in doubt, or of a signer, for `meant`. With none, as it is signed."""
        self._store.amend("aliases", self._mode.gradebook.matching.aliases_for(typed, tidy_name(meant)))

    def on_moving(self, id: str) -> None:
        """Open the form that moves a hand-in, or with no id close it."""
        self._moving = id
        self.row = self.moving.learner if self.moving else ""
        self.typed_name = ""

    def on_move(self, all_of_theirs: bool) -> None:
        """Move the hand-in of the form, or all that its learner has handed in and will."""
        filed = self.moving
        if not filed:
            return
        matching = self._mode.gradebook.matching
        meant = tidy_name(self.typed_name) or self.row
        if all_of_theirs:
            theirs = [each for each in matching.filed if each.signer is filed.signer]
            aliases = matching.aliases_moving(theirs, meant) | {each.signature: meant for each in theirs}
        else:
            aliases = matching.aliases_moving([filed], meant, singly=True)
        said = self._mode.say("class.moved", name=self._label(filed))
        self._mode.tell_done(said, self._store.amend("aliases", aliases))
        self._moving = ""

    def on_delete(self, id: str) -> None:
        """Remove one hand-in, which may have come both as a file and as a code, and offer to undo that."""
        copies = self._copies_of(id)
        if copies:
            label = self._label(copies[0])
            undo = self._store.delete(label, [each.hand_in.source for each in copies])
            self._mode.tell_deleted(label, undo)

    def _copies_of(self, id: str) -> list[Filed]:
        return [each for each in self._mode.gradebook.matching.filed if each.id == id]

    def _label(self, filed: Filed) -> str:
        return self._mode.say("class.removed.hand_in", name=filed.learner, what=self.describe(filed))
