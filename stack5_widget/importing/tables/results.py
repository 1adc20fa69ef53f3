"""Tables of results, which name two players a row and need no moves."""

import re

from ...records.facts import FORFEITS, PLAYER_TAGS, side_called
from ...records.heading import Heading
from ...records.tags import MOVE, parse_score, plain
from ...text import name_key
from ...text.errors import quote
from ..typed_tags import TypedTag

_ALSO_PLAYERS = (
    ("white", "black"),
    ("weiß", "schwarz"),
    ("player 1", "player 2"),
    ("spieler 1", "spieler 2"),
)
_MOVES = re.compile(rf"\s*(?:[0-9]{{1,3}}[.)]?\s*)?{MOVE}", re.IGNORECASE)


def as_results_heading(names: list[str]) -> list[str] | None:
    """`names` with our own for the players' columns. None unless it has those two, and the result's."""
    for pair in _ALSO_PLAYERS:
        if {name.lower() for name in names}.issuperset(pair) and not any(map(side_called, names)):
            ours = dict(zip(pair, PLAYER_TAGS.values(), strict=True))
            names = [ours.get(name.lower(), name) for name in names]
    has_result = any(TypedTag(name, "", 0, 0).meaning == "Result" for name in names)
    return names if has_result and set(map(side_called, names)).issuperset(PLAYER_TAGS) else None


def check_no_moves(tags: list[TypedTag]) -> None:
    """Raise if a tag holds moves, which under an unknown heading must not pass for a name or a note."""
    for tag in tags:
        if _MOVES.match(plain(tag.value)):
            raise tag.blame("moves_elsewhere", name=quote(tag.name))


def is_nobody(name: str) -> bool:
    """Whether `name` is what a list of pairings puts opposite a player who has a bye."""
    return name_key(plain(name)) in ("", "-", "?", "bye", "free", "freilos", "spielfrei")


def note_bye(heading: Heading) -> None:
    """In a row with one player, move what stands in place of the result, such as 1, to the tag Bye."""
    players = [name for tag, name in heading.tags.items() if side_called(tag) and not is_nobody(name)]
    tag = heading.special.get("Result")
    if len(players) == 1 and tag and not parse_score(tag.value):
        heading.tags["Bye"] = heading.special.pop("Result").value


def take_forfeit(heading: Heading) -> str | None:
    """Take a score like +/- out of the Result, where it would be refused, and give it."""
    tag = heading.special.get("Result")
    score = parse_score(tag.value) if tag else None
    if score in FORFEITS:
        del heading.special["Result"]
        return score
    return None
