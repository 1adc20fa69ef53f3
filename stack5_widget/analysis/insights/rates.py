"""Sorts reviewed moves into groups: how often each goes wrong, and which differences are more than chance."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...collection.estimates import Estimate, clustered_share
from ...picture import Scene
from ...picture.scene import Pictured
from ...rules import Position, Rules, Side
from ...text import say
from ..reviews.review import Review, counted_plies
from ..reviews.verdict import THRESHOLDS, PlyReview
from .timeline import Period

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


GROUPS = {"phase": PHASES, "side": tuple(map(str, Side)), "height": HEIGHTS, "kind": tuple(KINDS)}

_BLUNDER = 0.5  # of the winning chance: the intervals allow for rare losses of this size that were not seen


class Rate(NamedTuple):
    """The share of a group's moves that were mistakes, and the points that they lost on average.

    A kind of mistake is measured against all moves, so the kinds add up to the whole.
    """

    by: str
    group: str
    games: int
    moves: int
    mistakes: int
    rate: Estimate
    loss: Estimate


def rates_of(moves: Sequence[PlayedMove], periods: Sequence[Period]) -> Iterator[Rate]:
    """The rate of all moves, then that of each group which has any."""
    if not moves:
        return
    yield _rate("all", "all", moves)
    for by in ("phase", "side", "height"):
        for group in GROUPS[by]:
            in_group = [move for move in moves if getattr(move, by) == group]
            if in_group:
                yield _rate(by, group, in_group)
    for kind in KINDS:
        yield _rate("kind", kind, moves, kind)
    for period in periods:
        games = set(period.games)
        yield _rate("time", str(period), [move for move in moves if move.game in games])


def clear_gaps(rates: Sequence[Rate]) -> Iterator[tuple[Rate, Rate]]:
    """A worse group and a better one, wherever their intervals lie apart. Time compares its two ends.

    That asks far more than a test at 5% does, which makes up for looking at so many pairs.
    """
    for by in ("phase", "side", "height", "time"):
        groups = [each for each in rates if each.by == by]
        if not groups:
            continue
        if by == "time":
            groups = [groups[0], groups[-1]]
        worse = max(groups, key=lambda each: each.rate.low)
        better = min(groups, key=lambda each: each.rate.high)
        if worse.rate.low > better.rate.high:
            yield worse, better


def _rate(by: str, group: str, moves: Sequence[PlayedMove], kind: str = "") -> Rate:
    """The rate of one group of `moves`. Given a `kind`, only mistakes of that kind count."""
    made = Counter(move.game for move in moves)
    counted = [move for move in moves if not kind or move.kind == kind]
    wrong = Counter(move.game for move in counted if move.kind)
    lost = defaultdict[int, float](float)
    for move in counted:
        lost[move.game] += max(0, move.verdict.loss) / 100
    rate = clustered_share([(wrong[game], count) for game, count in made.items()])
    lump = 1 if kind else _BLUNDER  # one missed win or threat can cost the whole game
    loss = clustered_share([(lost[game], count) for game, count in made.items()], lump)
    points_lost = Estimate(*(100 * end for end in loss))
    return Rate(by, group, len(made), len(moves), wrong.total(), rate, points_lost)
