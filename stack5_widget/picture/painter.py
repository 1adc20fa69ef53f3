"""A scene drawn by matplotlib. Every shape is a filled path, so the picture scales to any axes."""

import io
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from .saving import MAKER
from .scene import Scene
from .shapes import CAPTION_LEADING, CAPTION_SIZE, Box, Label, Polygon, Shape, bounds, shapes

_CELL_INCHES = 0.5


def paint(scene: Scene, ax: Axes, *, ink_saving: bool = False, caption_points: float = 9) -> Axes:
    """Draw `scene` on `ax`, with its caption below, and return `ax`. `ink_saving` makes the board pale."""
    paint_shapes(shapes(scene, ink_saving=ink_saving), bounds(scene), ax)
    left, bottom, right, _ = bounds(scene)
    caption = "\n".join(scene.caption_lines())
    if caption:
        centre = (left + right) / 2
        ax.text(centre, bottom - 0.15, caption, ha="center", va="top", size=caption_points, parse_math=False)
    return ax


def paint_shapes(parts: Iterable[Shape], edges: tuple[float, float, float, float], ax: Axes) -> None:
    """Fill `ax` with these shapes, within the picture's left, bottom, right and top `edges`."""
    ax.add_collection(_painted(list(parts)), autolim=False)
    left, bottom, right, top = edges
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    ax.set_axis_off()


def render(scene: Scene, format: str, cell_pixels: int = 80, *, opaque: bool = False) -> bytes:
    """The bytes of a PNG or PDF file. A caption gets a white ground, to be legible in dark themes."""
    left, bottom, right, top = bounds(scene)
    below = CAPTION_LEADING * len(scene.caption_lines()) + 0.15 if scene.caption else 0
    height = top - bottom + below
    figure = Figure(figsize=((right - left) * _CELL_INCHES, height * _CELL_INCHES))
    figure.set_layout_engine("none")
    if scene.caption:
        ax = figure.add_axes((0, below / height, 1, 1 - below / height))
        paint(scene, ax, caption_points=CAPTION_SIZE * _CELL_INCHES * 72)
    else:  # making Axes takes as long as the picture, and every displayed board has one
        paths = _painted(list(shapes(scene)))
        paths.set_transform(Affine2D().translate(-left, -bottom).scale(_CELL_INCHES) + figure.dpi_scale_trans)
        figure.add_artist(paths)
    image = io.BytesIO()
    ground = "white" if opaque or scene.caption else "none"
    dpi = cell_pixels / _CELL_INCHES
    box = figure.bbox_inches.frozen()
    figure.savefig(
        image, format=format, dpi=dpi, facecolor=ground, bbox_inches=box, metadata={"Creator": MAKER}
    )
    return image.getvalue()


def _painted(parts: list[Shape]) -> PathCollection:
    """The shapes in their colours."""
    colours = [to_rgba(part.colour, getattr(part, "opacity", 1)) for part in parts]
    return PathCollection([_path(part) for part in parts], facecolors=colours, linewidths=0, snap=False)


@lru_cache(4096)  # boards have most of their shapes in common
def _path(shape: Shape) -> Path:
    """A shape as a path to fill. An outline is a box with a hole in it."""
    match shape:
        case Label(x, y, text, size, _):
            return _glyphs(text).transformed(Affine2D().scale(size).translate(x, y))
        case Polygon(points, _, _):
            return Path([*points, points[0]], closed=True)
        case Box(x, y, width, height, radius, _, _, outline, degrees):
            path = _rounded_rectangle(width + outline, height + outline, radius + outline / 2, 1)
            if outline:
                hole = _rounded_rectangle(width - outline, height - outline, radius - outline / 2, -1)
                path = Path.make_compound_path(path, hole)
            return path.transformed(Affine2D().rotate_deg(degrees).translate(x, y))


@cache
def _glyphs(text: str) -> Path:
    """The outline of `text` at size 1, centred on the origin."""
    glyphs = TextPath((0, 0), text, size=1, prop=FontProperties("DejaVu Sans"), usetex=False)
    extent = glyphs.get_extents()
    return Path(glyphs.vertices - np.array([(extent.x0 + extent.x1) / 2, 0.35]), glyphs.codes)


def _rounded_rectangle(width: float, height: float, radius: float, winding: int) -> Path:
    """A rounded rectangle about the origin. A hole needs `winding` -1, against the shape around it."""
    corner = complex(width / 2 - radius, height / 2 - radius)
    arc = radius * np.exp(1j * np.linspace(0, np.pi / 2, 9))
    centres = (corner, -corner.conjugate(), -corner, corner.conjugate())
    arcs = [centre + arc * 1j**quarter for quarter, centre in enumerate(centres)]
    points = np.concatenate(arcs)[::winding]
    points = np.append(points, points[0])
    return Path(np.column_stack([points.real, points.imag]), closed=True)
