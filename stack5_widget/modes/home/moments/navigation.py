"""The way between a game's moments, their retries and lessons, and the full review."""

from dataclasses import replace

from ....analysis import Review
from ...mode import Mode
from ...play.mode import PlayMode
from ...replay.mode import ReplayMode
from ...view import blocks
from ...view.blocks import button
from ...view.snapshot import Block
from ..navigation import Navigation
from .lesson import MomentLessonMode
from .mode import MomentsMode
from .retry import MomentRetryMode
from .sides import people_in


class MomentsNavigation(Navigation):
    """A home's navigation, in which a review opens on the moments.

    These, a retry, a lesson and the full review take each other's place, so that going to and fro piles
    nothing up, and Back leads to the game that has just been played.
    """

    _left_moments: MomentsMode | None = None  # for the full review, to come back to the same one

    @property
    def review(self) -> Review | None:
        moments = self._moments_at_hand()
        if not moments:
            return super().review
        review = moments.reviewer.current()
        return review and replace(review, game=review.game.copy())

    def on_review(self) -> None:
        """Review the game, and open on its moments. One that no person has played gets the full review."""
        mode = self.mode
        if not (mode.game.moves and people_in(mode.game)):
            super().on_review()
        elif isinstance(mode, MomentsMode):
            mode.start_review()
        elif isinstance(mode, PlayMode) and mode.over:
            self._enter(MomentsMode(self._workspace, mode.game))
        else:
            self.on_moments()

    def on_moments(self) -> None:
        """Go to the moments, from a retry, a lesson or a replay."""
        mode = self.mode
        moments = self._moments_at_hand()
        if moments and moments is not mode:
            self._swap(moments)
        elif isinstance(mode, ReplayMode) and mode.game.moves and people_in(mode.game):
            left = self._left_moments
            is_same = left and left.reviewer is mode.reviewer
            self._swap(left if left and is_same else MomentsMode(self._workspace, mode.game))

    def on_full_review(self) -> None:
        """Go from the moments to the replay, at the game's turning point."""
        moments = self.mode
        if isinstance(moments, MomentsMode):
            self._left_moments = moments
            replay = ReplayMode(self._replay_state, moments.game)
            self._swap(replay)
            replay.cursor.on_main(len(moments.game))
            replay.start_review()

    def on_try_again(self) -> None:
        """Set the moment on show as a task."""
        moments = self.mode
        if isinstance(moments, MomentsMode) and moments.moment:
            self._swap(MomentRetryMode(moments, moments.moment))

    def on_moment_lesson(self) -> None:
        """Open the lesson of the moment on show."""
        moments = self.mode
        if isinstance(moments, MomentsMode) and moments.moment:
            self._swap(MomentLessonMode(moments, moments.moment.lesson, self._workspace.learner))

    def _moments_at_hand(self) -> MomentsMode | None:
        """The moments that are on show, or that a retry or a lesson on show leads back to."""
        mode = self.mode
        if isinstance(mode, MomentRetryMode | MomentLessonMode):
            return mode.moments
        return mode if isinstance(mode, MomentsMode) else None

    def _way_to_moments(self) -> list[Block]:
        """A button for the bar, above a moment's lesson or a reviewed game."""
        mode = self.mode
        has_review = isinstance(mode, ReplayMode) and (mode.reviewer.is_reviewed or mode.reviewer.is_running)
        if isinstance(mode, MomentLessonMode) or (has_review and mode.game.moves and people_in(mode.game)):
            return [blocks.buttons("moments", button(f"← {self.context.say('moments.mine')}", "moments"))]
        return []

    def _swap(self, mode: Mode) -> None:
        """Put `mode` in place of the one on show."""
        self.modes.pop().close()
        self._enter(mode)
        mode.can_go_back = len(self.modes) > 1
