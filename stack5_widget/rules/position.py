"""The board at one moment, and what may be laid on it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, overload

from ..picture import Arrow, Mark, Scene, Tile
from ..picture.scene import Pictured
from .cell_values import ValuesLike, cell_values
from .errors import IllegalMoveError, Obstacle, Rule
from .grid import Placement, grid_for
from .move import Cell, CellLike, Move, MoveLike, Side
from .options import STANDARD, Rules
from .outcome import Ending, Outcome

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_TURNS = (Side.CROSS, Side.RING)


class Position(Pictured):
    """An immutable position.

    Positions are equal when the same moves are possible and the same symbols and heights show,
    whatever the order of moves and whatever lies buried.

    >>> print(Position(Rules(3, 3, line=3)).play("a1-b1", "b2-a2", "a2-a1"))
    3  .  .  .
    2  X2 X  .
    1  O2 O  .
       a  b  c
    Rings to move, 42 tiles left
    """

    __slots__ = ("_crosses", "_ending", "_grid", "_heights", "_moves", "_open_slots", "_rings", "_rules")

    def __init__(self, rules: Rules = STANDARD) -> None:
        if not isinstance(rules, Rules):
            raise TypeError(f"Position takes Rules, not {rules!r:.60}. Lay tiles with Position().play(...).")
        self._rules = rules
        self._grid = grid_for(rules.width, rules.height, rules.line)
        self._moves: tuple[Move, ...] = ()
        self._crosses = self._rings = 0  # sets of cells and of slots are ints: see grid.py
        self._heights = bytearray(len(self._grid.cells))
        self._open_slots = self._grid.all_slots
        self._ending: Ending | None = None

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that led here from the empty board."""
        return self._moves

    @property
    def ply(self) -> int:
        """How many tiles lie on the board."""
        return len(self._moves)

    @property
    def turn(self) -> Side:
        """The side to move."""
        return _TURNS[len(self._moves) & 1]

    @property
    def tiles_left(self) -> int:
        """How many tiles are still in the common supply."""
        return self._rules.tiles - len(self._moves)

    @property
    def heights(self) -> NDArray[np.int64]:
        """Tiles on each cell, as a read-only array [rank, file]."""
        return self._as_array(self._heights)

    @property
    def symbols(self) -> NDArray[np.int64]:
        """What shows on each cell, as a read-only array [rank, file]: 0 nothing, 1 a cross, 2 a ring."""
        return self._as_array(self._symbol(number) for number in range(len(self._heights)))

    def planes(self) -> NDArray[np.float32]:
        """The whole state for a network, as a new array [plane, rank, file].

        The planes are the mover's symbols, the opponent's, the heights, whether a cell shares its top tile
        with the cell to its right, the same for the cell above, whether the mover has crosses, and the
        share of the tiles that is left.
        """
        from .arrays import planes

        return planes(self, self.turn)

    def legal_mask(self) -> NDArray[np.bool_]:
        """For each of `rules.all_moves()`, whether it is legal here."""
        from .arrays import legal_mask

        return legal_mask(self)

    @overload
    def symmetries(self, policy: None = None) -> list[Position]: ...
    @overload
    def symmetries(self, policy: ArrayLike) -> list[tuple[Position, NDArray[Any]]]: ...
    def symmetries(self, policy: ArrayLike | None = None) -> list[Any]:
        """This position first, then turned and mirrored: eight on a square board, otherwise four.

        Given a `policy`, a number for each of `rules.all_moves()`, each comes paired with that turned alike.
        """
        from .symmetry import symmetries

        if policy is None:
            return [symmetry.position(self) for symmetry in symmetries(self._rules)]
        from .arrays import with_policies

        return with_policies(self, policy)

    def height_at(self, cell: CellLike) -> int:
        """How many tiles lie on `cell`."""
        return self._heights[self._cell_number(cell)]

    def symbol_at(self, cell: CellLike) -> Side | None:
        """Whose symbol shows on `cell`, or None if it is empty."""
        symbol = self._symbol(self._cell_number(cell))
        return Side(symbol) if symbol else None

    def legal_moves(self) -> list[Move]:
        """Every move allowed here; none once the game is over."""
        return [] if self._ending else self._grid.moves_in(self._open_slots)

    def is_legal(self, move: MoveLike) -> bool:
        """Whether `move` is allowed here. `obstacle` says why not."""
        return self.obstacle(move) is None

    def obstacle(self, move: MoveLike) -> Obstacle | None:
        """The rule that forbids `move` here, or None if it is legal."""
        move = Move.parse(move)
        if self._ending:
            return Obstacle(Rule.GAME_OVER, tuple(move), "cannot be played: the game is over")
        outside = tuple(cell for cell in move if cell not in self._grid.index)
        if outside:
            problem = f"would lie off the board: {outside[0]} is not within a1 to {self._grid.cells[-1]}"
            return Obstacle(Rule.OFF_BOARD, outside, problem)
        if move not in self._grid.placements:
            problem = f"is no tile: {move.cross} and {move.ring} are not neighbours along a rank or file"
            return Obstacle(Rule.NOT_NEIGHBOURS, tuple(move), problem)
        first, second = map(self.height_at, move)
        if first != second:
            tiles = "tile" if first == 1 else "tiles"
            problem = f"would not lie flat: {move.cross} is {first} {tiles} high and {move.ring} is {second}"
            higher_first = tuple(sorted(move, key=self.height_at, reverse=True))
            return Obstacle(Rule.NOT_FLAT, higher_first, problem)
        if not self._open_slots & self._grid.placements[move].slot:
            return Obstacle(Rule.ONE_TILE, tuple(move), "would sit squarely on one tile; it must rest on two")
        return None

    def play(self, *moves: MoveLike) -> Position:
        """The position after `moves`. Raises InvalidMoveError for bad text, else IllegalMoveError."""
        position = self
        for move in moves:
            position = position._after(position._placement(move))
        return position

    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        if self._ending is None:
            return None
        if self._ending in (Ending.NO_TILES, Ending.BLOCKED):
            return Outcome(None, self._ending, self._rules.line)
        winner = self.turn.other if self._ending is Ending.LINE else self.turn
        lines = self._grid.lines_in(self._shown(winner))
        losing_lines = self._grid.lines_in(self._shown(winner.other))
        return Outcome(winner, self._ending, self._rules.line, lines, losing_lines)

    def winning_moves(self, side: Side | str | None = None) -> list[Move]:
        """The moves that would win at once for `side` (the mover by default) if it were its turn.

        For the side that waits, these are its threats.
        """
        side = self.turn if side is None else Side.parse(side)
        if self._ending:
            return []
        # Only a move that fills the last gap in a window can win, so only those are tried.
        gaps = (window & ~self._shown(side) for window in self._grid.windows)
        wanted = {self._grid.cells[gap.bit_length() - 1] for gap in gaps if gap.bit_count() == 1}
        if not wanted:
            return []
        tries = (move for move in self.legal_moves() if move.cell_of(side) in wanted)
        return [move for move in tries if self._after(self._placement(move))._only_line_is_for(side)]

    def diagram(
        self,
        *,
        arrows: Iterable[str | Arrow] = (),
        marks: Iterable[str | Mark] = (),
        ghosts: Iterable[MoveLike] = (),
        caption: str = "",
        heat: ValuesLike | None = None,
    ) -> Scene:
        """A picture that shows itself in a notebook and can `save()` itself as PNG, SVG or PDF.

        An arrow is written 'a1-c3' and a mark 'e5'; either may start with 'red ', 'blue ' or 'yellow '.
        Ghosts are moves shown as see-through tiles. `heat` has numbers to show as a heat map: an array
        [rank, file], a dict by cell, or a function of the position.
        """
        outcome = self.outcome()
        heights = dict.fromkeys(self._grid.cells, 0)
        tiles = []
        for cross, ring in self._moves:
            heights[cross] = heights[ring] = heights[cross] + 1
            tiles.append(Tile(cross, ring, heights[cross]))
        return Scene(
            self._rules.width,
            self._rules.height,
            tuple(tiles),
            lines=outcome.lines if outcome else (),
            losing_lines=outcome.losing_lines if outcome else (),
            arrows=tuple(map(Arrow.parse, _one_or_many(arrows))),
            marks=tuple(map(Mark.parse, _one_or_many(marks))),
            ghosts=tuple(
                Tile(*move, max(heights.get(cell, 0) for cell in move) + 1)
                for move in map(Move.parse, _one_or_many(ghosts))
            ),
            caption=caption,
            heat=cell_values(heat, self),
        )

    def _placement(self, move: MoveLike) -> Placement:
        """What laying `move` touches. Raises as `play` does if it is not legal."""
        try:
            placement = self._grid.placements[move]
            if self._open_slots & placement.slot and not self._ending:
                return placement
        except (KeyError, TypeError):
            pass  # unusual spelling, or no tile at all: the slow way tells which
        move = Move.parse(move)
        obstacle = self.obstacle(move)
        if obstacle:
            raise IllegalMoveError(move, obstacle)
        return self._grid.placements[move]

    def _after(self, placement: Placement) -> Position:
        """The position after a legal placement. Every move goes through here, so it is written for speed."""
        move, cross, ring, _, untouched_slots, rim = placement
        after = Position.__new__(Position)
        after._rules = self._rules
        after._grid = grid = self._grid
        after._moves = moves = (*self._moves, move)
        after._crosses = crosses = self._crosses & ~(1 << ring) | 1 << cross
        after._rings = rings = self._rings & ~(1 << cross) | 1 << ring

        after._heights = heights = self._heights.copy()
        heights[cross] = heights[ring] = level = heights[cross] + 1
        # The tile's own slot stays shut: the next tile there would sit squarely on it.
        open_slots = self._open_slots & untouched_slots
        for neighbour, slot in rim:
            if heights[neighbour] == level:
                open_slots |= slot
        after._open_slots = open_slots

        # Whether the mover has a line now, and whether the opponent has.
        mine = grid.has_line_through(cross, crosses)
        theirs = grid.has_line_through(ring, rings)
        if not len(moves) & 1:  # rings have moved
            mine, theirs = theirs, mine
        if theirs:
            after._ending = Ending.BOTH_LINES if mine else Ending.OPPONENT_LINE
        elif mine:
            after._ending = Ending.LINE
        elif len(moves) == self._rules.tiles:
            after._ending = Ending.NO_TILES
        else:
            after._ending = None if open_slots else Ending.BLOCKED
        return after

    def _only_line_is_for(self, side: Side) -> bool:
        """Whether the last tile has made a line for `side`, and none for the other."""
        last = self._moves[-1]
        own = self._grid.index[last.cell_of(side)]
        other = self._grid.index[last.cell_of(side.other)]
        has_line = self._grid.has_line_through
        return has_line(own, self._shown(side)) and not has_line(other, self._shown(side.other))

    def _shown(self, side: Side) -> int:
        """The set of cells on which `side`'s symbol shows."""
        return self._crosses if side is Side.CROSS else self._rings

    def _symbol(self, number: int) -> int:
        """What shows on the cell of that number: 0 nothing, 1 a cross, 2 a ring."""
        return (self._crosses >> number & 1) + 2 * (self._rings >> number & 1)

    def _cell_number(self, cell: CellLike) -> int:
        cell = Cell.parse(cell)
        if cell not in self._grid.index:
            raise ValueError(f"{cell} is off the board, which runs from a1 to {self._grid.cells[-1]}.")
        return self._grid.index[cell]

    def _as_array(self, values: Iterable[int]) -> NDArray[np.int64]:
        """A value for each cell, as a read-only array [rank, file]."""
        import numpy as np

        array = np.fromiter(values, np.int64).reshape(self._rules.height, self._rules.width)
        array.flags.writeable = False
        return array

    def _key(self) -> tuple[object, ...]:
        """All that tells positions apart. The rings follow from the crosses and the heights."""
        return self._rules, self._crosses, self._open_slots, bytes(self._heights)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        if not self._moves:
            return Position, (self._rules,)
        return Position.play, (Position(self._rules), *map(str, self._moves))

    def __repr__(self) -> str:
        start = "s5.Position()" if self._rules == STANDARD else f"s5.Position({self._rules!r})"
        if not self._moves:
            return start
        moves = ", ".join(repr(str(move)) for move in self._moves)
        return f"{start}.play({moves})"

    def __str__(self) -> str:
        to_move = "Crosses" if self.turn is Side.CROSS else "Rings"
        tiles = "tile" if self.tiles_left == 1 else "tiles"
        status = self.outcome() or f"{to_move} to move, {self.tiles_left} {tiles} left"
        return f"{self.diagram().to_text()}\n{status}"

    def _picture(self) -> Scene:
        return self.diagram()


def _one_or_many(items: Iterable[Any]) -> Iterable[Any]:
    """`items`, or a list of it if it is one item, which would otherwise be read letter by letter."""
    return [items] if isinstance(items, str | Move | Arrow | Mark) else items


def by_same_moves(one: Position, other: Position) -> bool:
    """Whether two positions have the same rules and moves. Being equal allows any order of moves."""
    return one.rules == other.rules and one.moves == other.moves
