"""The columns of a table that say who played and who won: their names, byes, forfeits and board numbers."""

from __future__ import annotations

import re

from ...records.facts import FORFEITS, PLAYER_TAGS, player_in, side_called
from ...records.game import Game
from ...records.identity import ID_TAG
from ...records.tags import Heading, Tag
from ...rules import Side
from ...rules.outcome import UNFINISHED
from ...text import name_key
from ...text.errors import quote
from ..endings import side_meant
from ..result_tags import gives_result, result_kind
from ..spelling import RESULT, parse_score, plain, simplified
from ..typed_tags import TypedTag
from .layout import STARTS_WITH_MOVE, role_of

# These name the players only side by side in a heading. As tags they could mean anything.
_OTHER_PLAYERS = [("kreuz", "kreis"), ("x", "o"), ("p1", "p2"), ("home", "away"), ("heim", "gast")]
_OUR_PLAYERS = ("crosses", "cross", "kreuz", "kreuze", "rings", "ring", "ringe")
_NOBODY = ("", "-", "?", "bye", "free", "no game", "not paired", "freilos", "spielfrei")
_FULL_RESULT = re.compile(rf"(?=.{{4}}|.[-:].){RESULT}")
_STARTER = re.compile(
    r"(?:who )?(?:start(?:s|ed|er|ing player)|beg(?:ins|an|innt)|(?:went|goes|moved|moves) first|first)"
    r"|first move|startspieler(?:in)?|anzug"
)


def with_players_named(names: list[str]) -> list[str]:
    """`names` with our own for the players' columns, in place of ones like White or Player 1."""
    words = [simplified(name) for name in names]
    places = [(name, str(index)) for index, name in enumerate(names)]
    columns = [int(place) for place in (player_in(places, side) for side in Side) if place]
    for pair in _OTHER_PLAYERS:
        if set(pair) <= set(words) and all(words[column] in pair for column in columns):
            columns = [words.index(word) for word in pair]
    if len(columns) < 2 or all(words[column] in _OUR_PLAYERS for column in columns):
        return names
    ours = dict(zip(columns, PLAYER_TAGS.values(), strict=True))
    return [ours.get(index, name) for index, name in enumerate(names)]


def heads_results(names: list[str]) -> bool:
    """Whether `names` has a column for each player, and one for the result."""
    return any(map(gives_result, names)) and set(map(side_called, with_players_named(names))) >= set(Side)


def is_nobody(name: str) -> bool:
    """Whether `name` is what a list of pairings puts opposite a player who has a bye."""
    return name_key(plain(name)).strip("()") in _NOBODY


def check_no_moves(tags: list[TypedTag]) -> None:
    """Raise if a tag holds moves, which under an unknown heading must not pass for a name or a note."""
    for tag in tags:
        if tag.name != ID_TAG and STARTS_WITH_MOVE.match(plain(tag.value)):
            raise tag.blame("moves_elsewhere", name=quote(tag.name))


def check_no_result(tags: list[TypedTag], game: Game) -> None:
    """Raise if `game` is unfinished although a column with an unknown heading holds a result."""
    for tag in tags:
        value = simplified(tag.value)
        is_points = simplified(tag.name) in ("points", "punkte") and value in ("1", "0", "0.5", "0,5", "½")
        if (is_points or _FULL_RESULT.fullmatch(value)) and game.result == UNFINISHED:
            raise tag.blame("result_elsewhere", name=quote(tag.name))


def check_starter(tags: list[TypedTag], game: Game, counts_players: bool) -> None:
    """Raise if a column says that the second player began, since the first is taken to have crosses.

    A table that `counts_players` as 1 and 2 may say so by the first one's side.
    """
    for tag in tags:
        name = tag.name.lower()
        is_about_start = _STARTER.fullmatch(name) or (counts_players and role_of(name) == "side")
        if is_about_start and side_meant(tag.value, game) is Side.RING:
            raise tag.blame("rings_began", name=quote(tag.name), text=quote(tag.value))


def note_bye(heading: Heading, other_tags: list[Tag]) -> None:
    """In a row with one player, move what stands in place of the result, such as 1, to the tag Bye."""
    players = [player_in(heading.tags.items(), side) for side in Side]
    if sum(map(is_nobody, players)) != 1:
        return
    for tag in _scores(heading, other_tags):
        if not parse_score(tag.value):
            heading.tags["Bye"] = tag.value
            _drop(tag, heading, other_tags)


def take_forfeit(heading: Heading, other_tags: list[Tag]) -> str | None:
    """Take a score like +/- out of the Result, where it would be refused, and give it."""
    for tag in _scores(heading, other_tags)[:1]:
        score = parse_score(tag.value)
        if score in FORFEITS:
            _drop(tag, heading, other_tags)
            return score
    return None


def _scores(heading: Heading, other_tags: list[Tag]) -> list[Tag]:
    """The row's Result, and then its tags like Score."""
    result = [heading.special["Result"]] if "Result" in heading.special else []
    return result + [tag for tag in other_tags if result_kind(tag.name) == "score"]


def _drop(score: Tag, heading: Heading, other_tags: list[Tag]) -> None:
    if score in other_tags:
        other_tags.remove(score)
    else:
        del heading.special["Result"]
