"""The field in which a board's size is chosen."""

from dataclasses import replace

from ...rules import Rules
from ...rules.options import RANGES
from ...text import say
from .blocks import field
from .snapshot import Field


def size_field(rules: Rules, lang: str) -> Field:
    """A choice of the square boards that `rules` fit on, and of the present size."""
    current = (rules.width, rules.height)
    sizes = sorted({current, *((n, n) for n in range(rules.line, RANGES["width"][1] + 1))})
    options = {f"{width}x{height}": f"{width} × {height}" for width, height in sizes}
    return field("size", say(lang, "play.board_size"), f"{rules.width}x{rules.height}", options)


def resized(rules: Rules, size: str) -> Rules:
    """`rules` on a board of a size like '7x7'."""
    width, _, height = size.partition("x")
    return replace(rules, width=int(width), height=int(height))
