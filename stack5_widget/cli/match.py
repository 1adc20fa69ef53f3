import argparse
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from ..rules import Position
from .console import check_output, deliver


def run(options: argparse.Namespace) -> int:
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
        progress=sys.stderr.isatty(),
        lang=options.lang,
    )
    return deliver(result, options.output)


def _player(text: str) -> float | Callable[[Position], Any]:
    if text.replace(".", "", 1).isdecimal():
        return float(text)
    module, _, name = text.rpartition(":")
    if not (module and name):
        raise ValueError(f"{text!r} is no player. Give a level from 1 to 8, or a bot as module:function.")
    folder = Path(module).absolute().parent if module.endswith(".py") else Path.cwd()
    sys.path.insert(0, str(folder))  # an installed command does not look in the current folder
    try:
        bot = getattr(import_module(Path(module).stem if module.endswith(".py") else module), name)
    except Exception as error:  # the bot's own code may raise anything
        raise ValueError(f"Cannot load {text}: {type(error).__name__}: {error}") from None
    if not callable(bot):
        raise ValueError(f"{text} is not a function. A bot takes a position and returns a move.")
    return bot  # type: ignore[no-any-return]
