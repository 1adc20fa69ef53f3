"""Minimax and alpha-beta as the textbooks have them, keeping every node."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import inf, isnan
from numbers import Real

from ...rules import Move, Position

MOST_NODES = 200_000
MOST_RANKED = 500_000  # positions that are evaluated only to order the moves


class TooManyNodes(ValueError):
    """The search is too large to keep every node of it."""


@dataclass(eq=False, slots=True)
class Visit:
    """A node of a traced search.

    Values are for the side to move at the root. `alpha` and `beta` are those that it was entered with.
    """

    parent: Visit | None
    move: Move | None
    depth: int
    alpha: float
    beta: float
    value: float = 0.0
    children: list[Visit] = field(default_factory=list)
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

    def path(self) -> list[Visit]:
        """The nodes from the root to this one."""
        return [*self.parent.path(), self] if self.parent else [self]

    def line(self) -> list[Move]:
        """The moves from the root to this node."""
        return [visit.move for visit in self.path() if visit.move]

    def best(self, among: int | None = None) -> Visit | None:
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

    def walk(self) -> Iterator[Visit]:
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

    def run(self) -> Visit:
        """Search, and return the root of all the nodes visited. Raises TooManyNodes."""
        root = Visit(None, None, 0, -inf, inf)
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

    def _visit(self, node: Visit, position: Position, budget: _Budget) -> None:
        """Search below `node`, and fill in its children and its value."""
        budget.spend(nodes=1)
        if node.depth == self.depth or position.outcome():
            node.value = self._worth(position) * (1 if node.maximises else -1) + 0.0  # never -0
            return
        alpha, beta = node.alpha, node.beta
        moves = self._moves(position, budget)
        for move in moves:
            child = Visit(node, move, node.depth + 1, alpha, beta)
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
