"""Keeping a widget's games in a file, move by move."""

import os
from collections.abc import Callable, Iterable
from weakref import WeakValueDictionary

from ...records import Game, Node
from ...records.growing import GrowingFile
from ..context import Context
from ..kept_file import KeptFile

_writers: "WeakValueDictionary[object, Autosave]" = WeakValueDictionary()


class _TakenError(ValueError):
    pass


class Autosave(KeptFile):
    """Only the newest widget on a file writes to it, and never over somebody else's change."""

    def __init__(self, context: Context, path: str | os.PathLike[str]) -> None:
        if not isinstance(path, str | os.PathLike):
            raise TypeError(f"autosave takes a path, since it rewrites the file, not {path!r:.60}.")
        super().__init__(path, self._failure)
        self._context = context
        if earlier := _writers.get(self.path):
            earlier.flush()
        self._file = GrowingFile(self.path, self._read() or b"")
        self.doubts = self._file.doubts
        context.games = list(self._file.games)
        roots = (game.root for game in context.games)
        self._records: dict[Node, bytes | ValueError] = dict(zip(roots, self._file.records, strict=True))
        self._wanted: list[bytes | ValueError] | None = None
        _writers[self.path] = self

    def keep(self, changed: Iterable[Game], record: Callable[[Game], str]) -> None:
        """Only new games and those that may have `changed` are looked at. The first call writes nothing."""
        for game in changed:
            self._note(game, record)
        wanted = [self._records.get(game.root) or self._note(game, record) for game in self._context.games]
        before, self._wanted = self._wanted, wanted
        if self.problem or before not in (None, wanted):
            self.due = True

    def _note(self, game: Game, record: Callable[[Game], str]) -> bytes | ValueError:
        try:
            self._records[game.root] = self._file.encoded(record(game))
        except ValueError as error:
            self._records[game.root] = error
        return self._records[game.root]

    def _write(self, *, untouched: bool) -> None:
        exists = untouched or self.path.exists()
        if _writers.get(self.path) is not self or not (untouched or not exists or self._file.is_unchanged()):
            raise _TakenError
        wanted = self._wanted or []
        if len(records := [each for each in wanted if isinstance(each, bytes)]) < len(wanted):
            raise next(each for each in wanted if isinstance(each, ValueError))
        self._file.write(records, exists=exists)

    def _failure(self, error: Exception) -> str:
        if isinstance(error, _TakenError):
            return self._context.say("play.autosave.taken", file=self.path.name)
        return self._context.say("play.autosave.failed", error=self._context.explain(error))
