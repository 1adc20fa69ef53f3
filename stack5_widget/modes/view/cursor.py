"""The place in a game that the board shows, and the move list that steers it."""

from collections.abc import Callable, Sequence
from itertools import count

from ...records import Game, Node
from ...records.times import without_times
from ...rules import Move, Position
from ...text import clipped
from .limits import LETTERS, nearest
from .snapshot import Block, MoveItem, Moves, Stepper

_ids = count(1)  # never reused, so that a late click cannot land on another move


class Cursor:
    """`trail` is a line tried out from `node`, unknown to the game. `tried` is its part on the board."""

    def __init__(self, game: Game, node: Node) -> None:
        self.game = game
        self.node = node
        self._ids: dict[Node, int] = {}
        self._nodes: dict[int, Node] = {}

    @property
    def node(self) -> Node:
        """If the move has been deleted, the nearest one before it that has not."""
        if (kept := _still_in_game(self._node)) is not self._node:
            self.node = kept
        return kept

    @node.setter
    def node(self, node: Node) -> None:
        self._node = node
        self.trail: tuple[Move, ...] = ()
        self.tried: tuple[Move, ...] = ()

    @property
    def position(self) -> Position:
        return self.node.position.play(*self.tried)

    def try_out(self, line: Sequence[Move]) -> None:
        """Show the first move of a legal `line`. One that is in the game already is simply stepped to."""
        known = [child for child in self.node.children if [child.move] == list(line) and not self.tried]
        if known:
            self.node = known[0]
            return
        if self.trail[len(self.tried) :][: len(line)] != tuple(line):
            self.trail = (*self.tried, *line)
        self.tried += (line[0],)

    def id_of(self, node: Node) -> int:
        if node not in self._ids:
            self._ids[node] = id = next(_ids)
            self._nodes[id] = node
        return self._ids[node]

    def find(self, id: int) -> Node | None:
        node = self._nodes.get(id)
        return node if node and _still_in_game(node) is node else None

    def line(self) -> list[Node]:
        """From the root through the current move to the end of its line."""
        line = way_to(self.node)
        while line[-1].children:
            line.append(line[-1].children[0])
        return line

    @property
    def on_main_line(self) -> bool:
        return self.line()[-1] is self.game.end

    def on_go(self, node: int) -> None:
        self.node = self.find(node) or self.node

    def on_seek(self, ply: int) -> None:
        """One step too far back does not drop a line of several moves."""
        if self.trail and ((steps := ply - self.node.position.ply) >= 0 or self.trail[1:]):
            self.tried = self.trail[: max(0, steps)]
        else:
            line = self.line()
            self.node = line[max(0, min(ply, len(line) - 1))]

    def on_step(self, by: int) -> None:
        self.on_seek(self.position.ply + by)

    def on_main(self, ply: int) -> None:
        self.node = self.game.root
        self.on_seek(ply)

    def on_sibling(self, by: int) -> None:
        """To another move that could have been played instead."""
        if (parent := self.node.parent) and not self.trail:
            self.node = parent.children[(parent.children.index(self.node) + by) % len(parent.children)]

    def steps(self, *, autoplay: bool) -> Block:
        last = self.node.position.ply + len(self.trail) if self.trail else len(self.line()) - 1
        return Stepper(kind="steps", key="steps", ply=self.position.ply, last=last, autoplay=autoplay)

    def move_list(
        self, mark_of: Callable[[Node], str] = lambda node: node.mark, *, tree: bool = True
    ) -> Block:
        """Of a large tree, the main line, the current one, and what lies near the current move."""
        root, current = self.game.root, self.node
        shown = {*self.game.mainline(), *((*self.line(), *nearest(current)) if tree else ())}
        shown |= {node.parent.children[0] for node in shown if node.parent}  # a variation hangs on that move
        said = {node: _said(node) for node in (root, *shown)}
        share = LETTERS // max(1, sum(bool(said[node]) for node in shown))

        def remarks(node: Node) -> str:
            cut_off = not shown.issuperset(node.children)
            return f"{clipped(said[node], LETTERS if node is current else share)}{' …' * cut_off}".lstrip()

        def items(node: Node | None, ply: int, is_variation: bool) -> list[MoveItem]:
            line: list[MoveItem] = []
            while node and node.parent and node in shown:
                others = node.parent.children[1:] if line or not is_variation else []
                line.append(
                    MoveItem(
                        id=self.id_of(node),
                        ply=ply,
                        text=str(node.move),
                        mark=mark_of(node),
                        comment=remarks(node) if tree else "",
                        variations=[items(other, ply, True) for other in others if other in shown],
                    )
                )
                node, ply = next(iter(node.children), None), ply + 1
            return line

        moves = items(next(iter(root.children), None), 1, False)
        return Moves(
            kind="moves", key="moves", moves=moves, current=self.id_of(current), comment=remarks(root)
        )


def way_to(node: Node) -> list[Node]:
    """From the root."""
    way = [node]
    while parent := way[-1].parent:
        way.append(parent)
    return way[::-1]


def _said(node: Node) -> str:
    return " ".join(filter(None, (node.comment_before, without_times(node.comment))))


def _still_in_game(node: Node) -> Node:
    return next(
        (step.parent for step in way_to(node) if step.parent and step not in step.parent.children), node
    )
