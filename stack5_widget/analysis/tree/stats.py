"""The size and shape of the game tree: counted where the budget allows, sampled where it does not."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from ...collection.estimates import Estimate, Z, share
from ...records import Game
from ...rules import Ending, Position, Rules, Side, check_range
from ...rules.outcome import DRAW
from ...runtime.progress_bar import progress_bar
from ...text.tables import Table, card

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

    from ...engine.counting.census import Bar, Count, RandomGames

OUTCOMES = {"crosses": Side.CROSS.result, "rings": Side.RING.result, "draws": DRAW}

_SAMPLES = 10_000
_ROWS_SHOWN = 12


class SampledDepth(NamedTuple):
    """Knuth's estimates for one depth, and the legal moves in the random games that went on from it."""

    nodes: Estimate
    branching: Estimate
    crosses: float
    rings: float
    draws: float


@dataclass(frozen=True)
class TreeSample:
    """Estimates from `games` uniformly random games, each with its 95% interval.

    `outcomes`, `endings` and `lengths` are shares of those games; a length counts plies from the root.
    `size` is Knuth's estimate of the nodes in the whole tree, and `leaves` of its complete games.
    """

    games: int
    depths: list[SampledDepth]
    outcomes: dict[str, Estimate]
    endings: dict[str, Estimate]
    lengths: dict[int, Estimate]
    length: Estimate
    score: Estimate  # crosses' points a game
    size: Estimate
    leaves: Estimate


def summarise(played: RandomGames) -> TreeSample:
    """What some uniformly random games say about the tree that they were played in."""
    import numpy as np

    choices, winners = played.choices, played.winners
    games = len(choices)
    lengths = np.count_nonzero(choices, axis=1)
    won = {"crosses": winners == Side.CROSS.value, "rings": winners == Side.RING.value, "draws": winners == 0}

    # Knuth: a game that chose among b1, b2, ... moves stands for b1 * b2 * ... nodes at each depth.
    weights, sizes, leaves = np.ones(games), np.zeros(games), np.zeros(games)
    depths = []
    for depth in range(int(lengths.max()) + 1):
        ends = lengths == depth
        sizes += weights
        leaves[ends] = weights[ends]
        finished = (float(weights[ends & won[name]].sum() / games) for name in OUTCOMES)
        depths.append(SampledDepth(_mean(weights), _mean(choices[lengths > depth, depth]), *finished))
        weights = weights * choices[:, depth]

    endings = Counter(played.endings)
    score = _mean(won["crosses"] + won["draws"] / 2)
    return TreeSample(
        games=games,
        depths=depths,
        outcomes={name: share(int(mask.sum()), games) for name, mask in won.items()},
        endings={str(ending): share(endings[ending], games) for ending in Ending},
        lengths={plies: share(count, games) for plies, count in sorted(Counter(lengths.tolist()).items())},
        length=_mean(lengths),
        score=score._replace(high=min(1.0, score.high)),
        size=_mean(sizes),
        leaves=_mean(leaves),
    )


def _mean(values: NDArray[Any]) -> Estimate:
    """The mean of values that cannot be negative, with its 95% interval."""
    if len(values) < 2:
        return Estimate(float(values[0]) if len(values) else math.nan, math.nan, math.nan)
    scale = float(values.max()) or 1.0  # the squares of 1e200 would overflow
    mean = float(values.mean())
    margin = Z * scale * float((values / scale).std(ddof=1)) / math.sqrt(len(values))
    return Estimate(mean, max(0.0, mean - margin), mean + margin)


class Depth(NamedTuple):
    """One row of `TreeStats`. Distinct positions cannot be sampled, so they are None in a sampled row."""

    depth: int
    nodes: float
    positions: int | None
    up_to_symmetry: int | None
    branching: float
    crosses: float
    rings: float
    draws: float
    method: str


