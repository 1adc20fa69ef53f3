"""What can be seen a tile or two ahead, with no search."""

from itertools import count, takewhile

from .move import Cell, Move, Side
from .position import Position


def winner(position: Position) -> Side | None:
    """The side that has won, or None in a draw and while the game goes on."""
    outcome = position.outcome()
    return outcome.winner if outcome else None


def wins(position: Position, move: Move) -> bool:
    """Whether `move` wins on the spot."""
    return winner(position.play(move)) is position.turn


def gives_line_away(position: Position, move: Move) -> bool:
    """Whether `move` loses on the spot, by completing a line for the opponent."""
    return winner(position.play(move)) is position.turn.other


def is_safe(position: Position, move: Move) -> bool:
    """Whether `move` neither loses on the spot nor lets the opponent win with the next tile."""
    after = position.play(move)
    return winner(after) is not after.turn and not after.winning_moves()


def safe_moves(position: Position) -> list[Move]:
    """The legal moves that are safe, as `is_safe` has it."""
    return [move for move in position.legal_moves() if is_safe(position, move)]


def forces_win(position: Position, move: Move) -> bool:
    """Whether `move` wins on the spot, or with the next tile whatever the reply."""
    after = position.play(move)
    if after.outcome():
        return winner(after) is position.turn
    return not any(is_safe(after, reply) for reply in after.legal_moves())


def winning_cells(position: Position, side: Side) -> list[Cell]:
    """The cells on which `side` could lay its symbol and win, if it were its turn."""
    return sorted({move.cell_of(side) for move in position.winning_moves(side)})


def all_cells(position: Position) -> list[Cell]:
    """Every cell of the board, file by file."""
    return [Cell(file, rank) for file in range(position.rules.width) for rank in range(position.rules.height)]


def is_playable(position: Position, cell: Cell) -> bool:
    """Whether some legal move covers `cell`."""
    return any(cell in move for move in position.legal_moves())


def longest_row(position: Position, through: Cell, side: Side | None = None) -> list[Cell]:
    """The longest unbroken row of the symbol that shows on a cell, or that `side` would have there."""
    symbol = side or position.symbol_at(through)
    alike = {cell for cell in all_cells(position) if position.symbol_at(cell) is symbol}

    def ray(right: int, up: int) -> list[Cell]:
        cells = (Cell(through.file + step * right, through.rank + step * up) for step in count(1))
        return list(takewhile(alike.__contains__, cells))

    directions = ((1, 0), (0, 1), (1, 1), (1, -1))
    rows = ([*ray(-right, -up), through, *ray(right, up)] for right, up in directions)
    return max(rows, key=len)


def stubborn(position: Position, moves: list[Move]) -> list[Move]:
    """Those of `moves` that look most like a defence: they stop the most threats, and leave the fewest."""
    attacker = position.turn.other
    threats = set(position.winning_moves(attacker))

    def count_cells(winning: list[Move]) -> int:
        return len({win.cell_of(attacker) for win in winning})

    def cells_left(move: Move) -> tuple[int, int]:
        """On how many cells the attacker wins after `move`: by old threats that it ignored, and in all."""
        remaining = position.play(move).winning_moves(attacker)
        ignored = [win for win in remaining if win in threats and not set(win) & set(move)]
        return count_cells(ignored), count_cells(remaining)

    left = {move: cells_left(move) for move in moves}
    fewest = min(left.values())
    return [move for move in moves if left[move] == fewest]
