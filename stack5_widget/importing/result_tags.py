"""Tags and columns that tell a game's result under another name than Result, such as Winner or Score."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from ..records.facts import FORFEITS, TERMINATIONS, cause_in, set_tag
from ..records.game import Game
from ..records.tags import Tag
from ..rules.outcome import DRAW, UNFINISHED
from ..text.errors import quote
from .endings import ending_at, side_meant
from .spelling import looks_like_date, parse_score, plain, simplified

_SIDE = "(?:[12xo]|cross(?:es)?|rings?|white|black|kreuze?|ringe)"
_KINDS = re.compile(
    r"(?P<winner>winner|winning(?:player|side)|(?:won|win)by|(?:who)?won|gewonnen|victor|(?:sieger|gewinner)(?:in)?)"
    r"|(?P<loser>loser|verlierer(?:in)?)"
    rf"|(?P<score>(?:game|final)?(?:scores?|outcome|results?){_SIDE}?"
    rf"|(?:points|punkte){_SIDE}|{_SIDE}(?:points|punkte|score)"
    r"|res|erg|(?:spiel|end)?(?:ergebnis(?:se)?|resultat|ausgang)|(?:spiel|end)stand)"
    r"|(?P<cause>termination|ending|reason|victorystatus|grund)"
)
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}(?:[.,][0-9]{1,9})?")
_POINTS = re.compile(r"[-+]?[0-3](?:[.,]0+)?|0?[.,]50*")
_FORFEITS = {"+/-": "1-0", "-/+": "0-1"}


@lru_cache(maxsize=1024)
def result_kind(name: str) -> str:
    """What a tag of this name tells of the result: "winner", "loser", "score", "cause", or else ''."""
    letters = re.sub(r"\(.*|[\W_]", "", simplified(name[:60]))
    found = _KINDS.fullmatch(letters)
    return str(found.lastgroup) if found else ""


def gives_result(name: str) -> bool:
    """Whether a tag or a column of this name is there to say who won."""
    return result_kind(name) in ("winner", "loser", "score")


def with_result_tags(claims: list[Tag], tags: list[Tag], game: Game) -> list[Tag]:
    """The claims to a result once `tags` are counted. Raises RecordError if one contradicts another.

    A tag that leaves it unclear who won is an error too, unless something else tells.
    """
    results = list(_results_in(tags, game))
    for tag, result in results:
        if result in (None, UNFINISHED):
            continue
        if claims and claims[0].value != result:
            stated = claims[0].value
            raise tag.blame("tag_contradicts", name=quote(tag.name), text=quote(tag.value), result=stated)
        claims = claims or [tag._replace(value=str(result))]
    unclear = next((tag for tag, result in results if result is None), None)
    if unclear and not (claims or game.position.outcome()):
        name, text = quote(unclear.name), quote(unclear.value)
        if result_kind(unclear.name) != "score":
            raise unclear.blame("tag_unclear", name=name, text=text)
        if looks_like_date(unclear.value):
            raise unclear.blame("date_result", text=text)
        raise unclear.blame("score_unclear", name=name, text=text)
    return claims


def note_cause(tags: list[Tag], game: Game) -> None:
    """Give `game` a tag Termination, if it has none and `tags` tell of a loss on time or by forfeit."""
    if any(name.lower() == "termination" for name in game.tags):
        return
    for tag in tags:
        kind = result_kind(tag.name)
        is_forfeit = kind == "score" and parse_score(tag.value) in FORFEITS
        cause = "forfeit" if is_forfeit else cause_in(tag.value)
        if cause and kind in ("score", "cause") and game.result != DRAW:
            set_tag(game, "Termination", TERMINATIONS[cause])


def _results_in(tags: list[Tag], game: Game) -> Iterator[tuple[Tag, str | None]]:
    """Each tag with the result that it gives: `*` if it gives none, and None if it is unclear."""
    for tag in tags:
        kind = result_kind(tag.name)
        if kind == "cause":
            yield tag, _in_words(tag.value, game) or UNFINISHED
        elif kind == "score":
            yield tag, _from_score(tag.value, game)
        elif kind:
            yield tag, _from_name(tag.value, game, has_won=kind == "winner")


def _from_name(text: str, game: Game, *, has_won: bool) -> str | None:
    side = side_meant(text, game)
    if side:
        return (side if has_won else side.other).result
    return _spelled_out(text, game)


def _from_score(text: str, game: Game) -> str | None:
    """The result in a score. A 1 or a 0.5 may be anybody's points, or a rating of the position."""
    number = simplified(text)
    if not _NUMBER.fullmatch(number):
        return _spelled_out(text, game)
    return None if _POINTS.fullmatch(number) or looks_like_date(number) else UNFINISHED


def _spelled_out(text: str, game: Game) -> str | None:
    score = parse_score(text)
    if score in FORFEITS:
        return _FORFEITS.get(score, UNFINISHED)
    return score or _in_words(text, game)


def _in_words(text: str, game: Game) -> str | None:
    words = plain(text).strip()
    ending = ending_at(words, 0, game)
    return ending.result if ending and ending.end == len(words) else None