@dataclass(frozen=True, repr=False)
class TreeStats:
    """The tree below `position`: a row a depth from 0, and the `sample` of random games if one was drawn.

    `note` says what was counted, what was sampled, and why.
    """

    position: Position
    depths: list[Depth]
    sample: TreeSample | None
    note: str
    complete: bool

    @property
    def exact(self) -> bool:
        """Whether every row was counted."""
        return bool(self.depths) and all(row.method == "exact" for row in self.depths)

    def to_frame(self, by: str = "depth") -> pd.DataFrame:
        """A row a depth; or, from the sample, a row for each "outcome", "ending" or "length".

        By depth: nodes (move sequences), positions (distinct ones), up_to_symmetry, branching (legal moves
        where the game goes on), the nodes at which crosses win, rings win or it is drawn, and the method.
        With a sample, nodes and branching also get the ends of their 95% intervals.
        """
        import pandas as pd

        if by == "depth":
            frame = pd.DataFrame(self.depths, columns=list(Depth._fields))
            if self.sample:
                frame = frame.astype({"positions": "Int64", "up_to_symmetry": "Int64"})
                for column in ("nodes", "branching"):
                    estimates = self.estimates(column)
                    frame[f"{column}_low"] = [estimate.low for estimate in estimates]
                    frame[f"{column}_high"] = [estimate.high for estimate in estimates]
            return frame
        if by not in ("outcome", "ending", "length"):
            raise ValueError(f"by must be 'depth', 'outcome', 'ending' or 'length', not {by!r}.")
        shares = getattr(sample_of(self), f"{by}s")
        return pd.DataFrame(
            [(key, *share) for key, share in shares.items()], columns=[by, "share", "low", "high"]
        )

    def estimates(self, column: str) -> list[Estimate]:
        """The "nodes" or "branching" of each row with its interval, which has no width in an exact row."""
        if column not in ("nodes", "branching"):
            raise ValueError(f"column must be 'nodes' or 'branching', not {column!r}.")
        return [
            Estimate(*[getattr(row, column)] * 3)
            if row.method == "exact"
            else getattr(sample_of(self).depths[row.depth], column)
            for row in self.depths
        ]

    def _title(self) -> str:
        rules = self.position.rules
        ply = self.position.ply
        start = f"after ply {ply}" if ply else "from the empty board"
        return f"Game tree {start}: {rules.width}x{rules.height}, {rules.tiles} tiles, {rules.line} in a row"

    def _notes(self) -> Iterator[str]:
        yield self.note
        sample = self.sample
        if sample:
            crosses, rings, draws = sample.outcomes.values()
            yield f"Random games: crosses win {crosses:.1%}, rings win {rings:.1%}, drawn {draws:.1%}."
            yield f"They last {sample.length:.1f} plies. The whole tree has about {sample.size:.2g} nodes."

    def _table(self, head: Sequence[str]) -> Table:
        """The counted rows, evenly spaced later ones, and the last."""
        step = math.ceil(len(self.depths) / _ROWS_SHOWN) or 1
        last = len(self.depths) - 1
        shown = [row for row in self.depths if row.positions or row.depth % step == 0 or row.depth == last]
        rows = [[_rounded(value) for value in row] for row in shown]
        return Table(head, rows, words=[Depth._fields.index("method")])

    def __repr__(self) -> str:
        return "\n".join([self._title(), *self._notes(), self._table(Depth._fields).to_text()])

    def _repr_html_(self) -> str:
        head = [name.replace("_", " ").capitalize() for name in Depth._fields]
        return card(self._title(), self._notes(), self._table(head).to_html())


def sample_of(stats: TreeStats) -> TreeSample:
    """The sampled games of `stats`. Raises a ValueError that says how to get some, if there are none."""
    if stats.sample is None:
        raise ValueError("These statistics hold no sampled games. Call tree_stats with samples=10_000.")
    return stats.sample


