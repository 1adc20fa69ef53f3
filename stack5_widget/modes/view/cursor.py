"""The place in a game that the board shows, and the move list that steers it.

Only so much of a game goes to the browser: a record may hold a megabyte, and every click sends a snapshot.
"""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import count, islice

from ...records import Game, Node
from ...records.times import comments_of, without_times
from ...rules import Move, Position
from ...text import clipped
from .screen import move_text
from .snapshot import Block, MoveItem, Moves, Stepper

NODES = 250  # of a game's tree
LETTERS = 20_000  # of its comments and tags


def is_small(game: Game) -> bool:
    """Whether a snapshot can hold the whole game."""
    nodes = list(islice(game.root.walk(), NODES + 1))
    letters = sum(len(node.comment) + len(node.comment_before) for node in nodes)
    return len(nodes) <= NODES and letters + len(str(game.tags)) <= LETTERS


def abridged(game: Game) -> Game:
    """The game itself if it is small, else its main line with its first tags."""
    if is_small(game):
        return game
    tags = {clipped(str(name), 100): clipped(str(text), 200) for name, text in islice(game.tags.items(), 30)}
    bare = Game(game.rules, game.moves, tags)
    bare.result = game.result
    return bare


def nearest(node: Node) -> set[Node]:
    """The nodes fewest steps away from `node`, as many as are shown at a time."""
    found = {node}
    waiting = deque([node])
    while waiting and len(found) < NODES:
        node = waiting.popleft()
        around = [each for each in (node.parent, *node.children) if each and each not in found]
        del around[NODES - len(found) :]
        found.update(around)
        waiting += around
    return found


_ids = count(1)  # never reused, so that a late click cannot land on another move


