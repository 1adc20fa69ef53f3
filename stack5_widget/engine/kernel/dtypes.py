"""The records that Python and the kernel share. `layout` explains the words, and needs no numpy."""

import numpy as np

from .layout import CELLS, FEATURES, LAST_PHASE, LINES, MASKS, MOVES, PATTERNS, PLIES

BOARD = np.dtype(
    [
        # The rules, and the board's geometry
        ("tiles", "i8"),
        ("run", "i8"),  # symbols in a row that win
        ("last_cell", "i8"),
        ("line_count", "i8"),
        ("slot_count", "i8"),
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
        ("shown", "u2", (2, LINES)),
        ("hot", "i8", 2),  # by side: a bit for each line that may have a gap
        ("undo", "i8", (PLIES, 8)),
        # Room to work
        ("nodes", "i8"),
        ("node_limit", "i8"),  # another thread lowers this to halt the kernel
        ("both_shown", "u4", LINES),  # in random games: the rings' mask above the crosses'
        ("marked", "i8", CELLS // 64),
        ("moves", "i4", (PLIES, MOVES)),
        ("killer", "i4", PLIES),
        ("pv", "i4", (PLIES, PLIES)),
        ("pv_end", "i8", PLIES),
        ("looks", "i8", (PLIES, LINES)),  # each line as the network sees it, three bits a cell
        ("outlook", "i8", CELLS),
        ("if_opened", "i2", CELLS),
        ("if_closed", "i2", CELLS),
        ("as_own", "i2", CELLS),
        ("as_other", "i2", CELLS),
    ],
    align=True,
)

# By pattern, first those along a rank or file and then the diagonal ones.
NETWORK = np.dtype(
    [
        ("features", "i8", (2 * PATTERNS, 4)),  # four 16-bit lanes a word
        ("appeal", "i8", (2 * PATTERNS, 5)),  # a word a cell, of five 12-bit lanes
        ("bias", "i8", (LAST_PHASE + 1, FEATURES)),  # by tiles left
        ("weight", "i8", (LAST_PHASE + 1, FEATURES)),
    ],
    align=True,
)
