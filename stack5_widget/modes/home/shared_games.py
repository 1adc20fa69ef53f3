"""A learner's games, in a file that several boards or tabs write at once."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from ...records import Game
from ...records.growing import GrowingFile
from ..context import Context
from ..play.autosave import Autosave


class SharedGames(Autosave):
    """Each write makes this board's own changes to whatever the file holds by then.

    So a game that goes on differently on two boards is kept twice.
    """

    def __init__(self, context: Context, path: Path) -> None:
        super().__init__(context, path, at_home=True)
        self._wanted = list(self._file.records)
        self._written = self._file.records  # this board's games at its last write
        self._stored = self._file.records

    @property
    def has_news(self) -> bool:
        return super().has_news or self._stored != self._written

    def _note(self, game: Game, record: Callable[[Game], str]) -> bytes | ValueError:
        if is_blank(game):
            self._records[game.root] = b""
            return b""
        return super()._note(game, record)

    def _write(self, *, untouched: bool) -> None:
        mine, exists = list(filter(None, self._wanted_records())), self.path.exists()
        if exists and not untouched:
            self._file = GrowingFile(self.path, self.path.read_bytes())
            self._stored = self._file.records
        merged = _merged(self._stored, self._written, mine) if exists else mine
        if merged or exists:
            self._file.write(merged, exists=exists)
        self._written, self._stored = mine, merged


def is_blank(game: Game) -> bool:
    """Whether nobody has laid a tile or written a word. A board's own tags do not count."""
    own = not game.tags or "Seating" in game.tags
    return own and not (game.root.children or game.root._notes())


def _merged(stored: list[bytes], before: list[bytes], now: list[bytes]) -> list[bytes]:
    if stored == before:
        return now
    gone, new = Counter(before) - Counter(now), Counter(now) - Counter(before)
    return [*(Counter(stored) - gone).elements(), *new.elements()]
