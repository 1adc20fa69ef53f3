"""A learner's games, in a file that several boards or tabs write at once."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from ...collection.growing import GrowingFile
from ...records import Game
from ...records.facts import is_computer, seating_of
from ...rules import Side
from ..context import Context
from ..play.autosave import Autosave
from ..play.setup import as_seated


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
    """Whether no person has laid a tile or written a word. The computer may have opened."""
    if not (seating := seating_of(game)):
        return game == Game(game.rules)
    opened = not seating.start and is_computer(game, Side.CROSS)
    return len(game) <= opened and game == as_seated(game, len(game))


def _merged(stored: list[bytes], before: list[bytes], now: list[bytes]) -> list[bytes]:
    if stored == before:
        return now
    gone, new = Counter(before) - Counter(now), Counter(now) - (Counter(before) | Counter(stored))
    return [*(Counter(stored) - gone).elements(), *new.elements()]
