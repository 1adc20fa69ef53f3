"""Saving games, with a collection's say in whether its own file is replaced."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

from ..importing.given import as_games, chosen
from ..records import Game
from ..records.errors import OutOfStep
from ..records.writing import check_target, write_records
from ..storage.files import File
from ..text.errors import Message


def write_games(file: File, games: Game | Iterable[Game]) -> None:
    """Write a record; a table if the name ends in .csv, .tsv or .xlsx. With .gz after that, it is packed.

    A file at a path is replaced only once the new one is whole, so `games` may come from that very file.
    Raises ValueError for a game that could not be read again.
    """
    check_target(file)
    if isinstance(games, str | os.PathLike):
        raise TypeError(f"write_games takes the file first and then the games, not {games!r:.60}.")
    with _saving(chosen(games), file) as each:
        write_records(file, each)


def _saving(games: Any, file: File) -> AbstractContextManager[Iterable[Game]]:
    """A collection that reads from a file has a say in whether that file is written."""
    if not hasattr(games, "_saving"):
        home = home_of(games, file) if isinstance(games, list | tuple) else None
        return home.saving_these(file, list(as_games(games))) if home else nullcontext(as_games(games))
    return games._saving(file)  # type: ignore[no-any-return]


def home_of(games: Iterable[object], file: File) -> Any:
    """The store that has read any of these very games from `file`."""
    numbers_in = cache(lambda home: home.numbers_in(file))  # each call looks the path up
    origins = (game._origin for game in games if isinstance(game, Game) and game._receipt and game._origin)
    return next((home for home, number in origins if number in numbers_in(home)), None)


def check_keeping(file: File, games: Iterable[Game]) -> None:
    """A copy or a review of a collection's game must not take the place of a whole file of it."""
    origins = {game._origin for game in games if game._origin}
    for home in {home for home, _ in origins}:
        if lost := sum((home, number) not in origins for number in home.numbers_in(file)):
            raise OutOfStep(Message("records.would_drop", file=os.path.basename(str(file)), count=lost))
