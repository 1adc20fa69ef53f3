"""The memory that Python and the kernel share.

A *cell* is `16 * (rank + 1) + file + 1`, so that the board has a border all round. A *move* is the
cell of the mover's own symbol plus 256 times the other cell; 0 is no move. A *side* is 0 for crosses
and 1 for rings. A *line* is a whole rank, file or diagonal, and a *mask* has a bit for each *place* on it.
"""

from typing import Any, TypeAlias

import numpy as np

Board: TypeAlias = Any  # a record of dtype BOARD
Network: TypeAlias = Any  # a record of dtype NETWORK
Words: TypeAlias = Any  # a flat array of int64

STRIDE = 16
CELLS = 256
LINES = 64  # at most 62 are real; the last stands in for diagonals too short to win on
MASKS = 1 << 12
PLIES = 101
MOVES = 528
NEIGHBOURS = (1, STRIDE, -1, -STRIDE)
NOBODY = 2
NO_LIMIT = 1 << 62

# A score is the mover's log-odds times SCALE, or WIN less the ply at which a proven win ends the game.
SCALE = 200
WIN = 30_000
PROVEN = WIN - PLIES
INFINITE = WIN + 1
PLY = 16  # depth is counted in sixteenths of a ply

# What the network sees of a cell: one of these, plus 1 for a symbol of the side that waits.
EMPTY, HOLE = 0, 1  # nothing lies here, and a tile fits or never will
OPEN = 2  # the symbol can be covered now
WAITING = 4  # it could be once a neighbour, one level lower, is raised
SHELTERED = 6
PATTERNS = 8**5
FEATURES = 16
FEATURE_UNIT = 256
APPEAL_UNIT = 32
LAST_PHASE = 45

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

# A row of the search's list of first moves; the principal variation fills the rest of it.
MOVE, SCORE, BONUS, APPEAL, PV_LENGTH, PV = range(6)
ROOT_COLUMNS = PV + PLIES
