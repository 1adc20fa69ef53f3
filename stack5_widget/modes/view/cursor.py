"""The place in a game that the board shows, and the move list that steers it."""

from collections.abc import Callable
from itertools import count

from ...records import Game, Node
from .snapshot import Block, MoveItem, Moves, Stepper

_ids = count(1)  # never reused, so that a late click cannot land on another move


class Cursor:
    def __init__(self, game: Game, node: Node) -> None:
        self.game = game
        self._node = node
        self._ids: dict[Node, int] = {}

    @property
    def node(self) -> Node:
        """If the move has been deleted, the nearest one before it that has not."""
        step = self._node
        while step.parent:
            if step not in step.parent.children:
                self._node = step.parent
            step = step.parent
        return self._node

    @node.setter
    def node(self, node: Node) -> None:
        self._node = node

    def id_of(self, node: Node) -> int:
        return self._ids.get(node) or self._ids.setdefault(node, next(_ids))

    def find(self, id: int) -> Node | None:
        return next((node for node in self.game.root.walk() if self._ids.get(node) == id), None)

    def line(self) -> list[Node]:
        """From the root through the current move to the end of its line."""
        line = [self.node]
        while parent := line[-1].parent:
            line.append(parent)
        line.reverse()
        while line[-1].children:
            line.append(line[-1].children[0])
        return line

    @property
    def on_main_line(self) -> bool:
        return self.line()[-1] is self.game.end

    def on_go(self, node: int) -> None:
        self.node = self.find(node) or self.node

    def on_seek(self, ply: int) -> None:
        line = self.line()
        self.node = line[max(0, min(ply, len(line) - 1))]

    def on_step(self, by: int) -> None:
        self.on_seek(self.node.position.ply + by)

    def on_main(self, ply: int) -> None:
        self.node = self.game.root
        self.on_seek(ply)

    def on_sibling(self, by: int) -> None:
        """To another move that could have been played instead."""
        if parent := self.node.parent:
            self.node = parent.children[(parent.children.index(self.node) + by) % len(parent.children)]

    def steps(self, *, autoplay: bool) -> Block:
        ply, last = self.node.position.ply, len(self.line()) - 1
        return Stepper(kind="steps", key="steps", ply=ply, last=last, autoplay=autoplay)

    def move_list(
        self, mark_of: Callable[[Node], str] = lambda node: node.mark, *, tree: bool = True
    ) -> Block:
        def items(node: Node | None, ply: int, is_variation: bool) -> list[MoveItem]:
            line: list[MoveItem] = []
            while node and node.parent:
                others = node.parent.children[1:] if tree and (line or not is_variation) else []
                comment = " ".join(filter(None, (node.comment_before, node.comment))) if tree else ""
                line.append(
                    MoveItem(
                        id=self.id_of(node),
                        ply=ply,
                        text=str(node.move),
                        mark=mark_of(node),
                        comment=comment,
                        variations=[items(other, ply, True) for other in others],
                    )
                )
                node, ply = next(iter(node.children), None), ply + 1
            return line

        root = self.game.root
        moves = items(next(iter(root.children), None), 1, False)
        comment = root.comment if tree else ""
        return Moves(kind="moves", key="moves", moves=moves, current=self.id_of(self.node), comment=comment)
