"""Levels 1 and 2, in plain Python: they build rows by eye and look at most one reply ahead."""

from random import Random

from ...rules import Cell, Move, Position, Side
from ...rules.grid import grid_for
from ...rules.tactics import gives_line_away, is_safe

_SEES_OWN_WIN = 0.8
_SEES_THREAT = 0.3
_STARTS_ANOTHER_ROW = 0.5
_PASSED_OVER = 16  # the most appealing moves, when it does


def first_steps(position: Position, random: Random) -> Move:
    """Level 1 flits between its own rows. It overlooks most threats, and now and then its own win."""
    wins = position.winning_moves()
    if wins and random.random() < _SEES_OWN_WIN:
        return random.choice(wins)
    moves = _by_appeal(position, random, wariness=0.0, whim=2.5)
    if random.random() < _STARTS_ANOTHER_ROW:
        moves = moves[_PASSED_OVER:] + moves[:_PASSED_OVER]
    moves.sort(key=wins.__contains__)
    if position.winning_moves(position.turn.other) and random.random() < _SEES_THREAT:
        return _safest(position, moves)
    return _playable(position, moves)


def careful(position: Position, random: Random) -> Move:
    """Level 2 takes a win, stops a threat, and gives no line away if it can help it."""
    if wins := position.winning_moves():
        return random.choice(wins)
    return _safest(position, _by_appeal(position, random, wariness=0.5, whim=1.0))


def _safest(position: Position, moves: list[Move]) -> Move:
    return next((move for move in moves if is_safe(position, move)), None) or _playable(position, moves)


def _playable(position: Position, moves: list[Move]) -> Move:
    return next((move for move in moves if not gives_line_away(position, move)), moves[0])


def _by_appeal(position: Position, random: Random, wariness: float, whim: float) -> list[Move]:
    """The legal moves, best first by a glance that `whim` blurs. `wariness` weighs the opponent's rows."""
    me, you = position.turn, position.turn.other
    mine, yours = _promise(position, me), _promise(position, you)

    def gain(promise: dict[Cell, float], side: Side, move: Move) -> float:
        laid, covered = move.cell_of(side), move.cell_of(side.other)
        added = promise[laid] if position.symbol_at(laid) is not side else 0
        return added - (promise[covered] if position.symbol_at(covered) is side else 0)

    def appeal(move: Move) -> float:
        return (gain(mine, me, move) - wariness * gain(yours, you, move)) + random.gauss(0, whim)

    return sorted(position.legal_moves(), key=appeal, reverse=True)


def _promise(position: Position, side: Side) -> dict[Cell, float]:
    """What a symbol of `side` is worth on each cell, by the rows that it would be part of."""
    rules = position.rules
    grid = grid_for(rules.width, rules.height, rules.line)
    own, other = (
        grid.mask([c for c in grid.cells if position.symbol_at(c) is s]) for s in (side, side.other)
    )
    promise = dict.fromkeys(grid.cells, 0.0)
    for window in grid.windows:
        openness = 0.3 ** (window & other).bit_count()
        for cell in grid.cells_in(window):
            companions = (window & own & ~(1 << grid.index[cell])).bit_count()
            promise[cell] += openness * 0.25 * 3**companions
    return promise
