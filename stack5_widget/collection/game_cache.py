"""Games made from entries on demand, in such a way that no edit to one is ever lost."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from functools import partial
from threading import RLock
from weakref import ref

from ..records import Game
from .entries import Entry, entry_of


class _Receipt:
    """Dies with its game, and then hands it back. No Python runs for that, since it would swallow Ctrl-C."""

    __slots__ = ("__del__",)

    __del__: Callable[[], None]


class _Tags(dict[str, str]):
    """Whoever holds these holds their game."""

    game: Game

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (dict(self),)


class GameCache:
    """While anybody holds a game or a part of it, its number gives that very game. Then it is packed."""

    def __init__(self, entries: list[Entry], home: object) -> None:
        self._entries = entries
        self._home = home
        self._out: dict[int, tuple[ref[Game], object]] = {}  # each with its state when it was last packed
        self._back: deque[tuple[int, Game]] = deque()
        self._latest: deque[Game] = deque(maxlen=16)  # a caller may be holding only a list of arrows
        self._lock = RLock()

    def lend(self, number: int) -> Game:
        with self._lock:
            if game := self._held(number):
                return game
            game = self._entries[number].game()
            game.tags = tags = _Tags(game.tags)
            tags.game = game
            self._latest.append(game)
            game._receipt = receipt = _Receipt()
            receipt.__del__ = partial(self._back.append, (number, game))
            game._origin = self._home, number
            self._out[number] = ref(game), game._state()
            return game

    def look_at(self, number: int) -> Game:
        """Quicker, for a caller that changes nothing."""
        with self._lock:
            return self._held(number) or self._entries[number].game()

    def settle(self) -> None:
        """Bring the entries up to date with the games that are out."""
        with self._lock:
            for number in list(self._out):
                if game := self._held(number):
                    self._note(number, game)

    def _held(self, number: int) -> Game | None:
        while True:
            while self._back:
                returned, game = self._back[0]
                if returned in self._out:  # unless an interrupt came just here
                    self._note(returned, game)
                    del self._out[returned]
                self._back.popleft()
            if number not in self._out:
                return None
            if held := self._out[number][0]():
                return held
            time.sleep(0)  # another thread is collecting it

    def _note(self, number: int, game: Game) -> None:
        weak, before = self._out[number]
        if (state := game._state()) != before:
            self._entries[number] = entry_of(game)
            self._out[number] = weak, state
