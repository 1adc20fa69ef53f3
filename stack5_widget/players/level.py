"""One of our levels as a player."""

from random import Random
from threading import Event

from ..engine.player import Engine, choosing
from ..engine.searching.thinking import readying
from ..rules import Move, Position
from ..runtime.scheduler import Steps
from .protocol import Limit, Player


class LevelPlayer(Player):
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.level = engine.level
        self.name = f"Level {engine.level:g}"

    def ready(self, position: Position, stop: Event | None) -> Steps[None]:
        if self._engine.level > 2:
            yield from readying(position)

    def move(self, position: Position, limit: Limit, stop: Event | None) -> Steps[Move]:
        return choosing(self._engine, position, limit.seconds, limit.nodes, stop)

    def for_game(self, seed: str) -> Player:
        engine = self._engine
        return LevelPlayer(
            Engine(engine.level, Random(f"{seed} {engine.seed}").getrandbits(32), engine.threads)
        )

    def close(self) -> None:
        """The engine's table belongs to the process."""
