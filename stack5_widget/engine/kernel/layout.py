"""The numbers that Python and the kernel agree on.

A *cell* is `16 * (rank + 1) + file + 1`, so that the board has a border all round. A *move* is the
cell of the mover's own symbol plus 256 times the other cell; 0 is no move. A *side* is 0 for crosses
and 1 for rings. A *line* is a whole rank, file or diagonal, and a *mask* has a bit for each *place* on it.

A *slot* is a pair of neighbouring cells. A *gap* is a place where one more symbol would win. A *threat* is a
move that would win if its side were to move, a *parry* may stop one, and an *attack* makes a gap.
A *glance* is the network's score of a position, with no search. A move's *appeal* is how good it looks
before it is searched. Both follow from each cell's *features*, and from the *opinions* on the whole board.
"""

from typing import Any, TypeAlias

Board: TypeAlias = Any  # a record of dtype BOARD
Network: TypeAlias = Any  # a record of dtype NETWORK
Lanes: TypeAlias = Any  # a row of features, held in registers
WordArray: TypeAlias = Any  # a flat array of int64

STRIDE = 16
CELLS = 256
LINES = 64  # at most 62 are real; the last stands in for diagonals too short to win on
MASKS = 1 << 12
PLIES = 101
MOVES = 528
NEIGHBOURS = (1, STRIDE, -1, -STRIDE)
NOBODY = 2
NO_LIMIT = 1 << 62

# How a replayed game ends: 1 for the mover's line plus 2 for the opponent's, or one of these.
NO_TILES, BLOCKED, ILLEGAL = 4, 5, 6

# A score is the mover's log-odds times SCALE, or WIN less the ply at which a proven win ends the game.
SCALE = 200
WIN = 30_000
PROVEN = WIN - PLIES
INFINITE = WIN + 1
DOUBT_UNIT, MOST_DOUBT = 12, 31  # a *doubt* is how far a search is expected to move a glance, in such units
PLY = 16  # depth is counted in sixteenths of a ply

# What the network sees of a cell: one of these, plus 1 for a symbol of the side that waits.
EMPTY, HOLE = 0, 1  # nothing lies here, and a tile fits or never will
OPEN = 2  # the symbol can be covered now
WAITING = 4  # it could be once a neighbour, one level lower, is raised
SHELTERED = 6
ABSENT = 8  # beyond the end of a row shorter than five

# A *pattern* is the looks of a row that could win, three bits a cell, plus PATTERNS if it is diagonal.
PATTERNS = 8**5
NO_PATTERN = 2 * PATTERNS  # says nothing, as does kind 0, which no cell can be

# A cell's *kind* is its look and four counts: of the neighbours with which a tile would fit, of those one
# level higher, of those one lower, and of those that fit and show the same. Its *view* adds a bit for each
# neighbour of the first two sorts.
FITTING, HIGHER, LOWER, ALIKE, KINDS = (8 * 5**counts for counts in range(5))
FITS_AT, HIGHER_AT = 13, 17
KIND_BITS = (1 << FITS_AT) - 1

# The network's sizes, and what stands for 1 in its integers.
INPUTS, HIDDEN, FEATURES, OPINIONS = 5 * (ABSENT + 1) + 2, 96, 32, 32
FEATURE_UNIT = 1024
SUM_SHIFT = 4  # features lose so many bits before they are summed over the board
WEIGHT_UNIT = 256  # in the weights for appeal, and in the terms of a score
LEAK = 8  # an opinion below 0 counts for one part in so many; with none, most opinions die in fitting
APPEAL_UNIT = 32
OWN, OTHER, TOGGLED = 0, 2, 4  # rows of the weights for appeal; the next row is for a cell left exposed
CHANGES = TOGGLED + 1
LAST_PHASE = 45

# A row of the search's list of first moves; the principal variation fills the rest of it.
MOVE, SCORE, BONUS, APPEAL, PV_LENGTH, PV = range(6)
ROOT_COLUMNS = PV + PLIES

# The census keeps a key for each of the board's symmetric images.
IMAGES = 8  # a board with only four symmetries lists each twice
KEY_WORDS = 2 * IMAGES

# A row of its table of positions starts with the two words of a key.
ROW_WEIGHT, ROW_LINK, ROW_WORDS = 2, 3, 4

# Its tally of one depth: move sequences, the moves that leave them, positions, positions up to symmetry,
# rows, and the moves that leave the rows. From TALLY_ENDED on: the nodes drawn, won by crosses, won by rings.
TALLY_NODES, TALLY_MOVES, TALLY_POSITIONS, TALLY_CLASSES, TALLY_ROWS, TALLY_EDGES, TALLY_ENDED = range(7)
TALLY_WORDS = TALLY_ENDED + 3
