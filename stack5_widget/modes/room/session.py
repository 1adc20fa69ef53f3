"""What the boards of a room have in common, whoever sits at them."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from time import time_ns

from ...picture.heat import heat_state
from ...records import Game
from ..intents import Author, Intent
from ..keeper import Keeper
from ..mode import Mode
from ..session import Session
from ..view.screen import Screen
from ..view.snapshot import Snapshot
from .context import RoomContext
from .mode import RoomMode
from .permissions import within
from .review import ReviewMode
from .table_mode import TableMode


class RoomSession(Session):
    """A session that follows a room, and carries out only the intents that are `allowed`.

    The room tells it nothing. Its transport asks whether it `is_outdated`, and then refreshes its host.
    """

    context: RoomContext

    def __init__(self, first: Mode, allowed: Collection[str]) -> None:
        self._allowed = allowed
        self._news: object = None
        self._entered: tuple[Mode | None, int] = None, 0  # the mode on show, and since which revision
        super().__init__(first)
        # No view has seen such a revision before a restart, so what it repeats from then counts as stale.
        self.inbox.revision = time_ns() // 1_000_000
        self._entered = self.mode, self.inbox.revision

    @property
    def is_outdated(self) -> bool:
        """Whether the room has something new for this board. It is quick, and needs no lock."""
        return self._news != self._news_key()

    @property
    def keepers(self) -> list[Keeper]:
        return [self.context.errands, *self.files]

    @contextmanager
    def changing(self, author: Author) -> Iterator[None]:
        """Wrap a change. After it, catch up with the room."""
        with super().changing(author):
            yield
            self._news = self._news_key()  # first, since members and answers change without the lock
            self.make(self._follow)
        if self._entered[0] is not self.mode:
            self._entered = self.mode, self.inbox.revision

    def carry_out(self, intent: Intent) -> None:
        if intent.do in self._allowed:
            super().carry_out(intent)
        else:
            self.context.tell(self.context.say("room.refusal.intent"), "warning")

    def screen(self) -> Screen:
        return within(self._allowed, super().screen())

    def snapshot(self, sender: str) -> Snapshot:
        snapshot = super().snapshot(sender)
        if snapshot["mode"] != "lobby" and not snapshot["rescue"]:  # another Python needs the rules and tags
            snapshot["rescue"] = self._record(self.mode.game)
        heat = self.mode.heat if isinstance(self.mode, RoomMode) else ()
        return snapshot | {"heat": heat_state(heat, self.context.lang)} if heat else snapshot

    def on_watch(self, game: str) -> None:
        """Look on at a game, or at how it went."""
        table = self.context.room.tables.by_id.get(game)
        if table and len(self.modes) == 1:
            self._enter(TableMode(self.context, table))

    def on_review(self) -> None:
        """Do nothing. A table asks the room for its review, and no other mode may start one."""

    def _news_key(self) -> object:
        mode = self.mode
        return mode, mode.news_key() if isinstance(mode, RoomMode) else None

    def _follow(self) -> None:
        """Let the mode on show catch up, and open a review that it has waited for."""
        mode = self.mode
        if isinstance(mode, RoomMode):
            mode.follow()
        review = mode.take_review() if isinstance(mode, TableMode) else None
        if review:
            self._enter(ReviewMode(self.context, mode.game, review))

    def _show_only(self, *modes: Mode) -> None:
        """Put these in place of all the modes."""
        self.context.jobs.cancel_all()
        for mode in self.modes:
            if mode not in modes:
                mode.close()
        self.modes = list(modes)

    def _is_stale(self, intent: Intent) -> bool:
        """In a room's own mode, only if it was meant for another. A tile that names its ply never is."""
        if not isinstance(self.mode, RoomMode):
            return super()._is_stale(intent)
        is_exact = intent.do == "poll" or (intent.do == "lay" and "ply" in intent.arguments)
        return not is_exact and intent.revision < self._entered[1]

    def _record(self, game: Game) -> str:
        return self.mode.saved.record if isinstance(self.mode, TableMode) else super()._record(game)
