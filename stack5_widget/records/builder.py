"""Builds a game's tree as a reader meets its moves, and makes the checks that every reader needs."""

from __future__ import annotations

from typing import NamedTuple

from ..rules import IllegalMoveError, Position
from .errors import MAX_DEPTH, Source
from .game import Game
from .node import Node
from .tags import Heading, Tag


class _Fork(NamedTuple):
    """Where to go on once a variation closes, and where its bracket stands."""

    node: Node
    before: Position
    position: Position
    source: Source
    offset: int


class GameBuilder:
    """A game that is being read. `node` is its latest move, and `position` the board after that.

    A step that can fail is told the `source` and `index` of its text, and raises RecordError there.
    """

    def __init__(self, heading: Heading) -> None:
        self.game = Game(heading.rules)
        self.game.tags = heading.tags
        self.node = self.game.root
        self.position = self.node.position
        self.awaits_first_move = True  # of the game, or of the variation that has just opened
        self._before = self.position  # the board before the latest move
        self._forks: list[_Fork] = []

    @property
    def in_variation(self) -> bool:
        return bool(self._forks)

    def play(self, move: str, source: Source, index: int) -> None:
        """Add `move` to the current line, if it is legal."""
        before = self.position
        try:
            after = before.play(move)
        except IllegalMoveError as error:
            why = {"problem": error.obstacle.problem, "rule": error.obstacle}
            number = before.ply // 2 + 1
            raise source.blame("illegal", index, number=number, move=error.move, **why) from None
        node = Node(self.game, self.node, after.moves[-1])
        self.node.children.append(node)
        self._advance(node, before, after)

    def play_all(self, moves: list[str]) -> bool:
        """Add one or more moves at once, which is quicker. False, with none added, if one is illegal."""
        try:
            before = self.position.play(*moves[:-1])
            after = before.play(moves[-1])
        except IllegalMoveError:
            return False
        node = self.node
        for move in after.moves[self.position.ply :]:
            child = Node(self.game, node, move)
            node.children.append(child)
            node = child
        self._advance(node, before, after)
        return True

    def check_can_open(self, source: Source, index: int) -> None:
        """Raise unless a variation may start here."""
        if self.awaits_first_move:
            raise source.blame("early_variation", index)
        if len(self._forks) == MAX_DEPTH:
            raise source.blame("deep", index, limit=MAX_DEPTH)

    def open_variation(self, source: Source, index: int) -> None:
        """Start a line that replaces the latest move."""
        self.check_can_open(source, index)
        assert self.node.parent
        self._forks.append(_Fork(self.node, self._before, self.position, source, index))
        self.node = self.node.parent
        self.position = self._before
        self.awaits_first_move = True

    def close_variation(self, source: Source, index: int) -> None:
        """Go back to the move that the variation replaced."""
        if not self._forks:
            raise source.blame("stray_bracket", index)
        fork = self._forks.pop()
        self._advance(fork.node, fork.before, fork.position)

    def check_variations_closed(self) -> None:
        """Raise if a variation is still open."""
        if self._forks:
            fork = self._forks[-1]
            raise fork.source.blame("open_variation", fork.offset)

    def settle(self, claims: list[Tag]) -> bool:
        """End the game with the result that is claimed. True if it is a resignation or an agreed draw.

        `claims` has the result after the moves and then that in the tags, leaving out `*`. They must agree
        with the board, or with each other where the board decides nothing.
        """
        self.node._position = self.position  # spares the game from playing its moves again
        if not claims:
            return False
        outcome = self.position.outcome()
        for claim in claims:
            if outcome and claim.value != outcome.result:
                raise claim.blame("wrong_result", result=claim.value, board=outcome.result, why=outcome)
            if not outcome and claim.value != claims[-1].value:
                raise claim.blame("results_differ", moves=claim.value, tags=claims[-1].value)
        if not outcome:
            self.game._agreed = claims[0].value, self.node
        return not outcome

    def _advance(self, node: Node, before: Position, after: Position) -> None:
        self.node = node
        self._before = before
        self.position = after
        self.awaits_first_move = False
