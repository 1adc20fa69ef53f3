"""Levels 1 to 2, in plain Python: they build rows by eye and look at most one reply ahead."""

from random import Random
from typing import NamedTuple

from ...rules import Cell, Move, Position, Side
from ...rules.grid import grid_for
from ...rules.tactics import gives_line_away, is_safe
from .habits import oddness

_PASSED_OVER = 16  # the most appealing moves, when it starts another row


class _Manner(NamedTuple):
    sees_own_win: float  # how often
    sees_threat: float
    looks_ahead: float  # for a win that its own tile would allow
    starts_another_row: float
    wariness: float  # the weight of the opponent's rows
    whim: float  # how far its glance is blurred


_FIRST_STEPS = _Manner(0.8, 0.3, 0, 0.5, 0, 2.5)
_CAREFUL = _Manner(1, 1, 1, 0, 0.5, 1)


def beginners_move(position: Position, level: float, random: Random) -> Move:
    """Level 1 flits between its own rows. It overlooks most threats, and now and then its own win.

    Level 2 takes a win, stops a threat, and gives no line away if it can help it.
    """
    manner = _Manner(
        *(one + (level - 1) * (two - one) for one, two in zip(_FIRST_STEPS, _CAREFUL, strict=True))
    )
    wins = position.winning_moves()
    if wins and random.random() < manner.sees_own_win:
        return random.choice(wins)
    odd = oddness(position)
    moves = _by_appeal(position, random, manner)
    if random.random() < manner.starts_another_row:
        moves = moves[_PASSED_OVER:] + moves[:_PASSED_OVER]
    moves.sort(key=lambda move: (move in wins, odd[move] > 1))
    is_threatened = position.winning_moves(position.turn.other)
    if random.random() < (manner.sees_threat if is_threatened else manner.looks_ahead):
        return _safest(position, moves)
    return _playable(position, moves)


def _safest(position: Position, moves: list[Move]) -> Move:
    return next((move for move in moves if is_safe(position, move)), None) or _playable(position, moves)


def _playable(position: Position, moves: list[Move]) -> Move:
    return next((move for move in moves if not gives_line_away(position, move)), moves[0])


def _by_appeal(position: Position, random: Random, manner: _Manner) -> list[Move]:
    """The legal moves, best first at a glance."""
    me, you = position.turn, position.turn.other
    mine, yours = _promise(position, me), _promise(position, you)

    def gain(promise: dict[Cell, float], side: Side, move: Move) -> float:
        laid, covered = move.cell_of(side), move.cell_of(side.other)
        added = promise[laid] if position.symbol_at(laid) is not side else 0
        return added - (promise[covered] if position.symbol_at(covered) is side else 0)

    def appeal(move: Move) -> float:
        return (gain(mine, me, move) - manner.wariness * gain(yours, you, move)) + random.gauss(
            0, manner.whim
        )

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
