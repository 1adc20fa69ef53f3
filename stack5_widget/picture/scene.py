"""What a picture of the board shows, and how things with a board show in a notebook."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ..storage.files import File

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CAN_PAINT = find_spec("matplotlib") is not None  # a browser's Python may lack it


class Pictured:
    """A base for whatever shows as a board in a notebook. A subclass gives its scene in `_picture`.

    It shows as PNG where it can, because an untrusted notebook shows no SVG.
    """

    __slots__ = ()

    def _picture(self) -> Scene:
        raise NotImplementedError

    if CAN_PAINT:

        def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
            scene = self._picture()
            # At twice the size shown, for sharp screens.
            return scene.to_png(72), {"width": 36 * (scene.width + 1)}

    else:

        def _repr_svg_(self) -> str:
            return self._picture().to_svg()


Spot: TypeAlias = tuple[int, int]  # file and rank, from 0
COLOURS = ("green", "red", "blue", "yellow")
_COLOUR = rf"(?:({'|'.join(COLOURS)})\s+)?"
_SPOT = r"([a-z])([0-9]{1,2})"


def spot_name(spot: Spot) -> str:
    """A cell's name, like 'e5'."""
    return f"{chr(ord('a') + spot[0])}{spot[1] + 1}"


def _spot(letter: str, number: str) -> Spot:
    return ord(letter) - ord("a"), int(number) - 1


class Tile(NamedTuple):
    """A tile in a picture: the cells of its two halves, and how high it lies."""

    cross: Spot
    ring: Spot
    level: int  # 1 on the board itself


class Mark(NamedTuple):
    """A frame round one cell, with a badge: a green dot, a red triangle, a blue diamond or a yellow star."""

    cell: Spot
    colour: str = "green"

    @classmethod
    def parse(cls, mark: Mark | str) -> Mark:
        """The mark written like 'e5' or 'red e5'."""
        if isinstance(mark, Mark):
            return mark
        found = re.fullmatch(_COLOUR + _SPOT, str(mark).strip().lower())
        if found:
            return cls(_spot(found[2], found[3]), found[1] or "green")
        raise ValueError(f"{mark!r} is not a mark. Write 'e5' or 'red e5'; colours: {', '.join(COLOURS)}.")


class Arrow(NamedTuple):
    """An arrow from one cell to another."""

    start: Spot
    end: Spot
    colour: str = "green"

    @classmethod
    def parse(cls, arrow: Arrow | str) -> Arrow:
        """The arrow written like 'a1-c3' or 'red a1-c3'."""
        if isinstance(arrow, Arrow):
            return arrow
        found = re.fullmatch(rf"{_COLOUR}{_SPOT}\s*-?\s*{_SPOT}", str(arrow).strip().lower())
        if found:
            return cls(_spot(found[2], found[3]), _spot(found[4], found[5]), found[1] or "green")
        raise ValueError(
            f"{arrow!r} is not an arrow. Write 'a1-c3' or 'red a1-c3'; colours: {', '.join(COLOURS)}."
        )


@dataclass(frozen=True, repr=False)
class Scene(Pictured):
    """A board with its tiles in the order they were laid, and whatever is drawn over them.

    `lines` are the winner's rows and `losing_lines` the loser's, or rows that are not yet whole. Ghosts are
    see-through tiles. `show_last` outlines the last tile. Under a ghost the heights show as they are, or with
    `ghosts_count` as they will be once it lies. `heat` has a user's number for some cells.
    """

    width: int
    height: int
    tiles: tuple[Tile, ...] = ()
    lines: tuple[tuple[Spot, ...], ...] = ()
    losing_lines: tuple[tuple[Spot, ...], ...] = ()
    arrows: tuple[Arrow, ...] = ()
    marks: tuple[Mark, ...] = ()
    ghosts: tuple[Tile, ...] = ()
    caption: str = ""
    show_last: bool = True
    ghosts_count: bool = False
    heat: tuple[tuple[Spot, float], ...] = ()

    def __post_init__(self) -> None:
        spots = [mark.cell for mark in self.marks] + [end for arrow in self.arrows for end in arrow[:2]]
        for file, rank in spots:
            if not (0 <= file < self.width and 0 <= rank < self.height):
                raise ValueError(f"{spot_name((file, rank))} is off the {self.width}x{self.height} board.")

    def tops(self) -> dict[Spot, Tile]:
        """The topmost tile on each covered cell."""
        return {spot: tile for tile in self.tiles for spot in (tile.cross, tile.ring)}

    def caption_lines(self) -> list[str]:
        """The caption, wrapped to the board's width."""
        printable = "".join(c if c.isprintable() or c == "\n" else " " for c in self.caption)
        return [line for part in printable.splitlines() for line in textwrap.wrap(part, 5 * self.width + 3)]

    def to_text(self) -> str:
        """The board as text: X and O as they show, each with its height if that is above 1."""
        faces = {}
        for spot, tile in self.tops().items():
            symbol = "X" if spot == tile.cross else "O"
            faces[spot] = f"{symbol}{tile.level}" if tile.level > 1 else symbol
        files = range(self.width)
        rows = [
            [str(rank + 1), *(faces.get((file, rank), ".") for file in files)]
            for rank in reversed(range(self.height))
        ]
        rows.append(["", *(chr(ord("a") + file) for file in files)])
        return "\n".join("".join(face.ljust(3) for face in row).rstrip() for row in rows)

    def to_svg(self) -> str:
        """A self-contained SVG image, without ids, so that many can share a page."""
        from .svg import to_svg

        return to_svg(self)

    def to_png(self, cell_pixels: int = 80) -> bytes:
        """A PNG image with `cell_pixels` to a cell."""
        from .painter import render

        return render(self, "png", cell_pixels)

    def draw(self, ax: Axes, *, ink_saving: bool = False) -> Axes:
        """Paint onto matplotlib axes, with the centre of cell (file, rank) at those coordinates."""
        from .painter import paint

        return paint(self, ax, ink_saving=ink_saving)

    def save(self, file: File, format: str | None = None) -> None:
        """Write a PNG, SVG or PDF file. The format follows the file's name unless it is given."""
        from .export import save_still

        save_still(self, file, format)

    def __repr__(self) -> str:
        return f"{self.to_text()}\n{self.caption}".rstrip()

    def _picture(self) -> Scene:
        return self


def drawing_of(scene: Scene) -> dict[str, list[str]]:
    """A scene's arrows and marks as text, the way that a link and `diagram` take them."""
    return {
        "arrows": [f"{colour} {spot_name(a)}-{spot_name(b)}" for a, b, colour in scene.arrows],
        "marks": [f"{colour} {spot_name(cell)}" for cell, colour in scene.marks],
    }
