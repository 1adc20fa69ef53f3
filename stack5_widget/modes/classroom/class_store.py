"""What one person keeps of a class: homework to do, homework that they set, and what was handed in.

`docs/reference/classes.md` lists the files.
All but `class.json` are named by their content, and never change.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import partial
from pathlib import Path
from time import time
from typing import Any, Literal, NamedTuple, TypeAlias

from ...classroom.assignment import Assignment, from_row, to_row
from ...classroom.hand_ins import HandIn
from ...runtime.scheduler import Steps
from ...storage.files import named_bytes, real_path, write_atomically
from ...storage.ids import new_id
from ...storage.json_data import Facts, FactsFile, read_facts
from ...storage.synced import StampedFile
from ...teaching import Lesson, Progress, Task
from ...text.errors import UserError
from ..context import Context
from ..kept_file import KeptFile

FORMAT = 2
_FACTS_FILE = "class.json"
_FACT_TYPES = {
    "title": str,  # of the draft
    "tasks": list,  # of the draft
    "corrects": str,  # the edition of the assignment whose place the draft is to take
    "form": dict,  # the fields of a task of one's own that is being made
    "corrected": list,  # the editions of homework whose place a correction has taken
    "site": str,
    "roster": str,  # the class list as text
    "names": list,  # those in that text, where a file or the teacher's choice of columns has settled them
    "aliases": dict,  # as `Matching` takes them
    "meant_for": dict,  # as `Crediting` takes them
    "unread": list,  # notes on files that could not be read
    "aside": list,  # the fields of each `Aside`
}
# What can be set aside, and the facts that it consists of.
_ASIDE_FACTS = {
    "draft": ("tasks", "title", "corrects"),
    "task": ("tasks",),
    "roster": ("roster", "names"),
    "notes": ("unread",),
}
_MOST_ASIDE = 20  # of each kind
Pile: TypeAlias = Literal["homework", "set"]  # assignments to do, and those set for others


class Aside(NamedTuple):
    """Facts that were removed or replaced, and can be brought back."""

    id: str
    kind: str
    facts: Facts
    place: int = 0  # of a task in the draft


class FolderStore(KeptFile):
    """The class's small files in a learner's folder, each written whole, and the facts in `class.json`.

    Reading always goes to the folder, so what another board has put there shows at once.
    """

    def __init__(self, context: Context, folder: Path) -> None:
        self._folder = real_path(folder)
        self._guard = StampedFile(self._folder / "shelf", make_folder=True)  # only ever locked
        super().__init__(
            self._guard, lambda error: context.say("play.autosave.failed", error=context.explain(error))
        )
        # These two are replaced and never changed, since another thread saves them.
        self._unsaved_files: dict[str, bytes | None] = {}
        self._unsaved_facts: Facts = {}

    def names(self, start: str) -> list[str]:
        """The sorted names of the files that begin with `start`."""
        unsaved = self._unsaved_files
        found = {file.name for file in self._folder.glob(f"{start}*.json")} | unsaved.keys()
        deleted = {name for name, content in unsaved.items() if content is None}
        return sorted(name for name in found - deleted if name.startswith(start))

    def get(self, name: str) -> bytes | None:
        """A file's content, or None if it is missing or cannot be read."""
        unsaved = self._unsaved_files
        if name in unsaved:
            return unsaved[name]
        with suppress(OSError):
            return (self._folder / name).read_bytes()
        return None

    def put(self, files: Mapping[str, bytes | None]) -> None:
        """Have the next flush write these files. None deletes one."""
        self._unsaved_files = {**self._unsaved_files, **files}
        self.dirty = True

    def facts(self) -> Facts:
        """All the facts, saved or not."""
        unsaved = self._unsaved_facts  # first, so that a flush in between hides none
        return read_facts(self._folder / _FACTS_FILE) | unsaved

    def note(self, facts: Facts) -> None:
        """Have the next flush set these facts, and leave the others as it finds them."""
        as_stored = json.loads(json.dumps(facts))  # so that they read the same before and after the flush
        self._unsaved_facts = self._unsaved_facts | as_stored
        self.dirty = True

    def _save(self) -> None:
        files = self._unsaved_files
        facts = self._unsaved_facts
        with self._guard.locked():
            for name, content in files.items():
                if content is None:
                    (self._folder / name).unlink(missing_ok=True)
                else:
                    write_atomically(self._folder / name, content)
            if facts:  # last, so that a draft goes only once its assignment is there
                FactsFile(self._folder / _FACTS_FILE, FORMAT).save(facts | {"format": FORMAT})
        if self._unsaved_files is files:
            self._unsaved_files = {}
        if self._unsaved_facts is facts:
            self._unsaved_facts = {}


