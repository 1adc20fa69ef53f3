"""What the engine thinks of one position."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.patches import Rectangle

from ..analysis import Trace
from ..engine import Analysis, Line
from ..rules import Move, Position, Side, check_range
from ..rules.move import SYMBOLS
from ..text import say
from . import style
from .traces import trace_tree

_SOURCE = "Engine().analyse(position)"
_WORST_LOSS = 30  # points; anything worse gets the same shade


@dataclass
class _Branch:
    position: Position
    value: str = ""
    children: dict[Move, _Branch] = field(default_factory=dict)

    def grow(self, move: Move) -> _Branch:
        return self.children.setdefault(move, _Branch(self.position.play(move)))


def search_tree(
    analysis: Analysis | Iterable[Analysis] | Trace,
    ax: Axes | None = None,
    *,
    plies: int = 4,
    lines: int = 5,
    lang: str = "en",
) -> Axes:
    """The best `lines` of an analysis, `plies` deep, with their values for the side to move.

    Given several analyses, the first is the root, and the others branch off where their positions occur.
    Given a trace, all its nodes down to `plies`, with their cut-offs. One too large to read is refused.
    """
    if isinstance(analysis, Trace):
        return trace_tree(analysis, ax, check_range("plies", plies, 1), lang)
    analyses = list(analysis) if isinstance(analysis, Iterable) else [analysis]
    if not analyses:
        raise ValueError("There is no analysis to draw.")
    for each in analyses:
        style.expect(each, Analysis, _SOURCE)
    plies, lines = check_range("plies", plies, 1), check_range("lines", lines, 1)
    root = _Branch(analyses[0].position)
    _expand(root, {each.position: each.lines[:lines] for each in analyses}, root.position.turn, plies, lang)
    root.value = next((child.value for child in root.children.values()), "")

    ax = style.axes(ax, (7.2, max(2.8, 1.3 + 0.5 * _leaves(root))))
    _draw(ax, root, say(lang, "plots.now"), 0, 0, on_best_line=True)
    ax.set(xlim=(-0.5, max(1, ax.dataLim.x1) + 0.5), ylim=(_leaves(root) - 0.4, -0.6), yticks=[])
    style.chart(ax)
    ax.spines["left"].set_visible(False)
    title = say(lang, "plots.search_tree", side=say(lang, f"rules.side.{root.position.turn}"))
    return style.label(ax, title, say(lang, "plots.depth"), say(lang, "plots.best_first"))


def move_quality(analysis: Analysis, ax: Axes | None = None, *, lang: str = "en") -> Axes:
    """For each cell, the winning chance of the best move that puts the mover's symbol there.

    Analyse with `lines=None` to fill the whole board. Grey cells have no move that was analysed.
    """
    style.expect(analysis, Analysis, f"{_SOURCE[:-1]}, lines=None)")
    ax = style.axes(ax, (5.8, 4.9))
    position, best = analysis.position, analysis.lines[0]
    chances = np.full(position.heights.shape, np.nan)
    for line in reversed(analysis.lines):
        file, rank = line.move.cell_of(position.turn)
        chances[rank, file] = 100 * line.chance
    highest = 100 * best.chance
    span = float(np.clip(highest - np.nanmin(chances), 5, _WORST_LOSS))
    scale = Normalize(max(0, highest - span), max(highest, 5))
    shades = colormaps["viridis"].with_extremes(bad="#eeeeee")
    image = ax.imshow(chances, origin="lower", cmap=shades, norm=scale)
    ax.figure.colorbar(image, ax=ax, label=say(lang, "plots.chance"), extend="min")
    for (rank, file), chance in np.ndenumerate(chances):
        ink = style.ink_on(shades(scale(chance)))
        if not np.isnan(chance):
            ax.text(file, rank, f"{chance:.0f}", color=ink, size=8, ha="center", va="center")
        if side := position.symbol_at((file, rank)):
            ax.text(
                file - 0.44, rank + 0.47, SYMBOLS[side], color=ink, size=8, weight="bold", ha="left", va="top"
            )
    (left, bottom), (right, top) = sorted(best.move)
    tile = Rectangle(
        (left - 0.5, bottom - 0.5), right - left + 1, top - bottom + 1, fill=False, clip_on=False
    )
    ax.add_patch(tile).set(color="black", linewidth=2, zorder=4, path_effects=style.HALO)
    title = say(lang, "plots.move_quality", symbol=say(lang, f"rules.symbol.{position.turn}"))
    subtitle = say(
        lang, "plots.best_move", move=best.move, chance=_value(best, position.turn, position.turn, lang)
    )
    return style.board(ax, position.rules, f"{title}\n{subtitle}", lang)


def _value(line: Line, mover: Side, viewer: Side, lang: str) -> str:
    if line.proven == "draw":
        return say(lang, "rules.drawn")
    if line.proven:
        return say(lang, f"rules.wins.{mover if line.proven == 'win' else mover.other}")
    return f"{line.chance if mover is viewer else 1 - line.chance:.0%}"


def _expand(
    branch: _Branch, known: dict[Position, Iterable[Line]], viewer: Side, plies: int, lang: str
) -> None:
    if plies and branch.position in known:
        branch.children.clear()  # a search of this very position knows better than a line through it
        for line in known[branch.position]:
            branch.grow(line.move).value = _value(line, branch.position.turn, viewer, lang)
            twig = branch
            for move in line.pv[:plies]:
                twig = twig.grow(move)
    for child in branch.children.values():
        _expand(child, known, viewer, plies - 1, lang)


def _leaves(branch: _Branch) -> int:
    return sum(map(_leaves, branch.children.values())) or 1


def _draw(ax: Axes, branch: _Branch, name: str, depth: int, row: int, *, on_best_line: bool) -> None:
    mover = branch.position.turn.other
    colour = style.SIDE_COLOURS[mover] if depth else style.INK
    words = f"{SYMBOLS[mover]} {name}" if depth else name
    box = {"boxstyle": "round,pad=0.3", "facecolor": "white", "edgecolor": colour}
    text = f"{words}\n{branch.value}".strip()
    ax.text(depth, row, text, ha="center", va="center", size=9, color=colour, bbox=box)
    below = row
    for move, child in branch.children.items():
        best = on_best_line and below == row
        across, down = [depth, depth + 0.5, depth + 0.5, depth + 1], [row, row, below, below]
        ax.plot(
            across,
            down,
            color=style.INK if best else style.GREY,
            linewidth=2.5 if best else 1,
            zorder=1 + best,
        )
        _draw(ax, child, str(move), depth + 1, below, on_best_line=best)
        below += _leaves(child)
