"""Notices games that a folder or an archive holds twice, in files like club.s5 and club.csv."""

from __future__ import annotations

import re
from collections import Counter
from typing import Protocol

from ..records.game import Game
from ..records.places import fingerprint

_ENDING = re.compile(r"(?:\.[a-z][a-z0-9]{1,3})?(?:\.gz)?$", re.IGNORECASE)


class StandIn(Protocol):
    """What a fast reader gives in place of a game."""

    def unpack(self) -> Game:
        """Make the game."""


class Twins:
    """Remembers the games of the files read last, as long as the same name may come with another ending."""

    def __init__(self) -> None:
        self._games_by_file: dict[str, list[int | StandIn]] = {}  # fingerprints, or what will give one
        self._games: list[int | StandIn] = []  # of the present file
        self._file: str | None = None
        self._unmatched: Counter[int] = Counter()  # the games of the twins, less those met again
        self.twin = ""  # an earlier file that differs from the present one only in its ending

    def start(self, file: str) -> None:
        """Go on to the games of `file`. Files come sorted by name, and a workbook once for each sheet."""
        if file == self._file:
            return
        self._file = file
        stem = _stem_of(file)
        earlier = self._games_by_file.items()
        self._games_by_file = {
            name: games for name, games in earlier if file.startswith(_stem_of(name) + ".")
        }
        twins = [name for name in self._games_by_file if _stem_of(name) == stem]
        self.twin = twins[0] if twins else ""
        self._unmatched = Counter(_fingerprint(game) for name in twins for game in self._games_by_file[name])
        self._games = self._games_by_file[file] = []

    def is_repeat(self, game: Game | StandIn) -> bool:
        """Whether a twin has given this game already. Equal games within one file all count."""
        known = _fingerprint(game) if self.twin or isinstance(game, Game) else game
        if isinstance(known, int) and self._unmatched[known]:
            self._unmatched[known] -= 1
            return True
        self._games.append(known)
        return False


def _stem_of(file: str) -> str:
    return _ENDING.sub("", file, count=1)


def _fingerprint(game: int | Game | StandIn) -> int:
    if isinstance(game, int):
        return game
    return fingerprint(game if isinstance(game, Game) else game.unpack())
