"""Plots of a search in one position: the engine's lines and moves, or a traced minimax and its savings."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.patches import Rectangle

from ..analysis import Trace
from ..analysis.tree.trace import TraceNode, value_text
from ..engine import Analysis, Line
from ..rules import Move, Position, Side, check_range
from ..rules.move import SYMBOLS
from ..text import say
from ..text.formats import number_text
from . import style

_SOURCE = "Engine().analyse(position)"
_WORST_LOSS = 30  # points; anything worse gets the same shade
_MOST_ROWS = 70  # of a traced tree; more cannot be read
_CUT = "#b3261e"  # the colour of a cut-off


@dataclass
class _Branch:
    """A node of the tree that an analysis's lines make."""

    position: Position
    value: str = ""
    children: dict[Move, _Branch] = field(default_factory=dict)

    def grow(self, move: Move) -> _Branch:
        """The child after `move`, which is added if it is new."""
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
        return _trace_tree(analysis, ax, check_range("plies", plies, 1), lang)
    analyses = list(analysis) if isinstance(analysis, Iterable) else [analysis]
    if not analyses:
        raise ValueError("There is no analysis to draw.")
    for each in analyses:
        style.expect(each, Analysis, _SOURCE)
    plies = check_range("plies", plies, 1)
    lines = check_range("lines", lines, 1)
    root = _Branch(analyses[0].position)
    _expand(root, {each.position: each.lines[:lines] for each in analyses}, root.position.turn, plies, lang)
    root.value = next((child.value for child in root.children.values()), "")

    ax = style.axes(ax, (7.2, max(2.8, 1.3 + 0.5 * _leaves(root))))
    _draw_branch(ax, root, say(lang, "plots.now"), 0, 0, on_best_line=True)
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
    position = analysis.position
    best = analysis.lines[0]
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
        side = position.symbol_at((file, rank))
        if side:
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
    """A line's worth in words: its proven result, or else the winning chance of `viewer`."""
    if line.proven == "draw":
        return say(lang, "rules.drawn")
    if line.proven:
        return say(lang, f"rules.wins.{mover if line.proven == 'win' else mover.other}")
    return f"{line.chance if mover is viewer else 1 - line.chance:.0%}"


def _expand(
    branch: _Branch, known: dict[Position, Iterable[Line]], viewer: Side, plies: int, lang: str
) -> None:
    """Grow the tree below `branch`, `plies` deep, from the lines that are `known` for each position."""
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


def _draw_branch(ax: Axes, branch: _Branch, name: str, depth: int, row: int, *, on_best_line: bool) -> None:
    """Draw an analysis's node in `row`, and all below it."""
    mover = branch.position.turn.other
    colour = style.SIDE_COLOURS[mover] if depth else style.INK
    words = f"{SYMBOLS[mover]} {name}" if depth else name
    _draw_box(ax, depth, row, f"{words}\n{branch.value}".strip(), colour, padding=0.3)
    below = row
    for move, child in branch.children.items():
        is_best = on_best_line and below == row
        _draw_edge(ax, depth, row, below, is_best=is_best)
        _draw_branch(ax, child, str(move), depth + 1, below, on_best_line=is_best)
        below += _leaves(child)


def _trace_tree(trace: Trace, ax: Axes | None, plies: int, lang: str) -> Axes:
    """A trace's nodes down to `plies`, with their cut-offs. One too large to read is refused."""
    root = trace._root
    plies = min(plies, max(visit.depth for visit in root.walk()))
    rows = _rows(root, plies)
    if rows > _MOST_ROWS:
        fitting = [fewer for fewer in range(1, plies) if _rows(root, fewer) <= _MOST_ROWS]
        top = f"Draw only its top with plies={fitting[-1]}, or trace" if fitting else "Trace"
        raise ValueError(
            f"This tree needs {rows:,} rows, and {_MOST_ROWS} can be read. {top} a smaller search, such as "
            "depth=3 with width=3. s5.view(trace) and plots.nodes(trace) take a search of any size."
        )
    ax = style.axes(ax, (max(7.2, 1.9 * (plies + 1)), max(3.0, 1.6 + 0.3 * rows)))
    _draw_visit(ax, root, trace.position.turn, plies, 0, lang, on_best_line=True)
    ax.set(xlim=(-0.5, plies + 0.5), ylim=(rows - 0.3, -0.7), yticks=[])
    ticks = []
    for depth in range(plies + 1):
        role = "min" if depth % 2 else "max"
        ticks.append(f"{depth}\n{role if depth < trace._search.depth else ''}")  # a leaf chooses nothing
    ax.set_xticks(range(plies + 1), ticks)
    ax.spines[["top", "right", "left"]].set_visible(False)
    sizes = (
        f"{say(lang, f'trace.method.{method}')} {number_text(size, lang)}"
        for method, size in trace._sizes.items()
        if size
    )
    style.label(ax, "", say(lang, "plots.depth"), say(lang, "plots.trace.order"))
    ax.set_title(f"{trace._title(lang)}\n{say(lang, 'plots.trace.nodes')}: {' · '.join(sizes)}", size=10)
    return ax


