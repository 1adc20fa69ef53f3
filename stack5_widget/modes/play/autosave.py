"""Keeping a widget's games in a file, move by move."""

import os
from pathlib import Path
from weakref import WeakValueDictionary

from ...records import Game, read_games, write_games

_writers: "WeakValueDictionary[Path, Autosave]" = WeakValueDictionary()


class Autosave:
    """Only the newest widget on a file writes to it, and never over somebody else's change."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        if not isinstance(path, str | os.PathLike):
            raise TypeError(f"autosave takes a path, since it rewrites the file, not {path!r:.60}.")
        self.path = Path(path).expanduser().resolve()
        if not self.path.parent.is_dir():
            raise FileNotFoundError(
                f"Cannot autosave to {path}: the folder {self.path.parent} does not exist."
            )
        self._stamp = self._current_stamp()
        self.found = list(read_games(self.path)) if self._stamp and self.path.stat().st_size else []
        self._saved: object = None
        _writers[self.path] = self

    @property
    def superseded(self) -> bool:
        return _writers.get(self.path) is not self or self._current_stamp() not in (None, self._stamp)

    def write(self, games: list[Game], current: Game) -> None:
        """Only `current` can have changed since the last call, or the number of games."""
        state = len(games), str(current)
        if state != self._saved:
            write_games(self.path, games)
            self._saved, self._stamp = state, self._current_stamp()

    def _current_stamp(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return status.st_mtime_ns, status.st_size
