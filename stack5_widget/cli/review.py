import argparse
import os
import sys
from typing import Any

from ..importing import read_games
from ..records import Game
from .console import check_output, deliver, quantity


def run(options: argparse.Namespace) -> int:
    """Judge every move of a game."""
    check_output(options, report=True)
    if options.output and os.path.exists(options.output) and os.path.samefile(options.file, options.output):
        raise ValueError("The review would replace the file that it is made from. Write to another file.")
    game = _chosen_game(options)
    from ..analysis import review

    effort: dict[str, Any] = {"nodes": options.nodes} if options.nodes else {}
    result = review(game, lang=options.lang, progress=sys.stderr.isatty(), **effort)
    return deliver(result, options.output)


def _chosen_game(options: argparse.Namespace) -> Game:
    chosen, count = None, 0
    for count, game in enumerate(read_games(options.file, encoding=options.encoding), 1):
        if count == options.game:
            return game
        chosen = game
    if chosen and count == 1 and options.game is None:
        return chosen
    advice = f" Choose one with --game, from 1 to {count}." if count else ""
    raise ValueError(f"{options.file} holds {quantity(count, 'game')}.{advice}")
