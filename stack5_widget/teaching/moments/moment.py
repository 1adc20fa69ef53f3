"""One moment of a game, the kinds that there are, and the lesson for each."""

from typing import NamedTuple

from ...analysis import PlyReview
from ...analysis.reviews.valuation import Valuation
from ...rules import Position
from ..courses.lesson import Lesson
from ..courses.lookup import shipped_lessons

# Each kind of moment, with the id of its lesson. Those that teach a beginner most come first.
FAULTS = {
    "missed_win": "five",  # a line was there to be made
    "missed_climb": "top",  # the same, but only on top of other tiles
    "gave_line": "both",  # the tile made the opponent's line
    "left_row": "cover",  # the opponent could win at once, and still can
    "fed_row": "both",  # the opponent can win at once, thanks to the tile's other half
    "gave_step": "top",  # the opponent can win at once, on top of the tile
    "allowed_trap": "double",  # the opponent has a tile that cannot be answered
    "missed_trap": "double",  # the player had such a tile
    "allowed_plan": "strategy.break",  # the opponent can force a win in three moves
    "missed_plan": "strategy.crossing",  # the player could
    "weaker": "strategy.stack",  # a mistake by the engine's estimate
}
FEATS = {
    "made_trap": "double",  # a tile that cannot be answered
    "made_hole": "shut",  # no tile fits any more where the opponent would have won
    "stopped": "cover",  # any other defence against a win at once
    "won": "five",
    "built_row": "five",  # a row that grew, by a tile that the engine finds no fault with
    "strong": "strategy.stack",  # the engine's own choice
}
LESSONS = FAULTS | FEATS
ESTIMATED = ("weaker", "built_row", "strong")  # all other kinds are proved


class Moment(NamedTuple):
    """A move that is worth a second look: its `kind`, the `position` before it, and the review's verdict."""

    kind: str
    position: Position
    verdict: PlyReview

    @property
    def is_good(self) -> bool:
        return self.kind in FEATS

    @property
    def after(self) -> Position:
        """The position after the move."""
        return self.position.play(self.verdict.move)

    @property
    def best(self) -> Valuation:
        """What the review knows of the best move."""
        return self.verdict.weighed[0]

    @property
    def played(self) -> Valuation:
        """What the review knows of the move that was played."""
        return self.verdict.weighed[1]

    @property
    def lesson(self) -> Lesson:
        """The lesson that teaches what the moment is about."""
        id = LESSONS[self.kind]
        if id == "strategy.stack" and not self.position.height_at(self.verdict.best.cross):
            id = "strategy.crossing"  # the engine's choice is no stacked tile
        return shipped_lessons()[id]
