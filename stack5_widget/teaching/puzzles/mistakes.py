"""Puzzles from the mistakes that reviews found. The solver proves each anew, whatever the review's effort."""

from collections.abc import Sequence
from contextlib import suppress

from ... import engine
from ...analysis.insights.moves import PlayedMove
from ...engine.solving.solver import can_force_win
from ...rules import Move, Position
from ...rules.symmetry import canonical
from ...runtime.progress_bar import progress_bar
from ..tasks.refutation import LONGEST, winning_line
from .puzzle import Puzzle


def puzzles_of(mistakes: Sequence[PlayedMove], count: int, progress: bool) -> list[Puzzle]:
    """The first `count` that make one, the easiest first. Interrupting returns those that are done."""
    puzzles: dict[Position, Puzzle] = {}
    proved = [mistake for mistake in mistakes if mistake.kind != "positional"]
    with suppress(KeyboardInterrupt), progress_bar("Puzzles", len(proved), "move", progress) as advance:
        for mistake in proved:
            position, verdict = mistake.position, mistake.verdict
            with suppress(engine.TooLargeError):
                twin = canonical(position)[0]
                if twin not in puzzles and (puzzle := _puzzle(position, verdict.move, verdict.best)):
                    puzzles[twin] = puzzle
            if len(puzzles) == count:
                break
            advance(1)
    return sorted(puzzles.values(), key=lambda puzzle: puzzle.rating)


def _puzzle(position: Position, played: Move, best: Move) -> Puzzle | None:
    """One that the move played does not solve."""
    found = engine.solve(position, LONGEST)
    if found.result == "win":
        is_solved = can_force_win(position.play(played), position.turn, LONGEST - 1)
        return None if is_solved else Puzzle.of_win(position, found.moves, winning_line(position, found))
    return None if found.result == "loss" else _defence(position, played, best)


def _defence(position: Position, played: Move, best: Move) -> Puzzle | None:
    """Where most moves would do, there is nothing to find."""
    enemy, moves = position.turn.other, position.legal_moves()
    if not can_force_win(position.play(played), enemy, LONGEST):
        return None
    holding, longest = moves, 1
    for plies in range(1, LONGEST + 1, 2):  # short proofs are cheap, and leave few moves for the long ones
        tried, holding = holding, [m for m in holding if not can_force_win(position.play(m), enemy, plies)]
        longest = plies if len(holding) < len(tried) else longest
    if not 0 < len(holding) <= len(moves) / 2:
        return None
    shown = best if best in holding else holding[0]
    if can_force_win(position.play(shown), enemy, LONGEST + 2):
        return None
    return Puzzle.of_defence(position, shown, longest, others=[move for move in holding if move != shown])
