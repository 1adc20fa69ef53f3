"""Why a move was good or bad: proven facts, kept as data so that they can be told in any language."""

from collections.abc import Iterator
from typing import NamedTuple

from ...rules import Cell, Ending, Move, Position
from ...rules.tactics import winning_cells
from ...text import say
from .valuation import Valuation

MISSED = ("missed_win", "slower_win", "had_win")
ALLOWED = ("left_threat", "allowed_win", "allowed_long_win")


class Reason(NamedTuple):
    """One fact. `kind` names its message in the catalogue; `plies` is the length of the win it speaks of."""

    kind: str
    move: Move | None = None
    plies: int = 0
    cells: tuple[Cell, ...] = ()
    line_length: int = 5

    @property
    def moves(self) -> int:
        """The length of the win in the winner's own moves."""
        return (self.plies + 1) // 2

    def explain(self, lang: str = "en") -> str:
        names = [str(cell) for cell in self.cells]
        return say(
            lang,
            f"review.{self.kind}",
            move=self.move,
            count=self.moves,
            moves=say(lang, "review.moves", count=self.moves),
            line=say(lang, f"rules.line.{self.line_length}"),
            cells=names and say(lang, "review.and", first=", ".join(names[:-1]), last=names[-1]),
        )


def as_columns(reasons: tuple[Reason, ...]) -> dict[str, str | int | None]:
    """A move's reasons for its row of a frame. One move can both miss a win and allow one."""
    missed, allowed, forced = (
        next((reason for reason in reasons if reason.kind in kinds), None)
        for kinds in (MISSED, ALLOWED, ("forces_win",))
    )
    return {
        "reason_kind": reasons[0].kind if reasons else "",
        "reason_kinds": " ".join(reason.kind for reason in reasons),
        "missed_in": missed.moves if missed else None,
        "missed_move": str(missed.move) if missed else "",
        "allowed_in": allowed.moves if allowed else None,
        "allowed_move": str(allowed.move) if allowed else "",
        "forced_in": forced.moves if forced else None,
        "threats": " ".join(str(cell) for reason in reasons for cell in reason.cells),
    }


def reasons_for(position: Position, best: Valuation, played: Valuation, *, erred: bool) -> tuple[Reason, ...]:
    """What is proved about the move `played`, beside the `best` one. A move that `erred` gets no praise."""
    faults = (*_missed(best, played), *_conceded(position, best, played))
    return faults or (() if erred else tuple(_achieved(position, played)))


def _missed(best: Valuation, played: Valuation) -> Iterator[Reason]:
    if best.proven != "win" or best.move == played.move:
        return
    if best.unbeatable:
        yield Reason("slower_win" if played.proven == "win" else "missed_win", best.move, best.plies)
    elif played.proven != "win":  # the search found this win, but has not shown that the move played lacks it
        yield Reason("had_win", best.move, best.plies)


def _conceded(position: Position, best: Valuation, played: Valuation) -> Iterator[Reason]:
    if played.proven != "loss":
        return
    after = position.play(played.move)
    if outcome := after.outcome():
        kind = "completed_both" if outcome.reason is Ending.BOTH_LINES else "completed_line"
        yield Reason(kind, line_length=position.rules.line)
    elif best.proven != "loss" or (played.exact and best.plies > played.plies):
        threats = position.winning_moves(after.turn)
        if standing := [move for move in after.winning_moves() if move in threats]:
            yield Reason("left_threat", standing[0], 1)
        elif len(played.line) > 1:
            kind = "allowed_win" if played.exact else "allowed_long_win"
            yield Reason(kind, played.line[1], played.plies - 1)
    if best.proven == "loss" and best.unbeatable:
        yield Reason("no_defence")


def _achieved(position: Position, played: Valuation) -> Iterator[Reason]:
    after = position.play(played.move)
    if after.outcome():
        if played.proven == "win":
            yield Reason("made_line", line_length=position.rules.line)
        return
    cells = winning_cells(after, position.turn)
    if (
        len(cells) > 1
        and after.tiles_left > 1
        and not set(cells) <= set(winning_cells(position, position.turn))
    ):
        yield Reason("two_threats" if len(cells) == 2 else "many_threats", cells=tuple(cells))
    if played.proven == "win":
        yield Reason("forces_win", plies=max(1, played.plies - 2))
