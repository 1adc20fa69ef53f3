"""Lends a store's games: holds them weakly while they are only looked at, and pins them once edited.

A lent game, its nodes and its tags are subclasses, and its lists are watched, so that any change pins it.
Each of them refers to the game, so it lives as long as anybody holds a part of it.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from threading import RLock
from typing import TYPE_CHECKING, Any, cast
from weakref import ref

from ..records import Game, Node
from ..records.places import note_place
from ..records.watched_list import telling_game, watched_list
from .saving import Origin, StoredGame

if TYPE_CHECKING:
    from .stores import Store

_FIRST_SWEEP = 1000  # weak references, before the dead ones are first cleared out


class GameCache:
    """Makes games on demand. While anybody holds a game or a part of it, its number gives that very game."""

    def __init__(self, store: Store, unpack: Callable[[int], Game]) -> None:
        """`unpack` makes a new game from its number."""
        self._store = store
        self._unpack = unpack
        self._pinned: dict[int, Game] = {}
        # Not a WeakValueDictionary: it runs Python code as each game dies, which would swallow Ctrl-C.
        self._lent: dict[int, ref[Game]] = {}
        self._sweep_at = _FIRST_SWEEP
        self._lock = RLock()

    def lend(self, number: int) -> Game:
        """The game with this number. Its first edit pins it for good."""
        with self._lock:
            game = self._alive(number)
            if game is None:
                game = self._unpack(number)
                pin = partial(self._pin, number, game)
                _make_lent(game, Origin(self._store, number), pin)
                self._remember(number, game)
            return game

    def look_at(self, number: int) -> Game:
        """The game as it is now, for a caller that changes nothing. Quicker than `lend`."""
        return self._alive(number) or self._unpack(number)

    def edited(self) -> dict[int, Game]:
        """The pinned games, by number."""
        return self._pinned.copy()

    def is_edited(self, number: int) -> bool:
        """Whether the game with this number is pinned."""
        return number in self._pinned

    def forget(self, number: int) -> None:
        """Make the game anew when it is next asked for. If the old one is edited again, that counts again."""
        with self._lock:
            self._pinned.pop(number, None)
            self._lent.pop(number, None)

    def _pin(self, number: int, game: Game) -> None:
        if not game._places:  # no edit has been made yet, so this is how its file has it
            note_place(game, None, number)
        self._pinned[number] = game

    def _alive(self, number: int) -> Game | None:
        weak = self._lent.get(number)
        return self._pinned.get(number) or (weak() if weak else None)

    def _remember(self, number: int, game: Game) -> None:
        """Hold the game weakly. Dead references are cleared out whenever the references have doubled."""
        if len(self._lent) >= self._sweep_at:
            self._lent = {each: weak for each, weak in self._lent.items() if weak() is not None}
            self._sweep_at = max(_FIRST_SWEEP, 2 * len(self._lent))
        self._lent[number] = ref(game)


def _make_lent(game: Game, origin: Origin, pin: Callable[[], None]) -> None:
    """Turn a new, plain game into one that calls `pin` before any edit.

    The classes change last, so that setting the game up does not count as an edit.
    """
    lent = cast(_LentGame, game)
    lent._origin = origin
    lent._pin = pin
    tags = _LentTags(game.tags)
    tags.game = lent
    game.tags = tags
    for node in game.root.walk():
        node.children = watched_list(game, node.children)
        node.__class__ = _LentNode
    game.__class__ = _LentGame


class _LentGame(StoredGame):
    """The collection's own game, as opposed to a copy."""

    _is_copy = False
    _pin: Callable[[], None]

    def __setattr__(self, name: str, value: object) -> None:
        if name not in ("watcher", "_after_note", "_places"):  # showing or saving the game sets these
            self._pin()
        super().__setattr__(name, value)

    def _noting(self) -> AbstractContextManager[None]:  # type: ignore[override]
        self._pin()
        return super()._noting()


class _LentNode(Node):
    """A node that a lent game had from the start. Later ones are plain, as adding them pinned the game."""

    __slots__ = ()
    _game: _LentGame

    def __setattr__(self, name: str, value: Any) -> None:
        # Merely reading `position`, `arrows` or `marks` fills the private attribute behind it.
        if name not in ("_arrows", "_marks", "_position"):
            self._game._pin()
        super().__setattr__(name, value)


class _LentTags(dict[str, str]):
    """The tags of a lent game. They copy and pickle as a plain dict."""

    __slots__ = ("game",)
    game: _LentGame

    clear = telling_game(dict.clear)
    pop = telling_game(dict.pop)
    popitem = telling_game(dict.popitem)
    setdefault = telling_game(dict.setdefault)
    update = telling_game(dict.update)
    __delitem__ = telling_game(dict.__delitem__)
    __ior__ = telling_game(dict.__ior__)
    __setitem__ = telling_game(dict.__setitem__)

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (dict(self),)
