"""The exact solver. It leaves out a move only where the rules show that the move cannot matter."""

from .board import cells_of, fits, gives_line_away, halted, lay, lift, list_moves, slots_at
from .compiler import BOARD, INT, WORDS, entry, lowest_bit, step
from .layout import NEIGHBOURS, PLIES, Board, WordArray
from .table import recall, remember
from .threats import (
    cell_on,
    is_marked,
    list_marked_moves,
    list_parries,
    mark,
    mark_attacks,
    threat_to_mover,
    winning_move,
)

_WORTH_REMEMBERING = 3  # plies
_NOT_YET_LISTED = -1


@step
def _known_bounds(table: WordArray, key: int) -> tuple[int, int]:
    """What the table knows of a forced win: the most plies that do not suffice, and the fewest that do."""
    data = recall(table, key)
    return data & 255, data >> 8 if data else PLIES


@step
def _mark_around_gaps(board: Board) -> bool:
    """Mark the cells beside each gap in the mover's rows. False if a tile fits on a gap already."""
    lines = board.hot[board.ply & 1]
    while lines:
        line = lowest_bit(lines)
        lines &= lines - 1
        gaps = board.gaps[board.shown[board.ply & 1, line]] & board.line_mask[line] & 0xFFF
        while gaps:
            gap = cell_on(board, line, lowest_bit(gaps))
            gaps &= gaps - 1
            if slots_at(board, gap):
                return False
            for offset in NEIGHBOURS:
                mark(board, gap + offset)
    return True


@step
def _is_remote(board: Board, cell: int) -> bool:
    """Whether every row through `cell` would still lack two of the mover's symbols if it gained two."""
    remote: bool = board.run > 3
    for direction in range(4):
        nearby = (
            board.shown[board.ply & 1, board.line_at[cell, direction]] << 4 >> board.place_at[cell, direction]
        )
        nearby &= 0x1FF
        remote &= (nearby & nearby - 1 if board.run == 5 else nearby) == 0
    return remote


@step
def _has_harmless_replies(board: Board) -> bool:
    """Whether three remote, unmarked slots share no cell. One tile cannot spoil them all."""
    found = taken_up_to = 0
    for slot in range(board.slot_count):
        one, other = board.slots[slot, 0] & 255, board.slots[slot, 1] & 255
        if one <= taken_up_to or is_marked(board, one) or is_marked(board, other):
            continue
        if fits(board, one, other) and _is_remote(board, one):
            found, taken_up_to = found + 1, other
            if found == 3:
                return True
    return False


@step
def _list_candidates(board: Board, attacking: int, plies: int) -> int:
    """List the moves that can matter with `plies` to go, and count them."""
    threat = threat_to_mover(board) if plies > 1 else 0
    if threat:
        return list_parries(board, threat)
    if attacking and plies <= 3:
        # A move that neither makes a gap nor may open one fails to any harmless reply.
        mark_attacks(board)
        if _mark_around_gaps(board) and _has_harmless_replies(board):
            return list_marked_moves(board, int(board.hot[board.ply & 1] != 0))
    return list_moves(board)


@entry(BOARD, WORDS, INT, INT)
def can_force_win(board: Board, table: WordArray, attacker: int, plies: int) -> int:
    """1 if `attacker`, whether to move or not, can force a win within `plies`. No line may show yet."""
    board.nodes += 1
    ply = board.ply
    plies = min(plies, board.tiles - ply)
    if plies <= 0 or halted(board):
        return 0
    attacking = int(ply & 1 == attacker)
    if winning_move(board, ply & 1):
        return attacking
    if plies == 1 and (attacking or not board.hot[attacker]):
        return 0

    key = board.key ^ attacker
    too_few, enough = _known_bounds(table, key) if plies >= _WORTH_REMEMBERING else (0, PLIES)
    if not too_few < plies < enough:
        return int(plies >= enough)

    # The mover looks for one move that serves it, starting with the last that did at this ply.
    killer = board.killer[ply]
    own, other = cells_of(killer)
    move = killer if killer and fits(board, own, other) else 0
    count, index = _NOT_YET_LISTED, 0
    verdict = 1 - attacking
    while True:
        if move and not gives_line_away(board, move):
            lay(board, move)
            verdict = can_force_win(board, table, attacker, plies - 1)
            lift(board)
            if verdict == attacking:
                board.killer[ply] = move
                break
        if count == _NOT_YET_LISTED:
            count = _list_candidates(board, attacking, plies)
        if index == count:
            verdict &= count > 0  # a blocked board is a draw
            break
        move = board.moves[ply, index] if board.moves[ply, index] != killer else 0
        index += 1

    if plies >= _WORTH_REMEMBERING and not halted(board):
        remember(table, key, too_few | plies << 8 if verdict else plies | enough << 8)
    return verdict
