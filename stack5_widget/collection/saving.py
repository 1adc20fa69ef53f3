"""Saving games, with a collection's say in whether its own file is replaced.

Every `write_games` imports this module, so it must load neither the stores nor the engine.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, cast

from ..importing.given import GameCollection, as_games, chosen
from ..records import Game
from ..records.errors import OutOfStep
from ..records.writing import check_target, write_records
from ..storage.files import File
from ..text.errors import Message

if TYPE_CHECKING:
    from .stores import Store


def write_games(file: File, games: Game | Iterable[Game]) -> None:
    """Write a record; a table if the name ends in .csv, .tsv or .xlsx. With .gz after that, it is packed.

    A file at a path is replaced only once the new one is whole, so `games` may come from that very file.
    Raises ValueError for a game that could not be read again.
    """
    check_target(file)
    if isinstance(games, str | os.PathLike):
        raise TypeError(f"write_games takes the file first and then the games, not {games!r:.60}.")
    source = chosen(games)
    if isinstance(source, GameCollection):
        source._write(file)
        return
    store = store_reading(file, source) if isinstance(source, list | tuple) else None
    if store is not None:
        store.save_list(file, list(as_games(source)))
    else:
        write_records(file, as_games(source))


class Origin(NamedTuple):
    """Which game of which store, counted from 0."""

    store: Store
    number: int


class StoredGame(Game):
    """A game that a store has lent, or a copy of one. It knows its origin, but pickles as a plain Game."""

    _origin: Origin
    _is_copy = True

    def copy(self) -> Game:
        """An equal game that shares nothing with this one. Editing it does not change the collection."""
        copy = cast(StoredGame, super().copy())
        copy.__class__ = StoredGame
        copy._origin = self._origin
        return copy

    def save(self, file: File) -> None:
        """Write the record; a table if the name ends in .csv, .tsv or .xlsx. A failed write changes no file.

        The collection's own game goes back into the file that it came from, with all the others.
        Any other save that would drop games from a file of the collection raises RecordError.
        """
        store = store_reading(file, [self])
        if store is not None:
            store.save_back(file)
        else:
            check_none_dropped(file, [self])
            super().save(file)


def lent_from(game: object) -> Origin | None:
    """The origin of a game that a store has lent. None for a copy of one, and for anything else."""
    return game._origin if isinstance(game, StoredGame) and not game._is_copy else None


def store_reading(file: File, games: Iterable[object]) -> Store | None:
    """The store that has read any of these very games from `file`, if there is one."""
    numbers_in = cache(lambda store: store.numbers_in(file))  # each call looks the path up
    for store, number in filter(None, map(lent_from, games)):
        if number in numbers_in(store):
            return store
    return None


def check_none_dropped(file: File, games: Iterable[Game]) -> None:
    """Raise if `file` belongs to the collection of any of `games`, and holds games that are not among them.

    So a copy or a review of one game cannot take the place of a whole file.
    """
    origins = {game._origin for game in games if isinstance(game, StoredGame)}
    for store in {origin.store for origin in origins}:
        dropped = sum((store, number) not in origins for number in store.numbers_in(file))
        if dropped:
            raise OutOfStep(Message("records.would_drop", file=os.path.basename(str(file)), count=dropped))
