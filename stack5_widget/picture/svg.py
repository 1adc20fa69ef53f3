"""A scene as SVG text, without matplotlib."""

from collections.abc import Iterable
from html import escape

from .saving import MAKER
from .scene import Scene
from .shapes import CAPTION_LEADING, CAPTION_SIZE, Box, Label, Polygon, Shape, bounds, shapes

_UNIT = 48  # pixels a cell; browsers misjudge very small font sizes


def to_svg(scene: Scene) -> str:
    """`scene` as an SVG image, with its caption below."""
    left, bottom, right, top = bounds(scene)
    parts = list(shapes(scene))
    for line in scene.caption_lines():
        bottom -= CAPTION_LEADING
        parts.append(Label((left + right) / 2, bottom + 0.18, line, CAPTION_SIZE, "currentColor"))
    return svg_of(parts, (left, bottom, right, top), " ".join(scene.caption_lines()) or "Stack5")


def svg_of(parts: Iterable[Shape], edges: tuple[float, float, float, float], title: str) -> str:
    """An SVG image of these shapes, within its left, bottom, right and top `edges`."""
    left, bottom, right, top = edges
    width, height = _px(right - left), _px(top - bottom)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="{_px(left)} {_px(-top)} {width} {height}" font-family="sans-serif" text-anchor="middle">'
        f"<title>{escape(title)}</title><!--{MAKER}-->"
        f"{''.join(map(_element, parts))}</svg>"
    )


def _px(length: float) -> str:
    """A length in cells as SVG's number of pixels."""
    return f"{round(length * _UNIT, 1):g}"


def _element(shape: Shape) -> str:
    """A shape as an SVG element. In SVG, y points down."""
    match shape:
        case Label(x, y, text, size, colour):
            place = f'x="{_px(x)}" y="{_px(0.35 * size - y)}"'
            return f'<text {place} font-size="{_px(size)}" fill="{colour}">{escape(text)}</text>'
        case Polygon(points, colour, opacity):
            corners = " ".join(f"{_px(x)},{_px(-y)}" for x, y in points)
            return f'<polygon points="{corners}" fill="{colour}" opacity="{opacity}"/>'
        case Box(x, y, width, height, radius, colour, opacity, outline, degrees):
            place = f'x="{_px(x - width / 2)}" y="{_px(-y - height / 2)}"'
            size_and_corner = f'width="{_px(width)}" height="{_px(height)}" rx="{_px(radius)}"'
            if outline:
                ink = f'fill="none" stroke="{colour}" stroke-width="{_px(outline)}"'
            else:
                ink = f'fill="{colour}"'
            if opacity < 1:
                ink += f' opacity="{opacity}"'
            if degrees:
                ink += f' transform="rotate({-degrees:.4g} {_px(x)} {_px(-y)})"'
            return f"<rect {place} {size_and_corner} {ink}/>"
