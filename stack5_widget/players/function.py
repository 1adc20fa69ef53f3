"""A user's function as a player. It runs in the caller's process, where nothing can cut it short."""

import copy
from collections.abc import Callable
from threading import Event

from ..rules import Move, MoveLike, Position
from ..runtime.scheduler import Steps
from .protocol import Limit, Player, PlayerFault


class FunctionPlayer(Player):
    def __init__(self, function: Callable[[Position], MoveLike]) -> None:
        self._function = function
        self.level = None
        named = getattr(function, "func", function)  # of a partial
        self.name = str(getattr(named, "__name__", type(function).__name__)).replace("<lambda>", "Bot")

    def ready(self, position: Position, stop: Event | None) -> Steps[None]:
        yield None

    def move(self, position: Position, limit: Limit, stop: Event | None) -> Steps[Move]:
        yield None  # the last chance to be stopped
        try:
            return position.play(self._function(position)).moves[-1]
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # a bot may even call sys.exit()
            raise PlayerFault from error

    def for_game(self, seed: str) -> Player:
        try:
            return FunctionPlayer(copy.deepcopy(self._function))  # another process would get a copy too
        except Exception:  # it holds a lock, a file or the like
            return self

    def close(self) -> None:
        """Whatever the function holds is its owner's."""
