"""What a learner's replays keep in their folder: deleted games, reviews, and the retries that were solved."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from ...analysis.reviews.review_file import ReviewFile, ReviewJob, Weighed
from ...records import Game
from ...rules import Move
from ...storage.synced import StampedFile
from ..classroom.class_store import FolderStore
from ..context import Context
from ..kept_file import KeptFile
from ..replay.archive import Archive
from .bin import Bin

_RETRY_FORMAT = 1


class ReviewFiles(KeptFile):
    """Keeps each review in a file that is named after the game's moves, so that finding one reads no other.

    Reading always goes to the folder, so what another board has reviewed shows at once.
    """

    def __init__(self, context: Context, folder: Path) -> None:
        self._guard = StampedFile(folder / "reviews", make_folder=True)  # only ever locked
        super().__init__(
            self._guard, lambda error: context.say("play.autosave.failed", error=context.explain(error))
        )
        self._folder = folder
        self._unsaved: dict[ReviewJob, Weighed] = {}  # replaced and never changed: another thread saves it

    def get(self, job: ReviewJob) -> Weighed | None:
        """A review, if it was kept and can be read. That of an earlier engine stays, as its retries do."""
        weighed = self._unsaved.get(job)
        with suppress(ValueError, OSError):
            weighed = weighed or ReviewFile(self._path_of(job)).newest(job)
        return weighed

    def put(self, job: ReviewJob, weighed: Weighed) -> None:
        """Have the next flush store a review."""
        self._unsaved = self._unsaved | {job: weighed}
        self.dirty = True

    def _path_of(self, job: ReviewJob) -> Path:
        return self._folder / f"review-{_digest(job)}.jsonl"

    def _save(self) -> None:
        saving = self._unsaved
        with self._guard.locked():
            for job, weighed in saving.items():
                self._sound_file(self._path_of(job)).add(job, weighed)
        if self._unsaved is saving:
            self._unsaved = {}

    def _sound_file(self, path: Path) -> ReviewFile:
        """The file of one game's review. A damaged one makes way: it held only what has been done anew."""
        try:
            return ReviewFile(path)
        except ValueError:
            path.unlink()
            return ReviewFile(path)


class LearnerArchive(Archive):
    """The archive of a home's replays. It outlasts the board."""

    def __init__(self, bin: Bin, reviews: ReviewFiles, store: FolderStore) -> None:
        """`store` takes the retries, each of which is a small file."""
        super().__init__()
        self._bin = bin
        self._review_files = reviews
        self._store = store

    def deleted(self) -> list[Game]:
        return [each.game for each in self._bin.contents().values() if each.game is not None]

    def keep_deleted(self, game: Game) -> None:
        self._bin.keep_game(game)

    def forget_deleted(self, game: Game) -> None:
        record = str(game)
        contents = self._bin.contents().items()
        self._bin.remove([name for name, each in contents if each.record == record or each.game == game])

    def review(self, job: ReviewJob) -> Weighed | None:
        return self._review_files.get(job)

    def keep_review(self, job: ReviewJob, weighed: Weighed) -> None:
        self._review_files.put(job, weighed)

    def retries(self, job: ReviewJob, series: str = "") -> dict[int, Move]:
        found = {}
        for name in self._store.names(_retry_prefix(job, series)):
            with suppress(ValueError, RecursionError):
                match json.loads(self._store.get(name) or b""):
                    case {"format": 1, "ply": int(ply), "move": str(move)}:
                        found[ply] = Move.parse(move)
        positions = job.game().positions() if found else []
        return {
            ply: move
            for ply, move in found.items()
            if 0 < ply < len(positions) and positions[ply - 1].is_legal(move)
        }

    def keep_retry(self, job: ReviewJob, ply: int, move: Move, series: str = "") -> None:
        content = json.dumps({"format": _RETRY_FORMAT, "ply": ply, "move": str(move)})
        self._store.put({f"{_retry_prefix(job, series)}{ply}.json": content.encode()})


def _retry_prefix(job: ReviewJob, series: str) -> str:
    """How the names start of the files that hold a review's retries."""
    return f"retry-{series}-{_digest(job)}-" if series else f"retry-{_digest(job)}-"


def _digest(job: ReviewJob) -> str:
    """A short name for a game's rules and moves."""
    return hashlib.sha256(f"{job.rules} {job.moves}".encode()).hexdigest()[:16]
