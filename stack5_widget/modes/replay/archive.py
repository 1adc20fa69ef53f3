"""What replays keep beside a board's games: what was deleted, reviews, and the retries that were solved."""

from ...analysis.reviews.review_file import ReviewJob, Weighed
from ...records import Game
from ...rules import Move


class Archive:
    """Keeps these in memory, for as long as the board is open. A home's subclass keeps them on disk.

    Every method is called under the boards' lock. A review and its retries are known by their `ReviewJob`,
    so they stay with a game whatever becomes of its tags and notes.
    """

    def __init__(self) -> None:
        self._deleted: list[Game] = []
        self._reviews: dict[ReviewJob, Weighed] = {}
        self._retries: dict[tuple[ReviewJob, str], dict[int, Move]] = {}

    def deleted(self) -> list[Game]:
        """The games that were deleted or lost moves, as they were before. The oldest comes first."""
        return list(self._deleted)

    def keep_deleted(self, game: Game) -> None:
        """Keep a game that is about to be deleted or to lose moves. It is a copy that nobody changes."""
        self._deleted.append(game)

    def forget_deleted(self, game: Game) -> None:
        """Drop the deleted games that equal this one, since it is back among the board's games."""
        self._deleted = [each for each in self._deleted if each != game]

    def review(self, job: ReviewJob) -> Weighed | None:
        """The finished review of these moves, if there is one."""
        return self._reviews.get(job)

    def keep_review(self, job: ReviewJob, weighed: Weighed) -> None:
        """Keep a review that has just been finished."""
        self._reviews[job] = weighed

    def retries(self, job: ReviewJob, series: str = "") -> dict[int, Move]:
        """The better moves that the user has found for a review's mistakes, by ply from 1.

        Tasks that are graded in another way than the full review's have a `series` of their own.
        """
        return dict(self._retries.get((job, series), {}))

    def keep_retry(self, job: ReviewJob, ply: int, move: Move, series: str = "") -> None:
        """Keep a better move that the user has just found."""
        self._retries.setdefault((job, series), {})[ply] = move
