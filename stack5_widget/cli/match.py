"""`stack5 match`: two levels or bots play each other."""

import argparse
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from ..rules import Position
from ..runtime.scheduler import finish
from .console import check_output, deliver

if TYPE_CHECKING:
    from ..players import Bot


def run_match(options: argparse.Namespace) -> int:
    """Play two levels or bots against each other."""
    check_output(options)
    a, b = _player(options.a), _player(options.b)
    from ..analysis import match

    result = match(
        a,
        b,
        options.games,
        seed=options.seed,
        nodes=options.nodes,
        seconds=options.seconds,
        progress=sys.stderr.isatty(),
        lang=options.lang,
    )
    if result.forfeits:
        print(result.forfeits[0], end="\n\n", file=sys.stderr)
    return deliver(result, options.output)


def _player(text: str) -> "float | Bot":
    """The level or the bot that an argument names.

    A mistyped name is refused. A bot whose own code fails is let in, and forfeits.
    """
    from ..players import Bot, PlayerFault, as_player
    from ..players.bot_files import BOT_SUFFIXES
    from ..players.bot_process import NoSuchBot

    if text.replace(".", "", 1).isdecimal():
        return float(text)
    if not (":" in text or text.endswith(BOT_SUFFIXES) or Path(text).is_dir()):
        raise ValueError(
            f"{text!r} is no player. Give a level from 1 to 8, "
            "or a bot as folder/bot.py:bot, a notebook or module:function."
        )
    bot = Bot(text)
    with closing(as_player(bot)) as player:
        try:
            finish(player.ready(Position(), None))
        except PlayerFault as fault:
            if isinstance(fault.__cause__, NoSuchBot):
                raise ValueError(f"Cannot load {text}: {fault.reason}.") from None
    return bot
