"""A game: its rules, its tags, a tree of moves and a result."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeAlias

from ..picture import Scene
from ..picture.export import animating
from ..picture.saving import write_picture
from ..picture.scene import Pictured
from ..rules import IllegalMoveError, Move, MoveLike, Obstacle, Position, Rule, Rules, Side
from ..rules.options import STANDARD
from ..rules.outcome import DRAW, UNFINISHED
from ..runtime.scheduler import finish
from ..storage.files import File
from .facts import player_of, players_line
from .node import Node, NodeNotes
from .places import Place

RESULTS = ("1-0", "0-1", DRAW, UNFINISHED)
# For each node in the order of `walk`: its move, how many children it has, and its notes.
_FlatTree: TypeAlias = list[tuple[Move | None, int, NodeNotes | None]]


class Game(Pictured):
    """A game with its tags, comments and variations. `str(game)` is its record.

    >>> game = Game(moves=["e5-f5", "e4-d4"], tags={"Event": "Club night"})
    >>> game.result = "0-1"
    >>> len(game), game.result
    (2, '0-1')

    `tags` never needs Format, Board, Tiles, Line or Result: a record takes those from `rules` and `result`.
    If `watcher` is set, each change to the moves or the result runs inside one `with game.watcher():`.
    """

    _places: tuple[Place, ...] = ()  # in files; a pickle forgets them
    _stands_for: Game | None = None  # see `stand_in_for`
    _after_note: Callable[[], None] | None = None  # called when a comment, a mark or an arrow has changed

    def __init__(
        self,
        rules: Rules = STANDARD,
        moves: Iterable[MoveLike] = (),
        tags: Mapping[str, object] | None = None,
    ) -> None:
        if not isinstance(rules, Rules):
            raise TypeError(f"Game takes Rules first, not {rules!r:.60}. Give moves as Game(moves=[...]).")
        self._rules = rules
        self.tags: dict[str, str] = {str(name): str(value) for name, value in (tags or {}).items()}
        self.root = Node(self, None, None)
        self.watcher: Callable[[], AbstractContextManager[object]] | None = None
        # A resignation or an agreed draw, and the move after which it came.
        self._agreed: tuple[str, Node] | None = None
        listed = moves.split() if isinstance(moves, str) else list(moves)
        if listed:
            self.push(*listed)
        if self.tags.get("Result") in RESULTS:
            result = self.tags.pop("Result")
            if result != UNFINISHED:
                self.result = result

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def end(self) -> Node:
        """The last node of the main line; the root if there are no moves."""
        node = self.root
        while node.children:
            node = node.children[0]
        return node

    def mainline(self) -> list[Node]:
        """A node for each move that was played."""
        nodes = []
        node = self.root
        while node.children:
            node = node.children[0]
            nodes.append(node)
        return nodes

    @property
    def moves(self) -> list[Move]:
        """The moves of the main line."""
        return [node.move for node in self.mainline() if node.move]

    @property
    def position(self) -> Position:
        """The board at the end of the main line."""
        return self.end.position

    def positions(self) -> list[Position]:
        """The empty board, then the board after each move: `positions()[n]` has n tiles."""
        positions = [self.root.position]
        for move in self.moves:
            positions.append(positions[-1].play(move))
        return positions

    def player(self, side: Side | str) -> str:
        """The name in the tag Crosses or Rings (in any case, or under another usual name), or ''."""
        return player_of(self, Side.parse(side))

    @property
    def result(self) -> str:
        """How the game ended: '1-0', '0-1', '1/2-1/2', or '*' if it has not.

        Set it to record a resignation or an agreed draw. That holds only while the main line ends where
        it did then. A result that contradicts the board is refused.
        """
        end = self.end
        if self._agreed and self._agreed[1] is end:
            return self._agreed[0]
        outcome = end.position.outcome()
        return outcome.result if outcome else UNFINISHED

    @result.setter
    def result(self, result: str) -> None:
        if result not in RESULTS:
            raise ValueError(f"A result is '1-0', '0-1', '1/2-1/2' or '*', not {result!r}.")
        with self.root._changing():
            outcome = self.position.outcome()
            if outcome and outcome.result != result:
                raise ValueError(f"The result {result} contradicts the board, which says {outcome.result}.")
            self._agreed = None if outcome or result == UNFINISHED else (result, self.end)

    def push(self, *moves: MoveLike) -> None:
        """Play `moves` at the end of the main line: all of them, or none if one is refused."""
        with self.root._changing():
            node = self.end
            if moves and self._agreed and self._agreed[1] is node:
                move = Move.parse(moves[0])
                problem = (
                    f"cannot be played: the game is over ({self.result}); set its result to '*' to go on"
                )
                raise IllegalMoveError(move, Obstacle(Rule.GAME_OVER, tuple(move), problem))
            positions = [node.position]
            for given in moves:
                positions.append(positions[-1].play(given))
            for position in positions[1:]:
                node = node._grow(position)

    def pop(self) -> Move:
        """Take back the last move, with any variations on it, and return it."""
        with self.root._changing():
            end = self.end
            if end.parent is None or end.move is None:
                raise IndexError("There is no move to take back.")
            end.parent.children.clear()
            self._agreed = None
            return end.move

    def copy(self) -> Game:
        """An equal game that shares nothing with this one, and has no watcher."""
        copy = _rebuild(*self._state())
        copy._places = self._places
        return copy

    def save(self, file: File) -> None:
        """Write the record; a table if the name ends in .csv, .tsv or .xlsx.

        With .html it is a page that steps through the game, and needs no kernel and no network.
        In a file that this game came from, it replaces only itself. Whatever else a save would destroy is
        kept beside the file, as NAME.bak. A failed write changes no file.
        """
        from ..collection.saving import save_game

        save_game(file, self)

    def save_gif(self, file: File, seconds: float = 0.8) -> None:
        """Write the main line as an animated GIF that shows each move for `seconds`."""
        write_picture(file, finish(animating(self._scenes(), seconds)))

    @contextmanager
    def _noting(self) -> Iterator[None]:
        """The context in which to change a node's notes, so that a board hears of it."""
        yield
        if self._after_note:
            self._after_note()

    def _scenes(self) -> list[Scene]:
        """A picture of the empty board, and one after each move of the main line."""
        return [node.diagram() for node in (self.root, *self.mainline())]

    def _state(self) -> tuple[Rules, dict[str, str], _FlatTree, str | None]:
        """All that the game holds, as `_rebuild` takes it. Flat, so that nothing has to recurse over it."""
        tree = [(node.move, len(node.children), node._notes()) for node in self.root.walk()]
        agreed = self._agreed[0] if self._agreed and self._agreed[1] is self.end else None
        return self._rules, dict(self.tags), tree, agreed

    def __len__(self) -> int:
        return len(self.mainline())

    def __bool__(self) -> bool:
        """True even with no moves, so that `game or default` keeps a game that has not begun."""
        return True

    def __eq__(self, other: object) -> bool:
        return self._state() == other._state() if isinstance(other, Game) else NotImplemented

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, self._state()

    def __str__(self) -> str:
        from .writer import record_text

        return record_text(self)

    def __repr__(self) -> str:
        players = players_line(self, "-")
        between = f"{players}, " if players else ""
        length = "1 ply" if len(self) == 1 else f"{len(self)} plies"
        return f"<Game {between}{length}, {self.result}>"

    def _picture(self) -> Scene:
        return self.end.diagram()


def _rebuild(rules: Rules, tags: dict[str, str], tree: _FlatTree, agreed: str | None) -> Game:
    """Make a game from its `_state`. Pickles name this function, so its name and arguments must stay."""
    game = Game(rules)
    game.tags = dict(tags)
    parents: list[Node] = []  # each once for every child still to come
    for move, children, notes in tree:
        node = game.root
        if move:
            parent = parents.pop()
            node = Node(game, parent, move)
            parent.children.append(node)
        if notes:
            node._restore(notes)
        parents += [node] * children
    if agreed:
        game._agreed = agreed, game.end
    return game
