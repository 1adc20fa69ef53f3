"""Lines of moves with no tags or numbers: one game that was wrapped, or a game a line?"""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..records.comments import ANY_MOVE
from ..records.lines import Line, Lines
from ..records.tags import RESULT
from ..rules import IllegalMoveError, Position

_LOOK_AHEAD = 50
_ASIDE = re.compile(r"\{[^{}]*\}|\([^()]*\)")
_RESULT = re.compile(rf"\s{RESULT}")


def moves_on(text: str) -> list[str]:
    """Those outside comments and variations, at a glance."""
    return [move.replace("-", "") for move in ANY_MOVE.findall(_ASIDE.sub(" ", text[:5000]))]


def played(position: Position, moves: Iterable[str]) -> Position | None:
    try:
        return position.play(*moves)
    except IllegalMoveError:
        return None


def is_bare(line: Line) -> bool:
    return not line.start and ANY_MOVE.match(line.plain.lstrip()) is not None


def could_be_games(lines: Lines, position: Position) -> tuple[bool, bool]:
    """Whether the lines after a game's first could be games, and whether they could go on with that one.

    A move or a pair of moves a line is a score sheet.
    """
    coming, empty = [], Position(position.rules)
    for line in lines.ahead(_LOOK_AHEAD):
        if line.gap or not is_bare(line):
            break
        coming.append(moves_on(line.plain))
        if _RESULT.search(line.plain):
            break
    apart = max([position.ply, *map(len, coming)]) > 2 and bool(played(empty, coming[0]))
    joined: Position | None = position
    for moves in coming:
        if joined and not joined.outcome():
            joined = played(joined, moves)
    return apart, joined is not None or not all(played(empty, moves) for moves in coming)
