"""The gradebook on a board: files are dropped on it, and it keeps them."""

from functools import partial
from pathlib import PurePosixPath
from typing import Any

from ...classroom.assignment import KIND as ASSIGNMENT
from ...classroom.assignment import Assignment
from ...classroom.book import Gradebook
from ...classroom.hand_ins import hand_ins_in
from ...classroom.roster import Roster, read_roster, typed_roster
from ...classroom.sheet import csv_bytes
from ...storage.files import suffix_of
from ...teaching.progress.codes import codes_in
from ...text import clipped, name_key
from ...text.errors import UserError
from ..context import Context
from ..view.links import Link
from ..view.screen import Screen
from .class_store import ClassStore
from .grading_screen import VIEWS, figures, grading_screen
from .mode import ClassroomMode, uploaded

EVERY, ANY = "all", "any"  # in place of an assignment's id: all that were set, and whatever was done
_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_LONGEST_ROSTER = 20_000  # letters


class GradebookMode(ClassroomMode):
    def __init__(self, context: Context, class_store: ClassStore, link: Link) -> None:
        super().__init__(context, class_store)
        self.view = VIEWS[0]
        self.answer = 0  # the wrong answer that is on the board
        self._scope = link.fields.get("id", "")
        self._made: tuple[object, Gradebook] | None = None
        self.on_set("view", link.fields.get("view", ""))

    @property
    def scopes(self) -> dict[str, str]:
        named = self.named(self.class_store.assignments("set"))
        every = {EVERY: self.say("class.scope.all")} if len(named) > 1 else {}
        return named | every | {ANY: self.say("class.scope.any")}

    @property
    def scope(self) -> str:
        return self._scope if self._scope in self.scopes else next(iter(self.scopes))

    @property
    def gradebook(self) -> Gradebook:
        class_store, scope = self.class_store, self.scope
        found = list(class_store.hand_ins())
        chosen = [each for id, each in class_store.assignments("set").items() if scope in (id, EVERY)]
        typed, aliases = (
            class_store.fact("roster"),
            {str(k): str(v) for k, v in class_store.fact("aliases").items()},
        )
        state = [getattr(each, "source", "") for each in found], chosen, typed, aliases
        if not self._made or self._made[0] != state:
            self._made = state, Gradebook(found, self._roster(typed), chosen, aliases)
        return self._made[1]

    def link(self) -> Link:
        return Link("gradebook", {"id": self._scope, "view": self.view})

    def file(self, format: str) -> tuple[str, bytes] | None:
        if format != "csv":
            return None
        separator = ";" if self.say("kit.point") == "," else ","  # as that language's spreadsheets expect
        return f"{self.say('class.tab.gradebook')}.csv", csv_bytes(*figures(self), separator)

    def screen(self) -> Screen:
        return grading_screen(self)

    def on_set(self, name: str, value: str) -> None:
        if name == "scope":
            self._scope, self.answer = clipped(value, 20), 0
        elif name == "view":
            self.view = value if value in VIEWS else self.view
            self.name = "wrong-answers" if self.view == "wrong" else "gradebook"
        elif name == "roster":
            self.class_store.note(roster=value[:_LONGEST_ROSTER])
        elif name.startswith("alias "):
            self.on_alias(name.removeprefix("alias "), value)

    def on_answer(self, number: int) -> None:
        self.answer = number

    def on_alias(self, typed: str, meant: str) -> None:
        """With nothing `meant`, the name stands for itself again."""
        aliases = {
            k: v for k, v in self.class_store.fact("aliases").items() if name_key(k) != name_key(typed)
        }
        self.class_store.note(aliases=aliases | ({typed: meant} if meant in self.gradebook.roster else {}))

    def on_delete(self, learner: str) -> None:
        if files := self.gradebook.sources.get(learner):
            self.tell_done(self.say("class.removed", name=learner), self.class_store.delete(files))

    def on_noted(self) -> None:
        self.class_store.note(unread=[])

    def on_paste(self, text: str) -> None:
        if codes_in(text):
            self.context.drafts.take("codes")
            self._take_in(text)
        else:
            self.context.tell(self.say("class.no_code"), "warning")

    def on_open(self, name: str, base64: str) -> None:
        """A hand-in, an assignment or a class list."""
        file = uploaded(name, base64)
        start = file.read(_LONGEST_ROSTER)
        file.seek(0)
        try:
            if ASSIGNMENT.encode() in start[:200]:
                self.class_store.keep("set", assignment := Assignment.load(file))
                self._scope = assignment._id
            elif suffix_of(file) in _TABLES or (suffix_of(file) == ".txt" and _is_list(start)):
                self._take_table(file)
            else:
                self._take_in(file)
        except UserError as error:
            self._note_unread(error)

    def _take_table(self, file: Any) -> None:
        """A form's answers come as a table too, with a code in each row."""
        if b"S5H" in file.getvalue() and suffix_of(file) in (".csv", ".tsv", ".txt"):
            self._take_in(file)
            return
        roster, undo = (
            read_roster(file),
            partial(self.class_store.note, roster=self.class_store.fact("roster")),
        )
        self.class_store.note(roster="\n".join(roster.names)[:_LONGEST_ROSTER])
        said = [note.explain(self.context.lang) for note in roster.notes]
        self.tell_done(
            " ".join([self.say("class.roster.taken", count=len(roster.names), file=file.name), *said]), undo
        )

    def _take_in(self, source: object) -> None:
        for found in hand_ins_in(source):
            if isinstance(found, UserError):
                self._note_unread(found)
            else:
                found.progress.name = found.progress.name or PurePosixPath(found.source).stem
                self.class_store.take_in(found.progress)
                self.context.tell(self.say("class.taken", name=clipped(found.progress.name, 80)), "good")

    def _note_unread(self, error: UserError) -> None:
        """It stays on show, so that the learner does not pass for one who did nothing."""
        text = error.explain(self.context.lang)
        self.class_store.note(
            unread=[*(each for each in self.class_store.fact("unread") if each != text), text]
        )

    def _roster(self, typed: str) -> Roster:
        try:
            return typed_roster(typed, self.say("class.roster")) if typed.strip() else Roster([], [])
        except UserError as error:
            return Roster([], [error])


def _is_list(text: bytes) -> bool:
    """Of names, and not a message whose code was forgotten."""
    lines = [line.split() for line in text.splitlines() if line.strip()]
    return len(lines) > 1 and all(len(line) <= 5 and line[-1][-1:] not in b",!?{" for line in lines)
