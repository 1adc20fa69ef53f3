"""Picks the few moments of a game that teach its player most."""

from ...analysis import Review
from ...analysis.reviews.review import counted_plies
from ...records.facts import seating_of
from ...rules import Side
from ...rules.tactics import winner
from .kinds import kind_of
from .moment import ESTIMATED, LESSONS, Moment

MOST_MOMENTS = 3
_MOST_FAULTS = 2  # even if nothing went well: a third would only discourage


def moments_of(review: Review, side: Side) -> list[Moment]:
    """At most three moments of `side`, each of another kind. A good one leads, and the rest follow in order.

    Tiles that lay there before the player sat down do not count.
    """
    positions = review.game.positions()
    seating = seating_of(review.game)
    start = seating.start if seating else 0
    found = []
    for verdict in counted_plies(review):
        position = positions[verdict.ply - 1]
        kind = kind_of(position, verdict) if verdict.side is side and verdict.ply > start else None
        if kind:
            found.append(Moment(kind, position, verdict))
    found.sort(key=lambda moment: (not _lost_the_game(moment, review), _rank(moment)))
    faults = _varied([moment for moment in found if not moment.is_good])[:_MOST_FAULTS]
    feats = _varied([moment for moment in found if moment.is_good])[: MOST_MOMENTS - len(faults)]
    in_order = sorted([*faults, *feats], key=lambda moment: moment.verdict.ply)
    leader = next((moment for moment in in_order if moment.is_good), None)
    return sorted(in_order, key=lambda moment: moment is not leader)


def _lost_the_game(moment: Moment, review: Review) -> bool:
    """Whether the move allowed a win, which the opponent then took without delay."""
    verdict = moment.verdict
    has_lost = winner(review.game.position) is verdict.side.other
    return (
        has_lost and moment.played.proven == "loss" and len(review.game) < verdict.ply + moment.played.plies
    )


def _rank(moment: Moment) -> tuple[int, float, int]:
    """A key that sorts by kind. Within a kind the latest comes first, as the player remembers it best."""
    loss = moment.verdict.loss if moment.kind == "weaker" else 0
    return list(LESSONS).index(moment.kind), -loss, -moment.verdict.ply


def _varied(moments: list[Moment]) -> list[Moment]:
    """The first moment of each kind, with those last that repeat a lesson. An estimate only stands in."""
    proved = [moment for moment in moments if moment.kind not in ESTIMATED]
    by_kind: dict[str, Moment] = {}
    by_lesson: dict[str, Moment] = {}
    for moment in proved or moments:
        by_kind.setdefault(moment.kind, moment)
        by_lesson.setdefault(LESSONS[moment.kind], moment)
    return sorted(by_kind.values(), key=lambda moment: moment is not by_lesson[LESSONS[moment.kind]])
