"""Reads the numbers that a user has for a board's cells, in whichever form they come."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from .move import Cell
from .options import Rules

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from .position import Position

Values: TypeAlias = "ArrayLike | Mapping[Any, Any]"
ValuesLike: TypeAlias = "Values | Callable[[Position], Values | None]"
CellValues: TypeAlias = tuple[tuple[Cell, float], ...]


def cell_values(given: ValuesLike | None, position: Position) -> CellValues:
    """The number for each cell that has one. NaN and None leave a cell blank.

    `given` is an array [rank, file], a dict or a pandas Series by cell, or a function of the position that
    returns one of those. Raises ValueError if it does not fit the board, and TypeError for a lone number.
    """
    values: Any = given(position) if callable(given) else given
    if values is None:
        return ()
    numbers = _from_dict(values, position) if is_by_cell(values) else _from_array(values, position.rules)
    return tuple((cell, number) for cell, number in numbers.items() if not math.isnan(number))


def is_by_cell(values: object) -> bool:
    """Whether `values` names its cells, as a dict or a pandas Series does, and is no array."""
    return hasattr(values, "items") and getattr(values, "ndim", 1) == 1


def _from_dict(values: Mapping[Any, Any], position: Position) -> dict[Cell, float]:
    numbers = {}
    for name, value in values.items():
        cell = Cell.parse(name)
        position.height_at(cell)  # refuses a cell off the board
        try:
            numbers[cell] = math.nan if value is None else float(value)
        except (TypeError, ValueError):
            raise ValueError(f"The value for {cell} must be a number, not {value!r:.60}.") from None
    return numbers


def _from_array(values: Any, rules: Rules) -> dict[Cell, float]:
    import numpy as np

    shape = rules.height, rules.width
    wanted = f"Give an array [rank, file] of shape {shape}, or a dict like {{'a1': 0.5}}"
    try:
        array: Any = np.ma.filled(np.ma.asarray(values, dtype=float), np.nan)
    except (TypeError, ValueError):
        raise ValueError(f"{wanted}. This is no array of numbers: {values!r:.60}") from None
    if not array.shape:
        raise TypeError(f"{wanted}, not {values!r:.60}.")
    if array.shape != shape:
        raise ValueError(f"{wanted}. This has the shape {array.shape}.")
    return {Cell(file, rank): float(number) for (rank, file), number in np.ndenumerate(array)}
