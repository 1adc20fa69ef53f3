"""Remembers where in which file a game was read or saved, so that a later save can replace just that game."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .writer import own_tags

if TYPE_CHECKING:
    from .game import Game


class Place(NamedTuple):
    """A game's place in a file, and its `fingerprint` as it stands there."""

    path: Path | None  # a real path, or None if the game's collection knows the file
    number: int  # from 0
    fingerprint: int
    encoding: str | None = None  # if the file could only be read with one


def fingerprint(game: Game) -> int:
    """A number that equal games share, within one run of Python."""
    rules, _, tree, agreed = game._state()
    return hash((rules, frozenset(own_tags(game).items()), tuple(tree), agreed))


def note_place(game: Game, path: Path | None, number: int, encoding: str | None = None) -> None:
    """Remember that the file at a real `path` holds `game`, as it is now. Later copies remember it too."""
    new = Place(path, number, fingerprint(game), encoding)
    for each in filter(None, (game, game._stands_for)):
        each._places = (*(place for place in each._places if place.path != path), new)


def stand_in_for(game: Game) -> Game:
    """A copy to save while the game itself may change. The game learns where the copy is saved."""
    copy = game.copy()
    copy._stands_for = game
    return copy


def place_in(game: Game, path: Path) -> Place | None:
    """Where the game was last read from, or saved to, the file at a real `path`."""
    return next((place for place in game._places if place.path == path), None)
