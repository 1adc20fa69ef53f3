"""A learner's games, in a file that several boards or tabs write at once."""

from collections.abc import Callable
from pathlib import Path

from ...records import Game
from ...records.facts import is_computer, seating_of
from ...rules import Side
from ..context import Context
from ..play.autosave import Autosave, Encoded
from ..play.setup import as_seated


class SharedGames(Autosave):
    """An autosave that makes this board's own changes to whatever the file holds by then.

    So a game that goes on differently on two boards is kept twice. Blank games are not kept.
    """

    shared = True

    def __init__(self, context: Context, path: Path) -> None:
        super().__init__(context, path)
        self._wanted = list(self._file.state.records)

    @property
    def has_news(self) -> bool:
        return super().has_news or self._file.has_others_games

    def _encode(self, game: Game, record: Callable[[Game], str]) -> Encoded:
        return b"" if is_blank(game) else super()._encode(game, record)

    def _save(self) -> None:
        self._file.save(list(filter(None, self._wanted_records())))


def is_blank(game: Game) -> bool:
    """Whether no person has laid a tile or written a word. The computer may have opened."""
    seating = seating_of(game)
    if not seating:
        return game == Game(game.rules)
    computer_opens = not seating.start and is_computer(game, Side.CROSS)
    most_moves = 1 if computer_opens else 0
    return len(game) <= most_moves and game == as_seated(game, len(game))
