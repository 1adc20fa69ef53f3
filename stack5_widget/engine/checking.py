"""Checks the moves of recorded games, far faster than `rules` can."""

from collections.abc import Callable

from ..rules import Ending, Position, Rules
from ..rules.outcome import DRAW, UNFINISHED
from .backends.boards import board_for
from .backends.loading import load
from .kernel.layout import ILLEGAL

_ENDINGS = (None, Ending.LINE, Ending.OPPONENT_LINE, Ending.BOTH_LINES, Ending.NO_TILES, Ending.BLOCKED)
Check = Callable[[list[int]], tuple[Ending | None, str] | None]


def checker(rules: Rules) -> Check:
    """From tiles of this board, as `encode(move, 0)`, to the ending and result; None if one is illegal.

    It is for one thread at a time.
    """
    replay = load("replay", None).replay
    import numpy as np

    board = board_for(Position(rules))

    def check(tiles: list[int]) -> tuple[Ending | None, str] | None:
        if (code := replay(board, np.array(tiles, np.int64))) == ILLEGAL:
            return None
        if (ending := _ENDINGS[code]) in (None, Ending.NO_TILES, Ending.BLOCKED):
            return ending, DRAW if ending else UNFINISHED
        return ending, "1-0" if (ending is Ending.LINE) == len(tiles) % 2 else "0-1"

    return check
