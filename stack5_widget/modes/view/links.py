"""Links: a place and its settings as text, like `play?level=7&side=cross`.

`docs/reference/home.md` lists them.
A link is data. Each field is read as a number, a choice, moves or plain text, and nothing else.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode

from ...classroom.assignment import Assignment
from ...collection.versions import PARTED_TAG
from ...picture import Scene
from ...records import Game
from ...records.facts import TERMINATIONS, ending_of, seating_of
from ...records.identity import game_id
from ...rules import Position, Rules, check_range
from ...rules.options import RANGES, STANDARD
from ...rules.outcome import UNFINISHED
from ...storage.ids import is_id
from ...text import clipped
from ...text.errors import UserError
from ...text.packing import LONGEST_LINK
from .blocks import resized

FORMAT = 2
# A link with one of these fields says `v=2`.
_SINCE_FORMAT_2 = ("game", "grown", "ended", "earlier", "course")

_BOARD = ("size", "tiles", "line", "moves")
_FIELDS = {  # the places, and what a link to each may hold
    "menu": (),
    "play": (*_BOARD, "level", "side", "coach", "start", "clock", "game", "grown"),
    "view": (*_BOARD, "ply", "tried", "result", "game", "ended"),
    "moments": (*_BOARD, "result", "game", "ended", "side", "moment", "task"),
    "editor": (*_BOARD, "arrows", "marks", "caption"),
    "learn": ("course", "lesson", "task"),
    "puzzles": ("plies", "theme", "defence", "topic", "task"),
    "assignment": ("data", "id", "task", "earlier"),
    "set": (),
    "question": (*_BOARD, "arrows", "marks", "caption", "hint", "kind", "answers", "cells", "replaces"),
    "share": ("id",),
    "gradebook": ("id", "view"),
}
_FREE_TEXT = ("caption", "hint")  # fields that may end in punctuation of their own
_PUNCTUATION = ".,;:!)]>"  # that a sentence puts after a link
# What chats, mail programs and advertisers add to a link, to count its clicks.
_TRACKING = re.compile(
    r"[?&](?:(?:utm|mc|mtm|pk|hsa|vero|oly)_\w+|\w+clid|[gw]braid|igsh(?:id)?|_ga|_gl|_hs\w+|mkt_tok|mibextid"
    r"|srsltid|si|ref|ref_src|trk|authuser|usp)=[^&?]*",
    re.IGNORECASE,
)


class Link(NamedTuple):
    """A place in a home, with its settings. Reading a field that will not do raises a UserError."""

    place: str
    fields: Mapping[str, str]

    @classmethod
    def parse(cls, text: str) -> Link:
        """Read a link, with or without the address before its `#`. An unknown place or field is refused.

        What a chat has added is passed over: tracking fields, and the punctuation of a sentence.

        >>> Link.parse("https://example.org/#play?level=3&utm_source=chat")
        Link(place='play', fields={'level': '3'})
        """
        if len(text) > LONGEST_LINK:
            raise UserError("link.long")
        place, query = _place_and_query(text)
        pairs = parse_qsl(query, keep_blank_values=True)
        link = cls(place or "menu", dict(pairs))
        if link.number("v", FORMAT, 1) > FORMAT:
            raise UserError("link.later")
        if link.place not in _FIELDS:
            raise UserError("link.part", part=clipped(unquote(place), 40))
        for name, value in pairs:
            is_known = name in (*_FIELDS[link.place], "lang", "v")
            is_contradicted = value != link.fields[name]  # by a later field of the same name
            if is_contradicted or not is_known:
                raise UserError("link.part", part=clipped(f"{name}={value}", 40))
        return link

    @classmethod
    def to(cls, place: str, position: Position, **more: str | int) -> Link:
        """A link to `position` at a place. What is standard, empty or 0 is left out."""
        rules = position.rules
        fields = {
            **more,
            "size": "" if rules.width == rules.height == STANDARD.width else f"{rules.width}x{rules.height}",
            "tiles": "" if rules.tiles == STANDARD.tiles else rules.tiles,
            "line": "" if rules.line == STANDARD.line else rules.line,
            "moves": ",".join(map(str, position.moves)),
        }
        return cls(place, {name: str(value) for name, value in fields.items() if value})

    @classmethod
    def to_game(cls, place: str, game: Game, **more: str | int) -> Link:
        """A link to "play" or "view" the game's main line.

        It names the game once a tile has been played in it. Before that, it only sets up a game for anybody.
        """
        seating = seating_of(game)
        has_begun = len(game) > (seating.start if seating else 0)
        if has_begun:
            more["game"] = linked_id(game)
        if place == "view":
            more["result"] = agreed_result(game)
            more["ended"] = ending_of(game) if ending_of(game) in TERMINATIONS else ""
        elif seating and seating.opponent == "auto" and seating.level and has_begun:
            more["grown"] = f"{seating.level:g}"
        return cls.to(place, game.position, **more)

    @classmethod
    def to_course(cls, course: str, **more: str) -> Link:
        """A link to a course. That on the rules goes unnamed, so that every release opens its links."""
        return cls("learn", more if course == "rules" else {"course": course, **more})

    @classmethod
    def to_assignment(cls, assignment: Assignment) -> Link | None:
        """A link that holds the whole assignment, or None if that would be too long."""
        link = cls("assignment", {"data": assignment._letters})
        return link if len(str(link)) <= LONGEST_LINK else None

    @contextmanager
    def reading(self, name: str) -> Iterator[str]:
        """Give a field's text, or ''. A ValueError within the block is blamed on the field."""
        try:
            yield self.fields.get(name, "")
        except UserError:
            raise
        except ValueError:
            raise UserError("link.part", part=clipped(f"{name}={self.fields.get(name, '')}", 40)) from None

    def number(self, name: str, default: int, least: int, most: int | None = None) -> int:
        """A field as a whole number within limits, or `default` if it is empty."""
        with self.reading(name) as text:
            return check_range(name, int(text), least, most) if text else default

    def game_id(self) -> str:
        """The id of the game that the link is to, or '' if it names none."""
        with self.reading("game") as id:
            if id and not is_id(id):
                raise ValueError(id)
            return id

    def listed(self, name: str) -> list[str]:
        """A field's items, which commas separate."""
        return [item for item in self.fields.get(name, "").split(",") if item]

    def position(self) -> Position:
        """The position that the link's rules and moves lead to."""
        tiles = self.number("tiles", STANDARD.tiles, *RANGES["tiles"])
        line = self.number("line", STANDARD.line, *RANGES["line"])
        rules = Rules(tiles=tiles, line=line)
        with self.reading("size") as size:
            return self.played("moves", Position(resized(rules, size) if size else rules))

    def drawn(self, position: Position) -> Scene:
        """The position with the link's arrows and marks."""
        with self.reading("arrows"):
            arrows = position.diagram(arrows=self.listed("arrows")).arrows
        with self.reading("marks"):
            return position.diagram(arrows=arrows, marks=self.listed("marks"))

    def played(self, name: str, position: Position) -> Position:
        """`position` after the moves in a field."""
        for move in self.listed(name):
            try:
                position = position.play(move)
            except ValueError:
                raise UserError("link.move", part=clipped(move, 40)) from None
        return position

    def __str__(self) -> str:
        fields = {name: value for name, value in self.fields.items() if name != "v"}
        query = urlencode(fields, safe=",/")
        if any(name in fields for name in _SINCE_FORMAT_2):
            # First, so that an older release asks for an update even if the link's end is cut.
            query = f"v=2&{query}"
        if query and not query[-1].isalnum():  # a chat would take that for the sentence's punctuation
            query += "&v=2" if query.startswith("v=2&") else "&v=1"
        return f"{self.place}?{query}" if query else self.place


def _place_and_query(text: str) -> tuple[str, str]:
    """The two parts of a link, without what chats and mail programs have added."""
    text = text.strip()
    if text.startswith(("#", "http://", "https://")):
        text = text.partition("#")[2]
    text = _TRACKING.sub("", text.replace("&amp;", "&"))
    last_field = re.split("[?&]", text.rpartition("=")[0])[-1]
    if last_field not in _FREE_TEXT:
        text = text.rstrip(_PUNCTUATION)
    place, *query = re.split("[?&]", text, maxsplit=1)
    return place, "".join(query)


def linked_id(game: Game) -> str:
    """The id by which links name a game, or ''. Versions that have parted all go by their first id."""
    id = game.tags.get(PARTED_TAG) or game_id(game.tags)
    return id if is_id(id) else ""


def agreed_result(game: Game) -> str:
    """The game's result if the moves do not tell it, as after a resignation; else ''."""
    return "" if game.position.outcome() or game.result == UNFINISHED else game.result
