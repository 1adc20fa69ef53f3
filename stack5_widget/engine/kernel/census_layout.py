"""The memory that the census shares with its compiled part."""

IMAGES = 8  # a board with only four symmetries lists each twice
KEY_WORDS = 2 * IMAGES

# A row of the table of positions starts with the two words of its key.
WEIGHT, LINK, ROW_WORDS = 2, 3, 4

# A tally of one depth. From ENDED on: the nodes that are drawn, won by crosses, and won by rings.
NODES, MOVES, POSITIONS, CLASSES, ORBITS, EDGES, ENDED = range(7)
TALLY_WORDS = ENDED + 3

# How a game ends, in the order of `Ending`.
LINE, OPPONENT_LINE, BOTH_LINES, NO_TILES, BLOCKED, GOES_ON = range(6)
