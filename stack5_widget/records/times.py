"""Time in records, as PGN has it: the TimeControl tag, and [%clk] and [%emt] in a comment's text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from ..rules import Side

if TYPE_CHECKING:
    from .game import Game
    from .node import Node

Command: TypeAlias = Literal["clk", "emt"]  # the time left after a move, and the time that it took

_NUMBER = r"[0-9]{1,6}(?:[.,][0-9]{1,6})?"
_CONTROL = re.compile(rf"\s*({_NUMBER})(?:\s*[+ ]\s*({_NUMBER}))?\s*")  # a link reads + as a space
_TIME = re.compile(r" ?\[%(clk|emt)\s+(?:([0-9]{1,4}):)?([0-9]{1,2}):([0-9]{1,2}(?:\.[0-9]{1,9})?)\s*\]")
_MOST_MINUTES = 24 * 60


class TimeControl(NamedTuple):
    """Each side's seconds for the game, and those it gains with every move.

    >>> control = TimeControl.parse("2.5+3")
    >>> control.tag, str(control)
    ('150+3', '2.5+3')
    """

    seconds: float
    increment: float

    @classmethod
    def parse(cls, text: object) -> TimeControl:
        """The control written like '5+3': minutes for the game, and seconds for each move."""
        minutes, increment = _numbers(text)
        if not (0 < minutes <= _MOST_MINUTES and increment <= 3600):
            raise ValueError(
                f"clock must be minutes for the game and seconds for each move, like '5+3', not {text!r:.60}."
            )
        return cls(round(60 * minutes, 3), increment)

    @classmethod
    def of(cls, game: Game) -> TimeControl | None:
        """The control in the game's TimeControl tag, if it has one that can be read."""
        seconds, increment = _numbers(game.tags.get("TimeControl"))
        return cls(seconds, increment) if seconds else None

    @property
    def tag(self) -> str:
        """The value for the TimeControl tag, which counts seconds where people count minutes."""
        return f"{self.seconds:g}+{self.increment:g}"

    def __str__(self) -> str:
        return f"{round(self.seconds / 60, 6):g}+{self.increment:g}"


def time_in(comment: str, command: Command) -> float | None:
    """The seconds that `command` gives in `comment`, if it is there."""
    for name, hours, minutes, seconds in _TIME.findall(comment):
        if name == command:
            return round(3600 * int(hours or 0) + 60 * int(minutes) + float(seconds), 6)
    return None


def with_time(comment: str, command: Command, seconds: float | None) -> str:
    """`comment` with this time in place of any that it had for `command`. None only takes that out.

    >>> with_time("Risky. [%clk 0:05:00]", "clk", 61.25)
    'Risky. [%clk 0:01:01.25]'
    """
    rest = _TIME.sub(lambda found: "" if found[1] == command else found[0], comment).strip()
    if seconds is None:
        return rest
    whole, thousandths = divmod(round(1000 * seconds), 1000)
    fraction = f".{thousandths:03}".rstrip(".0")
    text = f"{whole // 3600}:{whole // 60 % 60:02}:{whole % 60:02}{fraction}"
    return f"{rest} [%{command} {text}]".lstrip()


def without_times(comment: str) -> str:
    """`comment` without its [%clk] and [%emt], which leaves what a person wrote."""
    return _TIME.sub("", comment).strip() if _TIME.search(comment) else comment


def clocks_at(node: Node) -> dict[Side, float]:
    """What each side's clock showed after this move, as far as the record says."""
    control = TimeControl.of(node._game)
    clocks = dict.fromkeys(Side, control.seconds) if control else {}
    side = node.position.turn.other
    for move in (node, node.parent):
        if move and move.parent:
            left = move.clock
            if left is None:
                clocks.pop(side, None)
            else:
                clocks[side] = left
        side = side.other
    return clocks


def thinking_times(game: Game) -> Iterator[float | None]:
    """The seconds that each move of the main line took: as stated, or else as the clocks tell."""
    control = TimeControl.of(game)
    start = control.seconds if control else None
    before = [start, start]  # each side's clock before its move
    for ply, node in enumerate(game.mainline()):
        took = time_in(node.comment, "emt")
        had = before[ply % 2]
        left = node.clock
        if took is None and control and had is not None and left is not None:
            took = max(0, round(had + control.increment - left, 3))
        before[ply % 2] = left
        yield took


def _numbers(text: object) -> tuple[float, float]:
    """The two numbers in text like '5+3'. Zeros for anything else."""
    found = _CONTROL.fullmatch(text) if isinstance(text, str) else None
    if not found:
        return 0.0, 0.0
    first, second = (float(number.replace(",", ".")) for number in found.groups("0"))
    return first, second


def comments_of(node: Node) -> str:
    """All that was written before and after a move, without the times."""
    return " ".join(filter(None, (node.comment_before, without_times(node.comment))))
