"""Proofs by the exact solver, told as lines that a learner would believe."""

from math import dist
from threading import Event

from ... import engine
from ...rules import Move, Position
from ...rules.tactics import stubborn
from ...text import say
from .feedback import Feedback, blunder, played_out
from .words import names

LONGEST = 5  # plies of the longest loss that is explained, and of the longest miss that becomes a puzzle


def toughest_defences(position: Position, plies: int, stop: Event | None) -> list[Move]:
    """The moves that hold out longest, in a position that is lost within `plies`."""
    lengths = engine.solve_moves(position, plies, stop=stop)
    longest = min(lengths.values())
    return stubborn(position, [move for move, length in lengths.items() if length == longest])


def winning_line(position: Position, found: engine.Solution, stop: Event | None = None) -> tuple[Move, ...]:
    """A found win against a defence that tries. The solver's own line gives up in any corner."""
    first, after = found.line[0], position.play(found.line[0])
    if after.outcome():
        return (first,)
    defences = toughest_defences(after, len(found.line) - 1, stop)
    reply = min(
        defences, key=lambda move: dist(move.cell_of(after.turn), found.line[-1].cell_of(position.turn))
    )
    position = after.play(reply)
    if position.outcome():
        return first, reply
    return first, reply, *winning_line(position, engine.solve(position, len(found.line) - 2, stop=stop), stop)


def refutation(position: Position, move: Move, lang: str, stop: Event | None) -> Feedback | None:
    """Why a legal move loses by force, with a frame for each ply; None if no such loss is in sight."""
    after = position.play(move)
    if (lost := blunder(position, move, lang)) or after.outcome():
        return lost
    found = engine.solve(after, LONGEST, stop=stop)
    if found.result != "win":
        return None
    line = winning_line(after, found, stop)
    key = "teaching.loses.no_way_out" if len(line) == 2 else "teaching.loses.forced"
    text = say(lang, key, count=(len(line) + 1) // 2, **names(position, lang))
    return Feedback(False, text, played_out(position, [move, *line]))
