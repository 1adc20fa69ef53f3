"""What a try is told, and the pictures that show why."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ...picture import Mark, Scene
from ...rules import Cell, Move, Obstacle, Position, Rule
from ...text import say
from .words import names


@dataclass(frozen=True)
class Feedback:
    """`frames` are shown one after the other. `broken` is the rule that forbids the tile, if one does."""

    correct: bool
    text: str
    frames: tuple[Scene, ...] = ()
    broken: Rule | None = None


def marked(cells: Iterable[Cell], colour: str) -> tuple[Mark, ...]:
    return tuple(Mark(cell, colour) for cell in cells)


def with_marks(scene: Scene, marks: Iterable[Mark]) -> Scene:
    """A cell keeps only its newest mark."""
    return replace(scene, marks=tuple({mark.cell: mark for mark in (*scene.marks, *marks)}.values()))


def played_out(position: Position, line: Sequence[Move]) -> tuple[Scene, ...]:
    """A frame after each move of `line`."""
    return tuple(position.play(*line[:count]).diagram() for count in range(1, len(line) + 1))


def distance_off_board(position: Position, cell: Cell) -> int:
    rules = position.rules
    return max(0, -cell.file, -cell.rank, cell.file - rules.width + 1, cell.rank - rules.height + 1)


def can_be_drawn(position: Position, move: Move) -> bool:
    """A see-through tile may hang over the edge, but only by one cell."""
    return move.cross != move.ring and all(distance_off_board(position, cell) <= 1 for cell in move)


def forbidden(position: Position, move: Move, obstacle: Obstacle, lang: str) -> Feedback:
    cells = [cell for cell in move if not distance_off_board(position, cell)]
    ghosts = [move] if can_be_drawn(position, move) else []
    frame = replace(position.diagram(ghosts=ghosts, marks=marked(cells, "red")), show_last=False)
    return Feedback(False, obstacle.explain(lang), (frame,), obstacle.rule)


def blunder(position: Position, move: Move, lang: str) -> Feedback | None:
    """Why a legal move loses on the spot or to the next tile; None if it does neither."""
    after = position.play(move)
    fields = names(position, lang)
    if outcome := after.outcome():
        if outcome.winner is not after.turn:
            return None
        gift = move.cell_of(after.turn)
        text = say(lang, f"teaching.loses.{outcome.reason}", **fields)
        return Feedback(False, text, (after.diagram(marks=marked([gift], "red")),))
    if not (replies := after.winning_moves()):
        return None
    cell = replies[0].cell_of(after.turn)
    key = "teaching.loses.on_top" if cell in move else "teaching.loses.next"
    frames = (after.diagram(marks=marked([cell], "red")), after.play(replies[0]).diagram())
    return Feedback(False, say(lang, key, **fields), frames)
