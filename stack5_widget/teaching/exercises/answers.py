"""Reading the answers that a teacher gives, and refusing an exercise that cannot be solved."""

import inspect
import re
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypeVar

from ...rules import Cell, InvalidMoveError, Move, Position
from ...rules.tactics import all_cells

Check: TypeAlias = Callable[[Position, Any], object]
_Item = TypeVar("_Item", Move, Cell)
_WORD = re.compile(r"[^\s,;-]+(?:\s*-\s*[^\s,;]+)?")


def items_in(given: object) -> list[Any]:
    """Moves or cells, given singly, as a collection, or as text like 'a1 b2, c3'."""
    if isinstance(given, str):
        return _WORD.findall(re.sub("[\u2010-\u2015\u2212]", "-", given))
    if isinstance(given, Move | Cell):
        return [given]
    if not isinstance(given, Iterable):
        raise TypeError(f"Expected moves like 'e5-f5' or cells like 'e5', not {given!r:.60}.")
    return list(given)


def are_cells(items: list[Any]) -> bool:
    try:
        return bool([Cell.parse(item) for item in items])
    except InvalidMoveError:
        return False


def cells_on_board(position: Position, given: object) -> frozenset[Cell]:
    cells = frozenset(map(Cell.parse, items_in(given)))
    if outside := cells.difference(all_cells(position)):
        raise ValueError(f"{min(outside)} is off the board, which runs from a1 to {all_cells(position)[-1]}.")
    return cells


def right_moves(position: Position, items: list[Any] | None, check: Check | None) -> tuple[Move, ...]:
    if position.outcome():
        raise ValueError("This exercise cannot be solved: the game is over, so no tile can be laid.")
    if check:
        return _passing(check, position, position.legal_moves(), "legal move")
    moves = tuple(dict.fromkeys(map(Move.parse, items or ())))
    for move in moves:
        if obstacle := position.obstacle(move):
            raise ValueError(f"This exercise cannot be solved as it stands: {move} {obstacle.problem}.")
    return moves


def right_cells(position: Position, items: list[Any] | None, check: Check | None) -> tuple[Cell, ...]:
    if check:
        return _passing(check, position, all_cells(position), "cell")
    return tuple(sorted(cells_on_board(position, items)))


def _passing(check: Check, position: Position, tries: list[_Item], noun: str) -> tuple[_Item, ...]:
    try:
        inspect.signature(check).bind(position, tries[0])
    except TypeError:
        raise TypeError(f"check must be a function of two things: the position, and a {noun}.") from None
    if passing := tuple(item for item in tries if check(position, item)):
        return passing
    raise ValueError(f"This exercise cannot be solved: no {noun} passes the check.")
