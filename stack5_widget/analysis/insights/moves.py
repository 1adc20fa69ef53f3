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
        return self.review.game.positions()[self.verdict.ply - 1]

    def diagram(self) -> Scene:
        """The move that was played has red frames, and the better one is the see-through tile."""
        marks = [f"red {cell}" for cell in self.verdict.move]
        return self.position.diagram(marks=marks, ghosts=[self.verdict.best])

    def _caption(self) -> str:
        verdict = self.verdict
        return f"{say(verdict.lang, 'insights.example', game=self.game, move=verdict)} {verdict.comment()}"

    def _picture(self) -> Scene:
        return replace(self.diagram(), caption=self._caption())

    def __repr__(self) -> str:
        return f"<{self._caption().strip()}>"


def phase_ends(rules: Rules) -> tuple[int, int]:
    """The last plies of the opening and the middlegame. How long a game went on to last has no part in it."""
    return max(2, rules.tiles // 5), rules.tiles // 2


def moves_of(review: Review, number: int, lang: str) -> Iterator[PlayedMove]:
    """Those that count for the game's players."""
    positions, ends = review.game.positions(), phase_ends(review.game.rules)
    for ply in counted_plies(review):
        phase = PHASES[0 if ply.ply <= ends[0] else 1 if ply.ply <= ends[1] else 2]
        height = HEIGHTS[min(positions[ply.ply - 1].height_at(ply.move.cross), len(HEIGHTS) - 1)]
        verdict = ply if ply.lang == lang else replace(ply, lang=lang)
        yield PlayedMove(number, verdict, phase, height, _kind(ply), review)


def _kind(ply: PlyReview) -> str:
    """Passing over a win that the solver proves is a mistake even where the chances stay good."""
    reasons = {reason.kind for reason in ply.reasons}
    if ply.loss < THRESHOLDS["mistake"] and "missed_win" not in reasons:
        return ""
    return next((kind for kind, signs in KINDS.items() if reasons.intersection(signs)), "positional")
