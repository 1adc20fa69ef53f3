"""Keeping a widget's games in a file, move by move."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

from ...records import Game, read_games
from ...records.files import write_records
from ...runtime.files import lock_for
from ..context import Context, describe
from ..jobs import Change

_writers: "WeakValueDictionary[Path, Autosave]" = WeakValueDictionary()


class Autosave:
    """Only the newest widget on a file writes to it, and never over somebody else's change."""

    def __init__(self, context: Context, path: str | os.PathLike[str]) -> None:
        if not isinstance(path, str | os.PathLike):
            raise TypeError(f"autosave takes a path, since it rewrites the file, not {path!r:.60}.")
        self.path = Path(path).expanduser().resolve()
        if not self.path.parent.is_dir():
            raise FileNotFoundError(
                f"Cannot autosave to {path}: the folder {self.path.parent} does not exist."
            )
        self._stamp = self._current_stamp()
        context.games = list(read_games(self.path)) if self._stamp and self.path.stat().st_size else []
        self._context = context
        self._saved: object = None
        self.problem = ""
        _writers[self.path] = self

    def keep(self, current: Game, record: Callable[[], str]) -> None:
        """Only `current`, whose text is `record`, can have changed, or the number of games."""
        try:
            self._context.saver.request(partial(self._write, list(self._context.games), current, record()))
        except ValueError as error:
            self.problem = self._context.say("play.autosave.failed", error=describe(error))

    def _write(self, games: list[Game], current: Game, record: str) -> Change | None:
        problem = ""
        try:
            with lock_for(self.path):
                if _writers.get(self.path) is not self or self._current_stamp() not in (None, self._stamp):
                    problem = self._context.say("play.autosave.taken", file=self.path.name)
                elif self._saved != (len(games), record):
                    write_records(self.path, (record if game is current else str(game) for game in games))
                    self._saved, self._stamp = (len(games), record), self._current_stamp()
        except (OSError, ValueError) as error:
            problem = self._context.say("play.autosave.failed", error=describe(error))
        return None if problem == self.problem else partial(setattr, self, "problem", problem)

    def _current_stamp(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return status.st_mtime_ns, status.st_size
