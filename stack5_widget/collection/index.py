"""Finds which games reach a position, and which show a pattern."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from functools import cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from ..rules import Move, Position, Rules
from ..rules.symmetry import symmetries, twins
from ..runtime.scheduler import Steps
from .packed import PackedGame, moves_in, tile_of
from .patterns import Pattern, first_plies

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_GAMES_A_STEP = 8192


class Arrival(NamedTuple):
    """Games that reached a position in one way, and went on with one `move`, as it lies on that position."""

    move: Move | None
    numbers: list[int]


class _TileTable(NamedTuple):
    """The main lines of the games with the same rules, as one array."""

    numbers: NDArray[np.int64]
    tiles: NDArray[np.uint16]  # [ply, game], and 0 after a game's end


class Index:
    """Searches the main lines of `games`, which are numbered from 0. Its tables are built on demand."""

    def __init__(self, games: list[PackedGame]) -> None:
        self.games = games
        self._tables: dict[Rules, _TileTable] | None = None

    def renewed(self, games: list[PackedGame]) -> Index:
        """An index of `games`: this one, with its tables, if they are the same games."""
        return self if games == self.games else Index(games)

    def arrivals(self, position: Position, among: Container[int] | None = None) -> list[Arrival]:
        """The games that reach `position`, whatever the order of moves and however the board was turned."""
        images = {each.position(position): each for each in reversed(symmetries(position.rules))}
        size = 2 * position.ply  # of a packed line that leads here
        games = self.games
        by_line: dict[bytes, list[int]] = defaultdict(list)  # each line includes the next move
        for number in self._candidates(position, images):
            if among is None or number in among:
                by_line[games[number].line[: size + 2]].append(number)

        reached = {b"": Position(position.rules)}

        def after(line: bytes) -> Position:
            if line not in reached:
                reached[line] = after(line[:-2]).play(moves_in(line[-2:])[0])
            return reached[line]

        arrivals = []
        for line, numbers in by_line.items():
            symmetry = images.get(after(line[:size]))
            if symmetry:
                following = moves_in(line[size:])
                move = symmetry.inverse().move(following[0]) if following else None
                arrivals.append(Arrival(move, numbers))
        return arrivals

    def reaching(self, position: Position) -> dict[int, int]:
        """For each game that reaches `position`, the ply at which it does."""
        numbers = (number for arrival in self.arrivals(position) for number in arrival.numbers)
        return dict.fromkeys(numbers, position.ply)

    def playing(self, position: Position, move: Move) -> dict[int, int]:
        """For each game that played `move` or its mirror image in `position`, the ply of that move."""
        alike = twins(position, move)
        numbers = (
            number for each in self.arrivals(position) if each.move in alike for number in each.numbers
        )
        return dict.fromkeys(numbers, position.ply + 1)

    def showing(self, pattern: Pattern) -> Steps[dict[int, int]]:
        """For each game that shows `pattern` anywhere, the first ply at which it does."""
        found: dict[int, int] = {}
        for rules, (numbers, tiles) in self._by_rules().items():
            for start in range(0, len(numbers), _GAMES_A_STEP):
                some = slice(start, start + _GAMES_A_STEP)
                plies = first_plies(pattern, rules, tiles[:, some])
                shown = plies >= 0
                found.update(zip(numbers[some][shown].tolist(), plies[shown].tolist(), strict=True))
                yield None
        return found

    def commonest_rules(self, numbers: Iterable[int]) -> Rules | None:
        """The rules that most of these games have, or None if there are no games."""
        tables = self._by_rules()
        if len(tables) < 2:
            return next(iter(tables), None)
        counts = Counter(self.games[number].rules for number in numbers)
        return max(counts, key=counts.__getitem__, default=None)

    def _candidates(self, position: Position, images: Iterable[Position]) -> list[int]:
        """The few games that may reach one of `images`, picked by a sum that depends on the heights alone."""
        import numpy as np

        table = self._by_rules().get(position.rules)
        if not table or position.ply > len(table.tiles):
            return []
        weights = _weights()
        sums = np.zeros(len(table.numbers), np.int64)
        for tiles in table.tiles[: position.ply]:
            sums += weights[tiles]
        wanted = [weights[[tile_of(move) for move in image.moves]].sum() for image in images]
        numbers: list[int] = table.numbers[np.isin(sums, wanted)].tolist()
        return numbers

    def _by_rules(self) -> dict[Rules, _TileTable]:
        """A table for each set of rules."""
        if self._tables is None:
            groups: dict[Rules, list[int]] = defaultdict(list)
            rules = None
            group: list[int] = []
            for number, game in enumerate(self.games):
                if game.rules is not rules:  # hashing them is slow
                    rules = game.rules
                    group = groups[rules]
                group.append(number)
            self._tables = {rules: self._table(numbers) for rules, numbers in groups.items()}
        return self._tables

    def _table(self, numbers: list[int]) -> _TileTable:
        import numpy as np

        lines = [self.games[number].line for number in numbers]
        padded = np.array(lines, f"S{max(2, *map(len, lines))}")
        by_game = padded.view(np.uint16).reshape(len(lines), -1)
        return _TileTable(np.array(numbers), by_game.T.copy())


@cache
def _weights() -> NDArray[np.int64]:
    """By tile, the sum of a random number for each of its cells."""
    import numpy as np

    random = Random(0)
    cells = np.array([0, *(random.getrandbits(48) for _ in range(255))], np.int64)
    return np.add.outer(cells, cells).ravel()
