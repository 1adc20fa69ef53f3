"""`Rules`: the choices that the rule sheet leaves open."""

from dataclasses import dataclass, fields
from numbers import Integral

from .grid import grid_for
from .move import Move

RANGES = {"width": (3, 12), "height": (3, 12), "tiles": (1, 99), "line": (3, 5)}


def check_range(name: str, value: object, least: int, most: int | None = None) -> int:
    """`value` as an int, or a ValueError that names the allowed range."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if number >= least and (most is None or number <= most):
            return number
    allowed = f"of at least {least}" if most is None else f"from {least} to {most}"
    raise ValueError(f"{name} must be a whole number {allowed}, not {value!r}.")


@dataclass(frozen=True, repr=False)
class Rules:
    """The board's size, the tiles in the common supply, and how many symbols in a row win."""

    width: int = 9
    height: int = 9
    tiles: int = 45
    line: int = 5

    def __post_init__(self) -> None:
        for name, allowed in RANGES.items():
            object.__setattr__(self, name, check_range(name, getattr(self, name), *allowed))
        if self.line > max(self.width, self.height):
            raise ValueError(
                f"No line of {self.line} fits on a {self.width}x{self.height} board: make one side at least "
                f"{self.line} long, or choose a line from 3 to {max(self.width, self.height)}."
            )

    def all_moves(self) -> list[Move]:
        """Every move on a board of this size. A move's place in this list is its number, for good.

        Tiles along a rank come first, then those along a file, each kind from a1 on, rank by rank.
        Of a tile's two moves, the first has its cross on the left or lower cell.
        """
        grid = grid_for(self.width, self.height, self.line)
        return grid.moves_in(grid.all_slots)

    def __repr__(self) -> str:
        chosen = (field.name for field in fields(self) if getattr(self, field.name) != field.default)
        arguments = ", ".join(f"{name}={getattr(self, name)}" for name in chosen)
        return f"s5.Rules({arguments})"


STANDARD = Rules()
