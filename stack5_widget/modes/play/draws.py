"""Whether the computer agrees to a draw."""

from threading import Event

from ...engine import Engine
from ...rules import Position

_NODES = 20_000
_BEHIND, _AHEAD = 0.4, 0.55


def agrees(level: float, position: Position, stop: Event) -> bool:
    """It is the person's turn. It agrees if it is behind, or level with half the tiles laid."""
    if level > 2:
        chance = 1 - Engine().analyse(position, nodes=_NODES, lines=1, stop=stop).lines[0].chance
    else:  # these levels see no further than a tile, and must not wait for the engine
        chance = 0 if position.winning_moves() else 1 if position.winning_moves(position.turn.other) else 0.5
    return chance < (_AHEAD if position.tiles_left <= position.ply else _BEHIND)
