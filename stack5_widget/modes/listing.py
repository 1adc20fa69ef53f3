"""The games that a board lists: those of a collection, if it was given one, and then its own."""

from collections.abc import Callable, Sequence

from ..collection.games import Selection
from ..collection.index import Index
from ..collection.packed import PackedGame, outline_of
from ..collection.patterns import Pattern
from ..collection.saving import save_games, store_reading, write_games
from ..collection.stores import PackedStore, Store
from ..records import Game, Node, RecordWarning
from ..records.edits import game_of
from ..records.identity import game_id
from ..records.places import place_in
from ..storage.files import File, is_file, real_path

# Up to so many games, as objects and in all, a search is over before anybody could notice.
_QUICK_OBJECTS = 300
_QUICK_GAMES = 5000
_MOST_TO_DOWNLOAD = 20_000  # games at a time; a host cuts off a larger message


class Listing:
    """A board's list of games. A game's *place* in it counts from 0.

    The collection's part grows while its file is being read.
    """

    def __init__(self, own: Callable[[], list[Game]], collection: Selection | None = None) -> None:
        self._own = own
        self._collection = collection or Selection(Store())
        self.store = self._collection.store
        self.warnings: list[RecordWarning] = []  # about the file, not yet told
        self.pattern: Pattern | None = None  # that the collection's games were found by
        self._lent: dict[Node, int] = {}  # the numbers of the collection's games that were shown, by root
        self._deleted: set[int] = set()  # the numbers of those that the board has taken out
        self._kept: tuple[object, Sequence[int]] = None, ()  # the others, and when that was worked out
        self._former_places: dict[Node, int] = {}  # of own games that were taken out, among the own
        self._index = Index([])

    def __len__(self) -> int:
        return len(self._numbers()) + len(self._own())

    @property
    def is_part(self) -> bool:
        """Whether the board was given only some games of a collection, such as the hits of a search."""
        chosen = self._collection.chosen
        return chosen is not None and len(chosen) < len(self.store)

    @property
    def is_quick(self) -> bool:
        """Whether there are so few games that a search needs no job of its own."""
        objects = len(self._own())
        if not isinstance(self.store, PackedStore):
            objects += len(self.store)
        return objects <= _QUICK_OBJECTS and len(self.store) <= _QUICK_GAMES

    def game(self, place: int) -> Game:
        """The game at `place`, to be shown and edited."""
        numbers = self._numbers()
        if place >= len(numbers):
            return self._own()[place - len(numbers)]
        game = self.store.lend(numbers[place])
        self._lent[game.root] = numbers[place]
        return game

    def look_at(self, place: int) -> Game:
        """The game at `place`, for a caller that changes nothing."""
        numbers = self._numbers()
        return self.store.look_at(numbers[place]) if place < len(numbers) else self.game(place)

    def place_of(self, game: Game) -> int | None:
        """The place of this very game, if it is one of the board's own, or was given out by `game`."""
        numbers = self._numbers()
        number = self._lent.get(game.root)
        if number is not None:
            return None if number in self._deleted else numbers.index(number)
        return next((place for place, own in enumerate(self._own(), len(numbers)) if own is game), None)

    def holds(self, game: Game) -> bool:
        """Whether this very game is listed."""
        return self.place_of(game) is not None

    def is_placeholder(self, game: Game) -> bool:
        """Whether `game` is only the empty one that a board with no games shows."""
        return len(self) == 1 and game == Game()

    def take_out(self, games: Sequence[Game]) -> None:
        """List these very games no longer, and leave them out of every save."""
        roots = {game.root for game in games}
        self._deleted |= {self._lent[root] for root in roots if root in self._lent}
        own = self._own()
        self._former_places |= {game.root: place for place, game in enumerate(own) if game.root in roots}
        own[:] = [game for game in own if game.root not in roots]

    def put_in(self, games: Sequence[Game]) -> None:
        """List these games: where they were, if they were taken out, and otherwise at the end."""
        own = self._own()
        for game in games:
            if game.root in self._lent:
                self._deleted.discard(self._lent[game.root])
            else:
                own.insert(self._former_places.pop(game.root, len(own)), game)

    def number(self, place: int) -> int:
        """The game's number, from 1 as in the whole collection. The board's own games count on from there."""
        numbers = self._numbers()
        if place < len(numbers):
            return numbers[place] + 1
        return len(self.store) + place - len(numbers) + 1

    def ply(self, place: int) -> int | None:
        """The ply at which the game is of interest, if it was found by a search."""
        _, chosen, plies = self._collection
        numbers = self._numbers()
        if not (chosen and plies and place < len(numbers)):
            return None
        return plies[chosen.index(numbers[place])]

    def outlines(self) -> list[PackedGame]:
        """The listed games in a form that can be searched. They may be asked for without the lock."""
        outlines = self.store.outlines()
        if self._collection.chosen is not None or self._deleted:
            outlines = [outlines[number] for number in self._numbers() if number < len(outlines)]
        return outlines + list(map(outline_of, list(self._own())))

    def index(self) -> Index:
        """An index of the listed games, by place. It may be asked for without the lock."""
        self._index = self._index.renewed(self.outlines())
        return self._index

    def collected(self) -> list[Game]:
        """All games of the collection's part. Reading and making them may take long."""
        self.store.read()
        return list(map(self.store.lend, self._numbers()))

    def parts(self) -> dict[str, range]:
        """The places in each download of a list that is too long for one, by format. Else it is empty."""
        places = range(len(self))
        starts = places[::_MOST_TO_DOWNLOAD] if len(places) > _MOST_TO_DOWNLOAD else ()
        return {
            f"part-{number}.s5": places[start : start + _MOST_TO_DOWNLOAD]
            for number, start in enumerate(starts, 1)
        }

    def save(self, file: File, own: list[Game]) -> None:
        """Write the collection's part, and then `own`.

        A file that games came from gets all of its games back, listed or not, and then the new ones.
        Those that were taken out leave it, and the file as it was is kept beside it.
        """
        store = self.store
        if self._deleted:
            store.read()
        in_file = store.numbers_in(file)
        if in_file and self._deleted.isdisjoint(in_file):
            store.save_back(file, own)
        elif in_file:
            store.save(file, [number for number in in_file if number not in self._deleted], own)
        elif isinstance(store, PackedStore):
            store.save(file, self._numbers() if self._deleted else self._collection.chosen, own)
        elif self._deleted or any(_may_be_in(file, game_of(root)) for root in self._former_places):
            write_games(file, [*self.collected(), *own])
        else:
            save_games(file, [*self.collected(), *own])

    def _numbers(self) -> Sequence[int]:
        """The numbers in the store of the collection's games that are listed."""
        numbers = self._collection.numbers_so_far()
        if not self._deleted:
            return numbers
        deleted = frozenset(self._deleted)
        if self._kept[0] != (len(numbers), deleted):
            self._kept = (len(numbers), deleted), [number for number in numbers if number not in deleted]
        return self._kept[1]


def _may_be_in(file: File, game: Game) -> bool:
    """Whether `file` may hold a game: it came from there, or has an id by which it was saved."""
    if not is_file(file):
        return False
    return (
        bool(game_id(game.tags) or place_in(game, real_path(file))) or store_reading(file, [game]) is not None
    )
