"""The games that a board lists: those of a collection, if it was given one, and then its own."""

from collections.abc import Callable, Sequence

from ..collection.entries import Entry, outline_of
from ..collection.games import Games
from ..collection.index import Index
from ..collection.saving import check_keeping, home_of, write_games
from ..collection.stores import PackedStore, Store
from ..records import Game, Node, RecordWarning
from ..storage.files import File

# Up to these a search is over before anybody could notice.
_QUICK_OBJECTS, _QUICK_ENTRIES = 300, 5000


class Listing:
    """A game's *place* counts from 0. The collection's part grows while its file is being read."""

    def __init__(self, own: Callable[[], list[Game]], collection: Games | None = None) -> None:
        self._own = own
        self.store = Store() if collection is None else collection._store
        self._chosen = None if collection is None else collection._numbers
        self._plies = None if collection is None else collection._plies
        self.warnings: list[RecordWarning] = []  # about the file, not yet told
        self._lent: dict[Node, int] = {}  # places, by root
        self._index = Index([])

    def __len__(self) -> int:
        return len(self._numbers) + len(self._own())

    @property
    def is_quick(self) -> bool:
        objects = len(self._own()) + (0 if isinstance(self.store, PackedStore) else len(self.store))
        return objects <= _QUICK_OBJECTS and len(self.store) <= _QUICK_ENTRIES

    def game(self, place: int) -> Game:
        if place >= len(numbers := self._numbers):
            return self._own()[place - len(numbers)]
        game = self.store.lend(numbers[place])
        self._lent[game.root] = place
        return game

    def look_at(self, place: int) -> Game:
        numbers = self._numbers
        return self.store.look_at(numbers[place]) if place < len(numbers) else self.game(place)

    def holds(self, game: Game) -> bool:
        return game.root in self._lent or any(game is each for each in self._own())

    def number(self, place: int) -> int:
        """From 1, as in the whole collection."""
        numbers = self._numbers
        return 1 + (numbers[place] if place < len(numbers) else place - len(numbers) + len(self.store))

    def ply(self, place: int) -> int | None:
        """Where the game is of interest, if it was found by a search."""
        return self._plies[place] if self._plies and place < len(self._plies) else None

    def index(self) -> Index:
        """By place. It may be asked for without the lock."""
        entries: list[Entry] = self.store.entries()
        if self._chosen is not None:
            entries = [entries[number] for number in self._chosen]
        entries += map(outline_of, list(self._own()))
        self._index = self._index.renewed(entries)
        return self._index

    def collected(self) -> list[Game]:
        """All of the collection's part. It may take long."""
        self.store.read()
        return list(map(self.store.lend, self._numbers))

    def save(self, file: File, own: list[Game]) -> None:
        """A file that games came from gets all of its games back, listed or not, and then the new ones."""
        if self.store.numbers_in(file):
            return self.store.save_back(file, own)
        held = own if isinstance(self.store, PackedStore) else [*self.collected(), *own]
        home: Store | None = home_of(held, file)
        if home:
            return home.save_back(file, [game for game in held if game._home is not home])
        check_keeping(file, held)
        with self.store.saving(file, self._chosen, own) as games:
            write_games(file, games)

    @property
    def _numbers(self) -> Sequence[int]:
        return range(len(self.store)) if self._chosen is None else self._chosen
