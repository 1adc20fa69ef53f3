"""A collection as a sequence of games, and the way from anything that holds games to one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import count
from operator import eq, index
from typing import TYPE_CHECKING, Any, Literal, overload

from ..importing import as_games
from ..importing.given import ORIGIN, Source, chosen, is_files, is_on_disk
from ..records import Game, RecordWarning
from ..storage.files import File
from .entries import Entry
from .file_store import FileStore
from .stores import ALL, PackedStore, Store

if TYPE_CHECKING:
    import pandas as pd


class Games(Sequence[Game]):
    """Games that are read and made only when asked for. An edit to one stays, and `write_games` saves it."""

    def __init__(
        self, store: Store, numbers: Sequence[int] | None = None, plies: Sequence[int] | None = None
    ) -> None:
        self._store = store
        self._numbers = numbers  # in the store, unless these are all of its games
        self._plies = plies  # at which each is of interest

    def __len__(self) -> int:
        return len(self._all_numbers())

    def __bool__(self) -> bool:
        return bool(self._all_numbers(1))

    @overload
    def __getitem__(self, place: int) -> Game: ...
    @overload
    def __getitem__(self, place: slice) -> Games: ...
    def __getitem__(self, place: int | slice) -> Game | Games:
        if isinstance(place, slice):
            from_start = place.stop is not None and min(place.start or 0, place.stop, place.step or 1) >= 0
            numbers = self._all_numbers(place.stop if from_start else ALL)[place]
            return type(self)(self._store, numbers, self._plies and self._plies[place])
        numbers = self._all_numbers(place + 1 if index(place) >= 0 else ALL)
        if not -len(numbers) <= place < len(numbers):
            raise IndexError(f"There is no game at index {place}: the collection has {len(numbers):,}.")
        return self._store.lend(numbers[place])

    def __iter__(self) -> Iterator[Game]:
        return (game for _, game in self._numbered())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Games | list):
            return NotImplemented
        return len(self) == len(other) and all(map(eq, self, other))

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def __repr__(self) -> str:
        store = self._store
        size = len(store if self._numbers is None else self._numbers)
        more = "" if store.is_complete or self._numbers is not None else " read so far"
        origin = store.name and f" of {store.name}"
        return f"<{type(self).__name__}: {size:,} game{'s' * (size != 1)}{origin}{more}>"

    def _all_numbers(self, needed: int = ALL) -> Sequence[int]:
        self._store.check()
        if self._numbers is not None:
            return self._numbers
        self._store.read(needed)
        return range(len(self._store))

    def _numbered(self, *, to_read: bool = False) -> Iterator[tuple[int, Game]]:
        """Numbers count from 1, in the whole collection. Games `to_read` come sooner, but forget edits."""
        store = self._store
        store.check()
        for number in count() if self._numbers is None else self._numbers:
            store.read(number + 1)
            if number >= len(store):
                return
            yield number + 1, (store.look_at if to_read else store.lend)(number)

    def _entries(self) -> Iterator[tuple[int, Entry]]:
        numbers, entries = self._all_numbers(), self._store.entries()
        return ((number + 1, entries[number]) for number in numbers)

    def _saving(self, file: File) -> AbstractContextManager[Iterable[Game]]:
        return self._store.saving(file, self._numbers)

    def _marked(self, frame: pd.DataFrame) -> pd.DataFrame:
        """So that its rows lead back to their games."""
        frame.attrs[ORIGIN] = _Origin.of(self._store)
        return frame


class _Origin(str):
    """Text, since pandas copies, compares and stores a frame's attrs. It is unlike any other collection's."""

    store: Store

    @classmethod
    def of(cls, store: Store) -> _Origin:
        origin = cls(store.key)
        origin.store = store
        return origin

    def games_in(self, frame: pd.DataFrame) -> Games:
        """Each once, at the ply of its first row."""
        rows = frame.reset_index() if "game" in frame.index.names and "game" not in frame else frame
        if "game" not in rows:
            raise ValueError("This frame has lost its column 'game', which says which games the rows are.")
        rows = rows.drop_duplicates("game")
        if not rows["game"].isin(range(1, len(self.store) + 1)).all():
            raise ValueError(f"The column 'game' must hold numbers from 1 to {len(self.store):,}.")
        plies = rows["ply"].fillna(0).astype(int).tolist() if "ply" in rows else None
        return Games(self.store, (rows["game"].astype(int) - 1).tolist(), plies)

    def __deepcopy__(self, memo: object) -> _Origin:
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
    return Games(store)


def collection_of(source: Source) -> Games:
    """Games that nobody else holds are packed."""
    source = chosen(source)
    if isinstance(source, Games):
        return source
    if is_files(source):
        return open_games(source, progress=False)  # type: ignore[arg-type]
    return Games((PackedStore if isinstance(source, Iterator) else Store)(as_games(source)))
