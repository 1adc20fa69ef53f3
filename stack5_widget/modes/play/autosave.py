"""Keeping a widget's games in a file, move by move."""

import os
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import cast
from weakref import WeakValueDictionary

from ...collection.growing import GrowingFile
from ...records import Game, Node
from ..context import Context
from ..kept_file import KeptFile

_open: "WeakValueDictionary[int, Autosave]" = WeakValueDictionary()  # oldest first


class _TakenError(ValueError):
    pass


class Autosave(KeptFile):
    """Only the newest open widget on a file writes to it, and never over somebody else's change."""

    def __init__(self, context: Context, path: str | os.PathLike[str], *, at_home: bool = False) -> None:
        if not isinstance(path, str | os.PathLike):
            raise TypeError(f"autosave takes a path, since it rewrites the file, not {path!r:.60}.")
        super().__init__(path, self._failure, at_home=at_home)
        self._context = context
        if not (at_home or self.path.parent.is_dir()):
            raise FileNotFoundError(
                f"Cannot autosave to {path}: the folder {self.path.parent} does not exist."
            )
        if earlier := self._newest():
            earlier.flush()
        self._file = GrowingFile(self.path, self._read() or b"")
        context.games = list(self._file.games)
        roots = (game.root for game in context.games)
        self._records: dict[Node, bytes | ValueError] = dict(zip(roots, self._file.records, strict=True))
        self._wanted: list[bytes | ValueError] | None = None
        _open[id(self)] = self

    def tell_warnings(self) -> None:
        if warnings := self._file.warnings[:3]:
            self._context.tell(
                "\n".join(warning.explain(self._context.lang) for warning in warnings), "warning"
            )

    def keep(self, changed: Iterable[Game], record: Callable[[Game], str]) -> None:
        """Only new games and those that may have `changed` are looked at. The first call writes nothing."""
        for game in changed:
            self._note(game, record)
        games = self._context.games
        try:  # with no loop in Python, since this runs for every move
            wanted = list(map(self._records.__getitem__, map(attrgetter("root"), games)))
        except KeyError:
            wanted = [self._records.get(game.root) or self._note(game, record) for game in games]
        before, self._wanted = self._wanted, wanted
        if self.problem or before not in (None, wanted):
            self.dirty = True

    def close(self) -> None:
        _open.pop(id(self), None)

    def _newest(self) -> "Autosave | None":
        return next((each for each in reversed(list(_open.values())) if each.path == self.path), None)

    def _note(self, game: Game, record: Callable[[Game], str]) -> bytes | ValueError:
        try:
            self._records[game.root] = self._file.encoded(record(game))
        except ValueError as error:
            self._records[game.root] = error
        return self._records[game.root]

    def _write(self, *, untouched: bool) -> None:
        exists = untouched or self.path.exists()
        if self._newest() not in (None, self) or not (untouched or not exists or self._file.is_unchanged()):
            raise _TakenError
        self._file.write(self._wanted_records(), exists=exists)

    def _wanted_records(self) -> list[bytes]:
        wanted = self._wanted or []
        if set(map(type, wanted)) - {bytes}:
            raise next(each for each in wanted if isinstance(each, ValueError))
        return cast(list[bytes], wanted)

    def _failure(self, error: Exception) -> str:
        if isinstance(error, _TakenError):
            return self._context.say("play.autosave.taken", file=self.path.name)
        return self._context.say("play.autosave.failed", error=self._context.explain(error))
