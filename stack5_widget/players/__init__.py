"""Whoever moves when no person does: one protocol for the levels, users' functions and bots."""

from collections.abc import Callable
from numbers import Real
from typing import TypeAlias

from ..engine import Engine
from ..rules import MoveLike, Position
from .bot import Bot, BotPlayer
from .function import FunctionPlayer
from .level import LevelPlayer
from .protocol import Limit, Player, PlayerFault

__all__ = ["LEVELS", "Bot", "Limit", "Player", "PlayerFault", "PlayerLike", "as_player"]

PlayerLike: TypeAlias = float | Callable[[Position], MoveLike]
LEVELS = range(1, 9)  # the whole ones
_CHOOSING = ("__call__", "best_move")


def as_player(given: PlayerLike, seed: int | None = None) -> Player:
    """`seed` is for a level given as a number. An Engine that chooses its own way is a function."""
    if isinstance(given, Real):
        given = Engine(given, seed)
    if isinstance(given, Engine) and all(
        getattr(type(given), way) is getattr(Engine, way) for way in _CHOOSING
    ):
        return LevelPlayer(given)
    if isinstance(given, Bot):
        return BotPlayer(given, None if seed is None else str(seed))
    if callable(given):
        return FunctionPlayer(given)
    raise TypeError(
        "A player is a level from 1 to 8, an Engine, a Bot, or a function from a position to a move, "
        f"not {given!r:.60}."
    )
