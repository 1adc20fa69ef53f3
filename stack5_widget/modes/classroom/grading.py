"""The gradebook on a board: files are dropped on it, and it keeps them."""

from collections.abc import Callable
from functools import partial
from typing import IO, TypeAlias

from ...classroom.assignment import KIND as ASSIGNMENT
from ...classroom.assignment import Assignment
from ...classroom.class_list import ClassList
from ...classroom.gradebook import Gradebook
from ...classroom.hand_ins import HandIn, NoHandInError, hand_ins_in, is_class_list
from ...classroom.roster import read_class_list
from ...classroom.tallies import csv_bytes
from ...runtime.scheduler import Work
from ...storage.decoding import decode
from ...storage.ids import new_id
from ...teaching.progress.codes import codes_in
from ...teaching.progress.stamps import same_assignment
from ...text import clipped
from ...text.errors import UserError
from ..context import Context
from ..view.blocks import action, button
from ..view.links import Link
from ..view.screen import Screen
from .class_store import ClassStore
from .grading_screen import GROUPS, VIEWS, figures, grading_screen
from .mode import ClassroomMode, uploaded
from .roster_form import RosterForm
from .sorting import Sorting

EVERY, ANY = "all", "any"  # in place of an assignment's edition: all that were set, and whatever was done
_KIND_WITHIN = 200  # letters from its start in which an assignment says what it is
_FEW_FILES = 10  # stored hand-ins that are read at once, and not in the background
_LOADING = "hand-ins"  # the job that reads more

Dropped: TypeAlias = Assignment | ClassList | list[HandIn | UserError]


