"""What one person keeps of a class: homework to do, homework that they set, and what was handed in.

`docs/classes.md` lists the files. All but `class.json` are named by their content, and never change.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from time import time
from typing import Any, Literal, TypeAlias

from ...classroom.assignment import Assignment
from ...classroom.hand_ins import HandIn
from ...classroom.task_rows import from_row, to_row
from ...storage.files import named_bytes
from ...teaching import Lesson, Progress, Task
from ...teaching.progress.entries import file_bytes
from ...text.errors import UserError
from .folder_store import FolderStore

FORMAT = 1
_CLASS = "class.json"
_FACTS = {"title": str, "tasks": list, "site": str, "roster": str, "aliases": dict, "unread": list}
Pile: TypeAlias = Literal["homework", "set"]


class ClassStore:
    def __init__(self, folder_store: FolderStore) -> None:
        self._folder_store = folder_store
        self._read: dict[str, Any] = {}  # by file name
        self._draft: tuple[list[object], list[Lesson | Task]] = [], []

    def assignments(self, pile: Pile) -> dict[str, Assignment]:
        """By id, oldest first."""
        found = (self._loaded(name, Assignment.load) for name in self._folder_store.names(f"{pile}-"))
        return {each._id: each for each in found if isinstance(each, Assignment)}

    def keep(self, pile: Pile, assignment: Assignment) -> None:
        if assignment._id not in self.assignments(pile):
            self._folder_store.put(
                {f"{pile}-{int(1000 * time())}-{assignment._id}.json": assignment._bytes()}
            )

    def files_of(self, pile: Pile, id: str) -> list[str]:
        return [name for name in self._folder_store.names(f"{pile}-") if name.endswith(f"-{id}.json")]

    def hand_ins(self) -> Iterator[HandIn | UserError]:
        """Their `source` is the name of the file here."""
        for name in self._folder_store.names("hand-in-"):
            found = self._loaded(name, Progress.load)
            yield (
                HandIn(name, found)
                if isinstance(found, Progress)
                else UserError("class.trouble.damaged", found, file=name)
            )

    def take_in(self, progress: Progress) -> None:
        content = file_bytes(progress.name, progress._entries())
        self._folder_store.put({f"hand-in-{hashlib.sha256(content).hexdigest()[:16]}.json": content})

    def fact(self, name: str) -> Any:
        """One that is damaged counts as empty."""
        value = self._facts().get(name)
        return value if isinstance(value, _FACTS[name]) else _FACTS[name]()

    def note(self, **facts: object) -> None:
        content = json.dumps({"format": FORMAT, **self._facts(), **facts}, indent=1)
        self._folder_store.put({_CLASS: content.encode()})

    @property
    def draft(self) -> list[Lesson | Task]:
        """The tasks of the assignment that is being made."""
        if (rows := self.fact("tasks")) != self._draft[0]:
            self._draft = rows, []
            for row in rows:
                with suppress(ValueError, TypeError):
                    self._draft[1].append(from_row(row))
        return list(self._draft[1])

    @draft.setter
    def draft(self, items: list[Lesson | Task]) -> None:
        self.note(tasks=list(map(to_row, items)))

    def delete(self, names: list[str]) -> Callable[[], None]:
        """Gives what takes it back."""
        before: Mapping[str, bytes | None] = {name: self._folder_store.get(name) for name in names}
        self._folder_store.put(dict.fromkeys(names))
        return lambda: self._folder_store.put(before)

    def _facts(self) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            if isinstance(facts := json.loads(self._folder_store.get(_CLASS) or b"{}"), dict):
                return facts
        return {}

    def _loaded(self, name: str, load: Callable[[Any], object]) -> object:
        if name not in self._read:
            try:
                self._read[name] = load(named_bytes(self._folder_store.get(name) or b"", name))
            except ValueError as error:
                self._read[name] = error
        return self._read[name]
