"""What the engine's analysis of a position finds: the best lines, and how they are shown."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...rules import Move, Position, Side
from ...text.tables import Table, card
from ..solver import Verdict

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

    def __repr__(self) -> str:
        return f"<Line {_chance_text(self)}: {_spaced(self.pv)}>"


@dataclass(frozen=True, repr=False)
class Analysis:
    """The best `lines` in `position`, best first, from a search of `depth` plies and `nodes` positions.

    `mean_chance` is the best line's estimate averaged over the search's depths, so it swings less.
    """

    position: Position
    lines: tuple[Line, ...]
    depth: int
    nodes: int
    mean_chance: float

    def to_frame(self) -> pd.DataFrame:
        """A row a line, with columns move, chance, proven, plies and pv."""
        import pandas as pd

        rows = [
            (str(line.move), line.chance, line.proven, line.plies, _spaced(line.pv)) for line in self.lines
        ]
        frame = pd.DataFrame(rows, columns=["move", "chance", "proven", "plies", "pv"])
        return frame.astype({"plies": "Int64"})

    def _heading(self) -> str:
        mover = "crosses" if self.position.turn is Side.CROSS else "rings"
        return f"Chances for {mover}, at depth {self.depth} ({self.nodes:,} nodes)"

    def __repr__(self) -> str:
        rows = [(_chance_text(line), _spaced(line.pv)) for line in self.lines]
        return f"{self._heading()}\n{Table([], rows, words=[1]).to_text()}"

    def _repr_html_(self) -> str:
        rows = [(line.move, _chance_text(line), _spaced(line.pv[1:])) for line in self.lines]
        return card(self._heading(), [], Table(["Move", "Chance", "Then"], rows, words=[0, 2]).to_html())


def _chance_text(line: Line) -> str:
    """Like '62%' or 'proven win in 3 plies'. An estimate never reads as 0% or 100%."""
    if line.proven is None:
        return f"{min(max(line.chance, 0.01), 0.99):.0%}"
    if line.proven == "draw":
        return "proven draw"
    return f"proven {line.proven} in {line.plies} {'ply' if line.plies == 1 else 'plies'}"


def _spaced(moves: tuple[Move, ...]) -> str:
    return " ".join(map(str, moves))


def proven_line(pv: tuple[Move, ...], distance: int) -> Line:
    """A line that wins in `distance` plies, loses in minus that many, or at 0 is drawn."""
    if not distance:
        return Line(pv[0], 0.5, pv, "draw", len(pv))
    return Line(pv[0], float(distance > 0), pv, "win" if distance > 0 else "loss", abs(distance))
