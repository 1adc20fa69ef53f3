"""The class list on a board: typing or opening it, seeing how it is read, and picking its columns."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

from ...classroom.class_list import ClassList, Roster
from ...classroom.roster import typed_class_list
from ...text import clipped
from ...text.errors import UserError
from ..view import blocks
from ..view.blocks import action
from ..view.snapshot import Block
from .class_store import Aside
from .mode import ClassroomMode

_MOST_PASSED = 10  # rows that are named

_typed_class_list = lru_cache(1)(typed_class_list)  # each screen asks for it


class RosterForm:
    """The part of the gradebook that keeps the class list.

    Of a file, only the names are stored, since its other columns may be private. So its columns can be
    picked until the teacher leaves the gradebook.
    """

    def __init__(self, mode: ClassroomMode) -> None:
        self._mode = mode
        self._store = mode.class_store
        self.say = mode.say
        self._table: ClassList | None = None  # that was opened, or whose columns were picked
        self._is_file = False
        self._is_taken = False  # whether the table's names have replaced the list before it

    def roster(self) -> Roster:
        """The class list as it is stored. An error in it becomes its note."""
        names = self._store.fact("names")
        if names:
            return Roster(list(map(str, names)), [])
        try:
            typed = self._typed()
            return typed.roster() if typed else Roster([], [])
        except UserError as error:
            return Roster([], [error])

    def take_file(self, class_list: ClassList) -> Callable[[], None] | None:
        """Make a file's names the class list, and return how to undo that. None if they are in doubt."""
        self._table = class_list
        self._is_file = True
        self._is_taken = False
        return partial(self._undo_file, self._store_names(class_list)) if class_list.names else None

    def take_field(self, name: str, value: str) -> None:
        """Take the typed list, or a choice of how to read its table."""
        if name == "roster":
            self._take_text(value)
            return
        table = self._table or self._typed()
        if not table:
            return
        chosen = self._choices(table) | {name: value}
        numbers = {str(column.number): column.number for column in table.columns}
        columns = [
            numbers[chosen[each]] for each in ("roster first", "roster last") if chosen[each] in numbers
        ]
        self._table = table.pick(columns, chosen["roster heading"] == "yes")
        if self._table.names:
            self._store_names(self._table)

    def on_bring_back(self, id: str) -> None:
        """Put back something that was set aside. The table on show may then no longer be the class list."""
        self._table = None
        self._store.bring_back(id)

    def blocks(self) -> list[Block]:
        """The list as text, how it is read, and the lists before it."""
        say = self.say
        text = blocks.field("roster", say("class.roster.how"), self._store.fact("roster"), area=True)
        table = self._table
        if not (table or self._store.fact("names")):
            with suppress(UserError):
                table = self._typed()
        return [
            *(self._reading(table) if table else self._outcome(self.roster())),
            blocks.form("roster", [text], action("set")),
            blocks.upload(say("class.roster.open")),
            *self._mode.asides(self._aside_label, "roster"),
        ]

    def _typed(self) -> ClassList | None:
        text = self._store.fact("roster")
        return _typed_class_list(text, self.say("class.roster")) if text.strip() else None

    def _take_text(self, text: str) -> None:
        """Store the typed list. If more than one line goes at once, the list before is set aside."""
        if len(set(self._store.fact("roster").splitlines()) - set(text.splitlines())) > 1:
            self._store.set_aside("roster")
        self._store.note(roster=text, names=[])
        self._table = None
        self._is_file = False

    def _store_names(self, table: ClassList) -> str:
        """Make a table's names the class list. Returns the id under which the list before is set aside."""
        aside = ""
        if self._is_file:
            aside = "" if self._is_taken else self._store.set_aside("roster")
            self._is_taken = True
            self._store.note(roster="\n".join(table.names))
        self._store.note(names=table.names)
        return aside

    def _undo_file(self, aside: str) -> None:
        self._store.set_aside("roster")
        self._store.note(roster="", names=[])
        self.on_bring_back(aside)

    def _choices(self, table: ClassList) -> dict[str, str]:
        """The values of the fields that say how a table is read."""
        first, last, *_ = [*map(str, table.picked), "", ""]
        return {
            "roster first": first,
            "roster last": last,
            "roster heading": "yes" if table.has_heading else "no",
        }

    def _reading(self, table: ClassList) -> list[Block]:
        """The choice of columns, the names that follow from it, and the rows that give none."""
        say = self.say
        columns = {"": say("class.roster.none")}
        for number, heading, samples in table.columns:
            title = heading or say("class.roster.column", number=number + 1)
            columns[str(number)] = clipped(f"{title}: {', '.join(samples)}", 50)
        headings = {"yes": say("class.roster.heading.yes"), "no": say("class.roster.heading.no")}
        chosen = self._choices(table)
        fields = [
            blocks.field("roster first", say("class.roster.first"), chosen["roster first"], columns),
            blocks.field("roster last", say("class.roster.last"), chosen["roster last"], columns),
            blocks.field("roster heading", say("class.roster.heading"), chosen["roster heading"], headings),
        ]
        if len(table.columns) == 1 and table.picked:
            fields = fields[2:]
        passed = table.passed_over
        lines = [
            say("class.roster.passed", number=number, text=text) for number, text in passed[:_MOST_PASSED]
        ]
        if passed[_MOST_PASSED:]:
            lines.append(say("class.roster.passed.more", number=len(passed) - _MOST_PASSED))
        return [
            blocks.text("read", say("class.roster.read", file=table.file), "heading"),
            *self._outcome(Roster(table.names, [table.doubt] if table.doubt else [])),
            *([blocks.text("passed", "\n".join(lines), "muted")] if lines else []),
            blocks.form("columns", fields, action("set")),
        ]

    def _outcome(self, roster: Roster) -> list[Block]:
        """How many names there are, the first of them, and any notes."""
        lines = [note.explain(self._mode.context.lang) for note in roster.notes]
        if roster.names:
            first_names = clipped(" · ".join(roster.names), 150)
            lines.insert(0, self.say("class.roster.names", count=len(roster.names), names=first_names))
        return [blocks.text("names", "\n".join(lines))] if lines else []

    def _aside_label(self, aside: Aside) -> str:
        names = clipped(" · ".join(aside.facts["roster"].splitlines()), 60)
        return self.say("class.aside.roster", names=names)
