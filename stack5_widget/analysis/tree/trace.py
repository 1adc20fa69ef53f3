"""A search to look into: its nodes, its cut-offs, and what pruning and ordering save.

It is minimax or alpha-beta as the textbooks have them, but keeps every node.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf, isnan
from numbers import Real
from typing import TYPE_CHECKING

from ...engine.arguments import check_unfinished
from ...records import Game
from ...rules import Move, Position, check_range
from ...text import check_language, say
from ...text.formats import decimal_point
from ...text.tables import card

if TYPE_CHECKING:
    import pandas as pd

MOST_NODES = 200_000
MOST_RANKED = 500_000  # positions that are evaluated only to order the moves


class TooManyNodes(ValueError):
    """The search is too large to keep every node of it."""


@dataclass(eq=False, slots=True)
class TraceNode:
    """A node of a traced search.

    Values are for the side to move at the root. `alpha` and `beta` are those that it was entered with.
    """

    parent: TraceNode | None
    move: Move | None
    depth: int
    alpha: float
    beta: float
    value: float = 0.0
    children: list[TraceNode] = field(default_factory=list)
    skipped: int = 0  # moves that a cut-off left untried
    is_whole: bool = True  # whether nothing was skipped here or below

    @property
    def maximises(self) -> bool:
        return self.depth % 2 == 0

    @property
    def sign(self) -> str:
        """How the true value stands to `value`: "=", or after a cut-off "≤" or "≥"."""
        if self.is_whole or self.alpha < self.value < self.beta or not self.parent:
            return "="
        if self.value <= self.alpha:
            return "=" if self.value == -inf else "≤"
        return "=" if self.value == inf else "≥"

    def path(self) -> list[TraceNode]:
        """The nodes from the root to this one."""
        return [*self.parent.path(), self] if self.parent else [self]

    def line(self) -> list[Move]:
        """The moves from the root to this node."""
        return [visit.move for visit in self.path() if visit.move]

    def best(self, among: int | None = None) -> TraceNode | None:
        """The best child, or the best of the first `among`.

        Of equal ones it is the first, since a later one's value may be only a bound.
        """
        choose = max if self.maximises else min
        return choose(self.children[:among], key=lambda child: child.value, default=None)

    def bounds(self, after: int) -> tuple[float, float]:
        """Alpha and beta after so many children."""
        best = self.best(after)
        if not best:
            return self.alpha, self.beta
        if self.maximises:
            return max(self.alpha, best.value), self.beta
        return self.alpha, min(self.beta, best.value)

    def walk(self) -> Iterator[TraceNode]:
        """This node and all below it, in the order of the search."""
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass
class _Budget:
    """Counts a search's work, and raises TooManyNodes when it is too much."""

    nodes: int = 0
    ranked: int = 0

    def spend(self, nodes: int = 0, ranked: int = 0) -> None:
        self.nodes += nodes
        self.ranked += ranked
        if self.nodes > MOST_NODES or self.ranked > MOST_RANKED:
            excess = (
                f"has more than {MOST_NODES:,} nodes" if nodes else f"ranks more than {MOST_RANKED:,} moves"
            )
            raise TooManyNodes(
                f"This search {excess}, too many to trace. Give a smaller depth, "
                "or width=3 to try only three moves a node, or a smaller board such as Rules(4, 4, line=3)."
            )


@dataclass(frozen=True)
class Minimax:
    """A search to run: minimax, or with `pruning` alpha-beta. `trace_search` explains the fields."""

    start: Position
    depth: int
    evaluate: Callable[[Position], float]
    pruning: bool
    ordering: bool
    width: int | None

    def run(self) -> TraceNode:
        """Search, and return the root of all the nodes visited. Raises TooManyNodes."""
        root = TraceNode(None, None, 0, -inf, inf)
        self._visit(root, self.start, _Budget())
        return root

    def full_size(self) -> int:
        """How many nodes plain minimax would visit. The last ply is counted without being played."""
        budget = _Budget()

        def size(position: Position, depth: int) -> int:
            budget.spend(nodes=1)
            if depth == 1:
                return 1 + len(position.legal_moves()[: self.width])
            return 1 + sum(size(position.play(move), depth - 1) for move in self._moves(position, budget))

        return size(self.start, self.depth)

    def _visit(self, node: TraceNode, position: Position, budget: _Budget) -> None:
        """Search below `node`, and fill in its children and its value."""
        budget.spend(nodes=1)
        if node.depth == self.depth or position.outcome():
            node.value = self._worth(position) * (1 if node.maximises else -1) + 0.0  # never -0
            return
        alpha, beta = node.alpha, node.beta
        moves = self._moves(position, budget)
        for move in moves:
            child = TraceNode(node, move, node.depth + 1, alpha, beta)
            node.children.append(child)
            self._visit(child, position.play(move), budget)
            if self.pruning:
                if node.maximises:
                    alpha = max(alpha, child.value)
                else:
                    beta = min(beta, child.value)
                if alpha >= beta:
                    break
        node.value = (node.best() or node).value
        node.skipped = len(moves) - len(node.children)
        node.is_whole = not node.skipped and all(child.is_whole for child in node.children)

    def _moves(self, position: Position, budget: _Budget) -> list[Move]:
        """The moves to try. `width` keeps the same ones with ordering and without, for a fair comparison."""
        moves = position.legal_moves()
        if not self.ordering and len(moves) <= (self.width or inf):
            return moves
        budget.spend(ranked=len(moves))
        ranked = sorted(moves, key=lambda move: self._worth(position.play(move)))[: self.width]
        return ranked if self.ordering else [move for move in moves if move in ranked]

    def _worth(self, position: Position) -> float:
        """The value of a position for the side to move there."""
        outcome = position.outcome()
        if outcome:
            if outcome.winner is None:
                return 0.0
            return inf if outcome.winner is position.turn else -inf
        value: object = self.evaluate(position)
        if not isinstance(value, Real) or isnan(value):
            raise ValueError(f"evaluate must return a number, but gave {value!r:.60} for {position!r}.")
        return float(value)


