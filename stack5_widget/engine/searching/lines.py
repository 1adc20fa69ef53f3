"""What an analysis finds."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

from ...rules import Move, Position, Side
from ..solving.solver import Verdict

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Line:
    """One move, and how the engine expects the game to go on (`pv`, which starts with the move).

    `chance` is the mover's expected score from 0 to 1, a draw being half. It is an estimate unless
    `proven` says "win", "draw" or "loss". A proven win or loss takes at most `plies`.
    """

    move: Move
    chance: float
    pv: tuple[Move, ...]
    proven: Verdict | None = None
    plies: int | None = None

    def _verdict(self) -> str:
        if self.proven is None:
            return f"{min(max(self.chance, 0.01), 0.99):.0%}"
        if self.proven == "draw":
            return "proven draw"
        return f"proven {self.proven} in {self.plies} {'ply' if self.plies == 1 else 'plies'}"

    def __repr__(self) -> str:
        return f"<Line {self._verdict()}: {_spaced(self.pv)}>"


@dataclass(frozen=True, repr=False)
class Analysis:
    """The best `lines` in `position`, best first, from a search of `depth` plies and `nodes` positions."""

    position: Position
    lines: tuple[Line, ...]
    depth: int
    nodes: int

    def to_frame(self) -> pd.DataFrame:
        """A row a line, with columns move, chance, proven, plies and pv."""
        import pandas as pd

        rows = [(str(x.move), x.chance, x.proven, x.plies, _spaced(x.pv)) for x in self.lines]
        return pd.DataFrame(rows, columns=["move", "chance", "proven", "plies", "pv"]).astype(
            {"plies": "Int64"}
        )

    def _heading(self) -> str:
        mover = "crosses" if self.position.turn is Side.CROSS else "rings"
        return f"Chances for {mover}, at depth {self.depth} ({self.nodes:,} nodes)"

    def __repr__(self) -> str:
        width = max(len(line._verdict()) for line in self.lines)
        return "\n".join(
            [self._heading(), *(f"{x._verdict():>{width}}  {_spaced(x.pv)}" for x in self.lines)]
        )

    def _repr_html_(self) -> str:
        rows = "".join(
            f"<tr><th>{line.move}</th><td>{escape(line._verdict())}</td>"
            f'<td style="text-align: left">{_spaced(line.pv[1:])}</td></tr>'
            for line in self.lines
        )
        head = '<tr><th>Move</th><th>Chance</th><th style="text-align: left">Then</th></tr>'
        return (
            f"<table><caption>{self._heading()}</caption><thead>{head}</thead><tbody>{rows}</tbody></table>"
        )


def _spaced(moves: tuple[Move, ...]) -> str:
    return " ".join(map(str, moves))


def proven_line(pv: tuple[Move, ...], distance: int) -> Line:
    """A line that wins in `distance` plies, loses in minus that many, or at 0 is drawn."""
    if not distance:
        return Line(pv[0], 0.5, pv, "draw", len(pv))
    return Line(pv[0], float(distance > 0), pv, "win" if distance > 0 else "loss", abs(distance))
