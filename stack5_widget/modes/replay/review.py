"""A game's review, shown beside its replay."""

from dataclasses import replace
from threading import Event

from ...analysis import PlyReview, Review
from ...analysis.reviews.judge import DEFAULT_NODES
from ...analysis.reviews.reviewing import verdicts
from ...records import Game, Node
from ...records.facts import name_of
from ...rules import Side
from ...runtime.scheduler import Steps
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button
from ..view.screen import Notice, tiles_of
from ..view.snapshot import Block, Graph, Tone

_TONES: dict[str, Tone] = {"mistake": "warning", "blunder": "bad"}


class Reviewer:
    """The review keeps its own copy of the game, so its verdicts apply only where the moves still agree."""

    def __init__(self, context: Context, game: Game, own_side: Side | None = None) -> None:
        self._context = context
        self._game = game
        self._sides = [own_side] if own_side else list(Side)
        self.review: Review | None = None
        self._share_done = 0.0

    def start(self) -> None:
        game, lang = self._game.copy(), self._context.lang
        self._share_done = 0

        def work(stop: Event) -> Steps[Review]:
            plies = []
            for ply in verdicts(game, lang, DEFAULT_NODES, stop):
                plies.append(ply)
                self._share_done = ply.ply / len(game)  # the view polls while it waits, and so picks this up
                yield None
            return Review(game, plies, lang, complete=True)

        def keep(done: Review) -> None:
            self.review = done

        if game.moves:
            self._context.start_engine()
            self._context.jobs.start("review", work, keep)

    def with_edits(self) -> Review | None:
        """The review with the notes and variations that were added to the game since."""
        if self.review and self.review.game.moves == self._game.moves:
            return replace(self.review, game=self._game.copy())
        return self.review

    def faults(self, side: Side) -> list[PlyReview]:
        plies = map(self._verdict_on, self._game.mainline())
        return [ply for ply in plies if ply and ply.is_fault and ply.side is side]

    def mark_of(self, node: Node) -> str:
        ply = self._verdict_on(node)
        return node.mark or (ply.mark if ply else "")

    def verdict(self, node: Node) -> Notice | None:
        if not (review := self.review):
            return None
        if node.parent is None:
            return Notice(self._summary(review))
        if not (ply := self._verdict_on(node)):
            return None
        text = f"{ply} · {ply.swing}\n{ply.comment(self._context.lang)}".strip()
        ghosts = tiles_of(node.parent.position, [ply.best]) if ply.is_fault else ()
        return Notice(text, _TONES.get(ply.label, "info"), ghosts=ghosts)

    def graph(self, node: Node) -> list[Block]:
        if not self.review:
            return []
        marks = ["", *(ply.mark for ply in self.review.plies)]
        reviewed: Node = node
        while reviewed.parent and not self._verdict_on(reviewed):
            reviewed = reviewed.parent
        points = list(zip(self.review.chances, marks, strict=True))
        return [Graph(kind="graph", key="graph", points=points, ply=reviewed.position.ply)]

    def panel(self, node: Node) -> list[Block]:
        say = self._context.say
        if "review" in self._context.jobs:
            return [blocks.meter(say("replay.reviewing"), self._share_done)]
        if not self.review or not self.review.complete or self.review.game.moves != self._game.moves:
            return [
                blocks.buttons("review", button(say("play.review"), "review", enabled=len(self._game) > 0))
            ]
        panel = []
        if (ply := self._verdict_on(node)) and ply.is_fault and node.parent:
            cells = say("replay.better"), " ".join(map(str, ply.line))
            preview = tiles_of(node.parent.position, ply.line)
            better = blocks.row(cells, action("instead", move=str(ply.best)), preview=preview)
            panel.append(blocks.rows("better", say("replay.better"), [better], grow=False))
        retries = [
            button(
                say("replay.retry" if len(self._sides) == 1 else f"replay.retry.{side}"),
                action("retry", side=str(side)),
                enabled=bool(self.faults(side)),
            )
            for side in self._sides
        ]
        return [*panel, blocks.buttons("review", *retries)]

    def _verdict_on(self, node: Node) -> PlyReview | None:
        plies, moves = self.review.plies if self.review else [], node.position.moves if self.review else ()
        agree = 0 < len(moves) <= len(plies) and all(p.move == m for p, m in zip(plies, moves, strict=False))
        return plies[len(moves) - 1] if agree else None

    def _summary(self, review: Review) -> str:
        say = self._context.say
        lines = [
            say("replay.accuracy", name=name_of(self._game, side, self._context.lang), accuracy=accuracy)
            for side, accuracy in review.accuracy.items()
            if accuracy is not None
        ]
        if turn := review.turning_point:
            lines.append(say("review.turning_point", move=f"{turn} ({turn.swing})"))
        return "\n".join(lines) or say("replay.empty")
