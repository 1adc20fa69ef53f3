"""One measured figure beside its target."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    measured: str  # with the baseline's own figure, where there is one
    target: str
    met: bool