def tree_stats(
    position: Position | Rules | Game | None = None,
    depth: int | None = None,
    *,
    samples: int | None = None,
    seed: int | None = None,
    max_nodes: int = 50_000_000,
    max_megabytes: int = 1000,
    over_budget: str = "sample",
    progress: bool = True,
) -> TreeStats:
    """Count the tree exactly to `depth`, or sample it to the end with `samples` random games, or both.

    With neither, 10,000 games are sampled. Counting visits at most `max_nodes` nodes (transpositions and
    symmetries spare it most of the tree) in at most `max_megabytes`. Deeper rows are sampled, or with
    `over_budget="refuse"` a ValueError is raised. Interrupting returns what is done, marked incomplete.
    """
    from ...engine.counting import census

    root = _root(position)
    depth = None if depth is None else check_range("depth", depth, 0)
    samples = None if samples is None else check_range("samples", samples, 2, 1_000_000)
    seed = None if seed is None else check_range("seed", seed, 0)
    budget = census.Budget(
        check_range("max_nodes", max_nodes, 1), check_range("max_megabytes", max_megabytes, 1)
    )
    if over_budget not in ("sample", "refuse"):
        raise ValueError(f"over_budget must be 'sample' or 'refuse', not {over_budget!r}.")

    counts: list[Count] = []
    batches: list[RandomGames] = []
    excess = ""  # why the counting stopped early
    complete = True
    try:
        try:
            if depth is not None:
                for count in census.count(root, depth, budget, _progress_bars(progress)):
                    counts.append(count)  # one by one, so that an interruption keeps them
        except census.OverBudget as error:
            if over_budget == "refuse":
                raise ValueError(f"{error} Raise the budget, lower the depth, or sample.") from None
            excess = str(error)
        if samples or depth is None or excess:
            games = samples or _SAMPLES
            with progress_bar("Sampling", games, "game", progress) as advance:
                for batch in census.random_games(root, games, seed):
                    batches.append(batch)
                    advance(len(batch.winners))
    except KeyboardInterrupt:
        complete = False

    sample = summarise(census.RandomGames.joined(batches)) if batches else None
    rows = _rows(counts, sample, deepest=None if samples else depth)
    return TreeStats(root, rows, sample, _note(counts, excess, sample, complete), complete)


def _progress_bars(shown: bool) -> Bar:
    return lambda depth, nodes: progress_bar(f"Depth {depth}", nodes, "node", shown)


def _root(position: Position | Rules | Game | None) -> Position:
    if position is None or isinstance(position, Rules):
        return Position(position or Rules())
    if isinstance(position, Position | Game):
        return position.position if isinstance(position, Game) else position
    raise TypeError(f"tree_stats takes a Position, Rules or a Game, not {position!r:.60}.")


def _rows(counts: list[Count], sample: TreeSample | None, deepest: int | None) -> list[Depth]:
    """A row for each depth that was counted, then for each sampled one down to `deepest`."""
    rows = []
    for depth, count in enumerate(counts):
        ended = count.crosses, count.rings, count.draws
        branching = count.moves / (count.nodes - sum(ended)) if count.moves else math.nan
        rows.append(
            Depth(depth, count.nodes, count.positions, count.up_to_symmetry, branching, *ended, "exact")
        )
    for depth, row in enumerate(sample.depths if sample else ()):
        if len(counts) <= depth and (deepest is None or depth <= deepest):
            rows.append(Depth(depth, row.nodes.value, None, None, row.branching.value, *row[2:], "sampled"))
    return rows


def _note(counts: list[Count], excess: str, sample: TreeSample | None, complete: bool) -> str:
    """Sentences that say what was counted, what was sampled, and why."""
    sentences = []
    if counts:
        the_end = "" if counts[-1].moves else ", where every game is over"
        sentences.append(f"Counted exactly to depth {len(counts) - 1}{the_end}.")
    if excess:
        sentences.append(excess)
    if sample:
        sentences.append(f"Sampled with {sample.games:,} uniformly random games; intervals are 95%.")
    return " ".join(sentences if complete else [*sentences, "Incomplete: interrupted."])


def _rounded(value: object) -> object:
    """A float as short text for a table's cell. Any other value stays as it is."""
    if not isinstance(value, float):
        return value
    if math.isnan(value):
        return ""
    return f"{value:.4g}" if value < 1e4 else f"{value:.2e}"
