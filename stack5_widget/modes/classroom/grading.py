"""The gradebook on a board: files are dropped on it, and it keeps them."""

from functools import partial
from pathlib import PurePosixPath
from typing import IO

from ...classroom.assignment import KIND as ASSIGNMENT
from ...classroom.assignment import Assignment
from ...classroom.gradebook import Gradebook
from ...classroom.hand_ins import hand_ins_in
from ...classroom.roster import Roster, read_roster, typed_roster
from ...classroom.tallies import csv_bytes
from ...storage.decoding import decode
from ...storage.files import name_of, suffix_of
from ...storage.kinds import binary_kind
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
_WORKBOOKS = (".xlsx", ".xls", ".ods")
_TEXTS = (".csv", ".tsv", ".txt")
_KIND_WITHIN = 200  # letters from its start in which an assignment says what it is
_LONGEST_ROSTER = 20_000  # letters


class GradebookMode(ClassroomMode):
    """Shows a teacher the work that was handed in, and takes in hand-ins, codes and a class list.

    The scope is the assignment whose tasks count. The view is one of the ways to show the work.
    """

    def __init__(self, context: Context, class_store: ClassStore, link: Link) -> None:
        super().__init__(context, class_store)
        self.view = VIEWS[0]
        self.answer = 0  # the wrong answer that is on the board
        self._scope = link.fields.get("id", "")
        self._gradebook: Gradebook | None = None
        self._made_from: object = None  # what the store held when that was made
        self.on_set("view", link.fields.get("view", ""))

    @property
    def scopes(self) -> dict[str, str]:
        """The scopes to choose from, with their labels."""
        labels = self.labels_of(self.class_store.assignments("set"))
        every = {EVERY: self.say("class.scope.all")} if len(labels) > 1 else {}
        return labels | every | {ANY: self.say("class.scope.any")}

    @property
    def scope(self) -> str:
        """The scope that was chosen, or else the first."""
        return self._scope if self._scope in self.scopes else next(iter(self.scopes))

    @property
    def gradebook(self) -> Gradebook:
        """The work within the scope. It is gathered anew only when the store has changed."""
        store = self.class_store
        scope = self.scope
        found = list(store.hand_ins())
        assignments = [each for id, each in store.assignments("set").items() if scope in (id, EVERY)]
        roster = store.fact("roster")
        aliases = {str(typed): str(meant) for typed, meant in store.fact("aliases").items()}
        sources = [getattr(each, "source", "") for each in found]
        made_from = sources, assignments, roster, aliases
        if not self._gradebook or self._made_from != made_from:
            self._gradebook = Gradebook(found, self._roster(roster), assignments, aliases)
            self._made_from = made_from
        return self._gradebook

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
        """Take a field of a form: the scope, the view, the class list, or who a name means."""
        if name == "scope":
            self._scope = clipped(value, 20)
            self.answer = 0
        elif name == "view":
            self.view = value if value in VIEWS else self.view
            self.name = "wrong-answers" if self.view == "wrong" else "gradebook"
        elif name == "roster":
            self.class_store.note(roster=value[:_LONGEST_ROSTER])
        elif name.startswith("alias "):
            self.on_alias(name.removeprefix("alias "), value)

    def on_answer(self, number: int) -> None:
        """Show one of the commonest wrong answers on the board."""
        self.answer = number

    def on_alias(self, typed: str, meant: str) -> None:
        """Count the work under a typed name for one on the roster. With nothing `meant`, stop doing so."""
        before = self.class_store.fact("aliases")
        aliases = {name: other for name, other in before.items() if name_key(name) != name_key(typed)}
        if meant in self.gradebook.roster:
            aliases[typed] = meant
        self.class_store.note(aliases=aliases)

    def on_delete(self, learner: str) -> None:
        """Remove a learner's hand-ins, and offer to undo that."""
        files = self.gradebook.sources.get(learner)
        if files:
            undo = self.class_store.delete(files)
            self.tell_done(self.say("class.removed", name=learner), undo)

    def on_noted(self) -> None:
        """Clear the list of what could not be read."""
        self.class_store.note(unread=[])

    def on_paste(self, text: str) -> None:
        """Take in the codes in a pasted text."""
        if codes_in(text):
            self.context.drafts.take("codes")
            self._take_in(text)
        else:
            self.context.tell(self.say("class.no_code"), "warning")

    def on_open(self, name: str, base64: str) -> None:
        """Take in an uploaded file: an assignment, a class list, or else hand-ins."""
        file = uploaded(name, base64)
        data = file.read()
        file.seek(0)
        try:
            if _is_assignment(data):
                assignment = Assignment.load(file)
                self.class_store.keep("set", assignment)
                self._scope = assignment._id
            elif _is_class_list(data, suffix_of(file)):
                self._take_class_list(file)
            else:
                self._take_in(file)
        except UserError as error:
            self._note_unread(error)

    def _take_class_list(self, file: IO[bytes]) -> None:
        """Replace the class list, and offer to undo that."""
        roster = read_roster(file)
        undo = partial(self.class_store.note, roster=self.class_store.fact("roster"))
        self.class_store.note(roster="\n".join(roster.names)[:_LONGEST_ROSTER])
        taken = self.say("class.roster.taken", count=len(roster.names), file=name_of(file))
        notes = [note.explain(self.context.lang) for note in roster.notes]
        self.tell_done(" ".join([taken, *notes]), undo)

    def _take_in(self, source: object) -> None:
        """Keep the hand-ins in a file or a text. One with no name gets its file's."""
        for found in hand_ins_in(source):
            if isinstance(found, UserError):
                self._note_unread(found)
            else:
                found.progress.name = found.progress.name or PurePosixPath(found.source).stem
                self.class_store.take_in(found.progress)
                self.context.tell(self.say("class.taken", name=clipped(found.progress.name, 80)), "good")

    def _note_unread(self, error: UserError) -> None:
        """List what could not be read. It stays on show, lest the learner pass for one who did nothing."""
        text = error.explain(self.context.lang)
        others = [each for each in self.class_store.fact("unread") if each != text]
        self.class_store.note(unread=[*others, text])

    def _roster(self, typed: str) -> Roster:
        """Read the class list as it was typed. An error in it becomes its note."""
        try:
            return typed_roster(typed, self.say("class.roster")) if typed.strip() else Roster([], [])
        except UserError as error:
            return Roster([], [error])


def _is_assignment(data: bytes) -> bool:
    start = decode(data[: 4 * _KIND_WITHIN])  # a letter takes up to four bytes
    return ASSIGNMENT in start[:_KIND_WITHIN]


def _is_class_list(data: bytes, suffix: str) -> bool:
    """Whether an upload should be read as a class list, going by its suffix and its text."""
    if suffix not in _TEXTS:
        return suffix in _WORKBOOKS
    start = decode(data[:_LONGEST_ROSTER])
    text = start if binary_kind(start) else decode(data)  # decoding all of a photo would take long
    if "S5H" in text:  # a form's answers come as a table too, with a code in each row
        return False
    return suffix != ".txt" or _lists_names(start)


def _lists_names(text: str) -> bool:
    """Whether a text looks like a name a line, and not like a message whose code was forgotten."""
    lines = [line.split() for line in text.splitlines() if line.strip()]
    return len(lines) > 1 and all(len(words) <= 5 and words[-1][-1] not in ",!?{" for words in lines)
