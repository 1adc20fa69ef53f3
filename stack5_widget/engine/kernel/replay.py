"""Checking a recorded game."""

from .board import cells_of, completes, fits, lay, lift, list_moves
from .compiler import BOARD, WORDS, entry
from .layout import BLOCKED, ILLEGAL, NO_TILES, Board, WordArray


@entry(BOARD, WORDS)
def replay(board: Board, tiles: WordArray) -> int:
    """Play through a game, and give how it ends: 0 if it goes on, or a code that `layout` explains.

    Each tile names neighbours on the board, the cross first. The board is left empty.
    """
    ending = 0
    for index in range(len(tiles)):
        own, other = cells_of(tiles[index])
        if index & 1:
            own, other = other, own
        if ending or not fits(board, own, other):
            ending = ILLEGAL
            break
        ending = completes(board, index & 1, own, other) + 2 * completes(board, ~index & 1, other, own)
        lay(board, own | other << 8)
        if not ending and board.ply == board.tiles:
            ending = NO_TILES
    if not ending and not list_moves(board):
        ending = BLOCKED
    while board.ply:
        lift(board)
    return ending
