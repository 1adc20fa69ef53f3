"""An opening explorer over a collection of games."""

from __future__ import annotations

from collections import Counter, defaultdict
from math import isnan
from typing import TYPE_CHECKING, Any, NamedTuple

from ..importing.given import Source
from ..rules import Move, MoveLike, Position, Side, check_range
from ..rules.outcome import DRAW
from ..rules.symmetry import symmetries, twins
from ..text.tables import Table, card
from .estimates import Estimate, share
from .finding import Hits, PositionLike, position_in
from .games import Selection, selection_of
from .index import Arrival, Index
from .reference import reference_games

if TYPE_CHECKING:
    import pandas as pd

_SHOWN = 10
_ABOUT_THE_STUDY = "The computer played these against itself. Only their first moves are kept."


class Continuation(NamedTuple):
    """A move and how the games with it ended. `games` also counts the unfinished ones."""

    move: Move
    games: int
    crosses: int
    draws: int
    rings: int

    @property
    def score(self) -> Estimate:
        """Crosses' points a finished game, with a draw as half."""
        return share(self.crosses + self.draws / 2, self.crosses + self.draws + self.rings)


class Openings:
    """What was played in each position, whatever the order of moves and however the board was turned."""

    def __init__(self, selection: Selection, plies: int | None = None, *, is_study: bool = False) -> None:
        """`is_study` says that the games are those of the study of computer play."""
        self._numbers = selection.numbers()
        self._store = selection.store
        self._index = self._store.index()
        self._among = None if selection.chosen is None else set(self._numbers)
        self._plies = plies
        self._is_study = is_study

    @property
    def games(self) -> int:
        """How many games the collection holds."""
        return len(self._numbers)

    def at(self, position: PositionLike = ()) -> list[Continuation]:
        """The moves played here, most played first, as they lie on this very board.

        Moves in place of a position are played from the empty board of the collection's commonest rules.
        """
        position = self._position(position)
        return continuations(self._index, position, self._arrivals(position))

    def games_with(self, move: MoveLike, position: PositionLike = ()) -> Hits:
        """The games that a row counts: those in which `move`, or its mirror image, was played here."""
        position = self._position(position)
        alike = twins(position, position.play(move).moves[-1])
        numbers = sorted(n for each in self._arrivals(position) if each.move in alike for n in each.numbers)
        return Hits(Selection(self._store, numbers, [position.ply + 1] * len(numbers)))

    def to_frame(self, position: PositionLike = ()) -> pd.DataFrame:
        """A row a move: move, games, crosses, draws, rings, and crosses' score with its low and high."""
        import pandas as pd

        rows = [(str(row.move), *row[1:], *row.score) for row in self.at(position)]
        return pd.DataFrame(rows, columns=[*Continuation._fields, "score", "low", "high"])

    def _position(self, position: PositionLike) -> Position:
        return position_in(position, self._index, self._numbers)

    def _arrivals(self, position: Position) -> list[Arrival]:
        too_deep = self._plies is not None and position.ply >= self._plies
        return [] if too_deep else self._index.arrivals(position, self._among)

    def _title(self) -> str:
        title = f"Openings of {self.games:,} games"
        return f"{title} of computer play" if self._is_study else title

    def __repr__(self) -> str:
        return f"<{self._title()}>"

    def _repr_html_(self) -> str:
        rows = self.at()
        note = f"The {_SHOWN} commonest of {len(rows)} first moves." if len(rows) > _SHOWN else ""
        header = ("First move", "Games", "Crosses win", "Drawn", "Rings win", "Crosses' score (95% interval)")
        shown = [(*row, "" if isnan(row.score.value) else f"{row.score:.0%}") for row in rows[:_SHOWN]]
        return card(
            self._title(),
            [_ABOUT_THE_STUDY if self._is_study else "", note],
            Table(header, shown, words=[0]).to_html(),
        )


def openings(games: Source | None = None, plies: int | None = None) -> Openings:
    """An explorer over the main lines of `games`, up to `plies`. With none, over a study of computer play."""
    plies = None if plies is None else check_range("plies", plies, 1)
    if games is None:
        return Openings(selection_of(iter(reference_games())), plies, is_study=True)
    return Openings(selection_of(games), plies)


def continuations(index: Index, position: Position, arrivals: list[Arrival]) -> list[Continuation]:
    """Count the moves that `arrivals` went on with, most played first.

    Moves that mirror each other in a symmetric position share a row, under the one that was played most.
    """
    own_symmetries = [each for each in symmetries(position.rules) if each.position(position) == position]
    twin_groups: dict[Move, list[Arrival]] = defaultdict(list)
    for arrival in arrivals:
        if arrival.move:
            twin_groups[min(each.move(arrival.move) for each in own_symmetries)].append(arrival)
    rows = []
    for group in twin_groups.values():
        played = Counter[Any]()
        for move, numbers in group:
            played[move] += len(numbers)
        commonest = min(played, key=lambda move: (-played[move], move))
        results = Counter([index.games[n].result for _, numbers in group for n in numbers])
        counts = results[Side.CROSS.result], results[DRAW], results[Side.RING.result]
        rows.append(Continuation(commonest, played.total(), *counts))
    return sorted(rows, key=lambda row: (-row.games, row.move))
