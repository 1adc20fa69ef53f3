"""Where a collection's games are: as a program's own objects, or as entries read from files."""

from __future__ import annotations

import secrets
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain

from ..records import Game
from ..runtime.scheduler import Steps
from ..storage.files import File
from .entries import Entry, entry_of, outline_of
from .game_cache import GameCache
from .index import Index
from .saving import write_games

ALL = sys.maxsize


class Store:
    """Games by number, from 0. This one holds the very objects that it was given."""

    name = ""
    is_complete = True
    share = 0.0  # that has been read, until then

    def __init__(self, games: Iterable[Game] = ()) -> None:
        self._games = list(games)
        self._index = Index([])
        self.key = secrets.token_hex(8)

    def __len__(self) -> int:
        """So far."""
        return len(self._games)

    def reading(self, count: int = ALL) -> Steps[None]:
        """Until there are so many games, or no more."""
        yield from ()

    def read(self, count: int = ALL) -> None:
        """The same, here and now."""

    def lend(self, number: int) -> Game:
        return self._games[number]

    def look_at(self, number: int) -> Game:
        """For a caller that changes nothing."""
        return self._games[number]

    def entries(self) -> list[Entry]:
        """Of the games so far, as they are now."""
        return list(map(outline_of, self._games))

    def index(self) -> Index:
        self._index = self._index.renewed(self.entries())
        return self._index

    def check(self) -> None:
        """Raises RecordError if the games' files are no longer as they were."""

    def numbers_in(self, file: File) -> range:
        """Of the games that came from `file`."""
        return range(0)

    def save_back(self, file: File, added: Sequence[Game] | None = None) -> None:
        """Write the games that came from `file` into it, and then `added`, or those added before."""
        with self.saving(file, self.numbers_in(file), added) as games:
            write_games(file, games)

    @contextmanager
    def saving(
        self, file: File, numbers: Sequence[int] | None, added: Sequence[Game] | None = None
    ) -> Iterator[Iterable[Game]]:
        """Gives what is to be written within it: the games with these `numbers`, or all, and then `added`."""
        yield chain(map(self.look_at, range(len(self)) if numbers is None else numbers), added or ())


class PackedStore(Store):
    """Holds entries, and makes a game when it is asked for."""

    def __init__(self, games: Iterable[Game] = ()) -> None:
        super().__init__()
        self._entries = list(map(entry_of, games))
        self._cache = GameCache(self._entries, self)

    def __len__(self) -> int:
        return len(self._entries)

    def lend(self, number: int) -> Game:
        return self._cache.lend(number)

    def look_at(self, number: int) -> Game:
        return self._cache.look_at(number)

    def entries(self) -> list[Entry]:
        self._cache.settle()
        return self._entries.copy()
