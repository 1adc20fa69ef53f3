"""Where a collection's games are kept: as a program's own objects, or packed."""

from __future__ import annotations

import secrets
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from ..records import Game
from ..runtime.scheduler import Steps
from ..storage.files import File
from .game_cache import GameCache
from .index import Index
from .overwriting import write_over
from .packed import PackedGame, outline_of, pack
from .saving import lent_from

ALL = sys.maxsize


class Store:
    """Games by number, from 0. This one holds the very objects that it was given, and has no files."""

    name = ""  # of its files
    is_complete = True  # whether all games have been read
    share = 0.0  # of the files that has been read, until then

    def __init__(self, games: Iterable[Game] = ()) -> None:
        self._games = list(games)
        self._index = Index([])
        self.key = secrets.token_hex(8)  # unlike any other store's

    def __len__(self) -> int:
        """How many games have been read so far."""
        return len(self._games)

    def reading(self, count: int = ALL) -> Steps[None]:
        """Read in steps, until there are `count` games or the files end."""
        yield from ()

    def read(self, count: int = ALL) -> None:
        """Read at once, until there are `count` games or the files end."""

    def lend(self, number: int) -> Game:
        """The game with this number. Edits to it stay in the store."""
        return self._games[number]

    def look_at(self, number: int) -> Game:
        """The game with this number, for a caller that changes nothing."""
        return self._games[number]

    def is_edited(self, number: int) -> bool:
        """Whether the game with this number is known to have been edited."""
        return False

    def outlines(self) -> list[PackedGame]:
        """A new list of the games so far, as they are now, in a form that can be searched."""
        return list(map(outline_of, self._games))

    def index(self) -> Index:
        """An index of the games so far, as they are now."""
        self._index = self._index.renewed(self.outlines())
        return self._index

    def check(self) -> None:
        """Raise RecordError if the games' files are no longer as they were."""

    def numbers_in(self, file: File) -> range:
        """The numbers of the games that came from `file`."""
        return range(0)

    def has_twin(self, file: File) -> bool:
        """Whether some games of `file` were passed over, since a file beside it had given them."""
        return False

    def save(
        self,
        file: File,
        numbers: Sequence[int] | None,
        added: Sequence[Game] | None = None,
        instead: Mapping[int, Game] | None = None,
    ) -> None:
        """Write the games with these `numbers`, or all for None, and then `added`.

        `instead` has, by number, copies that are written in place of their games, and then replace them here.
        """
        numbers = range(len(self)) if numbers is None else numbers
        copies = instead or {}
        games = (copies.get(number) or self.look_at(number) for number in numbers)
        write_over(file, chain(games, added or ()), [*self._held(), *copies.values(), *(added or ())])
        for number, copy in copies.items():
            self._replace(number, copy)

    def save_back(self, file: File, added: Sequence[Game] | None = None) -> None:
        """Write the games that came from `file` into it, and then `added`, or those added before."""
        self.save(file, self.numbers_in(file), added)

    def save_list(self, file: File, games: list[Game]) -> None:
        """Write exactly `games`. If they start with all the games of `file`, that counts as saving back."""
        numbers = self.numbers_in(file)
        origins = [lent_from(game) for game in games[: len(numbers)]]
        if origins == [(self, number) for number in numbers]:
            self.save(file, numbers, games[len(numbers) :])
        else:
            self.save(file, (), games)

    def _held(self) -> Iterable[Game]:
        """The games that stay in memory as objects."""
        return self._games

    def _replace(self, number: int, game: Game) -> None:
        """Let the game with this number be equal to `game` from now on."""
        self._games[number] = game.copy()


class PackedStore(Store):
    """Holds its games packed, and makes a Game when one is asked for."""

    def __init__(self, games: Iterable[Game] = ()) -> None:
        super().__init__()
        self._packed = list(map(pack, games))  # as they came: the cache holds those that were edited
        self._cache = GameCache(self, lambda number: self._packed[number].unpack())

    def __len__(self) -> int:
        return len(self._packed)

    def lend(self, number: int) -> Game:
        return self._cache.lend(number)

    def look_at(self, number: int) -> Game:
        return self._cache.look_at(number)

    def is_edited(self, number: int) -> bool:
        return self._cache.is_edited(number)

    def outlines(self) -> list[PackedGame]:
        edited = self._cache.edited()  # first, since another thread may be reading on
        outlines = self._packed.copy()
        for number, game in edited.items():
            outlines[number] = outline_of(game)
        return outlines

    def _held(self) -> Iterable[Game]:
        return self._cache.edited().values()

    def _replace(self, number: int, game: Game) -> None:
        self._packed[number] = pack(game)
        self._cache.forget(number)
