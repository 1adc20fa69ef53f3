"""Tags as people type them above a game or a score sheet: `Event: Club night`."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..records.comments import ANY_MOVE
from ..records.facts import PLAYER_TAGS
from ..records.lines import Line
from ..records.spelling import plain
from ..records.tags import Tag
from .endings import side_named

_USUAL = (
    "event|site|date|round|result|board|tiles|line|cross(?:es)?|rings?|white|black|(?:player|spieler) [12]"
    "|turnier|veranstaltung|ort|datum|runde|ergebnis|resultat|brett|spielplan|spielsteine|kreuze?|ringe"
    "|wei(?:ß|ss)|schwarz"
)
_IS_USUAL = re.compile(_USUAL, re.IGNORECASE)
_NAME = r"[^\W\d_][^\W\d]{0,29}(?:[ -][^\W\d]{1,30}\.?){0,2}"
_NAMED = re.compile(rf"(?:({_USUAL})\s?:|({_NAME})\s?:(?!\S))\s*(.*)", re.IGNORECASE | re.DOTALL)
_NEXT_NAME = re.compile(rf"(?<=\S)[\s,]{{1,40}}(?=(?:{_USUAL}):)", re.IGNORECASE)
_FIRST_COMMA = re.compile(rf"^\s*({_USUAL}|{_NAME}:),", re.IGNORECASE)


def is_usual(name: str) -> bool:
    """Whether a tag or a column of this name is known to describe a whole game."""
    return _IS_USUAL.fullmatch(name) is not None


def typed_tags(line: Line) -> list[Tag]:
    """The tags that are all there is on a line of a record."""
    text = line.text[line.start :]
    if len(text) > 1000:
        return []
    if _FIRST_COMMA.match(text):
        return tags_in_cells(_FIRST_COMMA.sub(r"\1\t", text).rstrip(", ").split("\t"), line)
    return tags_in_cells(re.split("[;\t]", text), line) or tags_in_cells([text], line)


def tags_in_cells(cells: list[str], line: Line) -> list[Tag]:
    """Of cells like `Event: Club night`, or `Event:` and `Club night`. Empty if there is anything else."""
    texts = [piece for cell in cells for piece in _NEXT_NAME.split(cell.strip()) if piece]
    tags = []
    while texts:
        text = texts.pop(0)
        if not (found := _NAMED.fullmatch(text)) and not (is_usual(text) and texts):
            return []
        name, value = (found[1] or found[2], found[3]) if found else (text, "")
        if not value and texts and not texts[0].endswith(":"):
            value = texts.pop(0)
        if ANY_MOVE.match(plain(value).lstrip("0123456789.) ")) or (not found and is_usual(value)):
            return []
        side = side_named(name)
        tags.append(Tag(PLAYER_TAGS[side] if side else name, value, line.number, 1))
    return tags


def add_new(tags: dict[tuple[bool, str], Tag], more: list[Tag]) -> bool:
    """False, with none added, if there are none or one is there already. A field left blank is no tag."""
    keys = [tag.key for tag in more]
    if not more or len(set(keys)) < len(keys) or any(key in tags for key in keys):
        return False
    tags.update({tag.key: tag for tag in more if tag.value})
    return True


def names_players(tags: Iterable[Tag]) -> bool:
    return {tag.name for tag in tags} >= set(PLAYER_TAGS.values())


def moveless_length(rows: list[tuple[int, list[Tag]]]) -> int:
    """How many rows head a game with no moves, such as a forfeit, if the next game's players follow.

    Each row is a line's number and its tags.
    """
    seen: list[Tag] = []
    gap = 0
    for index, (number, tags) in enumerate(rows):
        if names_players(seen):
            gap = index if number > rows[index - 1][0] + 1 else gap
            if {tag.key for tag in tags} & {tag.key for tag in seen}:
                length = gap or index
                return length if names_players(tag for _, later in rows[length:] for tag in later) else 0
        seen += tags
    return 0
