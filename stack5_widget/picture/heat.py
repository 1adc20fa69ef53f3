"""A user's numbers on the cells, as the colours and short texts that every picture of them shows."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict

from ..text.formats import decimal_point
from .scene import Spot

SCALE = ("#241468", "#7d1a9c", "#c83e7c", "#f58f45", "#fbf078")  # lighter is more, also in a grey print


class HeatCell(NamedTuple):
    """One cell of a heat map: its value as text, its colour, and an ink that reads on that."""

    spot: Spot
    text: str
    colour: str
    ink: str


class HeatMap(NamedTuple):
    """The cells that have a value, and the texts at the two ends of the legend."""

    cells: list[HeatCell]
    low: str
    high: str


class HeatState(TypedDict):
    """A heat map as a view gets it, with the legend's colours. A `stale` one is of the position before."""

    cells: Sequence[HeatCell]
    low: str
    high: str
    scale: Sequence[str]
    stale: bool


def heat_state(values: Iterable[tuple[Spot, float]], lang: str, *, stale: bool = False) -> HeatState:
    """The heat map of `values`, for a view."""
    cells, low, high = heat_map(values, lang)
    return HeatState(cells=cells, low=low, high=high, scale=SCALE, stale=stale)


def heat_map(values: Iterable[tuple[Spot, float]], lang: str = "en") -> HeatMap:
    """Colour the cells, from the least value to the greatest.

    >>> heat = heat_map([((0, 0), 0.5), ((1, 0), 2)])
    >>> [cell.text for cell in heat.cells], heat.cells[1].colour == SCALE[-1]
    (['0.50', '2.00'], True)
    """
    numbers = dict(values)
    low, high = limits(numbers.values())
    spec = _format_for([number for number in numbers.values() if math.isfinite(number)])

    def text(number: float, spec: str = spec) -> str:
        digits, _, power = format(number, spec).partition("e")
        short = f"{digits}e{int(power)}" if power else digits
        return "0" if float(digits) == 0 else short.replace("inf", "∞").replace(".", decimal_point(lang))

    cells = []
    for spot, number in numbers.items():
        share = min(1, max(0, (number - low) / (high - low))) if high > low else 0.5
        cells.append(HeatCell(spot, text(number), colour_at(share), "#000000" if share > 0.5 else "#ffffff"))
    ends = (
        ".8g" if high > low and text(low) == text(high) else spec
    )  # or the colours would seem to mean nothing
    return HeatMap(cells, text(low, ends), text(high, ends))


def limits(numbers: Iterable[float]) -> tuple[float, float]:
    """The two ends of the scale. An infinite value takes the colour of the nearer one."""
    finite = [number for number in numbers if math.isfinite(number)]
    return min(finite, default=0), max(finite, default=0)


def colour_at(share: float) -> str:
    """The colour that lies this `share` of the way along the scale."""
    place = share * (len(SCALE) - 1)
    below = min(int(place), len(SCALE) - 2)
    start, end = (bytes.fromhex(colour[1:]) for colour in SCALE[below : below + 2])
    return "#" + bytes(round(a + (b - a) * (place - below)) for a, b in zip(start, end, strict=True)).hex()


def _format_for(numbers: list[float]) -> str:
    """One format for all the numbers, short enough for a cell."""
    largest = max(map(abs, numbers), default=0)
    if largest >= 100_000 or 0 < largest < 0.01:
        return ".1e"
    if largest >= 100 or all(number == int(number) for number in numbers):
        return ".0f"
    if largest >= 10:
        return ".1f"
    return ".2f" if largest >= 0.1 else ".3f"
