"""Words that end a game: who resigned or won, or that a draw was agreed."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..records.facts import side_called
from ..records.game import Game
from ..records.lines import Lines
from ..records.tags import Tag
from ..rules import Position, Side
from ..rules.outcome import DRAW
from ..text.errors import quote
from .spelling import RESULT, plain

_SIDES = {
    **dict.fromkeys(("x", "white", "weiß", "weiss"), Side.CROSS),
    **dict.fromkeys(("o", "black", "schwarz", "kreis"), Side.RING),
}
_WHO = r"[^\W\d_][\w.'’]{0,30}(?:[ -]\w[\w.'’]{0,30}){0,3}?"
_RESIGNS = (
    r"(?:has |have )?resign(?:s|ed|ation)?|g[ia]ves? up|concede[sd]?|res\.|aufg\."
    r"|(?:hat |haben )?aufgegeben|g(?:ibt|eben|ab|aben) auf|aufgabe"
)
_HOW = r"(?: (?:by resignation|durch aufgabe|on time|auf zeit))?"
_DRAWN = (
    r"(?:agreed |game )?drawn?(?: (?:was )?agreed| by agreement)?|agreed? (?:to|on) a draw"
    r"|(?:einigung auf )?(?:remis|unentschieden)(?: (?:vereinbart|gegeben|durch einigung|nach vereinbarung))?"
)
_ENDING = re.compile(
    rf"""\s*[(\[]?(?:(?:and|und)\s+)?(?:
        (?P<label>(?:result|final\ score|ergebnis|resultat|endstand)\s?[:=]?[\s;,]*)(?={RESULT})
      | (?:winner|sieger(?:in)?|gewinner(?:in)?)\s?:\s*(?P<winner>(?-x:{_WHO}))(?=[.!]?\s*$)
      | (?:(?:result|ergebnis|resultat)\s?:[\s;,]*)?(?:
            (?P<drawn>(?-x:{_DRAWN}))
          | (?:(?P<who>(?-x:{_WHO}))\s+)??(?:
                (?P<resigns>(?-x:{_RESIGNS}))
              | (?P<wins>wins?|won|gewinn(?:t|en)|siegt|hat\ gewonnen)(?-x:{_HOW})
              | (?P<loses>loses?|lost|verlier(?:t|en)|hat\ verloren)(?-x:{_HOW})
            )
        )[.!]*[)\]]?(?=\s*(?:$|[.,;:{{(\[-]|1\.\s*[a-l][0-9]|{RESULT}))
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_ON_TIME = re.compile(r" (?:on time|auf zeit)", re.IGNORECASE)
_ONLY_RESULT = re.compile(rf"[\s.,;:-]*\(?(?:{RESULT})?\)?[\s.;,]*(?:\{{.*)?")


class StatedEnding(NamedTuple):
    """Words that end a game, which stop at the index `end`.

    With no `result`, the side to move resigned. That is a `guess` if somebody unknown was named.
    """

    end: int
    result: str | None = None
    guess: bool = False
    is_label: bool = False  # like "Result:", which only announces one
    is_on_time: bool = False


def side_named(word: str) -> Side | None:
    """The side that `word` names: one of ours or of chess, in English or German."""
    return side_called(word) or _SIDES.get(word.lower())


def ending_at(text: str, index: int, game: Game) -> StatedEnding | None:
    """The ending that `text` states at `index`, if any. `game` gives the players' names."""
    found = _ENDING.match(text, index)
    if not found:
        return None
    if found["label"] or found["drawn"]:
        return StatedEnding(found.end(), DRAW if found["drawn"] else None, is_label=bool(found["label"]))
    who = (found["who"] or found["winner"] or "").rstrip(".").casefold()
    side = _side_of(who, game)
    if side:
        winner = side if found["wins"] or found["winner"] else side.other
        return StatedEnding(found.end(), winner.result, is_on_time=bool(_ON_TIME.search(found[0])))
    is_typo = re.search(r"\b[a-z][0-9]", who)
    return StatedEnding(found.end(), guess=bool(who)) if found["resigns"] and not is_typo else None


def _side_of(who: str, game: Game) -> Side | None:
    """The side meant by a player's whole name, a side's name, or a word of one player's name alone."""
    names = {side: game.player(side).casefold().rstrip(".") for side in Side}
    whole = [side for side, name in names.items() if who and name == who]
    partly = [side for side, name in names.items() if who in name.replace(",", " ").split()]
    if len(whole) == 1:
        return whole[0]
    return side_named(who) or (partly[0] if len(partly) == 1 else None)


def whole_ending(text: str, index: int, game: Game) -> StatedEnding | None:
    """The ending that `text` states at `index`, if nothing but a result follows it."""
    ending = ending_at(text, index, game)
    return ending if ending and _ONLY_RESULT.fullmatch(text, ending.end) else None


def result_in_words(tag: Tag, game: Game) -> str:
    """The result in a tag like `Result: Rings win`. Raises RecordError if it states none."""
    text = plain(tag.value).strip()
    ending = ending_at(text, 0, game)
    if not (ending and ending.result and ending.end == len(text)):
        raise tag.blame("not_a_result", text=quote(tag.value))
    return ending.result


def with_ending(
    claims: list[Tag], ending: StatedEnding, words: Tag, end: Position, lines: Lines
) -> list[Tag]:
    """The claims to a result once `ending`, said in `words`, is counted. Raises if it contradicts one.

    A bare "resigns" yields to either side's win: people also resign just after their own move.
    """
    if ending.result:
        other = next((claim for claim in claims if claim.value != ending.result), None)
        if other:
            raise words.blame("two_results", first=quote(words.value), second=other.value)
        return [words._replace(value=ending.result)]
    if claims and claims[0].value == DRAW:
        raise words.blame("two_results", first=quote(words.value), second=DRAW)
    if claims or end.outcome():
        return claims
    result = end.turn.other.result
    if ending.guess:
        lines.warn(words.blame("who_resigned", text=quote(words.value), result=result))
    return [words._replace(value=result)]