class ClassStore:
    """The assignments, hand-ins and facts of a class, as objects."""

    def __init__(self, folder_store: FolderStore) -> None:
        self._folder_store = folder_store
        self._by_file_name: dict[str, object] = {}  # what has been loaded, or the error that it gave
        self._draft_rows: list[object] = []
        # A home sets this. It gets a label and the files, and keeps them where they can be brought back.
        self.keep_deleted: Callable[[str, Mapping[str, bytes]], None] = lambda label, files: None
        self._draft: list[Lesson | Task] = []  # made of those rows

    def assignments(self, pile: Pile) -> dict[str, Assignment]:
        """The assignments in a pile by their editions, oldest first. Damaged ones are passed over."""
        found = (self._loaded(name, Assignment.load) for name in self._folder_store.names(f"{pile}-"))
        return {each._edition: each for each in found if isinstance(each, Assignment)}

    def keep(self, pile: Pile, assignment: Assignment, in_place_of: str = "") -> list[Assignment]:
        """Add an assignment to a pile. Returns what it replaces: the edition named, or any it corrects."""
        kept = self.assignments(pile)
        if assignment._edition in kept:
            return []
        name = f"{pile}-{int(1000 * time())}-{assignment._edition}.json"
        self._folder_store.put({name: assignment._bytes()})
        replaced = [
            earlier
            for edition, earlier in kept.items()
            if edition == in_place_of or (not in_place_of and assignment._corrects(earlier))
        ]
        for earlier in replaced:
            self.delete(earlier.title, self.files_of(pile, earlier._edition))
        if replaced and pile == "homework":
            self.note(corrected=[*self.fact("corrected"), *(each._edition for each in replaced)])
        return replaced

    def correction_of(self, homework: Assignment) -> Assignment | None:
        """The homework that has taken the place of this edition here, if any."""
        kept = self.assignments("homework")
        if homework._edition in kept or homework._edition not in self.fact("corrected"):
            return None
        return next((each for each in reversed(kept.values()) if each._corrects(homework)), None)

    def files_of(self, pile: Pile, edition: str) -> list[str]:
        """The names of the files in a pile that hold an assignment."""
        return [name for name in self._folder_store.names(f"{pile}-") if name.endswith(f"-{edition}.json")]

    def hand_in_files(self) -> list[str]:
        """The names of the files that hold hand-ins."""
        return self._folder_store.names("hand-in-")

    def hand_ins(self) -> Iterator[HandIn | UserError]:
        """Each hand-in, whose `source` is the name of its file here, or why it cannot be read."""
        for name in self.hand_in_files():
            found = self._loaded(name, Progress.load)
            if isinstance(found, Progress):
                yield HandIn(name, found)
            else:
                yield UserError("class.trouble.damaged", found, file=name)

    def unloaded_hand_ins(self) -> list[str]:
        """The files that `hand_ins` would have to read."""
        return [name for name in self.hand_in_files() if name not in self._by_file_name]

    def loading(self, hand_in_files: list[str], stop: object) -> Steps[None]:
        """Read some files ahead of `hand_ins`, one a step. This needs no lock, as they never change."""
        for name in hand_in_files:
            self._loaded(name, Progress.load)
            yield None

    def take_in(self, work: Iterable[Progress]) -> None:
        """Keep learners' progress as hand-ins. The same file twice is kept once."""
        files = {}
        for progress in work:
            content = progress._bytes()
            name = f"hand-in-{hashlib.sha256(content).hexdigest()[:16]}.json"
            files[name] = content
            self._by_file_name[name] = progress
        self._folder_store.put(files)

    def fact(self, name: str) -> Any:
        """One of the facts in `class.json`. One that is missing or damaged counts as empty."""
        return copy(_fact_in(self._folder_store.facts(), name))

    def note(self, **facts: object) -> None:
        """Set some of the facts."""
        self._folder_store.note(facts)

    def amend(self, name: str, changes: Mapping[str, str]) -> Callable[[], object]:
        """Change some keys of a fact that is a dict; '' deletes one. Returns a function that undoes it."""
        before = self.fact(name)
        self.note(**{name: {key: value for key, value in (before | changes).items() if value}})
        return partial(self.amend, name, {key: before.get(key, "") for key in changes})

    def asides(self, *kinds: str) -> list[Aside]:
        """What has been set aside, of some kinds or of all, the latest first."""
        found = _asides_in(self.fact("aside"))
        return [each for each in found if not kinds or each.kind in kinds]

    def set_aside(self, kind: str, facts: Facts | None = None, place: int = 0) -> str:
        """Keep some facts of a kind, by default the present ones, for `bring_back`. Returns their id."""
        if facts is None:
            facts = {name: self.fact(name) for name in _ASIDE_FACTS[kind]}
        aside = Aside(new_id(), kind, facts, place)
        if any(facts.values()):
            others = [each for each in self.asides() if (each.kind, each.facts) != (kind, facts)]
            oldest = [each for each in others if each.kind == kind][_MOST_ASIDE - 1 :]
            self._note_asides([aside, *(each for each in others if each not in oldest)])
        return aside.id

    def bring_back(self, id: str) -> None:
        """Put back what was set aside. A draft or a class list changes places with the present one."""
        aside = next((each for each in self.asides() if each.id == id), None)
        if not aside:
            return
        self._note_asides(each for each in self.asides() if each.id != id)
        if aside.kind == "task":
            rows = self.fact("tasks")
            rows[aside.place : aside.place] = aside.facts["tasks"]
            self.note(tasks=rows)
        elif aside.kind == "notes":
            self.note(unread=[*aside.facts["unread"], *self.fact("unread")])
        else:
            self.set_aside(aside.kind)
            self.note(**aside.facts)

    def take_in_facts(self, theirs: Facts) -> None:
        """Join the facts from another device to these. A draft or a class list that differs is set aside."""
        for name in ("aliases", "meant_for", "form"):
            self.note(**{name: _fact_in(theirs, name) | self.fact(name)})
        self.note(site=self.fact("site") or _fact_in(theirs, "site"))
        for aside in reversed(_asides_in(_fact_in(theirs, "aside"))):
            self.set_aside(aside.kind, aside.facts, aside.place)
        for kind in ("draft", "roster", "notes"):
            own = {name: self.fact(name) for name in _ASIDE_FACTS[kind]}
            other = {name: _fact_in(theirs, name) for name in own}
            if not any(own.values()):
                self.note(**other)
            elif other != own:
                self.set_aside(kind, other)

    @property
    def draft(self) -> list[Lesson | Task]:
        """The tasks of the assignment that is being made. Damaged ones are passed over."""
        rows = self.fact("tasks")
        if rows != self._draft_rows:
            self._draft_rows = rows
            self._draft = items_of(rows)
        return list(self._draft)

    @draft.setter
    def draft(self, items: list[Lesson | Task]) -> None:
        self.note(tasks=list(map(to_row, items)))

    def delete(self, label: str, names: list[str]) -> Callable[[], object]:
        """Move some files to where deleted things are kept. Returns a function that brings them back."""
        before = {name: content for name in names if (content := self._folder_store.get(name))}
        if before:
            self.keep_deleted(label, before)
        self._folder_store.put(dict.fromkeys(names))
        return lambda: self._folder_store.put(before)

    def _note_asides(self, asides: Iterable[Aside]) -> None:
        self.note(aside=[each._asdict() for each in asides])

    def _loaded(self, name: str, load: Callable[[Any], object]) -> object:
        """What `load` makes of a file, or its error. Each is read once, since they never change."""
        if name not in self._by_file_name:
            try:
                self._by_file_name[name] = load(named_bytes(self._folder_store.get(name) or b"", name))
            except ValueError as error:
                self._by_file_name[name] = error
        return self._by_file_name[name]


def items_of(rows: list[object]) -> list[Lesson | Task]:
    """The lessons and tasks in a draft's rows. Damaged ones are passed over."""
    items = []
    for row in rows:
        with suppress(ValueError, TypeError):
            items.append(from_row(row))
    return items


def _fact_in(facts: Facts, name: str) -> Any:
    value = facts.get(name)
    kind = _FACT_TYPES[name]
    return value if isinstance(value, kind) else kind()


def _asides_in(stored: list[object]) -> list[Aside]:
    """What a list in `class.json` has set aside. Damaged entries are passed over."""
    asides = []
    for entry in stored:
        match entry:
            case {"id": str(id), "kind": str(kind), "facts": dict(facts), "place": int(place)}:
                own = {name: _fact_in(facts, name) for name in _ASIDE_FACTS.get(kind, ())}
                asides.append(Aside(id, kind, own, place))
    return asides