def trace_sizes(trace: Trace, ax: Axes | None, lang: str) -> Axes:
    """Bars for the nodes that a trace's search needs with and without pruning and ordering."""
    ax = style.axes(ax, (6.4, 2.6))
    sizes = trace._sizes
    bars = ax.barh(range(len(sizes)), [size or 0 for size in sizes.values()], 0.6, color=style.SKY)
    ax.bar_label(bars, [_size_text(size, sizes["minimax"], lang) for size in sizes.values()], padding=4)
    ax.set_yticks(range(len(sizes)), [say(lang, f"trace.method.{method}") for method in sizes])
    ax.invert_yaxis()
    ax.margins(x=0.4)
    ax.spines[["top", "right"]].set_visible(False)
    return style.label(ax, say(lang, "plots.trace.savings"), say(lang, "plots.trace.nodes"), "")


def _size_text(size: int | None, full: int | None, lang: str) -> str:
    if size is None:
        return say(lang, "plots.trace.uncounted")
    if full and size < full:
        return say(lang, "plots.trace.saved", nodes=number_text(size, lang), share=1 - size / full)
    return number_text(size, lang)


def _rows(visit: TraceNode, plies: int) -> int:
    """The rows that a node needs, down to `plies`: one for each leaf and each cut-off."""
    if visit.depth == plies or not visit.children:
        return 1
    return sum(_rows(child, plies) for child in visit.children) + (visit.skipped > 0)


def _draw_visit(
    ax: Axes, visit: TraceNode, turn: Side, plies: int, row: int, lang: str, *, on_best_line: bool
) -> None:
    """Draw a trace's node in `row`, and all below it down to `plies`. `turn` is the side at the root."""
    depth = visit.depth
    mover = turn.other if visit.maximises else turn
    colour = style.SIDE_COLOURS[mover] if depth else style.INK
    name = f"{SYMBOLS[mover]} {visit.move}" if depth else say(lang, "plots.now")
    _draw_box(ax, depth, row, f"{name}  {visit.sign} {value_text(visit.value, lang)}", colour, padding=0.25)
    if depth == plies:
        return
    below = row
    for child in visit.children:
        is_best = on_best_line and child is visit.best()
        _draw_edge(ax, depth, row, below, is_best=is_best)
        _draw_visit(ax, child, turn, plies, below, lang, on_best_line=is_best)
        below += _rows(child, plies)
    if visit.skipped:
        alpha, beta = (value_text(bound, lang) for bound in visit.bounds(len(visit.children)))
        words = say(lang, "plots.trace.cut", moves=visit.skipped, alpha=alpha, beta=beta)
        ax.plot([depth + 0.5, depth + 0.5, depth + 0.6], [row, below, below], ":", color=_CUT, zorder=0)
        ax.text(depth + 0.62, below, words, va="center", size=8, color=_CUT)


def _draw_box(ax: Axes, depth: int, row: int, text: str, colour: str, padding: float) -> None:
    box = {"boxstyle": f"round,pad={padding}", "facecolor": "white", "edgecolor": colour}
    ax.text(depth, row, text, ha="center", va="center", size=9, color=colour, bbox=box)


def _draw_edge(ax: Axes, depth: int, row: int, child_row: int, *, is_best: bool) -> None:
    """Draw the line from a node to its child, in bold on the best line."""
    across = [depth, depth + 0.5, depth + 0.5, depth + 1]
    down = [row, row, child_row, child_row]
    if is_best:
        ax.plot(across, down, color=style.INK, linewidth=2.5, zorder=2)
    else:
        ax.plot(across, down, color=style.GREY, linewidth=1, zorder=1)
