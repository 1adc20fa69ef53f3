"""What can be seen a tile or two ahead, in plain Python, so that lessons need no compiled search."""

from ..rules import Cell, Move, Position, Side
from ..rules.grid import grid_for


def winner(position: Position) -> Side | None:
    outcome = position.outcome()
    return outcome.winner if outcome else None


def wins(position: Position, move: Move) -> bool:
    return winner(position.play(move)) is position.turn


def is_safe(position: Position, move: Move) -> bool:
    """Whether `move` neither loses on the spot nor lets the opponent win with the next tile."""
    after = position.play(move)
    return winner(after) is not after.turn and not after.winning_moves()


def safe_moves(position: Position) -> list[Move]:
    return [move for move in position.legal_moves() if is_safe(position, move)]


def forces_win(position: Position, move: Move) -> bool:
    """Whether `move` wins now, or with the mover's next tile whatever the reply."""
    after = position.play(move)
    if after.outcome():
        return winner(after) is position.turn
    return not any(is_safe(after, reply) for reply in after.legal_moves())


def winning_cells(position: Position, side: Side) -> list[Cell]:
    """The cells on which `side` could lay its symbol and win, if it were its turn."""
    return sorted({move.cell_of(side) for move in position.winning_moves(side)})


def all_cells(position: Position) -> list[Cell]:
    return [Cell(file, rank) for file in range(position.rules.width) for rank in range(position.rules.height)]


def is_playable(position: Position, cell: Cell) -> bool:
    return any(cell in move for move in position.legal_moves())


def best_row(position: Position, side: Side, through: Cell) -> list[Cell]:
    """The most symbols that `side` shows in any possible winning line through a cell."""
    rules = position.rules
    grid = grid_for(rules.width, rules.height, rules.line)
    windows = (cells for cells in map(grid.cells_in, grid.windows) if through in cells)
    rows = ([cell for cell in cells if position.symbol_at(cell) is side] for cells in windows)
    return max(rows, key=len, default=[through])


def stubborn(position: Position, moves: list[Move]) -> list[Move]:
    """Those of `moves` that leave the opponent the fewest cells to win on: they look like a defence."""
    left = {move: len(winning_cells(position.play(move), position.turn.other)) for move in moves}
    fewest = min(left.values())
    return [move for move in moves if left[move] == fewest]