class Cursor:
    """A node of a game, and perhaps moves tried out from there.

    `trail` is a line tried out from `node`, unknown to the game. `tried` is its part on the board.
    """

    def __init__(self, game: Game, node: Node) -> None:
        self.game = game
        self.node = node
        self._ids: dict[Node, int] = {}
        self._nodes: dict[int, Node] = {}

    @property
    def node(self) -> Node:
        """The current move. If that has been deleted, the nearest one before it that has not."""
        kept = _still_in_game(self._node)
        if kept is not self._node:
            self.node = kept
        return kept

    @node.setter
    def node(self, node: Node) -> None:
        self._node = node
        self.trail: tuple[Move, ...] = ()
        self.tried: tuple[Move, ...] = ()
        self._given = 0  # how much of the trail came as a whole line, and not tile by tile
        self._left = node  # where the user was before trying anything out

    @property
    def to_keep(self) -> tuple[Move, ...]:
        """The moves of the trail that the user would add to the game: those on show, or all of a line."""
        return self.trail[: max(len(self.tried), self._given)]

    @property
    def last_ply(self) -> int:
        """The ply at which the line on show ends."""
        return self.node.position.ply + len(self.trail) if self.trail else len(self.line()) - 1

    @property
    def position(self) -> Position:
        """The position on the board, with the moves tried out."""
        return self.node.position.play(*self.tried)

    def try_out(self, line: Sequence[Move]) -> None:
        """Show the first move of a legal `line`. One that is in the game already is simply stepped to."""
        known = [child for child in self.node.children if [child.move] == list(line) and not self.tried]
        if known:
            self.node = known[0]
            return
        ahead = self.trail[len(self.tried) :]
        if ahead[: len(line)] != tuple(line):
            self.trail = (*self.tried, *line)
            self._given = len(self.trail) if line[1:] else 0
        self.tried += (line[0],)

    def try_instead(self, line: Sequence[Move]) -> None:
        """Try out a legal `line` in place of the current move, to which `drop` then leads back."""
        left = self.node
        self.node = left.parent or left
        self.try_out(line)
        if self.trail:
            self._left = left

    def go_to(self, position: Position) -> None:
        """Show a position under the game's rules: in the tree if it is there, or else as tried out."""
        node = self.game.root.along(position.moves)
        rest = position.moves[node.position.ply :]
        if not rest:
            self.node = node
        elif node is self.node and self.trail[: len(rest)] == rest:
            self.tried = rest
        else:
            self.node = node
            self.trail = self.tried = rest

    def take_back(self) -> None:
        """Forget the last tile that was tried out, and the rest of its line."""
        self.trail = self.tried = self.tried[:-1]
        if not self.trail:
            self.drop()

    def drop(self) -> None:
        """Forget all that was tried out, and return to where that began."""
        self.node = self._left

    def id_of(self, node: Node) -> int:
        """The number by which the view names `node`."""
        if node not in self._ids:
            id = next(_ids)
            self._ids[node] = id
            self._nodes[id] = node
        return self._ids[node]

    def find(self, id: int) -> Node | None:
        """The node with this id, if it is still in the game."""
        node = self._nodes.get(id)
        return node if node and _still_in_game(node) is node else None

    def line(self) -> list[Node]:
        """The nodes from the root through the current move to the end of its line."""
        line = way_to(self.node)
        while line[-1].children:
            line.append(line[-1].children[0])
        return line

    @property
    def on_main_line(self) -> bool:
        return self.line()[-1] is self.game.end

    def on_go(self, node: int) -> None:
        """Go to the move with this id."""
        self.node = self.find(node) or self.node

    def on_seek(self, ply: int) -> None:
        """Go to a ply of the current line. One step too far back does not drop a trail of several moves."""
        steps = ply - self.node.position.ply if self.trail else 0
        if self.trail and (steps >= 0 or len(self.trail) > 1):
            self.tried = self.trail[: max(0, steps)]
        else:
            line = self.line()
            self.node = line[max(0, min(ply, len(line) - 1))]

    def on_step(self, by: int) -> None:
        """Go forward or back by so many moves."""
        self.on_seek(self.position.ply + by)

    def on_main(self, ply: int) -> None:
        """Go to a ply of the main line."""
        self.node = self.game.root
        self.on_seek(ply)

    def on_sibling(self, by: int) -> None:
        """Go to another move that could have been played instead."""
        parent = self.node.parent
        if parent and not self.trail:
            place = parent.children.index(self.node) + by
            self.node = parent.children[place % len(parent.children)]

    def steps(self, *, autoplay: bool) -> Block:
        """The buttons that step through the current line."""
        return Stepper(
            kind="steps", key="steps", ply=self.position.ply, last=self.last_ply, autoplay=autoplay
        )

    def move_list(
        self, mark_of: Callable[[Node], str] = lambda node: node.mark, *, tree: bool = True
    ) -> Block:
        """The list of moves, with variations and comments if `tree` is set.

        Of a large tree it has the main line, the current one, and what lies near the current move.
        """
        root = self.game.root
        current = self.node
        if not tree:
            return self._moves_block(self._main_line_items(mark_of), clipped(comments_of(root), LETTERS))
        shown = {*self.game.mainline(), *self.line(), *nearest(current)}
        shown |= {node.parent.children[0] for node in shown if node.parent}  # a variation hangs on that move
        comments = {node: comments_of(node) for node in (root, *shown)}
        letters_each = LETTERS // max(1, sum(bool(comments[node]) for node in shown))

        def remarks(node: Node) -> str:
            text = clipped(comments[node], LETTERS if node is current else letters_each)
            if not shown.issuperset(node.children):
                text += " …"
            return text.lstrip()

        def items(node: Node | None, ply: int, is_variation: bool) -> list[MoveItem]:
            line: list[MoveItem] = []
            while node and node.parent and node in shown:
                others = node.parent.children[1:] if line or not is_variation else []
                line.append(
                    MoveItem(
                        id=self.id_of(node),
                        ply=ply,
                        text=move_text(node.move),
                        mark=mark_of(node),
                        comment=remarks(node),
                        variations=[items(other, ply, True) for other in others if other in shown],
                    )
                )
                node = next(iter(node.children), None)
                ply += 1
            return line

        return self._moves_block(items(next(iter(root.children), None), 1, False), remarks(root))

    def _main_line_items(self, mark_of: Callable[[Node], str]) -> list[MoveItem]:
        return [
            {
                "id": self.id_of(node),
                "ply": ply,
                "text": move_text(node.move),
                "mark": mark_of(node),
                "comment": "",
                "variations": [],
            }
            for ply, node in enumerate(self.game.mainline(), 1)
        ]

    def _moves_block(self, moves: list[MoveItem], comment: str) -> Block:
        return Moves(kind="moves", key="moves", moves=moves, current=self.id_of(self.node), comment=comment)


def way_to(node: Node) -> list[Node]:
    """The nodes from the root to `node`."""
    way = [node]
    while parent := way[-1].parent:
        way.append(parent)
    return way[::-1]


def comment_on(node: Node) -> str:
    """What was written about a move, short enough to stand beside the board."""
    return clipped(without_times(node.comment), 500)


def _still_in_game(node: Node) -> Node:
    """`node`, or if it was cut from its game, the last node before the cut."""
    for step in way_to(node):
        if step.parent and step not in step.parent.children:
            return step.parent
    return node
