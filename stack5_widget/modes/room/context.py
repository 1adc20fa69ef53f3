"""What the modes of one board in a room share, and how a player's differs from the host's."""

from collections.abc import Callable
from threading import Event, Semaphore
from typing import Any, TypeVar

from ...runtime.rate_limit import RateLimit
from ...runtime.scheduler import Steps, Work, as_steps
from ...text.errors import UserError
from ..context import Context
from ..errands import Errands
from ..jobs import Jobs
from .state.errors import RoomError
from .state.room import RoomState

T = TypeVar("T")
_GAMES_AT_ONCE, _GAMES_A_SECOND = 30, 0.1
_QUEUE_SECONDS = 0.2  # between looks at whether a waiting job is still wanted


class RoomContext(Context):
    """The context of the host's board. `member` is '' there."""

    def __init__(self, room: RoomState, lang: str, member: str = "") -> None:
        super().__init__(lang)
        self.room = room
        self.member = member
        self.errands = Errands(self)
        self.site = ""
        self._new_games = RateLimit(_GAMES_AT_ONCE, _GAMES_A_SECOND)

    def write(self, change: Callable[[], T], done: Callable[[T], object] = lambda _: None) -> None:
        """Have a change to the room made once this board has let go of the lock. `done` gets its result."""
        if self.room.is_closed:
            raise RoomError("room.refusal.closed")
        self.errands.add(change, done)

    def write_game(self, begin: Callable[[], object]) -> None:
        """As `write`, for a game that a player begins. Each makes a file, so there is a limit."""
        if not self._new_games.take():
            raise RoomError("room.refusal.games")
        self.write(begin)


class PlayerContext(RoomContext):
    """The context of a player's device. Its jobs queue with the others', and it hears no error's text."""

    def __init__(self, room: RoomState, lang: str, member: str) -> None:
        super().__init__(room, lang, member)
        self.jobs = _QueuedJobs(self.report, room.lanes)

    def report(self, error: BaseException) -> None:
        self.tell(self.explain(error), "bad")

    def explain(self, error: BaseException) -> str:
        """Only a room's refusal is told as it is. Any other error may name a file, and goes to the host."""
        if isinstance(error, RoomError):
            return error.explain(self.lang)
        if isinstance(error, ValueError) and not isinstance(
            error, UserError
        ):  # what a device has sent makes no sense
            return self.say("room.refusal.intent")
        self.room.report(error)
        return self.say("room.failed")


class _QueuedJobs(Jobs):
    """Jobs that run only while they have one of the room's lanes."""

    def __init__(self, report: Callable[[BaseException], None], lanes: Semaphore) -> None:
        super().__init__(report)
        self._lanes = lanes

    def start(self, name: str, work: Work[T], *then: Any, **options: Any) -> None:
        def queued(stop: Event) -> Steps[T]:
            while not self._lanes.acquire(timeout=_QUEUE_SECONDS):
                yield None
            try:
                return (yield from as_steps(work, stop))
            finally:
                self._lanes.release()

        super().start(name, queued, *then, **options)
