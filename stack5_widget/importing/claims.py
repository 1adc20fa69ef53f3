"""A result can be claimed by a tag, after the moves and in words. All must agree, and with the board."""

from __future__ import annotations

from ..records.errors import RecordError
from ..records.game import Game
from ..records.spelling import plain
from ..records.tags import Tag
from ..rules import Position
from ..rules.outcome import DRAW
from ..text.errors import quote
from .endings import Ending, ending_at


def result_in_words(tag: Tag, game: Game) -> str:
    """Of a tag like `Result: Rings win`."""
    ending = ending_at(text := plain(tag.value).strip(), 0, game)
    if not (ending and ending.result and ending.end == len(text)):
        raise tag.blame("not_a_result", text=quote(tag.value))
    return ending.result


def with_ending(
    claims: list[Tag], ending: Ending, words: Tag, end: Position, warnings: list[RecordError]
) -> list[Tag]:
    """A bare "resigns" yields to either side's win: people also resign just after their own move."""
    if ending.result:
        if other := next((claim for claim in claims if claim.value != ending.result), None):
            raise words.blame("two_results", first=quote(words.value), second=other.value)
        return [words._replace(value=ending.result)]
    if claims and claims[0].value == DRAW:
        raise words.blame("two_results", first=quote(words.value), second=DRAW)
    if claims or end.outcome():
        return claims
    result = end.turn.other.result
    if ending.guess:
        warnings.append(words.blame("who_resigned", text=quote(words.value), result=result))
    return [words._replace(value=result)]


def agreed_result(claims: list[Tag], end: Position) -> str | None:
    """None if there is no claim, or the board decides."""
    outcome = end.outcome() if claims else None
    for claim in claims:
        if outcome and claim.value != outcome.result:
            raise claim.blame("wrong_result", result=claim.value, board=outcome.result, why=outcome)
        if not outcome and claim.value != claims[-1].value:
            raise claim.blame("results_differ", moves=claim.value, tags=claims[-1].value)
    return claims[0].value if claims and not outcome else None
