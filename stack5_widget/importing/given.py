"""Turns whatever a caller gives where games are taken into games."""

from __future__ import annotations

import os
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from ..records.game import Game
from ..rules import Position
from ..storage.files import File
from .reading import read_games

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "Game | Position | File | Iterable[Game] | Sequence[File] | pd.DataFrame"
ORIGIN = "stack5_games"  # the key of a FrameOrigin in a frame's attrs


class GameCollection(Sequence[Game]):
    """A collection or a part of one. Code can tell it by this class without loading `collection.games`."""

    @abstractmethod
    def _numbered(self) -> Iterator[tuple[int, Game]]:
        """Each game with its number, from 1 in the whole collection."""

    @abstractmethod
    def _write(self, file: File) -> None:
        """Write exactly these games. Raises RecordError if that would lose what their file holds."""


class FrameOrigin(str):
    """Leads from a frame's rows back to their games. It is text, since pandas copies and compares attrs."""

    @abstractmethod
    def games_in(self, frame: pd.DataFrame) -> GameCollection:
        """The games of the frame's rows: each once, at the ply of its first row."""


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
    """Each game with its number, from 1. A part of a collection keeps the numbers of the whole."""
    source = chosen(source)
    if isinstance(source, GameCollection):
        return source._numbered()
    return enumerate(as_games(source), 1)


def chosen(source: Source) -> Source:
    """For a frame, the games of its rows. Anything else stays as it is."""
    frame: Any = source
    is_frame = hasattr(frame, "iloc") and frame.ndim == 2  # told without loading pandas
    if not is_frame:
        return source
    origin = frame.attrs.get(ORIGIN)
    if not isinstance(origin, FrameOrigin):
        raise TypeError(
            "This frame does not know its games, as filtered or sorted rows of games_frame do. "
            "Pick them by number: [games[n - 1] for n in frame['game']]."
        )
    return origin.games_in(frame)


def is_files(source: object) -> bool:
    """Whether `source` is a path or an open file, or a list of those."""
    if isinstance(source, list | tuple):
        return bool(source) and all(map(is_files, source))
    return is_on_disk(source) or hasattr(source, "read")


def is_on_disk(source: object) -> bool:
    """Whether `source` is a path or a list of paths, and so can be read more than once."""
    if isinstance(source, list | tuple):
        return bool(source) and all(map(is_on_disk, source))
    return isinstance(source, str | os.PathLike)


def _as_game(item: object) -> Game:
    if isinstance(item, Position):
        return Game(item.rules, item.moves)
    if not isinstance(item, Game):
        if hasattr(item, "annotated"):  # a review, which is known only to the parts above this one
            raise TypeError("A review is not a Game. Take its .game, or .annotated() for one with its notes.")
        shown = repr(item).partition("\n")[0]
        raise TypeError(f"{shown:.60} is not a Game, but of the type {type(item).__name__}.")
    return item
