"""Reviews of a room's games. They are made one at a time in another process, so that no move waits."""

from concurrent.futures import BrokenExecutor, Future
from threading import Lock
from typing import Any

from ....analysis import Review, review_games
from ....records import Game
from ....runtime.parallel import background_process
from .errors import RoomError
from .saved_game import SavedGame

MOST_WAITING = 32
_KEPT = 200


class Reviews:
    """Has each game reviewed once, for all who ask."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._process: Any = None
        self._by_game: dict[str, Future[Review]] = {}

    def of(self, saved: SavedGame) -> Future[Review]:
        """The review of a finished game, once it is done. Call it without the boards' lock."""
        with self._lock:
            known = self._by_game.pop(saved.id, None)
            if not known or (known.done() and known.exception()):
                if sum(not each.done() for each in self._by_game.values()) >= MOST_WAITING:
                    raise RoomError("room.refusal.reviews")
                known = self._submit(saved)
            self._by_game[saved.id] = known
            if len(self._by_game) > _KEPT:
                del self._by_game[next(iter(self._by_game))]
            return known

    def close(self) -> None:
        """End the process, with whatever it has yet to do."""
        with self._lock:
            if self._process:
                self._process.shutdown(kill_workers=True)

    def _submit(self, saved: SavedGame) -> Future[Review]:
        self._process = self._process or background_process()
        try:
            return self._process.submit(_reviewed, saved.as_game())  # type: ignore[no-any-return]
        except BrokenExecutor:  # something has killed it
            self._process = None
            return self._submit(saved)


def _reviewed(game: Game) -> Review:
    """A game's review, made on one core."""
    return review_games([game], progress=False)[0]
