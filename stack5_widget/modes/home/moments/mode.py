"""Looking at the moments of a game, one at a time."""

from ....analysis.reviews.judge import DEFAULT_NODES
from ....analysis.reviews.review_file import ReviewJob
from ....records import Game
from ....rules import Move, Position
from ....teaching.moments.choosing import moments_of
from ....teaching.moments.moment import Moment
from ....teaching.moments.telling import story_of
from ...mode import Mode
from ...view.links import Link
from ...view.screen import Screen
from ..workspace import LearnerWorkspace
from .screen import moments_screen
from .sides import own_side, people_in

_SERIES = "moment"  # of retries in the archive. They ask less than those of the full review.


class MomentsMode(Mode):
    """Has a game reviewed, and shows the moments of one `side`. While that is None, it asks whose."""

    name = "moments"

    def __init__(self, workspace: LearnerWorkspace, game: Game) -> None:
        super().__init__(workspace.context)
        self.game = game
        self.reviewer = workspace.replay_state.reviewer_of(game)
        self.side = own_side(game, workspace.profile.name)
        self.number = 0  # of the moment on show
        self.moments: list[Moment] = []
        self.solved: set[int] = set()  # the plies that have been tried again with success
        self._archive = workspace.archive

    @property
    def moment(self) -> Moment | None:
        """The moment on show."""
        return self.moments[self.number] if self.moments else None

    @property
    def position(self) -> Position:
        return story_of(self.moment, self.context.lang).position if self.moment else self.game.position

    def state_key(self) -> object:
        return self.game.end, self.side, self.number, self.reviewer.is_reviewed

    def position_changed(self) -> None:
        self.start_review()
        self.choose_moments()

    def start_review(self) -> None:
        """Have the game reviewed, unless that is done or under way."""
        self.reviewer.start(then=lambda: None)

    def choose_moments(self) -> None:
        """Pick the moments from the review, once that is whole and the side is known."""
        review = self.reviewer.current()
        self.moments = moments_of(review, self.side) if review and review.complete and self.side else []
        if self.moments:
            self.number = min(self.number, len(self.moments) - 1)
            self.solved = set(self._archive.retries(self._review_job, _SERIES))

    def note_solved(self, moment: Moment, move: Move) -> None:
        """Keep the move with which a moment has been tried again."""
        self._archive.keep_retry(self._review_job, moment.verdict.ply, move, _SERIES)

    def screen(self) -> Screen:
        return moments_screen(self)

    def own_link(self) -> Link:
        to_game = Link.to_game("view", self.game, side=str(self.side or ""), moment=self.number + 1)
        return Link("moments", to_game.fields)

    def on_moment(self, number: int) -> None:
        """Turn to the moment with this number, from 0."""
        if 0 <= number < len(self.moments):
            self.number = number

    def on_side(self, side: str) -> None:
        """Turn to the moments of a side that a person has played."""
        chosen = next((each for each in people_in(self.game) if str(each) == side), None)
        if chosen:
            self.side = chosen
            self.number = 0

    @property
    def _review_job(self) -> ReviewJob:
        return ReviewJob.of(self.game, DEFAULT_NODES)
