"""A traced search: its tree, and what pruning and ordering save."""

from __future__ import annotations

from matplotlib.axes import Axes

from ..analysis import Trace
from ..analysis.tree.minimax import Visit
from ..analysis.tree.trace import number_text
from ..rules import Side
from ..rules.move import SYMBOLS
from ..text import say
from . import style

_MOST_ROWS = 70
_CUT = "#b3261e"


def trace_tree(trace: Trace, ax: Axes | None, plies: int, lang: str) -> Axes:
    root, plies = trace._root, min(plies, max(visit.depth for visit in trace._root.walk()))
    if (rows := _rows(root, plies)) > _MOST_ROWS:
        fitting = [fewer for fewer in range(1, plies) if _rows(root, fewer) <= _MOST_ROWS]
        top = f"Draw only its top with plies={fitting[-1]}, or trace" if fitting else "Trace"
        raise ValueError(
            f"This tree needs {rows:,} rows, and {_MOST_ROWS} can be read. {top} a smaller search, such as "
            "depth=3 with width=3. s5.view(trace) and plots.nodes(trace) take a search of any size."
        )
    ax = style.axes(ax, (max(7.2, 1.9 * (plies + 1)), max(3.0, 1.6 + 0.3 * rows)))
    _draw(ax, root, trace.position.turn, plies, 0, lang, on_best_line=True)
    ax.set(xlim=(-0.5, plies + 0.5), ylim=(rows - 0.3, -0.7), yticks=[])
    ax.set_xticks(
        range(plies + 1),
        [
            f"{depth}\n{('max', 'min')[depth % 2] * (depth < trace._search.depth)}"
            for depth in range(plies + 1)
        ],
    )
    ax.spines[["top", "right", "left"]].set_visible(False)
    sizes = (
        f"{say(lang, f'trace.method.{method}')} {size:,}" for method, size in trace._sizes.items() if size
    )
    style.label(ax, "", say(lang, "plots.depth"), say(lang, "plots.trace.order"))
    ax.set_title(f"{trace._title(lang)}\n{say(lang, 'plots.trace.nodes')}: {' · '.join(sizes)}", size=10)
    return ax


def trace_sizes(trace: Trace, ax: Axes | None, lang: str) -> Axes:
    ax, sizes = style.axes(ax, (6.4, 2.6)), trace._sizes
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
    return (
        say(lang, "plots.trace.saved", nodes=size, share=1 - size / full)
        if full and size < full
        else f"{size:,}"
    )


def _rows(visit: Visit, plies: int) -> int:
    if visit.depth == plies or not visit.children:
        return 1
    return sum(_rows(child, plies) for child in visit.children) + (visit.skipped > 0)


def _draw(ax: Axes, visit: Visit, turn: Side, plies: int, row: int, lang: str, *, on_best_line: bool) -> None:
    depth, mover = visit.depth, turn.other if visit.maximises else turn
    colour = style.SIDE_COLOURS[mover] if depth else style.INK
    name = f"{SYMBOLS[mover]} {visit.move}" if depth else say(lang, "plots.now")
    box = {"boxstyle": "round,pad=0.25", "facecolor": "white", "edgecolor": colour}
    text = f"{name}  {visit.sign} {number_text(visit.value)}"
    ax.text(depth, row, text, ha="center", va="center", size=9, color=colour, bbox=box)
    if depth == plies:
        return
    across, below = [depth, depth + 0.5, depth + 0.5, depth + 1], row
    for child in visit.children:
        best = on_best_line and child is visit.best()
        line = {"color": style.INK, "linewidth": 2.5} if best else {"color": style.GREY, "linewidth": 1}
        ax.plot(across, [row, row, below, below], zorder=1 + best)[0].set(**line)
        _draw(ax, child, turn, plies, below, lang, on_best_line=best)
        below += _rows(child, plies)
    if visit.skipped:
        alpha, beta = map(number_text, visit.bounds(len(visit.children)))
        words = say(lang, "plots.trace.cut", moves=visit.skipped, alpha=alpha, beta=beta)
        ax.plot([depth + 0.5, depth + 0.5, depth + 0.6], [row, below, below], ":", color=_CUT, zorder=0)
        ax.text(depth + 0.62, below, words, va="center", size=8, color=_CUT)
