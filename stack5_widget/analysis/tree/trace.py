"""A search to look into: its nodes, its cut-offs, and what pruning and ordering save."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from ...engine.limits import check_unfinished
from ...records import Game
from ...rules import Move, Position, check_range
from ...text import check_language, say
from ...text.tables import card
from .minimax import Minimax, TooManyNodes, Visit, open_lines

if TYPE_CHECKING:
    import pandas as pd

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
        yield say(self._lang, "trace.best", move=self.move, value=number_text(self.value))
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


def role_of(visit: Visit) -> str:
    """Whether a node is a "max" or a "min" one."""
    return "max" if visit.maximises else "min"


def number_text(value: float) -> str:
    """A node's value as short text.

    >>> [number_text(value) for value in (-float("inf"), 0.12345, 12345.0)]
    ['−∞', '0.1235', '12345']
    """
    spec = ".0f" if 1e4 <= abs(value) < 1e9 else ".4g"
    return format(value, spec).replace("inf", "∞").replace("-", "−")
