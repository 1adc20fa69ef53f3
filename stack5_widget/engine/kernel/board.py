"""The rules: which tiles fit, laying and lifting one, and what completes a line."""

from .compiler import BOARD, INT, WORDS, entry, step
from .layout import NOBODY, Board, WordArray


@step
def scramble(number: int) -> int:
    """A hash of `number`, which spreads each bit over the whole word."""
    number = (number ^ (number >> 32 & 0xFFFFFFFF)) * 0x2545F4914F6CDD1D
    number = (number ^ (number >> 32 & 0xFFFFFFFF)) * 0x5851F42D4C957F2D
    return number ^ (number >> 32 & 0xFFFFFFFF)


@step
def cells_of(move: int) -> tuple[int, int]:
    """Where the mover's symbol goes, and where the opponent's."""
    return move & 255, move >> 8 & 255


@step
def fits(board: Board, cell: int, neighbour: int) -> bool:
    """Whether a tile would lie flat here, and not squarely on one tile."""
    flat: bool = board.height[cell] == board.height[neighbour]
    apart: bool = board.top[cell] != board.top[neighbour]
    return flat & apart


@step
def slots_at(board: Board, cell: int) -> int:
    """With how many of its neighbours a tile can cover `cell`."""
    along = fits(board, cell, cell - 1) + fits(board, cell, cell + 1)
    return along + fits(board, cell, cell - 16) + fits(board, cell, cell + 16)


@step
def list_moves(board: Board) -> int:
    """Write every move that fits into this ply's list, and count them."""
    moves = board.moves[board.ply]
    count = 0
    for slot in range(board.slot_count):
        one, other = board.slots[slot, 0], board.slots[slot, 1]
        moves[count] = one | other << 8
        moves[count + 1] = other | one << 8
        count += 2 * fits(board, one, other)
    return count


@step
def completes(board: Board, side: int, cell: int, covered: int) -> bool:
    """Whether `side` has a line once its symbol lies on `cell` and the opponent's on `covered`."""
    found = 0
    if board.hot[side]:
        for direction in range(4):
            line = board.line_at[cell, direction]
            lost = (board.line_at[covered, direction] == line) << board.place_at[covered, direction]
            found |= board.gaps[board.shown[side, line] & ~lost] >> board.place_at[cell, direction] & 1
    return found != 0


@step
def gives_line_away(board: Board, move: int) -> bool:
    """Whether `move` would complete a line for the mover's opponent."""
    own, other = cells_of(move)
    return completes(board, ~board.ply & 1, other, own)


@step
def _show(board: Board, cell: int, symbol: int) -> None:
    """Make `symbol` (a side, or NOBODY) the one that shows on `cell`, in each line through it too."""
    board.symbol[cell] = symbol
    for direction in range(4):
        line, bit = board.line_at[cell, direction], 1 << board.place_at[cell, direction]
        board.shown[0, line] = board.shown[0, line] & ~bit | bit * (symbol == 0)
        board.shown[1, line] = board.shown[1, line] & ~bit | bit * (symbol == 1)


@step
def _cover(board: Board, cell: int, side: int, tile: int) -> None:
    """Lay half a tile, with `side`'s symbol, on `cell`. `tile` is a number that no other tile has."""
    board.key ^= scramble(board.top[cell] << 8 | cell) ^ scramble(tile << 8 | cell)
    board.top[cell] = tile
    board.height[cell] += 1
    _show(board, cell, side)
    for direction in range(4):
        line = board.line_at[cell, direction]
        board.hot[side] |= (board.gaps[board.shown[side, line]] != 0) << line


@step
def _uncover(board: Board, cell: int, before: int) -> None:
    """Take half a tile off `cell`. `before` holds the tile and the symbol that showed there."""
    board.top[cell] = before >> 2
    board.height[cell] -= 1
    _show(board, cell, before & (NOBODY | 1))


@entry(BOARD, INT)
def lay(board: Board, move: int) -> int:
    """Lay a tile that fits. Whether it ends the game is for the caller to ask beforehand."""
    own, other = cells_of(move)
    side = board.ply & 1
    undo = board.undo[board.ply]
    undo[0], undo[1], undo[2], undo[3] = move, board.key, board.hot[0], board.hot[1]
    undo[4] = board.top[own] << 2 | board.symbol[own]
    undo[5] = board.top[other] << 2 | board.symbol[other]
    tile = board.height[own] << 16 | (other | own << 8 if side else move)
    _cover(board, own, side, tile)
    _cover(board, other, side ^ 1, tile)
    board.ply += 1
    return 0


@entry(BOARD, WORDS)
def lay_all(board: Board, moves: WordArray) -> int:
    """Lay these tiles one after another, in one call from Python."""
    for index in range(len(moves)):
        lay(board, moves[index])
    return 0


@entry(BOARD)
def lift(board: Board) -> int:
    """Take the last tile back."""
    board.ply -= 1
    undo = board.undo[board.ply]
    own, other = cells_of(undo[0])
    board.key, board.hot[0], board.hot[1] = undo[1], undo[2], undo[3]
    _uncover(board, own, undo[4])
    _uncover(board, other, undo[5])
    return 0


@step
def halted(board: Board) -> bool:
    """Whether the node limit has been passed. From then on, results mean nothing and must not be kept."""
    spent: bool = board.nodes > board.node_limit
    return spent
