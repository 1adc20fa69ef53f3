"""The verdict on one move."""

from __future__ import annotations

from dataclasses import dataclass, field
from threading import Event

from ...rules import Move, MoveLike, Position, Side
from ...runtime.resumable import answer_of
from ...runtime.scheduler import Steps
from ...text import say
from .judge import DEFAULT_NODES, Judge
from .reasons import MISSED, Reason, reasons_for
from .valuation import Valuation

# Points of winning chance lost, as on lichess.
THRESHOLDS = {"inaccuracy": 5, "mistake": 10, "blunder": 15}
MARKS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}

_ESTIMATED_PLIES_SHOWN = 6  # further on, a line that is not proved means little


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
    _weighed: tuple[Valuation, ...] = field(default=(), compare=False)  # the best move and this one, in full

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
        return any(reason.kind in MISSED for reason in self.reasons)

    def __str__(self) -> str:
        return f"{(self.ply + 1) // 2}{'.' if self.side is Side.CROSS else '...'} {self.move}{self.mark}"

    def __repr__(self) -> str:
        return f"<PlyReview {self} {self.swing}{self.reason and ': '}{self.reason}>"


def reviewing_ply(judge: Judge, index: int, lang: str) -> Steps[PlyReview]:
    best, played = yield from judge.weigh(index)
    return verdict_on(judge.positions[index], best, played, lang)


def verdict_on(position: Position, best: Valuation, played: Valuation, lang: str) -> PlyReview:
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
        _weighed=(best, played),
    )


def review_move(
    position: Position, move: MoveLike, nodes: int = DEFAULT_NODES, stop: Event | None = None
) -> PlyReview:
    """One move alone, with no later plies to go by."""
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
    if played.proven in ("win", "loss") and played.plies > 1:
        winner = mover if played.proven == "win" else mover.other
        moves = played.plies // 2 if winner is not mover else (played.plies - 1) // 2
        return f"#{'' if winner is Side.CROSS else '-'}{max(1, moves)}"
    return f"{played.chance if mover is Side.CROSS else 1 - played.chance:.2f}"
