"""Which games reach a position, and which show a pattern."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from functools import cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from ..rules import Move, Position, Rules
from ..rules.symmetry import Symmetry, symmetries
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


class _Table(NamedTuple):
    numbers: NDArray[np.int64]
    tiles: NDArray[np.uint16]  # [ply, game], and 0 after a game's end


class Index:
    """Over the main lines of `entries`, which are numbered from 0."""

    def __init__(self, entries: list[PackedGame]) -> None:
        self.entries = entries
        self._tables: dict[Rules, _Table] | None = None

    def renewed(self, entries: list[PackedGame]) -> Index:
        """This one, with its tables, if it is over the same entries."""
        return self if entries == self.entries else Index(entries)

    def arrivals(self, position: Position, among: Container[int] | None = None) -> list[Arrival]:
        """Whatever the order of moves, and however the board was turned.

        A sum that depends on the heights alone picks the few games that the rules then have to replay.
        """
        import numpy as np

        if not (table := self._by_rules().get(position.rules)) or position.ply > len(table.tiles):
            return []
        images = {each.position(position): each for each in reversed(symmetries(position.rules))}
        weights, sums = _weights(), np.zeros(len(table.numbers), np.int64)
        for tiles in table.tiles[: position.ply]:
            sums += weights[tiles]
        wanted = [weights[[tile_of(move) for move in image.moves]].sum() for image in images]
        ways: dict[bytes, list[int]] = defaultdict(list)
        entries, size = self.entries, 2 * position.ply
        for number in table.numbers[np.isin(sums, wanted)].tolist():
            if among is None or number in among:
                ways[entries[number].line[: size + 2]].append(number)
        reached = {b"": Position(position.rules)}

        def after(line: bytes) -> Position:
            if line not in reached:
                reached[line] = after(line[:-2]).play(moves_in(line[-2:])[0])
            return reached[line]

        return [
            Arrival(_turned_back(moves_in(line[size:]), symmetry), numbers)
            for line, numbers in ways.items()
            if (symmetry := images.get(after(line[:size])))
        ]

    def showing(self, pattern: Pattern) -> Steps[dict[int, int]]:
        """For each game that shows `pattern` anywhere, the first ply at which it does."""
        found: dict[int, int] = {}
        for rules, (numbers, tiles) in self._by_rules().items():
            for start in range(0, len(numbers), _GAMES_A_STEP):
                some = slice(start, start + _GAMES_A_STEP)
                plies = first_plies(pattern, rules, tiles[:, some])
                found.update(zip(numbers[some][plies >= 0].tolist(), plies[plies >= 0].tolist(), strict=True))
                yield None
        return found

    def commonest_rules(self, numbers: Iterable[int]) -> Rules | None:
        if len(tables := self._by_rules()) < 2:
            return next(iter(tables), None)
        counts = Counter(self.entries[number].rules for number in numbers)
        return max(counts, key=counts.__getitem__, default=None)

    def _by_rules(self) -> dict[Rules, _Table]:
        if self._tables is None:
            groups: dict[Rules, list[int]] = defaultdict(list)
            rules, group = None, []
            for number, entry in enumerate(self.entries):
                if entry.rules is not rules:  # hashing them is slow
                    rules, group = entry.rules, groups[entry.rules]
                group.append(number)
            self._tables = {rules: self._table(numbers) for rules, numbers in groups.items()}
        return self._tables

    def _table(self, numbers: list[int]) -> _Table:
        import numpy as np

        lines = [self.entries[number].line for number in numbers]
        padded = np.array(lines, f"S{max(2, *map(len, lines))}")
        return _Table(np.array(numbers), padded.view(np.uint16).reshape(len(lines), -1).T.copy())


def _turned_back(following: list[Move], symmetry: Symmetry) -> Move | None:
    return symmetry.inverse().move(following[0]) if following else None


@cache
def _weights() -> NDArray[np.int64]:
    """By tile, the sum of a random number for each of its cells."""
    import numpy as np

    random = Random(0)
    cells = np.array([0, *(random.getrandbits(48) for _ in range(255))], np.int64)
    return np.add.outer(cells, cells).ravel()
