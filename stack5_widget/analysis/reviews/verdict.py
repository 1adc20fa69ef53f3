"""The verdict on one move: its label, and the proven facts that explain it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from threading import Event
from typing import NamedTuple

from ...rules import Cell, Ending, Move, MoveLike, Position, Side
from ...rules.tactics import winning_cells
from ...runtime.resumable import answer_of
from ...runtime.scheduler import Steps
from ...text import say
from .judge import DEFAULT_NODES, Judge
from .valuation import Valuation

# Points of winning chance lost, as on lichess.
THRESHOLDS = {"inaccuracy": 5, "mistake": 10, "blunder": 15}
MARKS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
# The kinds of reason that speak of a win which the move passed over, and of one that it allowed.
MISSED = ("missed_win", "slower_win", "had_win")
ALLOWED = ("left_threat", "allowed_win", "allowed_long_win")

_ESTIMATED_PLIES_SHOWN = 6  # further on, a line that is not proved means little


class Reason(NamedTuple):
    """One proven fact about a move, kept as data so that it can be told in any language.

    `kind` names its message in the catalogue. `plies` is the length of the win that it speaks of.
    """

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
        """The fact as a sentence."""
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

    def first_of(*kinds: str) -> Reason | None:
        return next((reason for reason in reasons if reason.kind in kinds), None)

    missed = first_of(*MISSED)
    allowed = first_of(*ALLOWED)
    forced = first_of("forces_win")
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
    if faults or erred:
        return faults
    return tuple(_achieved(position, played))


def _missed(best: Valuation, played: Valuation) -> Iterator[Reason]:
    """The win that the move played passed over, if there was one."""
    if best.proven != "win" or best.move == played.move:
        return
    if best.unbeatable:
        yield Reason("slower_win" if played.proven == "win" else "missed_win", best.move, best.plies)
    elif played.proven != "win":  # the search found this win, but has not shown that the move played lacks it
        yield Reason("had_win", best.move, best.plies)


def _conceded(position: Position, best: Valuation, played: Valuation) -> Iterator[Reason]:
    """How the move played loses, if that is proved, and whether any other would have held."""
    if played.proven != "loss":
        return
    after = position.play(played.move)
    outcome = after.outcome()
    if outcome:
        kind = "completed_both" if outcome.reason is Ending.BOTH_LINES else "completed_line"
        yield Reason(kind, line_length=position.rules.line)
    elif best.proven != "loss" or (played.exact and best.plies > played.plies):
        threats = position.winning_moves(after.turn)
        standing = [move for move in after.winning_moves() if move in threats]
        if standing:
            yield Reason("left_threat", standing[0], 1)
        elif len(played.line) > 1:
            kind = "allowed_win" if played.exact else "allowed_long_win"
            yield Reason(kind, played.line[1], played.plies - 1)
    if best.proven == "loss" and best.unbeatable:
        yield Reason("no_defence")


def _achieved(position: Position, played: Valuation) -> Iterator[Reason]:
    """What a good move did: made a line, made several threats at once, or forced a win."""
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


@dataclass(frozen=True)
class PlyReview:
    """One move, judged. `before` and `after` are the mover's winning chance, a draw counting half.

    `line` starts with `best`, which is `move` itself if nothing better was found. `evaluation` is the
    position after the move, as `[%eval]` writes it.
    """

    ply: int
    side: Side
    move: Move
    before: float
    after: float
    best: Move
    line: tuple[Move, ...]
    reasons: tuple[Reason, ...]
    evaluation: str
    lang: str
    weighed: tuple[Valuation, ...] = field(default=(), compare=False)  # the best move and this one, in full

    @property
    def loss(self) -> float:
        """The points of winning chance given away, from 0 to 100."""
        return round(100 * (self.before - self.after), 1)

    @property
    def swing(self) -> str:
        """The chances as text, like '52% → 31%'."""
        return f"{self.before:.0%} → {self.after:.0%}"

    @property
    def label(self) -> str:
        """'', 'inaccuracy', 'mistake' or 'blunder'."""
        return next((label for label, points in reversed(THRESHOLDS.items()) if self.loss >= points), "")

    @property
    def mark(self) -> str:
        """The label as '', '?!', '?' or '??'."""
        return MARKS.get(self.label, "")

    @property
    def reason(self) -> str:
        """What was proved about the move, in the review's language; '' if nothing was."""
        return self.explain(self.lang)

    @property
    def is_fault(self) -> bool:
        """Whether the move has a label, or passed over a proven win."""
        return bool(self.label) or self._names_best()

    def explain(self, lang: str | None = None) -> str:
        """`reason` in either language."""
        return " ".join(reason.explain(lang or self.lang) for reason in self.reasons)

    def comment(self, lang: str | None = None) -> str:
        """The label, the reason and the better move, as a record's comment."""
        lang = lang or self.lang
        label = self.label and say(lang, f"review.label.{self.label}") + "."
        better = say(lang, "review.better", move=self.best) if self.label and not self._names_best() else ""
        return " ".join(filter(None, (label, self.explain(lang), better)))

    def _names_best(self) -> bool:
        """Whether a reason names the better move already, as a win that was passed over."""
        return any(reason.kind in MISSED for reason in self.reasons)

    def __str__(self) -> str:
        return f"{(self.ply + 1) // 2}{'.' if self.side is Side.CROSS else '...'} {self.move}{self.mark}"

    def __repr__(self) -> str:
        return f"<PlyReview {self} {self.swing}{self.reason and ': '}{self.reason}>"


