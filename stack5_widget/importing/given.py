"""Whatever a caller gives where games are taken."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from ..records.game import Game
from ..rules import Position
from ..storage.files import File
from .reading import read_games

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "Game | Position | File | Iterable[Game] | Sequence[File] | pd.DataFrame"
ORIGIN = "stack5_games"  # in the attrs of a frame whose rows lead back to games


def as_games(source: Source) -> Iterator[Game]:
    """The games in files, an iterable or a frame's rows; a game on its own; or the one to a position."""
    source = chosen(source)
    if isinstance(source, Game | Position):
        return iter([_as_game(source)])
    if is_files(source):
        return read_games(source)  # type: ignore[arg-type]
    if not isinstance(source, Iterable):
        raise TypeError(f"Give a game, several games or a file of games, not {source!r:.60}.")
    return map(_as_game, source)


def numbered_games(source: Source) -> Iterator[tuple[int, Game]]:
    """From 1. A part of a collection keeps the numbers that its games have in the whole."""
    part: Any = chosen(source)
    return part._numbered() if hasattr(part, "_numbered") else enumerate(as_games(part), 1)


def chosen(source: Source) -> Source:
    """For a frame, the games of its rows. Anything else stays as it is."""
    frame: Any = source
    if not hasattr(frame, "iloc") or frame.ndim != 2:
        return source
    if not hasattr(origin := frame.attrs.get(ORIGIN), "games_in"):
        raise TypeError(
            "This frame does not know its games, as filtered or sorted rows of games_frame do. "
            "Pick them by number: [games[n - 1] for n in frame['game']]."
        )
    return origin.games_in(frame)  # type: ignore[no-any-return]


def is_files(source: object) -> bool:
    if isinstance(source, list | tuple):
        return bool(source) and all(map(is_files, source))
    return is_on_disk(source) or hasattr(source, "read")


def is_on_disk(source: object) -> bool:
    if isinstance(source, list | tuple):
        return bool(source) and all(map(is_on_disk, source))
    return isinstance(source, str | os.PathLike)


def _as_game(item: object) -> Game:
    if isinstance(item, Position):
        return Game(item.rules, item.moves)
    if not isinstance(item, Game):
        raise TypeError(f"{item!r:.60} is not a Game.")
    return item
