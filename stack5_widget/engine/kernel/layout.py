"""The numbers that Python and the kernel agree on.

A *cell* is `16 * (rank + 1) + file + 1`, so that the board has a border all round. A *move* is the
cell of the mover's own symbol plus 256 times the other cell; 0 is no move. A *side* is 0 for crosses
and 1 for rings. A *line* is a whole rank, file or diagonal, and a *mask* has a bit for each *place* on it.
"""

from typing import Any, TypeAlias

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

# A row of the search's list of first moves; the principal variation fills the rest of it.
MOVE, SCORE, BONUS, APPEAL, PV_LENGTH, PV = range(6)
ROOT_COLUMNS = PV + PLIES
