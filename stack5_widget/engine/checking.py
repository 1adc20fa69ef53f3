"""Checks the moves of recorded games, far faster than `rules` can."""

from collections.abc import Callable

from ..rules import Ending, Position, Rules
from ..rules.outcome import DRAW, UNFINISHED
from .backends.boards import board_for
from .backends.loading import load
from .kernel.layout import ILLEGAL

# By the code that the kernel's `replay` gives.
_ENDINGS = (None, Ending.LINE, Ending.OPPONENT_LINE, Ending.BOTH_LINES, Ending.NO_TILES, Ending.BLOCKED)
Check = Callable[[list[int]], tuple[Ending | None, str] | None]


def checker(rules: Rules) -> Check:
    """A function that checks one game under `rules`. It is for one thread at a time.

    It takes the moves, which must be tiles of this board, each as `encode(move, 0)`. It returns the game's
    ending and result, or None if a move is illegal.
    """
    replay = load("replay", None).replay
    import numpy as np

    board = board_for(Position(rules))

    def check(tiles: list[int]) -> tuple[Ending | None, str] | None:
        code = replay(board, np.array(tiles, np.int64))
        if code == ILLEGAL:
            return None
        ending = _ENDINGS[code]
        if ending is None:
            return None, UNFINISHED
        if ending in (Ending.NO_TILES, Ending.BLOCKED):
            return ending, DRAW
        last_mover_won = ending is Ending.LINE
        crosses_moved_last = len(tiles) % 2 == 1
        return ending, "1-0" if last_mover_won == crosses_moved_last else "0-1"

    return check
