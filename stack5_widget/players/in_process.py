"""The players that run in the caller's process: our levels, and users' functions."""

import copy
from collections.abc import Callable
from random import Random
from threading import Event

from ..engine.player import Engine, choosing
from ..engine.searching.thinking import readying
from ..rules import Move, MoveLike, Position
from ..runtime.printing import KEPT_CHARACTERS, recording
from ..runtime.scheduler import Steps
from ..runtime.tracebacks import refusal
from .protocol import Limit, Player, PlayerFault


class LevelPlayer(Player):
    """One of our levels as a player."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.level = engine.level
        self.name = f"Level {engine.level:g}"

    def ready(self, position: Position, stop: Event | None) -> Steps[None]:
        if self._engine.level > 2:  # the lower ones need no kernel
            yield from readying(position)

    def move(self, position: Position, limit: Limit, stop: Event | None) -> Steps[Move]:
        return choosing(self._engine, position, limit.seconds, limit.nodes, stop)

    def for_game(self, seed: str) -> Player:
        engine = self._engine
        game_seed = Random(f"{seed} {engine.seed}").getrandbits(32)
        return LevelPlayer(Engine(engine.level, game_seed, engine.threads))

    def close(self) -> None:
        """Do nothing: the engine's table belongs to the process."""


class FunctionPlayer(Player):
    """A user's function as a player. Nothing can cut it short, so it ignores its limit."""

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
            with recording(self._record):
                returned = self._function(position)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # a bot may even call sys.exit()
            raise PlayerFault from error
        try:
            return position.play(returned).moves[-1]
        except Exception as error:
            raise PlayerFault(traceback=refusal(returned, error)) from error

    def for_game(self, seed: str) -> Player:
        try:
            return FunctionPlayer(copy.deepcopy(self._function))  # another process would get a copy too
        except Exception:  # it holds a lock, a file or the like
            return FunctionPlayer(self._function)

    def close(self) -> None:
        """Forget what it has printed. Whatever the function holds is its owner's."""
        self.output = ""

    def _record(self, text: str) -> None:
        self.output = (self.output + text)[-KEPT_CHARACTERS:]
