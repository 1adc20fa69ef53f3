"""Words that end a game: who resigned or won, or that a draw was agreed."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..records.facts import cause_in, side_called
from ..records.game import Game
from ..records.tags import Tag
from ..rules import Side
from ..rules.outcome import DRAW
from ..text import name_key
from ..text.errors import quote
from .spelling import RESULT, parse_result, plain

_SIGNS = {"x": Side.CROSS, "×": Side.CROSS, "o": Side.RING, "○": Side.RING, "kreis": Side.RING}
_WHO = r"[^\W\d_][\w.'’]{0,30}(?:[ -]\w[\w.'’]{0,30}){0,3}?"
_RESIGNS = (
    r"(?:has |have )?resign(?:s|ed|ation)?|g[ia]ves? up|concede[sd]?|res\.|aufg\."
    r"|(?:hat |haben )?aufgegeben|g(?:ibt|eben|ab|aben) auf|aufgabe"
)
_HOW = (
    r"(?: (?:by (?:resignation|forfeit|default|time ?out)|on time|- game abandoned"
    r"|durch (?:aufgabe|zeitüberschreitung)|auf zeit|kampflos))?"
)
_DRAWN = (
    r"(?:agreed |game )?drawn?(?: (?:was )?agreed| by agreement)?|agreed? (?:to|on) a draw"
    r"|(?:einigung auf )?(?:remis|unentschieden)(?: (?:vereinbart|gegeben|durch einigung|nach vereinbarung))?"
)
_ENDING = re.compile(
    rf"""\s*[(\[]?(?:(?:and|und)\s+)?(?:
        (?P<label>(?:result|(?:final\ )?score|ergebnis|resultat|endstand)\s?[:=]?[\s;,]*)(?={RESULT})
      | (?:(?:the\ )?winner|sieger(?:in)?|gewinner(?:in)?)(?:\s?:|\ ist?\ )\s*
        (?P<winner>(?-x:{_WHO}))(?=[.!]?\s*$)
      | (?:(?:result|ergebnis|resultat)\s?:[\s;,]*)?(?:
            (?P<drawn>(?-x:{_DRAWN}))
          | (?:(?P<who>(?-x:{_WHO}))\s+)??(?:
                (?P<resigns>(?-x:{_RESIGNS}))
              | (?P<wins>wins?|won|gewinn(?:t|en)|siegt|hat\ gewonnen)(?-x:{_HOW})
              | (?P<loses>loses?|lost|verlier(?:t|en)|hat\ verloren|ran\ out\ of\ time)(?-x:{_HOW})
            )
        )[.!]*[)\]]?(?=\s*(?:$|[.,;:{{(\[-]|1\.\s*[a-l][0-9]|{RESULT}))
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_ONLY_RESULT = re.compile(rf"[\s.,;:-]*\(?(?:{RESULT})?\)?[\s.;,]*(?:\{{.*)?")


class StatedEnding(NamedTuple):
    """Words that end a game, which stop at the index `end`.

    With no `result`, the side to move resigned, unless the words leave it `unclear` who is meant.
    """

    end: int
    result: str | None = None
    unclear: bool = False
    is_label: bool = False  # like "Result:", which only announces one
    cause: str = ""  # "time" or "forfeit"


def side_named(word: str) -> Side | None:
    """The side that `word` names: one of ours or of chess, in English or German, or its sign."""
    return side_called(word) or _SIGNS.get(word.lower())


def ending_at(text: str, index: int, game: Game) -> StatedEnding | None:
    """The ending that `text` states at `index`, if any. `game` gives the players' names."""
    found = _ENDING.match(text, index)
    if not found:
        return None
    if found["label"] or found["drawn"]:
        return StatedEnding(found.end(), DRAW if found["drawn"] else None, is_label=bool(found["label"]))
    who = found["who"] or found["winner"] or ""
    if found["winner"] and parse_result(who) == DRAW:
        return StatedEnding(found.end(), DRAW)
    side = side_meant(who, game)
    cause = cause_in(found[0])
    if side:
        winner = side if found["wins"] or found["winner"] else side.other
        return StatedEnding(found.end(), winner.result, cause=cause)
    is_typo = re.search(r"\b[a-z][0-9]", who, re.IGNORECASE)
    is_wish = (found["wins"] or found["loses"]) in (
        "win",
        "lose",
        "gewinnen",
        "verlieren",
    )  # may the best win
    if is_typo or is_wish:
        return None
    return StatedEnding(found.end(), unclear=bool(who) or not found["resigns"], cause=cause)


def side_meant(who: str, game: Game) -> Side | None:
    """The side that `who` stands for: a side's name, a player's, or some words of one player's name alone.

    None if it fits neither side, or both: "Team" could be short for Teamwork as well as for Team A.
    """
    words = _words_of(who)
    names = {side: _words_of(game.player(side)) for side in Side}
    meant = {side for side in Side if words and words == names[side]}
    called = side_named(who)
    if meant and re.fullmatch(r"\w+ (?:\w|one|two)", " ".join(words)):
        called = None  # somebody who is entered as Player 1 may have either side
    if not meant:
        fitting = {side for side in Side if words and set(words) <= set(names[side])}
        similar = {side for side in Side if all(_starts_one_of(word, names[side]) for word in words)}
        meant = similar if fitting else set()
    if called:
        meant.add(called)
    return meant.pop() if len(meant) == 1 else None


def _words_of(name: str) -> list[str]:
    return re.findall(r"[^\s,.]+", name_key(plain(name[:200]).replace("’", "'")))


def _starts_one_of(start: str, words: list[str]) -> bool:
    return any(word.startswith(start) for word in words)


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


def with_ending(claims: list[Tag], words: Tag, game: Game, resigner: Side) -> list[Tag]:
    """The claims to a result once the ending in `words` is counted. Raises if it contradicts one.

    A bare "resigns" is `resigner`'s, but yields to either side's win: people also resign just after their
    own move. Words that leave it unclear who won need a result beside them.
    """
    ending = ending_at(plain(words.value), 0, game)  # again, since a sheet may name its players late
    if ending and ending.result:
        other = next((claim for claim in claims if claim.value != ending.result), None)
        if other:
            raise words.blame("two_results", first=quote(words.value), second=other.value)
        return [words._replace(value=ending.result)]
    if claims and claims[0].value == DRAW:
        raise words.blame("two_results", first=quote(words.value), second=DRAW)
    if claims or game.position.outcome():
        return claims
    if not ending or ending.unclear:
        raise words.blame("who_won", text=quote(words.value))
    return [words._replace(value=resigner.other.result)]
