"""What a learner is told about a try: why it is forbidden or loses, and the pictures that show it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import dist
from threading import Event

from ... import engine
from ...picture import Mark, Scene
from ...rules import Cell, Move, Obstacle, Position, Rule
from ...rules.tactics import stubborn
from ...text import say
from .words import side_names

PROOF_PLIES = 5  # the longest loss that is explained, and the longest missed win that becomes a puzzle


@dataclass(frozen=True)
class Feedback:
    """The verdict on one try, in words and pictures.

    `frames` are shown one after the other. `broken` is the rule that forbids the tile, if one does.
    """

    correct: bool
    text: str
    frames: tuple[Scene, ...] = ()
    broken: Rule | None = None


def marked(cells: Iterable[Cell], colour: str) -> tuple[Mark, ...]:
    """A mark of one colour for each cell."""
    return tuple(Mark(cell, colour) for cell in cells)


def with_marks(scene: Scene, marks: Iterable[Mark]) -> Scene:
    """The scene with more marks. A cell keeps only its newest one."""
    by_cell = {mark.cell: mark for mark in (*scene.marks, *marks)}
    return replace(scene, marks=tuple(by_cell.values()))


def played_out(position: Position, line: Sequence[Move]) -> tuple[Scene, ...]:
    """A frame after each move of `line`."""
    return tuple(position.play(*line[:count]).diagram() for count in range(1, len(line) + 1))


def _distance_off_board(position: Position, cell: Cell) -> int:
    """How many cells beyond the edge a cell lies; 0 on the board."""
    rules = position.rules
    return max(0, -cell.file, -cell.rank, cell.file - rules.width + 1, cell.rank - rules.height + 1)


def can_be_drawn(position: Position, move: Move) -> bool:
    """Whether a move can be shown as a see-through tile, which may hang over the edge by one cell."""
    return move.cross != move.ring and all(_distance_off_board(position, cell) <= 1 for cell in move)


def forbidden(position: Position, move: Move, obstacle: Obstacle, lang: str) -> Feedback:
    """The feedback for a move that the rules forbid, with its cells in red."""
    cells = [cell for cell in move if not _distance_off_board(position, cell)]
    ghosts = [move] if can_be_drawn(position, move) else []
    frame = replace(position.diagram(ghosts=ghosts, marks=marked(cells, "red")), show_last=False)
    return Feedback(False, obstacle.explain(lang), (frame,), obstacle.rule)


def blunder(position: Position, move: Move, lang: str) -> Feedback | None:
    """Why a legal move loses on the spot or to the next tile; None if it does neither."""
    after = position.play(move)
    fields = side_names(position, lang)
    outcome = after.outcome()
    if outcome:
        if outcome.winner is not after.turn:
            return None
        gift = move.cell_of(after.turn)
        text = say(lang, f"teaching.loses.{outcome.reason}", **fields)
        return Feedback(False, text, (after.diagram(marks=marked([gift], "red")),))
    replies = after.winning_moves()
    if not replies:
        return None
    cell = replies[0].cell_of(after.turn)
    key = "teaching.loses.on_top" if cell in move else "teaching.loses.next"
    frames = (after.diagram(marks=marked([cell], "red")), after.play(replies[0]).diagram())
    return Feedback(False, say(lang, key, **fields), frames)


def toughest_defences(position: Position, plies: int, stop: Event | None) -> list[Move]:
    """The moves that hold out longest, in a position that is lost within `plies`."""
    lengths = engine.solve_moves(position, plies, stop=stop)
    longest = min(lengths.values())
    return stubborn(position, [move for move, length in lengths.items() if length == longest])


def winning_line(position: Position, found: engine.Solution, stop: Event | None = None) -> tuple[Move, ...]:
    """The moves of a proved win, against a defence that a learner would believe.

    In the solver's own line the loser gives up in any corner. Here it plays next to where the win will be.
    """
    first = found.line[0]
    after = position.play(first)
    if after.outcome():
        return (first,)
    last_cell = found.line[-1].cell_of(position.turn)
    defences = toughest_defences(after, len(found.line) - 1, stop)
    reply = min(defences, key=lambda move: dist(move.cell_of(after.turn), last_cell))
    defended = after.play(reply)
    if defended.outcome():
        return first, reply
    rest = engine.solve(defended, len(found.line) - 2, stop=stop)
    return first, reply, *winning_line(defended, rest, stop)


def refutation(position: Position, move: Move, lang: str, stop: Event | None) -> Feedback | None:
    """Why a legal move loses by force, with a frame for each ply; None if no such loss is in sight."""
    after = position.play(move)
    lost = blunder(position, move, lang)
    if lost or after.outcome():
        return lost
    found = engine.solve(after, PROOF_PLIES, stop=stop)
    if found.result != "win":
        return None
    line = winning_line(after, found, stop)
    key = "teaching.loses.no_way_out" if len(line) == 2 else "teaching.loses.forced"
    text = say(lang, key, count=(len(line) + 1) // 2, **side_names(position, lang))
    return Feedback(False, text, played_out(position, [move, *line]))
