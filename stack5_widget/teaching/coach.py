"""The coach: it marks threats, and warns of a move that provably loses when there was a better one."""

from dataclasses import dataclass, replace
from threading import Event

from .. import engine
from ..engine.solver import can_force_win
from ..picture import Mark, Scene
from ..rules import Move, MoveLike, Position
from ..rules.tactics import winning_cells
from ..text import check_language, say
from .tasks.feedback import Feedback, blunder, marked, refutation
from .tasks.words import sentences

_MOST_NODES = 2_000_000  # beyond that the coach keeps quiet rather than keep the learner waiting


@dataclass(frozen=True)
class CoachWarning:
    """What the coach says of a move that loses.

    `scene` shows the move, with the opponent's answer see-through. `frames` play the loss to its end.
    """

    text: str
    scene: Scene
    frames: tuple[Scene, ...]


def threats(position: Position) -> list[Mark]:
    """Mark the cells that win: green where the mover can win now, red where the other side threatens to."""
    theirs = marked(winning_cells(position, position.turn.other), "red")
    mine = marked(winning_cells(position, position.turn), "green")
    return list({mark.cell: mark for mark in theirs + mine}.values())


def warning(
    position: Position, move: MoveLike, lang: str = "en", stop: Event | None = None
) -> CoachWarning | None:
    """Why `move` loses by force; None if it does not, or if every move loses as quickly.

    This never waits for the search to compile: until it has, the coach sees only one tile ahead.
    """
    check_language(lang)
    move = Move.parse(move)
    lost = blunder(position, move, lang)
    if not lost and engine.is_ready():
        lost = refutation(position, move, lang, stop)
    if not lost or not _can_outlast(position, len(lost.frames), stop):
        return None
    missed = say(lang, "coach.could_win") if position.winning_moves() else ""
    text = sentences(say(lang, "coach.careful"), lost.text, missed)
    return CoachWarning(text, _scene(lost), lost.frames)


def _can_outlast(position: Position, plies: int, stop: Event | None) -> bool:
    """Whether some move is not lost within `plies`, counting that move."""
    try:
        return not can_force_win(position, position.turn.other, plies, stop, _MOST_NODES)
    except engine.TooLargeError:
        return False


def _scene(lost: Feedback) -> Scene:
    """The board after the losing move, with the opponent's answer see-through."""
    first, *rest = lost.frames
    if not rest:
        return first
    return replace(first, ghosts=rest[0].tiles[-1:])
