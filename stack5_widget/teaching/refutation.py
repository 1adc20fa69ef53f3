"""Why a move provably loses, played out on the board."""

from threading import Event

from .. import engine
from ..rules import Move, Position
from ..text import say
from .feedback import Feedback, blunder, played_out
from .words import names


def refutation(position: Position, move: Move, plies: int, lang: str, stop: Event | None) -> Feedback | None:
    """The opponent's forced win within `plies` after a legal move, or None if there is none."""
    after = position.play(move)
    if (lost := blunder(position, move, lang)) or after.outcome():
        return lost
    found = engine.solve(after, plies=plies, stop=stop)
    if found.result != "win" or not found.plies:
        return None
    key = "teaching.loses.no_way_out" if found.plies == 2 else "teaching.loses.forced"
    text = say(lang, key, reply=found.line[0], count=(found.plies + 1) // 2, **names(position, lang))
    return Feedback(False, text, played_out(position, [move, *found.line]))
