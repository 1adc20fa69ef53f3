"""An opening explorer over a collection of games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from ...records import Game, as_games
from ...records.files import Source
from ...rules import Move, MoveLike, Position, Rules, Side, check_range
from ...rules.outcome import DRAW
from ...rules.symmetry import symmetries
from ...runtime.scheduler import Steps, gathering
from ..display import card, table

if TYPE_CHECKING:
    import pandas as pd


class Continuation(NamedTuple):
    """A move and how the games with it ended. `games` also counts the unfinished ones."""

    move: Move
    games: int
    crosses: int
    draws: int
    rings: int


class Openings:
    """What was played in each position, whatever the order of moves and however the board was turned."""

    def __init__(self, games: Iterable[Game], plies: int | None = None) -> None:
        self._played: dict[Position, list[tuple[Move, str]]] = {}
        self._rules: Counter[Rules] = Counter()
        self._plies = plies
        for game in games:
            self._add(game)

    def _add(self, game: Game) -> None:
        self._rules[game.rules] += 1
        position, result = Position(game.rules), game.result
        for node in game.mainline()[: self._plies]:
            assert node.move is not None
            self._played.setdefault(position, []).append((node.move, result))
            position = node.position

    @property
    def games(self) -> int:
        """How many games the collection holds."""
        return self._rules.total()

    def at(self, position: Position | Game | Iterable[MoveLike] = ()) -> list[Continuation]:
        """The moves played here, most played first, as they lie on this very board.

        Moves in place of a position are played from the empty board of the collection's commonest rules.
        """
        position = self._position(position)
        images = [(symmetry.position(position), symmetry) for symmetry in symmetries(position.rules)]
        keeping = [symmetry for image, symmetry in images if image == position]
        twins: dict[Move, list[tuple[Move, str]]] = {}
        for image, symmetry in dict(reversed(images)).items():  # each image once, by its first symmetry
            for played, result in self._played.get(image, ()):
                move = symmetry.inverse().move(played)
                twins.setdefault(min(each.move(move) for each in keeping), []).append((move, result))
        return sorted(map(_continuation, twins.values()), key=lambda row: (-row.games, row.move))

    def to_frame(self, position: Position | Game | Iterable[MoveLike] = ()) -> pd.DataFrame:
        """A row a move: move, games, crosses, draws, rings."""
        import pandas as pd

        rows = [(str(move), *counts) for move, *counts in self.at(position)]
        return pd.DataFrame(rows, columns=list(Continuation._fields))

    def _position(self, position: Position | Game | Iterable[MoveLike]) -> Position:
        if isinstance(position, Position):
            return position
        if isinstance(position, Game):
            return position.position
        start = Position(max(self._rules, key=self._rules.__getitem__, default=Rules()))
        if isinstance(position, Move):
            return start.play(position)
        return start.play(*(position.split() if isinstance(position, str) else position))

    def __repr__(self) -> str:
        return f"<Openings of {self.games:,} games>"

    def _repr_html_(self) -> str:
        rows = self.at()
        note = f"The 10 commonest of {len(rows)} first moves." if len(rows) > 10 else ""
        header = ("First move", "Games", "Crosses win", "Drawn", "Rings win")
        return card(f"Openings of {self.games:,} games", [note], table(header, rows[:10]))


def openings(games: Source, plies: int | None = None) -> Openings:
    """An explorer over the main lines of `games`. `plies` keeps only their start, which saves memory."""
    return Openings(as_games(games), None if plies is None else check_range("plies", plies, 1))


def indexing(games: Iterable[Game], plies: int | None) -> Steps[Openings]:
    """`openings`, a game a step."""
    index = Openings((), plies)
    yield from gathering(map(index._add, games))
    return index


def _continuation(played: list[tuple[Move, str]]) -> Continuation:
    """Twin moves go under the name that was played most."""
    moves, results = Counter(move for move, _ in played), Counter(result for _, result in played)
    name = min(moves, key=lambda move: (-moves[move], move))
    return Continuation(
        name, len(played), results[Side.CROSS.result], results[DRAW], results[Side.RING.result]
    )
