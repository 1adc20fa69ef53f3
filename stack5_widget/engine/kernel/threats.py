"""Wins in one move, and the few moves that can make or parry such a threat."""

from .board import cells_of, completes, fits
from .compiler import BOARD, INT, entry, lowest_bit, step
from .layout import NEIGHBOURS, Board


@step
def cell_on(board: Board, line: int, place: int) -> int:
    """The cell at a place on a line."""
    cell: int = board.line_start[line] + place * board.line_step[line]
    return cell


@entry(BOARD, INT)
def winning_move(board: Board, side: int) -> int:
    """A move with which `side` would win at once, or 0."""
    lines = board.hot[side]
    while lines:
        line = lowest_bit(lines)
        lines &= lines - 1
        gaps = board.gaps[board.shown[side, line]] & board.line_mask[line] & 0xFFF
        if not gaps:
            board.hot[side] &= ~(1 << line)
        while gaps:
            own = cell_on(board, line, lowest_bit(gaps))
            gaps &= gaps - 1
            for offset in NEIGHBOURS:
                other = own + offset
                if not fits(board, own, other):
                    continue
                if completes(board, side, own, other) and not completes(board, side ^ 1, other, own):
                    return own | other << 8
    return 0


@step
def threat_to_mover(board: Board) -> int:
    """A move with which the opponent is about to win, or 0."""
    return winning_move(board, ~board.ply & 1) if board.ply + 1 < board.tiles else 0


@step
def clear_marks(board: Board) -> None:
    """Unmark every cell."""
    for word in range(4):
        board.marked[word] = 0


@step
def mark(board: Board, cell: int) -> None:
    """Mark a cell for `list_marked_moves`."""
    board.marked[cell >> 6] |= 1 << (cell & 63)


@step
def is_marked(board: Board, cell: int) -> int:
    """1 if `cell` is marked, or else 0."""
    bit: int = board.marked[cell >> 6] >> (cell & 63) & 1
    return bit


@step
def mark_places(board: Board, line: int, mask: int) -> None:
    """Mark the cells of `line` whose places are in `mask`."""
    places = mask & board.line_mask[line] & 0xFFF
    while places:
        mark(board, cell_on(board, line, lowest_bit(places)))
        places &= places - 1


@entry(BOARD, INT)
def list_marked_moves(board: Board, either_half: int) -> int:
    """List the moves that put the mover's symbol, or `either_half` of the tile, on a marked cell."""
    moves = board.moves[board.ply]
    count = 0
    for word in range(4):
        cells = board.marked[word]
        while cells:
            cell = 64 * word + lowest_bit(cells)
            cells &= cells - 1
            for offset in NEIGHBOURS:
                if fits(board, cell, cell + offset):
                    moves[count] = cell | cell + offset << 8
                    count += 1
                    if either_half and not is_marked(board, cell + offset):
                        moves[count] = cell + offset | cell << 8
                        count += 1
    return count


@step
def list_parries(board: Board, threat: int) -> int:
    """List moves, among them all that stop `threat`. Every other move loses to it.

    A parry covers a cell of the threatened tile or of its line, or else sees to it that the tile
    would complete a line for the mover too.
    """
    mover = board.ply & 1
    gap, beside = cells_of(threat)
    clear_marks(board)
    mark(board, gap)
    mark(board, beside)
    for direction in range(4):
        line = board.line_at[gap, direction]
        theirs = board.shown[mover ^ 1, line]
        if board.gaps[theirs] >> board.place_at[gap, direction] & 1:
            mark_places(board, line, theirs)
        line = board.line_at[beside, direction]
        wanted = board.near_gaps[board.shown[mover, line]]
        if wanted >> board.place_at[beside, direction] & 1:
            mark_places(board, line, wanted)
    return list_marked_moves(board, 1)


@step
def mark_attacks(board: Board) -> None:
    """Mark the cells that bring one of the mover's rows within one symbol of winning."""
    clear_marks(board)
    for line in range(board.line_count):
        mark_places(board, line, board.near_gaps[board.shown[board.ply & 1, line]])


@step
def list_attacks(board: Board) -> int:
    """List and count the moves that bring one of the mover's rows within one symbol of winning."""
    mark_attacks(board)
    return list_marked_moves(board, 0)
