"""Saving games, with a collection's say in whether its own file is replaced.

Every `write_games` imports this module, so it must load neither the stores nor the engine.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, cast

from ..articles import PAGE_SUFFIXES, Article, save_page
from ..importing.given import GameCollection, as_games, chosen, is_files
from ..records import Game
from ..records.places import note_place
from ..records.writing import check_target
from ..storage.files import File, suffix_of
from .overwriting import write_over
from .saving_back import save_in_place

if TYPE_CHECKING:
    from .stores import Store


def write_games(file: File, games: Game | Iterable[Game]) -> None:
    """Write a record; a table if the name ends in .csv, .tsv or .xlsx. With .gz after that, it is packed.

    A file at a path is replaced only once the new one is whole, so `games` may come from that very file.
    If that holds anything that the new one would not, it is kept beside it as NAME.bak.
    Raises ValueError for a game that could not be read again.
    """
    check_target(file)
    if isinstance(games, str | os.PathLike):
        raise TypeError(f"write_games takes the file first and then the games, not {games!r:.60}.")
    source = chosen(games)
    if isinstance(source, GameCollection):
        source._write(file)
        return
    if isinstance(source, Game):
        source = [source]
    if not isinstance(source, list | tuple) or is_files(source):
        write_over(file, as_games(source))
        return
    listed = list(as_games(source))
    store = store_reading(file, listed)
    if store is not None:
        store.save_list(file, listed)
    else:
        write_over(file, listed, listed)


def save_game(file: File, game: Game) -> None:
    """Save one game: as a page if the file's name asks for that, or else as `save_games` does."""
    if suffix_of(file) in PAGE_SUFFIXES:
        save_page(file, Article.of(game))
    else:
        save_games(file, [game])


def save_games(file: File, games: list[Game]) -> None:
    """Save as a game or a board does: into a file that they came from, games replace only themselves."""
    check_target(file)
    store = store_reading(file, games)
    if store is None:
        save_in_place(file, games)
        return
    numbers = store.numbers_in(file)
    taken = {origin.number for origin in map(lent_from, games) if origin and origin.store is store}
    copies: dict[int, Game] = {}
    added = []
    for game in games:
        origin = game._origin if isinstance(game, StoredGame) and game._origin.store is store else None
        if origin and lent_from(game):
            continue  # the store has it, in this file or in another
        if origin and origin.number in numbers and origin.number not in taken:
            taken.add(origin.number)
            copies[origin.number] = game
        else:
            added.append(game)
    store.save(file, numbers, added or None, copies)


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
        if not copy._places:  # it has not been edited, so this is how its file has it
            note_place(copy, None, self._origin.number)
        return copy


def lent_from(game: object) -> Origin | None:
    """The origin of a game that a store has lent. None for a copy of one, and for anything else."""
    return game._origin if isinstance(game, StoredGame) and not game._is_copy else None


def store_reading(file: File, games: Iterable[object]) -> Store | None:
    """The store that has read any of these games from `file`, or the game that one is a copy of."""
    numbers_in = cache(lambda store: store.numbers_in(file))  # each call looks the path up
    has_twin = cache(lambda store: store.has_twin(file))  # then any of its games may be in that file too
    for store, number in (game._origin for game in games if isinstance(game, StoredGame)):
        if number in numbers_in(store) or has_twin(store):
            return store
    return None
