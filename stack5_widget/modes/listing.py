"""The games that a board lists: those of a collection, if it was given one, and then its own."""

from collections.abc import Callable

from ..collection.games import Selection
from ..collection.index import Index
from ..collection.packed import outline_of
from ..collection.saving import check_none_dropped, lent_from, store_reading
from ..collection.stores import PackedStore, Store
from ..records import Game, Node, RecordWarning
from ..storage.files import File

# Up to so many games, as objects and in all, a search is over before anybody could notice.
_QUICK_OBJECTS = 300
_QUICK_GAMES = 5000


class Listing:
    """A board's list of games. A game's *place* in it counts from 0.

    The collection's part grows while its file is being read.
    """

    def __init__(self, own: Callable[[], list[Game]], collection: Selection | None = None) -> None:
        self._own = own
        self._collection = collection or Selection(Store())
        self.store = self._collection.store
        self.warnings: list[RecordWarning] = []  # about the file, not yet told
        self._lent: set[Node] = set()  # the roots of the collection's games that the board has shown
        self._index = Index([])

    def __len__(self) -> int:
        return len(self._collection.numbers_so_far()) + len(self._own())

    @property
    def is_quick(self) -> bool:
        """Whether there are so few games that a search needs no job of its own."""
        objects = len(self._own())
        if not isinstance(self.store, PackedStore):
            objects += len(self.store)
        return objects <= _QUICK_OBJECTS and len(self.store) <= _QUICK_GAMES

    def game(self, place: int) -> Game:
        """The game at `place`, to be shown and edited."""
        numbers = self._collection.numbers_so_far()
        if place >= len(numbers):
            return self._own()[place - len(numbers)]
        game = self.store.lend(numbers[place])
        self._lent.add(game.root)
        return game

    def look_at(self, place: int) -> Game:
        """The game at `place`, for a caller that changes nothing."""
        numbers = self._collection.numbers_so_far()
        return self.store.look_at(numbers[place]) if place < len(numbers) else self.game(place)

    def holds(self, game: Game) -> bool:
        """Whether this very game is one of the board's own, or was given out by `game`."""
        return game.root in self._lent or any(game is each for each in self._own())

    def number(self, place: int) -> int:
        """The game's number, from 1 as in the whole collection. The board's own games count on from there."""
        numbers = self._collection.numbers_so_far()
        if place < len(numbers):
            return numbers[place] + 1
        return len(self.store) + place - len(numbers) + 1

    def ply(self, place: int) -> int | None:
        """The ply at which the game is of interest, if it was found by a search."""
        plies = self._collection.plies
        return plies[place] if plies and place < len(plies) else None

    def index(self) -> Index:
        """An index of the listed games, by place. It may be asked for without the lock."""
        outlines = self.store.outlines()
        if self._collection.chosen is not None:
            outlines = [outlines[number] for number in self._collection.chosen]
        outlines += map(outline_of, list(self._own()))
        self._index = self._index.renewed(outlines)
        return self._index

    def collected(self) -> list[Game]:
        """All games of the collection's part. Reading and making them may take long."""
        self.store.read()
        return list(map(self.store.lend, self._collection.numbers_so_far()))

    def save(self, file: File, own: list[Game]) -> None:
        """Write the collection's part, and then `own`.

        A file that games came from gets all of its games back, listed or not, and then the new ones.
        """
        if self.store.numbers_in(file):
            self.store.save_back(file, own)
            return
        # Games that the board was given one by one may belong to another store.
        held = own if isinstance(self.store, PackedStore) else [*self.collected(), *own]
        other = store_reading(file, held)
        if other is not None:
            other.save_back(file, [game for game in held if not _is_lent_by(other, game)])
        else:
            check_none_dropped(file, held)
            self.store.save(file, self._collection.chosen, own)


def _is_lent_by(store: Store, game: Game) -> bool:
    origin = lent_from(game)
    return origin is not None and origin.store is store
