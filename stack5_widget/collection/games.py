"""A collection as a sequence of games, and the way from anything that holds games to one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from operator import eq, index
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

from ..importing.given import (
    ORIGIN,
    FrameOrigin,
    GameCollection,
    Source,
    as_games,
    chosen,
    is_files,
    is_on_disk,
)
from ..records import Game, RecordWarning
from ..storage.files import File
from .file_store import FileStore
from .packed import PackedGame
from .stores import ALL, PackedStore, Store

if TYPE_CHECKING:
    import pandas as pd


class Selection(NamedTuple):
    """Some or all of a store's games. Our own code works with this; users hold it as `Games`."""

    store: Store
    chosen: Sequence[int] | None = None  # their numbers in the store, or None for all of its games
    plies: Sequence[int] | None = None  # at which each of the chosen is of interest

    def numbers(self, needed: int = ALL) -> Sequence[int]:
        """The games' numbers in the store, once `needed` are read. Raises if their files have changed."""
        self.store.check()
        if self.chosen is None:
            self.store.read(needed)
        return self.numbers_so_far()

    def numbers_so_far(self) -> Sequence[int]:
        """The numbers of the games that have been read. It touches no file."""
        return range(len(self.store)) if self.chosen is None else self.chosen

    def numbered(self, *, read_only: bool = False) -> Iterator[tuple[int, Game]]:
        """Each game with its number, from 1 in the whole store. `read_only` is quicker, but forgets edits."""
        store = self.store
        store.check()
        game_at = store.look_at if read_only else store.lend
        for number in count() if self.chosen is None else self.chosen:
            store.read(number + 1)
            if number >= len(store):
                return
            yield number + 1, game_at(number)

    def numbered_outlines(self) -> Iterator[tuple[int, PackedGame]]:
        """Each game's outline with its number, from 1 in the whole store."""
        numbers = self.numbers()
        outlines = self.store.outlines()
        return ((number + 1, outlines[number]) for number in numbers)

    def linked(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Mark `frame` so that its rows lead back to their games, and return it."""
        origin = _StoreOrigin(self.store.key)
        origin.store = self.store
        frame.attrs[ORIGIN] = origin
        return frame


class Games(GameCollection):
    """Games that are read and made only when asked for. An edit to one stays, and `write_games` saves it."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection

    def __len__(self) -> int:
        return len(self._selection.numbers())

    def __bool__(self) -> bool:
        return bool(self._selection.numbers(1))

    @overload
    def __getitem__(self, place: int) -> Game: ...
    @overload
    def __getitem__(self, place: slice) -> Games: ...
    def __getitem__(self, place: int | slice) -> Game | Games:
        if isinstance(place, slice):
            return type(self)(self._sliced(place))
        store = self._selection.store
        read = self._selection.numbers_so_far()
        if 0 <= index(place) < len(read) and store.is_edited(read[place]):
            return store.lend(read[place])  # even if its file has changed, so that it can be saved elsewhere
        numbers = self._selection.numbers(place + 1 if place >= 0 else ALL)
        if not -len(numbers) <= place < len(numbers):
            raise IndexError(f"There is no game at index {place}: the collection has {len(numbers):,}.")
        return store.lend(numbers[place])

    def __iter__(self) -> Iterator[Game]:
        return (game for _, game in self._numbered())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Games | list):
            return NotImplemented
        return len(self) == len(other) and all(map(eq, self, other))

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def __repr__(self) -> str:
        store = self._selection.store
        size = len(self._selection.numbers_so_far())
        noun = "game" if size == 1 else "games"
        origin = f" of {store.name}" if store.name else ""
        more = "" if store.is_complete or self._selection.chosen is not None else " read so far"
        return f"<{type(self).__name__}: {size:,} {noun}{origin}{more}>"

    def _sliced(self, places: slice) -> Selection:
        """The games at `places`. A slice that counts from the start reads no further than its end."""
        store, _, plies = self._selection
        from_start = places.stop is not None and min(places.start or 0, places.stop, places.step or 1) >= 0
        numbers = self._selection.numbers(places.stop if from_start else ALL)
        return Selection(store, numbers[places], plies[places] if plies else None)

    def _numbered(self) -> Iterator[tuple[int, Game]]:
        return self._selection.numbered()

    def _write(self, file: File) -> None:
        self._selection.store.save(file, self._selection.chosen)


class _StoreOrigin(FrameOrigin):
    """Leads from a frame's rows to a store's games. Its text is the store's key, and only that is pickled."""

    store: Store

    def games_in(self, frame: pd.DataFrame) -> Games:
        rows = frame.reset_index() if "game" in frame.index.names and "game" not in frame else frame
        if "game" not in rows:
            raise ValueError("This frame has lost its column 'game', which says which games the rows are.")
        rows = rows.drop_duplicates("game")
        if not rows["game"].isin(range(1, len(self.store) + 1)).all():
            raise ValueError(f"The column 'game' must hold numbers from 1 to {len(self.store):,}.")
        numbers = (rows["game"].astype(int) - 1).tolist()
        plies = rows["ply"].fillna(0).astype(int).tolist() if "ply" in rows else None
        return Games(Selection(self.store, numbers, plies))

    def __deepcopy__(self, memo: object) -> _StoreOrigin:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (self.store.key,)


def open_games(
    file: File | Sequence[File],
    *,
    encoding: str | None = None,
    on_error: Literal["raise", "skip"] = "raise",
    on_warning: Callable[[RecordWarning], object] | None = None,
    progress: bool = True,
) -> Games:
    """The games of whatever `read_games` takes, as a sequence that reads no further than it is asked to.

    Once the file has changed, using the sequence raises RecordError; its games can still be saved elsewhere.
    """
    store = FileStore(file, encoding, on_error, on_warning, progress)
    if not is_on_disk(file):  # an open file cannot be read twice, and may soon be closed
        store.read()
    return Games(Selection(store))


def selection_of(source: Source) -> Selection:
    """The games of any source, in a store. Those from an iterator are packed, as nobody else holds them."""
    source = chosen(source)
    if is_files(source):
        source = open_games(source, progress=False)  # type: ignore[arg-type]
    if isinstance(source, Games):
        return source._selection
    kind = PackedStore if isinstance(source, Iterator) else Store
    return Selection(kind(as_games(source)))
