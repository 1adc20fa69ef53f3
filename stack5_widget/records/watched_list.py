"""Lists that belong to a game, and tell it when they are edited in place."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import wraps
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .game import Game


def telling_game(method: Callable[..., Any]) -> Any:
    """Wrap a method that changes a list or a dict, so that the `game` which holds it hears of that."""

    @wraps(method)
    def edit(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        if not hasattr(self, "game"):  # a copy made by `type(items)(items)` belongs to none
            return method(self, *args, **kwargs)
        with self.game._noting():
            return method(self, *args, **kwargs)

    return edit


class WatchedList(list[Any]):
    """A list in a game, such as a node's arrows. It copies and pickles as a plain list."""

    __slots__ = ("game",)
    game: Game

    append = telling_game(list.append)
    clear = telling_game(list.clear)
    extend = telling_game(list.extend)
    insert = telling_game(list.insert)
    pop = telling_game(list.pop)
    remove = telling_game(list.remove)
    reverse = telling_game(list.reverse)
    sort = telling_game(list.sort)
    __delitem__ = telling_game(list.__delitem__)
    __iadd__ = telling_game(list.__iadd__)
    __imul__ = telling_game(list.__imul__)
    __setitem__ = telling_game(list.__setitem__)

    def __reduce__(self) -> tuple[object, ...]:
        return list, (list(self),)


def watched_list(game: Game, items: Iterable[Any] = ()) -> WatchedList:
    """A list of `items` whose edits `game` hears of."""
    watched = WatchedList(items)
    watched.game = game
    return watched