class GradebookMode(ClassroomMode):
    """Shows a teacher the work that was handed in, and takes in hand-ins, codes and a class list.

    The scope is the assignment whose work counts. The view is one of the ways to show that.
    """

    def __init__(self, context: Context, class_store: ClassStore, link: Link) -> None:
        super().__init__(context, class_store)
        self.view = VIEWS[0]
        self.answer = 0  # the wrong answer that is on the board
        self.roster_form = RosterForm(self)
        self.sorting = Sorting(self)
        self.parts = [self.roster_form, self.sorting]
        self._scope = link.fields.get("id", "")
        self._gradebook: Gradebook | None = None
        self._made_from: object = None  # what the store held when that was made
        self._reading_jobs: list[str] = []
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
    def is_loading(self) -> bool:
        """Whether the stored hand-ins are still being read."""
        return _LOADING in self.context.jobs

    @property
    def is_reading(self) -> bool:
        """Whether something that was dropped or pasted is still being read."""
        return any(name in self.context.jobs for name in self._reading_jobs)

    @property
    def gradebook(self) -> Gradebook:
        """The work within the scope. It is gathered anew only when the store has changed."""
        store = self.class_store
        scope = self.scope
        known = store.assignments("set")
        roster = self.roster_form.roster()
        aliases = {str(typed): str(meant) for typed, meant in store.fact("aliases").items()}
        meant_for = {str(id): str(meant) for id, meant in store.fact("meant_for").items()}
        notes = list(map(str, roster.notes))
        made_from = store.hand_in_files(), scope, list(known), roster.names, notes, aliases, meant_for
        if not self._gradebook or self._made_from != made_from:
            self._gradebook = Gradebook(
                store.hand_ins(),
                roster,
                [each for edition, each in known.items() if scope in (edition, EVERY)],
                aliases,
                other_assignments=list(known.values()),
                meant_for=meant_for,
            )
            self._made_from = made_from
        return self._gradebook

    def link(self) -> Link:
        return Link("gradebook", {"id": self._scope, "view": self.view})

    def look_up(self) -> None:
        unloaded = self.class_store.unloaded_hand_ins()
        if len(unloaded) > _FEW_FILES and not self.is_loading:
            loading: Work[None] = partial(self.class_store.loading, unloaded)
            self.context.jobs.start(_LOADING, loading, lambda _: None)

    def file(self, format: str) -> tuple[str, bytes] | None:
        if format != "csv":
            return None
        assignment = self.class_store.assignments("set").get(self.scope)
        scope = assignment.title if assignment else self.scopes[self.scope]
        grouping = self.say(f"class.view.{self.view}") if self.view in GROUPS[1:] else ""
        separator = ";" if self.say("kit.point") == "," else ","  # as that language's spreadsheets expect
        return f"{self.say('class.tab.gradebook')} {scope} {grouping}.csv", csv_bytes(
            *figures(self), separator
        )

    def screen(self) -> Screen:
        return grading_screen(self)

    def on_set(self, name: str, value: str) -> None:
        """Take a field of a form."""
        if name == "scope":
            self._scope = clipped(value, 20)
            self.answer = 0
        elif name == "view":
            self.view = value if value in VIEWS else self.view
            self.name = "wrong-answers" if self.view == "wrong" else "gradebook"
        elif name.startswith("roster"):
            self.roster_form.take_field(name, value)
        else:
            self.sorting.take_field(name, value)

    def on_answer(self, number: int) -> None:
        """Show one of the commonest wrong answers on the board."""
        self.answer = number

    def on_noted(self) -> None:
        """Clear the list of what could not be read."""
        self.class_store.set_aside("notes")
        self.class_store.note(unread=[])

    def on_paste(self, text: str) -> None:
        """Take in the codes in a pasted text."""
        if codes_in(text):
            self.context.drafts.take("codes")
            self._read(lambda: list(hand_ins_in(text)))
        else:
            self.context.tell(self.say("class.no_code"), "warning")

    def on_open(self, name: str, base64: str) -> None:
        """Take in an uploaded file: an assignment, a class list, or hand-ins."""
        expects_class_list = self.view == "roster"
        self._read(lambda: _content_of(uploaded(name, base64), expects_class_list=expects_class_list))

    def _read(self, reading: Callable[[], Dropped]) -> None:
        """Have something read in the background, and take it in even if the teacher has moved on by then."""
        name = f"read {new_id()}"
        self._reading_jobs.append(name)
        self.context.jobs.start(name, lambda _: reading(), self._take, self._refuse, lasting=True)

    def _take(self, dropped: Dropped) -> None:
        if isinstance(dropped, Assignment):
            self.keep_opened("set", dropped)
            self._scope = dropped._edition
        elif isinstance(dropped, ClassList):
            self._take_class_list(dropped)
        else:
            self._note_unread([each for each in dropped if isinstance(each, UserError)])
            self._take_hand_ins([each for each in dropped if isinstance(each, HandIn)])

    def _refuse(self, error: BaseException) -> None:
        if isinstance(error, UserError) and self.view != "roster":
            self._note_unread([error])
        else:
            self.context.report(error)

    def _take_class_list(self, class_list: ClassList) -> None:
        """Replace the class list, and offer to undo that. One that is in doubt waits for its columns."""
        undo = self.roster_form.take_file(class_list)
        if not undo:
            self.on_set("view", "roster")
            return
        taken = self.say("class.roster.taken", count=len(class_list.names), file=class_list.file)
        show = button(self.say("class.roster.show"), action("set", name="view", value="roster"))
        self.tell_done(taken, undo, *([] if self.view == "roster" else [show]))

    def _take_hand_ins(self, hand_ins: list[HandIn]) -> None:
        """Keep some hand-ins. One with no name gets its file's."""
        if not hand_ins:
            return
        for each in hand_ins:
            each.progress.name = each.progress.name.strip() or each.label
        work = [each.progress for each in hand_ins]
        self.class_store.take_in(work)
        names = ", ".join(dict.fromkeys(progress.name or self.say("home.nameless") for progress in work))
        said = self.say("class.taken", name=clipped(names, 200))
        head = work[0]._head
        shown = self.class_store.assignments("set").get(self.scope)
        if len(work) == 1 and shown and head.assignment and not same_assignment(head.assignment, shown.stamp):
            said += "\n" + self.say("class.taken.for", title=clipped(head.title, 80))
        self.context.tell(said, "good")

    def _note_unread(self, errors: list[UserError]) -> None:
        """List what could not be read. It stays on show, lest the learner pass for one who did nothing."""
        if errors:
            texts = [error.explain(self.context.lang) for error in errors]
            others = [each for each in self.class_store.fact("unread") if each not in texts]
            self.class_store.note(unread=[*others, *texts])
            if self.view == "roster":  # which does not show the list
                self.context.tell(texts[-1], "bad")


def _content_of(file: IO[bytes], *, expects_class_list: bool) -> Dropped:
    """Read an upload. Plain lines are a class list only where one is expected: they may be a message."""
    start = decode(file.read(4 * _KIND_WITHIN))  # a letter takes up to four bytes
    file.seek(0)
    if ASSIGNMENT in start[:_KIND_WITHIN]:
        return Assignment.load(file)
    if is_class_list(file):
        return read_class_list(file)
    found = list(hand_ins_in(file))
    if expects_class_list and all(isinstance(each, NoHandInError) for each in found):
        file.seek(0)
        return read_class_list(file)
    return found