def open_lines(position: Position) -> float:
    """The default evaluation: the mover's lines under way, less the opponent's.

    Each counts the number of its symbols, squared.
    """
    own, other = position._shown(position.turn), position._shown(position.turn.other)
    counts = (((window & own).bit_count(), (window & other).bit_count()) for window in position._grid.windows)
    return sum(mine**2 - theirs**2 for mine, theirs in counts if not (mine and theirs))


METHODS = ("minimax", "alpha-beta", "ordered")
_COLUMNS = ("depth", "line", "role", "alpha", "beta", "bound", "value", "skipped")


class Trace:
    """A search with all its nodes, from `trace_search`. Values are for the side to move in `position`.

    `s5.view(trace)` steps through it, and `s5.plots.search_tree(trace)` draws it.
    """

    def __init__(self, search: Minimax, lang: str) -> None:
        self._search = search
        self._lang = lang
        self._root = search.run()

    @property
    def position(self) -> Position:
        return self._search.start

    @property
    def value(self) -> float:
        return self._root.value

    @property
    def move(self) -> Move:
        """The best move."""
        return (self._root.best() or self._root).line()[0]

    @cached_property
    def nodes(self) -> int:
        """How many positions were visited, counting the first."""
        return sum(1 for _ in self._root.walk())

    @property
    def cutoffs(self) -> int:
        """At how many nodes some moves were left untried."""
        return sum(visit.skipped > 0 for visit in self._root.walk())

    def savings(self) -> pd.DataFrame:
        """The `nodes` of this tree under minimax, alpha-beta, and that with ordering; and the share `saved`.

        The evaluations that ordering itself needs are no nodes. A count too large to make is missing.
        """
        import pandas as pd

        nodes = pd.Series(self._sizes, dtype="Int64").rename_axis("search")
        return pd.DataFrame({"nodes": nodes, "saved": 1 - nodes / nodes["minimax"]})

    def to_frame(self) -> pd.DataFrame:
        """A row a node, in the order of the search: depth, line, role ("max" or "min"), alpha and beta on
        entry, bound ("=", "≥" or "≤") and value, and the moves `skipped` by a cut-off.
        """
        import pandas as pd

        rows = (
            (v.depth, " ".join(map(str, v.line())), role_of(v), v.alpha, v.beta, v.sign, v.value, v.skipped)
            for v in self._root.walk()
        )
        return pd.DataFrame(rows, columns=_COLUMNS)

    def __repr__(self) -> str:
        return "\n".join([self._title(self._lang), *self._notes()])

    def _repr_html_(self) -> str:
        return card(self._title(self._lang), self._notes())

    @property
    def _method(self) -> str:
        if not self._search.pruning:
            return "minimax"
        return "ordered" if self._search.ordering else "alpha-beta"

    @cached_property
    def _sizes(self) -> dict[str, int | None]:
        """The nodes that each method needs for this search, or None where they are too many to count."""

        def size(method: str) -> int | None:
            search = replace(self._search, pruning=True, ordering=method == "ordered")
            try:
                return search.full_size() if method == "minimax" else Trace(search, self._lang).nodes
            except TooManyNodes:
                return None

        return {method: self.nodes if method == self._method else size(method) for method in METHODS}

    def _title(self, lang: str) -> str:
        method = say(lang, f"trace.method.{self._method}")
        return say(lang, "trace.title", method=method, depth=self._search.depth)

    def _notes(self) -> Iterator[str]:
        yield say(self._lang, "trace.best", move=self.move, value=value_text(self.value, self._lang))
        yield say(self._lang, "trace.size", nodes=self.nodes, cutoffs=self.cutoffs)


def trace_search(
    position: Position | Game,
    depth: int = 3,
    evaluate: Callable[[Position], float] | None = None,
    pruning: bool = True,
    *,
    ordering: bool = False,
    width: int | None = None,
    lang: str = "en",
) -> Trace:
    """Search `depth` plies by alpha-beta, or by minimax without `pruning`, and keep every node.

    `evaluate` says how good a position is for the side to move there; by default it counts lines under way.
    It is not asked about a finished game, which is worth infinity to the winner, or 0.
    `ordering` tries first the moves that `evaluate` likes best. `width` keeps only so many of those.
    """
    start = position.position if isinstance(position, Game) else position
    check_unfinished(start)
    if not (evaluate is None or callable(evaluate)):
        raise TypeError(f"evaluate must be a function from a position to a number, not {evaluate!r:.60}.")
    depth = check_range("depth", depth, 1, 99)
    width = None if width is None else check_range("width", width, 1)
    search = Minimax(start, depth, evaluate or open_lines, bool(pruning), bool(ordering), width)
    return Trace(search, check_language(lang))


def role_of(visit: TraceNode) -> str:
    """Whether a node is a "max" or a "min" one."""
    return "max" if visit.maximises else "min"


def value_text(value: float, lang: str) -> str:
    """A node's value as short text.

    >>> [value_text(value, "de") for value in (-float("inf"), 0.12345, 12345.0)]
    ['−∞', '0,1235', '12345']
    """
    spec = ".0f" if 1e4 <= abs(value) < 1e9 else ".4g"
    return format(value, spec).replace("inf", "∞").replace("-", "−").replace(".", decimal_point(lang))
