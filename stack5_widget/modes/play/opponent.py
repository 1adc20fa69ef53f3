"""Who sits on the other side of the board."""

import time
from collections.abc import Callable
from threading import Event
from typing import TypeAlias

from ...engine import Engine
from ...rules import Move, MoveLike, Position
from ...text import say

Bot: TypeAlias = Callable[[Position], MoveLike]
Opponent: TypeAlias = int | Bot | None
LEVELS = range(1, 9)
LEAST_SECONDS = 0.4  # a reply that lands with one's own tile is hard to follow


def as_bot(opponent: Opponent, seed: int | None) -> Bot | None:
    if opponent is None or callable(opponent):
        return opponent
    if isinstance(opponent, bool) or opponent not in LEVELS:
        raise ValueError(
            "opponent must be a level from 1 to 8, None for two people, or a function that takes "
            f"a Position and returns a move, not {opponent!r:.60}."
        )
    return Engine(int(opponent), seed=seed)


def name_of(bot: Bot, lang: str) -> str:
    if isinstance(bot, Engine):
        return say(lang, "play.computer", level=bot.level)
    name = str(getattr(bot, "__name__", type(bot).__name__))
    return say(lang, "play.bot") if name in ("<lambda>", "partial") else name


def needs_engine(bot: Bot | None) -> bool:
    return isinstance(bot, Engine) and bot.level > 2


def reply(bot: Bot, position: Position, stop: Event) -> Move:
    """The bot's move, checked against the rules."""
    began = time.monotonic()
    move = bot.best_move(position, stop=stop) if isinstance(bot, Engine) else bot(position)
    checked = position.play(move).moves[-1]
    stop.wait(max(0, began + LEAST_SECONDS - time.monotonic()))
    return checked
