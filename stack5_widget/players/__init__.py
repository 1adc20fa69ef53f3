"""Whoever moves when no person does: one protocol for the levels, users' functions and bots."""

from collections.abc import Callable
from numbers import Real
from typing import TypeAlias

from ..engine import Engine
from ..rules import MoveLike, Position
from .bot import Bot, BotPlayer
from .failure import Failure
from .in_process import FunctionPlayer, LevelPlayer
from .protocol import Limit, Player, PlayerFault

__all__ = ["LEVELS", "Bot", "Failure", "Limit", "Player", "PlayerFault", "PlayerLike", "as_player"]

PlayerLike: TypeAlias = float | Callable[[Position], MoveLike]
LEVELS = range(1, 9)  # the whole ones


def as_player(given: PlayerLike, seed: int | None = None) -> Player:
    """The Player for a level, an Engine, a Bot or a function. `seed` is for a number or a Bot.

    A subclass of Engine that chooses its moves its own way counts as a function.
    """
    if isinstance(given, Real):
        given = Engine(given, seed)
    if isinstance(given, Engine) and not _overrides_choice(type(given)):
        return LevelPlayer(given)
    if isinstance(given, Bot):
        return BotPlayer(given, None if seed is None else str(seed))
    if callable(given):
        return FunctionPlayer(given)
    raise TypeError(
        "A player is a level from 1 to 8, an Engine, a Bot, or a function from a position to a move, "
        f"not {given!r:.60}."
    )


def _overrides_choice(kind: type[Engine]) -> bool:
    return kind.__call__ is not Engine.__call__ or kind.best_move is not Engine.best_move
