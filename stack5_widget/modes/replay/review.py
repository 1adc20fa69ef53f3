"""A game's review, shown beside its replay."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from threading import Event

from ...analysis import PlyReview, Review
from ...analysis.reviews.judge import DEFAULT_NODES, Judge
from ...analysis.reviews.review import player_label
from ...analysis.reviews.review_file import ReviewJob, Weighed
from ...analysis.reviews.reviewing import review_of
from ...records import Game, Node
from ...records.facts import seating_of
from ...rules import Position, Side
from ...runtime.parallel import cores
from ...runtime.scheduler import Steps
from ...text import clipped
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button
from ..view.cursor import way_to
from ..view.screen import Notice, tiles_of
from ..view.snapshot import Block, Graph, Tone
from .archive import Archive

_TONES: dict[str, Tone] = {"mistake": "warning", "blunder": "bad"}


class Reviewer:
    """Reviews one game in a job, and says what the replay shows of the review.

    The review keeps its own copy of the game, so its verdicts apply only where the moves still agree.
    """

    def __init__(self, context: Context, game: Game, archive: Archive) -> None:
        self._context = context
        self._archive = archive
        self._game = game
        self._job = f"review {id(game)}"
        self.review: Review | None = None
        self._judge = Judge([game.root.position], DEFAULT_NODES)

    def recall(self) -> None:
        """Take the archive's review of the game as it is now, unless a whole one is at hand."""
        if not self.is_reviewed:
            weighed = self._archive.review(ReviewJob.of(self._game, DEFAULT_NODES))
            if weighed:
                self.review = review_of(self._game.copy(), weighed, self._context.lang)

    def start(self, then: Callable[[], None]) -> None:
        """Review the game and call `then`, unless it has no moves, or that is under way."""
        if not self._game.moves or self.is_running:
            return
        self.recall()
        if self.is_reviewed:
            then()
            return
        game = self._game.copy()
        judge = Judge(game.positions(), DEFAULT_NODES, cores())
        self._judge = judge  # a view polls for its progress

        def work(stop: Event) -> Steps[Weighed]:
            weighed = []
            for index in range(len(game)):
                weighed.append((yield from judge.weigh(index)))
            return weighed

        def keep(weighed: Weighed) -> None:
            self.review = review_of(game, weighed, self._context.lang)
            self._archive.keep_review(ReviewJob.of(game, DEFAULT_NODES), weighed)
            then()

        self._context.start_engine()
        self._context.jobs.start(self._job, work, keep, lasting=True)

    @property
    def is_running(self) -> bool:
        return self._job in self._context.jobs

    @property
    def is_reviewed(self) -> bool:
        """Whether there is a whole review of the game as it is now."""
        review = self.current()
        return bool(review and review.complete)

    def current(self) -> Review | None:
        """The review of the game as it is now, as far as its moves are still those that were reviewed."""
        if not self.review:
            return None
        pairs = zip(self.review.plies, self._game.moves, strict=False)
        plies = [ply for ply, _ in takewhile(lambda pair: pair[0].move == pair[1], pairs)]
        return replace(self.review, game=self._game, plies=plies, complete=len(plies) == len(self._game))

    def faults(self, side: Side) -> list[PlyReview]:
        """The side's moves that the review finds fault with, and that are worth a retry.

        The first tile is a matter of taste, unless something is proved about it.
        """
        review = self.current()
        faults = review._faults() if review else []
        return [ply for ply in faults if ply.side is side and (ply.ply > 1 or ply.reasons)]

    def verdict_from(self, position: Position) -> PlyReview | None:
        """The verdict on the move that the reviewed game played in this position, if it came here."""
        plies = self.review.plies if self.review else []
        agree = position.ply < len(plies) and tuple(p.move for p in plies[: position.ply]) == position.moves
        return plies[position.ply] if agree else None

    def mark_of(self, node: Node) -> str:
        """The move's own mark, or else the review's."""
        ply = self._verdict_on(node)
        return node.mark or (ply.mark if ply else "")

    def verdict(self, node: Node) -> Notice | None:
        """What the review says of this move, with the better one as a faint tile."""
        ply = self._verdict_on(node)
        if not (node.parent and ply):
            return None
        text = f"{ply} · {ply.swing}\n{ply.comment(self._context.lang)}".strip()
        ghosts = tiles_of(node.parent.position, [ply.best]) if ply.is_fault else ()
        return Notice(text, _TONES.get(ply.label, "info"), ghosts=ghosts)

    def turns_at(self, node: Node) -> bool:
        """Whether this move is the game's turning point."""
        review = self.current()
        ply = self._verdict_on(node)
        return bool(review and ply and ply is review.turning_point)

    def summary(self, node: Node) -> Notice | None:
        """Each side's accuracy, and the review's remarks on the whole game, to be shown at `node`."""
        review = self.current()
        if not review:
            return None
        say = self._context.say
        lang = self._context.lang
        lines = [
            say("replay.accuracy", name=clipped(player_label(review, side), 42), accuracy=accuracy)
            for side, accuracy in review.accuracy.items()
            if accuracy is not None
        ]
        notes = replace(review, lang=lang)._notes()
        if self.turns_at(node):  # its verdict has named the move and its figures already
            notes[-1] = say("replay.turning_point")
        return Notice("\n".join(lines + notes)) if lines else None

    def graph(self, node: Node) -> list[Block]:
        """The graph of winning chances, marked where the way to `node` leaves the main line or ends."""
        review = self.current()
        if not (review and review.plies):
            return []
        shared = sum(a is b for a, b in zip(way_to(node)[1:], self._game.mainline(), strict=False))
        turn = review.turning_point
        return [
            Graph(
                kind="graph",
                key="graph",
                points=review._graph_points(),
                turn=turn.ply if turn else None,
                ply=min(shared, len(review.plies)),
            )
        ]

    def panel(self, node: Node | None) -> list[Block]:
        """The button that starts a review, its progress, or the better line and the retry buttons."""
        say = self._context.say
        if self.is_running:
            return [blocks.meter(say("replay.reviewing"), self._judge.share_spent)]
        if not self.is_reviewed:
            start = button(say("play.review"), "review", enabled=len(self._game) > 0, primary=True)
            return [blocks.buttons("review", start)]
        return [*self._better_line(node), self._retry_buttons()]

    def _better_line(self, node: Node | None) -> list[Block]:
        """What to play instead, if the review finds fault with the move at `node`."""
        ply = self._verdict_on(node) if node else None
        if not (node and node.parent and ply and ply.is_fault):
            return []
        label = self._context.say("replay.better")
        line = " ".join(map(str, ply.line))
        preview = tiles_of(node.parent.position, ply.line)
        row = blocks.row((label, line), action("instead", move=line), preview=preview)
        return [blocks.rows("better", label, [row], grow=False)]

    def _retry_buttons(self) -> Block:
        """A button for each side that a person may have played. The side that lost more stands out."""
        say = self._context.say
        seating = seating_of(self._game)
        sides = [seating.side] if seating and seating.opponent != "friend" else list(Side)
        main = max(sides, key=lambda side: sum(ply.loss + 1 for ply in self.faults(side)))
        retries = [
            button(
                say("replay.retry" if len(sides) == 1 else f"replay.retry.{side}"),
                action("retry", side=str(side)),
                enabled=bool(self.faults(side)),
                primary=side is main,
            )
            for side in sides
        ]
        return blocks.buttons("review", *retries)

    def _verdict_on(self, node: Node) -> PlyReview | None:
        """The verdict on this very move, if the reviewed game has it."""
        ply = self.verdict_from(node.parent.position) if node.parent else None
        return ply if ply and ply.move == node.move else None
