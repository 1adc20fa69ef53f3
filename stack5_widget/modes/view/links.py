"""Links: a place and its settings as text, like `play?level=7&side=cross`.

`docs/reference/hosting.md` lists them.
A link is data. Each field is read as a number, a choice, moves or plain text, and nothing else.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode

from ...classroom.assignment import Assignment
from ...picture import Scene
from ...records import Game
from ...rules import Position, Rules, check_range
from ...rules.options import RANGES, STANDARD
from ...rules.outcome import UNFINISHED
from ...text import clipped
from ...text.errors import UserError
from ...text.packing import LONGEST_LINK
from .blocks import resized

FORMAT = 1  # a link of a later format says so with `v=`

_BOARD = ("size", "tiles", "line", "moves")
_FIELDS = {  # the places, and what a link to each may hold
    "menu": (),
    "play": (*_BOARD, "level", "side", "coach", "start", "clock"),
    "view": (*_BOARD, "ply", "tried", "result"),
    "editor": (*_BOARD, "arrows", "marks", "caption"),
    "learn": ("lesson", "task"),
    "puzzles": ("plies", "theme", "defence", "topic", "task"),
    "assignment": ("data", "id", "task"),
    "set": (),
    "question": (*_BOARD, "arrows", "marks", "caption", "hint", "kind", "answers", "cells", "replaces"),
    "share": ("id",),
    "gradebook": ("id", "view"),
}


class Link(NamedTuple):
    """A place in a home, with its settings. Reading a field that will not do raises a UserError."""

    place: str
    fields: Mapping[str, str]

    @classmethod
    def parse(cls, text: str) -> Link:
        """Read a link, with or without its `#`. An unknown place or field is refused."""
        if len(text) > LONGEST_LINK:
            raise UserError("link.long")
        place, _, query = text.removeprefix("#").partition("?")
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
        return f"{self.place}?{urlencode(self.fields, safe=',/')}".rstrip("?")


def agreed_result(game: Game) -> str:
    """The game's result if the moves do not tell it, as after a resignation; else ''."""
    return "" if game.position.outcome() or game.result == UNFINISHED else game.result
