"""Pages for a PDF. All lengths are in millimetres, from the top left."""

from __future__ import annotations

import io
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from ...picture import Scene, qr
from ...picture.saving import MAKER, write_picture
from ...storage.files import File, suffix_of

Size = tuple[float, float]  # width and height
Spot = tuple[float, float]  # x and y
PAPERS: dict[str, Size] = {"A4": (210, 297), "Letter": (215.9, 279.4)}
POINT = 25.4 / 72  # mm, the unit of font sizes
LEADING = 1.3  # from one line to the next, as a share of the font size
_LETTER = 0.56  # a generous mean letter width, as a share of the font size


def paper_size(paper: str) -> Size:
    """The size of "A4" or "Letter" paper, in any case."""
    for name, size in PAPERS.items():
        if name.lower() == str(paper).lower():
            return size
    raise ValueError(f"paper is 'A4' or 'Letter', not {paper!r}.")


def check_pdf(file: File, what: str) -> None:
    """Raise ValueError if `file` cannot take a PDF. `what` names the document in the message."""
    if isinstance(file, io.TextIOBase) or suffix_of(file) not in ("", ".pdf"):
        raise ValueError(f"{what} is a PDF: give a name that ends in .pdf, or a file opened with 'wb'.")


def wrapped(text: str, width: float, points: float) -> list[str]:
    """Break a text into lines that fit `width` at a font size of `points`."""
    letters = int(width / (points * POINT * _LETTER))
    return [
        line for part in text.splitlines() for line in textwrap.wrap(part, letters, break_on_hyphens=False)
    ]


def write_pdf(file: File, title: str, pages: Iterable[Page]) -> None:
    """Write the pages as one PDF.

    `pages` should be lazy: only what is drawn in here is safe from the notebook's own plot style.
    """
    from matplotlib import style
    from matplotlib.backends.backend_pdf import PdfPages

    document = io.BytesIO()
    metadata = {"Title": title, "Creator": MAKER, "CreationDate": None}
    with style.context("default"), PdfPages(document, metadata=metadata) as pdf:
        for page in pages:
            pdf.savefig(page.figure)
    write_picture(file, document.getvalue())


class Page:
    """One page to write and draw on, as a matplotlib figure."""

    def __init__(self, size: Size) -> None:
        from matplotlib.figure import Figure
        from matplotlib.transforms import Affine2D

        self.width, self.height = size
        self.figure = Figure(figsize=(self.width / 25.4, self.height / 25.4))
        to_shares = Affine2D().scale(1 / self.width, -1 / self.height).translate(0, 1)
        self._millimetres = to_shares + self.figure.transFigure

    def write(
        self, x: float, y: float, text: str, points: float, align: str = "left", weight: str = "normal"
    ) -> None:
        """Write one line of text, whose top is at `y`."""
        look: dict[str, Any] = {"size": points, "ha": align, "weight": weight, "parse_math": False}
        self.figure.text(x, y + 0.8 * points * POINT, text, transform=self._millimetres, **look)

    def paragraph(self, x: float, y: float, width: float, text: str, points: float) -> float:
        """Write wrapped text, and return the `y` at which the next line would start."""
        for line in wrapped(text, width, points):
            self.write(x, y, line, points)
            y += points * POINT * LEADING
        return y

    def line(self, start: Spot, end: Spot, thickness: float = 0.2, colour: str = "black") -> None:
        """Draw a straight line with round ends."""
        from matplotlib.lines import Line2D

        xs, ys = zip(start, end, strict=True)
        look: dict[str, Any] = {"linewidth": thickness / POINT, "color": colour, "solid_capstyle": "round"}
        self.figure.add_artist(Line2D(xs, ys, transform=self._millimetres, **look))

    def grid(self, xs: Sequence[float], ys: Sequence[float], thickness: float, colour: str = "black") -> None:
        """Draw a line down at each of `xs`, and one across at each of `ys`."""
        for x in xs:
            self.line((x, ys[0]), (x, ys[-1]), thickness, colour)
        for y in ys:
            self.line((xs[0], y), (xs[-1], y), thickness, colour)

    def ring(self, centre: Spot, radius: float, thickness: float, colour: str) -> None:
        """Draw the outline of a circle."""
        from matplotlib.patches import Circle

        look: dict[str, Any] = {"fill": False, "linewidth": thickness / POINT, "edgecolor": colour}
        self.figure.add_artist(Circle(centre, radius, transform=self._millimetres, **look))

    def scene(self, scene: Scene, x: float, y: float, size: Size, *, ink_saving: bool = True) -> None:
        """Draw a board in the box of this size whose top left corner is at `x`, `y`."""
        width, height = size
        box = (x / self.width, 1 - (y + height) / self.height, width / self.width, height / self.height)
        scene.draw(self.figure.add_axes(box, anchor="NW"), ink_saving=ink_saving)

    def qr_code(self, text: str, x: float, y: float, side: float) -> None:
        """Draw a QR code of the text. It is one path, so that no seams show between its dots."""
        from matplotlib.patches import PathPatch
        from matplotlib.path import Path
        from matplotlib.transforms import Affine2D

        dots, runs = qr.dark_runs(text)
        bars = [
            Path.unit_rectangle().transformed(Affine2D().scale(length, 1).translate(column, row))
            for column, row, length in runs
        ]
        place = Affine2D().scale(side / dots).translate(x, y) + self._millimetres
        path = Path.make_compound_path(*bars)
        self.figure.add_artist(PathPatch(path, transform=place, facecolor="black", linewidth=0, snap=False))
