"""What kind of moment a move is. It goes by the rules and by what the review has proved, with no search."""

from ...analysis import PlyReview
from ...analysis.reviews.valuation import Valuation
from ...analysis.reviews.verdict import ALLOWED
from ...rules import Move, Position
from ...rules.tactics import gives_line_away, is_playable, is_safe, longest_row, winning_cells, wins
from ..tasks.feedback import PROOF_PLIES

_TRAP_PLIES = 3  # a tile, any answer, and the win
_OPENING_PLIES = 2  # each side's first tile is a matter of taste
_LONG_ROW = 3
_NOT_BEHIND = 0.45  # in winning chance


def kind_of(position: Position, verdict: PlyReview) -> str | None:
    """The kind of moment that the move from `position` is, or None if there is nothing to tell a child."""
    best, played = verdict.weighed
    return (
        _plain_fault(position, verdict.move, best)
        or _forced_fault(position, best, played)
        or _proved_feat(position, verdict, played)
        or _by_estimate(position, verdict, best)
    )


def _is_proved(worth: Valuation, result: str, plies: int) -> bool:
    """Whether a move is proved to bring `result` within `plies`, of which it is the first."""
    return worth.proven == result and worth.plies <= plies


def _plain_fault(position: Position, move: Move, best: Valuation) -> str | None:
    """A fault that shows one tile ahead. It is none if no move would have been safe."""
    if is_safe(position, best.move) and gives_line_away(position, move):
        return "gave_line"
    winning = position.winning_moves()
    if winning and move not in winning:
        is_on_top = all(position.height_at(win.cross) for win in winning)
        return "missed_climb" if is_on_top else "missed_win"
    if is_safe(position, move) or not is_safe(position, best.move):
        return None
    return _opening_left(position, move)


def _opening_left(position: Position, move: Move) -> str:
    """Why the opponent can win with the next tile."""
    opponent = position.turn.other
    after = position.play(move)
    cells = winning_cells(after, opponent)
    if all(len(longest_row(position, cell, opponent)) < position.rules.line for cell in cells):
        return "fed_row"
    # Whoever has ignored a row needs to hear of that, even if the tile has also become a step.
    is_ignored = set(winning_cells(position, opponent)).intersection(cells).difference(move)
    is_step = all(set(reply) & set(move) for reply in after.winning_moves())
    return "gave_step" if is_step and not is_ignored else "left_row"


def _forced_fault(position: Position, best: Valuation, played: Valuation) -> str | None:
    """A short forced win that the move allowed or let go. In a lost position no move is to blame."""
    if _is_proved(played, "loss", 1 + PROOF_PLIES) and best.proven != "loss" and len(played.line) > 2:
        is_trap = _sets_trap(position.play(played.move), played.line[1], played.plies - 1)
        return "allowed_trap" if is_trap else "allowed_plan"
    if _is_proved(best, "win", PROOF_PLIES) and played.proven != "win":
        return "missed_trap" if _sets_trap(position, best.move, best.plies) else "missed_plan"
    return None


def _sets_trap(position: Position, move: Move, plies: int) -> bool:
    """Whether `move`, which wins in `plies`, does so by rows that need only one more symbol."""
    return plies <= _TRAP_PLIES and bool(winning_cells(position.play(move), position.turn))


def _proved_feat(position: Position, verdict: PlyReview, played: Valuation) -> str | None:
    """A win or a defence. There is no praise for a move that the review faults, or that loses anyway."""
    move = verdict.move
    if wins(position, move):
        return "won"
    if verdict.is_fault or any(reason.kind in ALLOWED for reason in verdict.reasons):
        return None
    if played.proven == "win" and _sets_trap(position, move, played.plies):
        return "made_trap"
    dangers = winning_cells(position, position.turn.other) if position.tiles_left > 1 else []
    if not dangers or not is_safe(position, move) or _is_proved(played, "loss", 1 + _TRAP_PLIES):
        return None
    after = position.play(move)
    are_holes = not any(after.height_at(cell) or is_playable(after, cell) for cell in dangers)
    return "made_hole" if are_holes and not after.outcome() else "stopped"


def _by_estimate(position: Position, verdict: PlyReview, best: Valuation) -> str | None:
    """A move that the engine thinks much worse than its own, or as good where there was a real choice."""
    if verdict.ply <= _OPENING_PLIES:
        return None
    if verdict.label in ("mistake", "blunder"):
        return "weaker"
    has_choice = best.proven in (None, "win") and len(position.legal_moves()) > 2
    if verdict.is_fault or verdict.after < _NOT_BEHIND or not has_choice:
        return None
    if _builds_row(position, verdict.move):
        return "built_row"
    return "strong" if verdict.move == verdict.best else None


def _builds_row(position: Position, move: Move) -> bool:
    """Whether the move adds a symbol to a row of the player's that is then at least three long."""
    own = move.cell_of(position.turn)
    is_new = position.symbol_at(own) is not position.turn
    return is_new and len(longest_row(position.play(move), own)) >= _LONG_ROW
