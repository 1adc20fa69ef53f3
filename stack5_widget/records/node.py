"""One move in a game's tree, with what was noted about it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from numbers import Real
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from ..picture import Arrow, Mark, Scene
from ..picture.scene import Pictured
from ..rules import Move, MoveLike, Position
from .times import time_in, with_time
from .watched_list import watched_list

if TYPE_CHECKING:
    from .game import Game

MOVE_MARKS = ("", "!", "?", "!!", "??", "!?", "?!")  # in the order of PGN's $1 to $6
_LONGEST_CLOCK = 9999 * 3600
T = TypeVar("T")


class _Note(Generic[T]):
    """An attribute of a node that its game hears of when it is set, so that a board can show it at once."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._slot = f"_{name}"

    def __get__(self, node: Node | None, owner: type) -> T:
        return cast(T, self if node is None else getattr(node, self._slot))

    def __set__(self, node: Node, value: T) -> None:
        with node._game._noting():
            setattr(node, self._slot, value)


class Node(Pictured):
    """A move and the position after it. Get one from a `Game`: its `root`, `end` or `mainline()`.

    `children[0]` continues the line, and the others are variations. `comment` follows the move, and
    `comment_before` introduces it, as at the start of a variation. `mark` is '', '!', '?', '!!', '??',
    '!?' or '?!'. `evaluation` is crosses' winning chance, like '0.62', or a proven win in so many of the
    winner's moves: '#3' for crosses, '#-2' for rings.
    """

    # A file's games are held by the ten thousand, so positions and lists are made when first asked for.
    __slots__ = (
        "_arrows",
        "_comment",
        "_comment_before",
        "_evaluation",
        "_game",
        "_mark",
        "_marks",
        "_position",
        "children",
        "move",
        "parent",
    )
    comment = _Note[str]()
    comment_before = _Note[str]()
    mark = _Note[str]()
    evaluation = _Note[str | None]()

    def __init__(self, game: Game, parent: Node | None, move: Move | None) -> None:
        self._game = game
        self.parent = parent
        self.move = move
        self.children: list[Node] = []
        self._comment = self._comment_before = self._mark = ""
        self._evaluation: str | None = None
        self._arrows: list[Arrow] | None = None
        self._marks: list[Mark] | None = None
        self._position: Position | None = None

    @property
    def position(self) -> Position:
        """The board after this move."""
        if self._position is None:
            moves = []
            node = self
            while node._position is None and node.parent and node.move:
                moves.append(node.move)
                node = node.parent
            self._position = (node._position or Position(self._game.rules)).play(*reversed(moves))
        return self._position

    @property
    def clock(self) -> float | None:
        """The mover's seconds left after this move, or None. It is the [%clk] in `comment`."""
        return time_in(self.comment, "clk")

    @clock.setter
    def clock(self, seconds: float | None) -> None:
        if seconds is not None and not (isinstance(seconds, Real) and 0 <= seconds < _LONGEST_CLOCK):
            raise ValueError(f"A clock shows seconds from 0 upwards, or None, not {seconds!r:.60}.")
        self.comment = with_time(self.comment, "clk", seconds)

    @property
    def arrows(self) -> list[Arrow]:
        """Arrows drawn on this position. Text like 'red a1-c3' may be assigned too."""
        if self._arrows is None:
            self._arrows = watched_list(self._game)
        return self._arrows

    @arrows.setter
    def arrows(self, arrows: Iterable[Arrow | str]) -> None:
        with self._game._noting():
            self._arrows = watched_list(self._game, self.position.diagram(arrows=arrows).arrows)

    @property
    def marks(self) -> list[Mark]:
        """Cells framed in this position. Text like 'red e5' may be assigned too."""
        if self._marks is None:
            self._marks = watched_list(self._game)
        return self._marks

    @marks.setter
    def marks(self, marks: Iterable[Mark | str]) -> None:
        with self._game._noting():
            self._marks = watched_list(self._game, self.position.diagram(marks=marks).marks)

    def add(self, move: MoveLike) -> Node:
        """The child for `move`: the existing one, else a new one after any others."""
        with self._changing():
            after = self.position.play(move)
            existing = (child for child in self.children if child.move == after.moves[-1])
            return next(existing, None) or self._grow(after)

    def promote(self) -> None:
        """Make the way to this move the main line."""
        with self._changing():
            steps = list(self._steps_up())
            for parent, node in steps:
                parent.children[:] = [node, *(child for child in parent.children if child is not node)]

    def remove(self) -> None:
        """Delete this move and all that follows it. The first variation on it, if any, takes its place."""
        if self.parent is None:
            raise ValueError("The root is the empty board and cannot be removed. Remove one of its children.")
        with self._changing():
            if self in self.parent.children:
                self.parent.children.remove(self)

    def walk(self) -> Iterator[Node]:
        """This node and all below it, each before its children, main lines first."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)

    def along(self, moves: Iterable[Move]) -> Node:
        """The node that `moves` lead to from here, or the last one on their way that the game has."""
        node = self
        for move in moves:
            child = next((child for child in node.children if child.move == move), None)
            if child is None:
                break
            node = child
        return node

    def diagram(self) -> Scene:
        """The position with this node's arrows and marks."""
        return self.position.diagram(arrows=self._arrows or (), marks=self._marks or ())

    def _steps_up(self) -> Iterator[tuple[Node, Node]]:
        """Each (parent, child) from here up to the root. Raises ValueError for a node that was removed."""
        node = self
        while node.parent:
            if node not in node.parent.children:
                raise ValueError(f"{node.move} has been removed from the game.")
            yield node.parent, node
            node = node.parent

    def _grow(self, after: Position) -> Node:
        """Add a last child for the move that led to `after`, which the caller has checked."""
        child = Node(self._game, self, after.moves[-1])
        child._position = after
        self.children.append(child)
        return child

    def _changing(self) -> AbstractContextManager[object]:
        """The context in which to change the moves or the result, so that the game's watcher hears of it."""
        watcher = self._game.watcher
        return watcher() if watcher else nullcontext()

    def _notes(self) -> NodeNotes | None:
        """All that was noted here, or None if nothing was."""
        words = self._comment, self._comment_before, self._mark, self._evaluation or None
        if not (any(words) or self._arrows or self._marks):
            return None
        arrows = tuple(map(Arrow.parse, self._arrows or ()))
        marks = tuple(map(Mark.parse, self._marks or ()))
        return *words, arrows, marks

    def _restore(self, notes: NodeNotes) -> None:
        """Set all that was noted here, from what `_notes` gave."""
        self._comment, self._comment_before, self._mark, self._evaluation, arrows, marks = notes
        self._arrows = watched_list(self._game, arrows) if arrows else None
        self._marks = watched_list(self._game, marks) if marks else None

    def __reduce__(self) -> tuple[object, ...]:
        if self.parent is None:
            return getattr, (self._game, "root")
        way_up = [parent.children.index(node) for parent, node in self._steps_up()]
        return _descend, (self._game, way_up)

    def __repr__(self) -> str:
        return f"<Node {self.move}{self.mark} at ply {self.position.ply}>" if self.move else "<Node root>"

    def _picture(self) -> Scene:
        return self.diagram()


# A node's comment, comment_before, mark, evaluation, arrows and marks.
NodeNotes = tuple[str, str, str, str | None, tuple[Arrow, ...], tuple[Mark, ...]]


def _descend(game: Game, way_up: list[int]) -> Node:
    """Find a node by its place among its siblings at each step up. Pickles name this function."""
    node = game.root
    for index in reversed(way_up):
        node = node.children[index]
    return node
