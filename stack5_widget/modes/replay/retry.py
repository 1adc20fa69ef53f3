"""Going back to one's mistakes to find better moves."""

from functools import partial
from threading import Event

from ...analysis import PlyReview
from ...analysis.reviews.alternatives import Alternatives
from ...analysis.reviews.judge import DEFAULT_NODES
from ...analysis.reviews.review_file import ReviewJob
from ...picture import Mark
from ...records import Game
from ...rules import Move, Position
from ...runtime.resumable import in_steps
from ...teaching import warning
from ..context import Context
from ..mode import Mode
from ..view import blocks
from ..view.blocks import action, button
from ..view.screen import Board, Notice, Screen, move_from, tiles_of
from ..view.snapshot import Dot
from .archive import Archive


class RetryMode(Mode):
    """Sets each move that a review finds fault with as a task: find one as good as the best.

    The archive keeps the moves that were found, and the mode opens at the first task that has none.
    """

    name = "exercise"

    def __init__(self, context: Context, game: Game, mistakes: list[PlyReview], archive: Archive) -> None:
        super().__init__(context)
        self.game = game
        self._mistakes = mistakes
        self._positions = game.positions()
        self._archive = archive
        self._review = ReviewJob.of(game, DEFAULT_NODES)
        kept = self._archive.retries(self._review)
        self._found = {  # the better moves, by task
            task: kept[mistake.ply] for task, mistake in enumerate(mistakes) if mistake.ply in kept
        }
        self._tried: Move | None = None
        self.on_task(next((task for task in range(len(mistakes)) if task not in self._found), 0))

    @property
    def position(self) -> Position:
        found = self._found.get(self._index)
        return self._position.play(found) if found else self._position

    def state_key(self) -> object:
        return self._index, self._found.get(self._index)

    def position_changed(self) -> None:
        self.context.jobs.cancel("check")

    def on_task(self, number: int) -> None:
        """Turn to the mistake with this number, from 0."""
        if 0 <= number < len(self._mistakes):
            self._index = number
            self._mistake = self._mistakes[number]
            self._position = self._positions[self._mistake.ply - 1]
            self._alternatives = Alternatives(self._position, self._mistake)

    def on_lay(self, first: str, second: str) -> None:
        """Judge the move in a job. If it is no better, the board says why."""
        # As they are now, for a job that runs later.
        position = self._position
        mistake = self._mistake
        alternatives = self._alternatives
        move = move_from(first, second, position.turn)
        if self._index in self._found or self.context.refuses(position, move):
            return

        def objection(stop: Event) -> Notice | None:
            if move != mistake.move and alternatives.is_as_good(move, stop):
                return None
            found = warning(position, move, self.context.lang, stop)
            if found:
                ghosts = tiles_of(position, [move])
                return Notice(found.text, "bad", marks=found.scene.marks, ghosts=ghosts)
            text = self.say("replay.retry.same" if move == mistake.move else "replay.retry.no", move=move)
            return Notice(text, "bad", marks=tuple(Mark(cell, "red") for cell in move))

        def judge(notice: Notice | None) -> None:
            self.context.notice = notice
            if notice is None:
                self._found[self._index] = move
                self._archive.keep_retry(self._review, mistake.ply, move)

        self._tried = move
        self.context.start_engine()
        self.context.jobs.start("check", partial(in_steps, objection), judge)

    def on_again(self) -> None:
        """Set a solved task once more. The archive still has it as solved."""
        self._found.pop(self._index, None)

    def on_reveal(self) -> None:
        """Show the best move, and the review's comment."""
        best = self._mistake.best
        text = self._mistake.comment(self.context.lang)
        self.context.notice = Notice(text, ghosts=tiles_of(self._position, [best]))

    def screen(self) -> Screen:
        say = self.say
        position = self._position
        index = self._index
        found = self._found.get(index)
        checking = "check" in self.context.jobs
        onward = action("task", number=index + 1)
        is_last = index + 1 == len(self._mistakes)
        notice = None
        if found:
            board = Board(self.position.diagram())
            proceed = button(
                say("play.back" if is_last else "learn.next"), "back" if is_last else onward, primary=True
            )
            again = button(say("replay.retry.again"), "again")
            notice = Notice(say("replay.retry.yes", move=found), "good", [proceed, again])
        else:
            held = tiles_of(position, [self._tried]) if checking and self._tried else ()
            played = [Mark(cell, "blue") for cell in self._mistake.move]
            board = Board(position.diagram(marks=played), None if held else position, held=held)
        dots = [
            Dot(label=str(each), action=action("task", number=n), done=n in self._found, current=n == index)
            for n, each in enumerate(self._mistakes)
        ]
        actions = blocks.buttons(
            "retry",
            button(say("replay.retry.reveal"), "reveal", enabled=not found),
            button(say("learn.skip"), onward, enabled=not is_last),
            self.back_button(),
        )
        prompt = say("replay.retry.prompt", move=self._mistake)
        return Screen(
            say("replay.retry.title"),
            board,
            [blocks.dots(dots), actions],
            detail=prompt,
            side=position.turn,
            thinking=checking,
            notice=notice,
            announcement=prompt,
        )
