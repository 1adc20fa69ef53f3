"""Tables of results, which name two players a row and need no moves."""

import re

from ...records.comments import MOVE
from ...records.facts import FORFEITS, PLAYER_TAGS, side_called
from ...records.spelling import plain
from ...records.tags import Heading, Tag, parse_score
from ...text import name_key
from ...text.errors import quote

_ALSO_PLAYERS = (
    ("white", "black"),
    ("weiß", "schwarz"),
    ("player 1", "player 2"),
    ("spieler 1", "spieler 2"),
)
_MOVES = re.compile(rf"\s*(?:[0-9]{{1,3}}[.)]?\s*)?{MOVE}", re.IGNORECASE)


def as_results_heading(names: list[str]) -> list[str] | None:
    """With our own names for the players' columns. None unless it has those two, and the result's."""
    for pair in _ALSO_PLAYERS:
        if {name.lower() for name in names}.issuperset(pair) and not any(map(side_called, names)):
            ours = dict(zip(pair, PLAYER_TAGS.values(), strict=True))
            names = [ours.get(name.lower(), name) for name in names]
    has_result = any(Tag(name, "", 0, 0).meaning == "Result" for name in names)
    return names if has_result and set(map(side_called, names)).issuperset(PLAYER_TAGS) else None


def check_no_moves(tags: list[Tag]) -> None:
    """Moves under a heading that we do not know must not pass for a name or a note."""
    for tag in tags:
        if _MOVES.match(plain(tag.value)):
            raise tag.blame("moves_elsewhere", name=quote(tag.name))


def is_nobody(name: str) -> bool:
    """As a list of pairings names the opponent of one who has a bye."""
    return name_key(plain(name)) in ("", "-", "?", "bye", "free", "freilos", "spielfrei")


def note_bye(heading: Heading) -> None:
    """What stands in the place of a bye's result, such as 1, is kept as a tag."""
    players = [name for tag, name in heading.tags.items() if side_called(tag) and not is_nobody(name)]
    if len(players) == 1 and (tag := heading.special.get("Result")) and not parse_score(tag.value):
        heading.tags["Bye"] = heading.special.pop("Result").value


def take_forfeit(heading: Heading) -> str | None:
    """A score like +/- leaves the Result, where it would be refused."""
    tag = heading.special.get("Result")
    if tag and (score := parse_score(tag.value)) in FORFEITS:
        del heading.special["Result"]
        return score
    return None
