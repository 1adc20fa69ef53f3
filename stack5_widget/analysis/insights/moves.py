"""A reviewed move, with everything that insights sort it by."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ...picture import Scene
from ...picture.display import Pictured
from ...rules import Position, Rules
from ...text import say
from ..reviews.review import Review, counted_plies
from ..reviews.verdict import THRESHOLDS, PlyReview

PHASES = ("opening", "middlegame", "endgame")
HEIGHTS = ("1", "2", "3+")
# Each kind of mistake with the reasons that show it. Of several, the first counts.
KINDS = {
    "completed_line": ("completed_line", "completed_both"),
    "missed_win": ("missed_win", "had_win"),
    "left_threat": ("left_threat",),
    "allowed_win": ("allowed_win", "allowed_long_win"),
    "positional": (),
}


@dataclass(frozen=True, repr=False)
class PlayedMove(Pictured):
    """A move in game number `game`. `kind` is '' unless it was a mistake. It shows the board before it."""

    game: int
    verdict: PlyReview
    phase: str
    height: str
    kind: str
    review: Review = field(compare=False)

    @property
    def side(self) -> str:
        return str(self.verdict.side)

    @property
    def position(self) -> Position:
        """The position before the move."""
        return self.review.game.positions()[self.verdict.ply - 1]

    def diagram(self) -> Scene:
        """The board before the move, which has red frames. The better move is the see-through tile."""
        marks = [f"red {cell}" for cell in self.verdict.move]
        return self.position.diagram(marks=marks, ghosts=[self.verdict.best])

    def _picture(self) -> Scene:
        return replace(self.diagram(), caption=caption_of(self))

    def __repr__(self) -> str:
        return f"<{caption_of(self).strip()}>"


def caption_of(move: PlayedMove) -> str:
    """The words below a move's board: its game, the move and the verdict."""
    verdict = move.verdict
    return f"{say(verdict.lang, 'insights.example', game=move.game, move=verdict)} {verdict.comment()}"


def _phase(ply: int, rules: Rules) -> str:
    """The phase that a ply falls in. How long its game went on to last has no part in that."""
    if ply <= max(2, rules.tiles // 5):
        return "opening"
    return "middlegame" if ply <= rules.tiles // 2 else "endgame"


def moves_of(review: Review, number: int, lang: str) -> Iterator[PlayedMove]:
    """The moves of game `number` that count for its players, with their verdicts in `lang`."""
    positions = review.game.positions()
    for ply in counted_plies(review):
        phase = _phase(ply.ply, review.game.rules)
        tiles_below = positions[ply.ply - 1].height_at(ply.move.cross)
        height = HEIGHTS[min(tiles_below, len(HEIGHTS) - 1)]
        verdict = ply if ply.lang == lang else replace(ply, lang=lang)
        yield PlayedMove(number, verdict, phase, height, _kind(ply), review)


def _kind(ply: PlyReview) -> str:
    """The kind of mistake that a move was, or ''.

    Passing over a win that the solver proves is a mistake even where the chances stay good.
    """
    reasons = {reason.kind for reason in ply.reasons}
    if ply.loss < THRESHOLDS["mistake"] and "missed_win" not in reasons:
        return ""
    return next((kind for kind, signs in KINDS.items() if reasons.intersection(signs)), "positional")
