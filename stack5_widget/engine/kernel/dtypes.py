"""The records that Python and the kernel share. `layout` explains the words, and needs no numpy."""

from typing import Any

import numpy as np

from .layout import (
    CELLS,
    CHANGES,
    FEATURES,
    HIDDEN,
    INPUTS,
    KINDS,
    LAST_PHASE,
    LINES,
    MASKS,
    MOVES,
    NO_PATTERN,
    OPINIONS,
    PLIES,
)

_CACHE_LINE = 64

BOARD = np.dtype(
    [
        ("features", "i2", (2, CELLS, FEATURES)),  # by the side to move; first, so as to be aligned
        # The network's later layers, for the position whose features were found last
        ("pooled", "f4", (2, FEATURES)),  # each feature's sum and peak
        ("opinions", "f4", OPINIONS),
        ("appeal", "i2", (CHANGES, FEATURES)),
        # The rules, and the board's geometry
        ("tiles", "i8"),
        ("run", "i8"),  # symbols in a row that win
        ("cell_count", "i8"),
        ("line_count", "i8"),
        ("slot_count", "i8"),
        ("cells", "u1", CELLS),
        ("slots", "u1", (MOVES // 2, 2)),  # every pair of neighbouring cells
        ("line_at", "u1", (CELLS, 4)),
        ("place_at", "u1", (CELLS, 4)),
        ("line_start", "u1", LINES),
        ("line_step", "u1", LINES),
        ("line_length", "u1", LINES),
        ("line_mask", "u2", LINES),
        ("gaps", "u2", MASKS),  # by mask: the places where one more symbol wins
        ("near_gaps", "u2", MASKS),  # and where one of two more does
        # The position
        ("ply", "i8"),
        ("key", "i8"),
        ("height", "i1", CELLS),
        ("top", "i4", CELLS),  # tells the top tile apart from any other
        ("symbol", "i1", CELLS),
        ("shown", "u2", (2, LINES)),  # by side and line: the mask of its symbols
        ("hot", "i8", 2),  # by side: a bit for each line that may have a gap
        ("undo", "i8", (PLIES, 8)),  # by ply: the move, and what `lift` must put back
        # Room to work
        ("nodes", "i8"),
        ("node_limit", "i8"),  # another thread lowers this to halt the kernel
        ("doubt", "i8"),  # of the last glance
        ("both_shown", "u4", LINES),  # in random games: the rings' mask above the crosses'
        ("marked", "i8", CELLS // 64),  # a bit a cell, for picking out a few moves
        ("moves", "i4", (PLIES, MOVES)),
        ("experience", "i2", (2, 2, CELLS)),  # by side and half: what the search has added to the appeal
        ("killer", "i4", PLIES),  # by ply: the last move that ended a search there early
        ("counter", "i4", (2, CELLS)),  # the same by side, and by the cell of the opponent's last symbol
        ("pv", "i4", (PLIES, PLIES)),  # by ply: the best line from there, the principal variation
        ("pv_end", "i8", PLIES),
        ("looks", "i8", (PLIES, LINES)),  # each line as the network sees it, three bits a cell
        ("views", "u4", (PLIES, CELLS)),
        ("counted_looks", "i8", (2, LINES)),  # what `features` were found from
        ("counted_views", "u4", (2, CELLS)),
        ("listed", "u1", CELLS),  # cells that need work
        # The parts of a move's appeal, by cell
        ("side_effect", "i2", CELLS),
        ("as_own", "i2", CELLS),
        ("as_other", "i2", CELLS),
    ],
    align=True,
)

SET_UP_BYTES = dict(BOARD.fields or {})["both_shown"][1]  # the rest of a new board is zeros

NETWORK = np.dtype(
    [
        ("by_pattern", "i2", (NO_PATTERN + 1, 5, FEATURES)),  # what it adds to each of its cells
        ("by_kind", "i2", (2, KINDS, FEATURES)),  # first by the side to move
        ("by_pooled", "f4", (2, FEATURES, OPINIONS)),
        ("bias", "f4", (LAST_PHASE + 1, OPINIONS)),  # first by the tiles left
        ("weight", "f4", (LAST_PHASE + 1, OPINIONS)),
        ("deep", "f4", (OPINIONS, OPINIONS)),  # a further layer for the score
        ("deep_bias", "f4", (LAST_PHASE + 1, OPINIONS)),
        ("deep_weight", "f4", (LAST_PHASE + 1, OPINIONS)),
        ("doubt_weight", "f4", (LAST_PHASE + 1, OPINIONS)),
        ("appeal", "f4", (CHANGES, FEATURES)),
        ("appeal_by_opinion", "f4", (CHANGES, OPINIONS, FEATURES)),
        # The layers from which `by_pattern` is worked out, and room for that
        ("first", "f4", (INPUTS, HIDDEN)),
        ("second", "f4", (HIDDEN, HIDDEN)),
        ("second_bias", "f4", HIDDEN),
        ("third", "f4", (HIDDEN, 5 * FEATURES)),
        ("sums", "f4", (3, 5 * FEATURES)),
    ],
    align=True,
)


def new_record(dtype: np.dtype[Any]) -> Any:
    """A zeroed record of `dtype`, placed so that no row of features straddles two cache lines."""
    memory = np.zeros(dtype.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + dtype.itemsize].view(dtype)[0]
