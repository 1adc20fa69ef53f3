"""What one person keeps of a class: homework to do, homework that they set, and what was handed in.

`docs/reference/classes.md` lists the files.
All but `class.json` are named by their content, and never change.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from time import time
from typing import Any, Literal, TypeAlias

from ...classroom.assignment import Assignment, from_row, to_row
from ...classroom.hand_ins import HandIn
from ...storage.files import named_bytes, real_path, write_atomically
from ...storage.json_data import Facts, FactsFile, read_facts
from ...storage.synced import StampedFile
from ...teaching import Lesson, Progress, Task
from ...text.errors import UserError
from ..context import Context
from ..kept_file import KeptFile

FORMAT = 1
_FACTS_FILE = "class.json"
_FACT_TYPES = {"title": str, "tasks": list, "site": str, "roster": str, "aliases": dict, "unread": list}
Pile: TypeAlias = Literal["homework", "set"]  # assignments to do, and those set for others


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
                FactsFile(self._folder / _FACTS_FILE, FORMAT).save(facts)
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
        """The assignments in a pile by their ids, oldest first. Damaged ones are passed over."""
        found = (self._loaded(name, Assignment.load) for name in self._folder_store.names(f"{pile}-"))
        return {each._id: each for each in found if isinstance(each, Assignment)}

    def keep(self, pile: Pile, assignment: Assignment) -> None:
        """Add an assignment to a pile, unless it is there already."""
        if assignment._id not in self.assignments(pile):
            name = f"{pile}-{int(1000 * time())}-{assignment._id}.json"
            self._folder_store.put({name: assignment._bytes()})

    def files_of(self, pile: Pile, id: str) -> list[str]:
        """The names of the files in a pile that hold an assignment."""
        return [name for name in self._folder_store.names(f"{pile}-") if name.endswith(f"-{id}.json")]

    def hand_ins(self) -> Iterator[HandIn | UserError]:
        """Each hand-in, whose `source` is the name of its file here, or why it cannot be read."""
        for name in self._folder_store.names("hand-in-"):
            found = self._loaded(name, Progress.load)
            if isinstance(found, Progress):
                yield HandIn(name, found)
            else:
                yield UserError("class.trouble.damaged", found, file=name)

    def take_in(self, progress: Progress) -> None:
        """Keep a learner's progress as a hand-in. The same work twice is kept once."""
        content = progress._bytes()
        self._folder_store.put({f"hand-in-{hashlib.sha256(content).hexdigest()[:16]}.json": content})

    def fact(self, name: str) -> Any:
        """One of the facts in `class.json`. One that is missing or damaged counts as empty."""
        value = self._folder_store.facts().get(name)
        kind = _FACT_TYPES[name]
        return value if isinstance(value, kind) else kind()

    def note(self, **facts: object) -> None:
        """Set some of the facts."""
        self._folder_store.note(facts)

    @property
    def draft(self) -> list[Lesson | Task]:
        """The tasks of the assignment that is being made. Damaged ones are passed over."""
        rows = self.fact("tasks")
        if rows != self._draft_rows:
            self._draft_rows = rows
            self._draft = []
            for row in rows:
                with suppress(ValueError, TypeError):
                    self._draft.append(from_row(row))
        return list(self._draft)

    @draft.setter
    def draft(self, items: list[Lesson | Task]) -> None:
        self.note(tasks=list(map(to_row, items)))

    def delete(self, names: list[str]) -> Callable[[], None]:
        """Delete some files. Returns a function that brings them back."""
        before: Mapping[str, bytes | None] = {name: self._folder_store.get(name) for name in names}
        self._folder_store.put(dict.fromkeys(names))
        return lambda: self._folder_store.put(before)

    def _loaded(self, name: str, load: Callable[[Any], object]) -> object:
        """What `load` makes of a file, or its error. Each is read once, since they never change."""
        if name not in self._by_file_name:
            try:
                self._by_file_name[name] = load(named_bytes(self._folder_store.get(name) or b"", name))
            except ValueError as error:
                self._by_file_name[name] = error
        return self._by_file_name[name]