def reviewing_ply(judge: Judge, index: int, lang: str) -> Steps[PlyReview]:
    """The verdict on the move from the judge's position `index`, made in steps."""
    best, played = yield from judge.weigh(index)
    return verdict_on(judge.positions[index], best, played, lang)


def verdict_on(position: Position, best: Valuation, played: Valuation, lang: str) -> PlyReview:
    """The verdict on the move `played` in `position`, given its valuation and that of the `best` move."""
    before, after = round(best.chance, 3), round(played.chance, 3)
    erred = round(100 * (before - after), 1) >= THRESHOLDS["inaccuracy"]
    return PlyReview(
        ply=position.ply + 1,
        side=position.turn,
        move=played.move,
        before=before,
        after=after,
        best=best.move,
        line=best.line if best.proven in ("win", "loss") else best.line[:_ESTIMATED_PLIES_SHOWN],
        reasons=reasons_for(position, best, played, erred=erred),
        evaluation=_evaluation(position.turn, played),
        lang=lang,
        weighed=(best, played),
    )


def review_move(
    position: Position, move: MoveLike, nodes: int = DEFAULT_NODES, stop: Event | None = None
) -> PlyReview:
    """The verdict on one move alone, with no later plies to go by."""
    return answer_of(_reviewing_alone, position, position.play(move), nodes, stop=stop)


def _reviewing_alone(before: Position, after: Position, nodes: int, _: Event | None) -> Steps[PlyReview]:
    return reviewing_ply(Judge([before, after], nodes), 0, "en")


def good_enough(position: Position, move: MoveLike, stop: Event | None = None) -> bool:
    """Whether `move` loses under 5 points of winning chance and gives up no proven win.

    A slower win will do, as long as it is proved too.
    """
    verdict = review_move(position, move, stop=stop)
    return not verdict.label and not any(r.kind in ("missed_win", "had_win") for r in verdict.reasons)


def _evaluation(mover: Side, played: Valuation) -> str:
    """The position after a move as `[%eval]` has it: crosses' chance, or '#3' or '#-3' for a proven win."""
    if played.proven in ("win", "loss") and played.plies > 1:
        winner = mover if played.proven == "win" else mover.other
        moves = played.plies // 2 if winner is not mover else (played.plies - 1) // 2
        return f"#{'' if winner is Side.CROSS else '-'}{max(1, moves)}"
    return f"{played.chance if mover is Side.CROSS else 1 - played.chance:.2f}"
