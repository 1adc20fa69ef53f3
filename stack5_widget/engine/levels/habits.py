"""Where people lay tiles: first near the middle, and from then on near the others."""

from ...rules import Move, Position
from ...rules.tactics import all_cells

_FIRST_REACH = 1.5  # from the middle, for the nearer half of the tile
_ODDNESS_BY_DISTANCE = (0, 0, 0.3, 3, 4)  # from the nearest tile; diagonal steps count as one


def oddness(position: Position) -> dict[Move, float]:
    """For each legal move: 0 if it lies where a person would look, and 3 or more if it strays."""
    cells, rules = all_cells(position), position.rules
    if not position.ply:
        middle = (rules.width - 1) / 2, (rules.height - 1) / 2
        odd = {
            c: 2 * max(0, abs(c.file - middle[0]) - _FIRST_REACH, abs(c.rank - middle[1]) - _FIRST_REACH)
            for c in cells
        }
    else:
        odd = dict.fromkeys(cells, _ODDNESS_BY_DISTANCE[-1])
        reached = {(file, rank) for move in position.moves for file, rank in move}
        for value in _ODDNESS_BY_DISTANCE[:-1]:
            odd |= {cell: value for cell in cells if cell in reached and odd[cell] > value}
            reached |= {(file + step, rank) for file, rank in reached for step in (-1, 1)}
            reached |= {(file, rank + step) for file, rank in reached for step in (-1, 1)}
    return {move: min(odd[move.cross], odd[move.ring]) for move in position.legal_moves()}
