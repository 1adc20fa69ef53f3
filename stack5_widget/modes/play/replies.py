"""Asking the computer or a bot for its move, and saying why if none comes."""

from collections.abc import Callable
from functools import partial
from threading import Event
from time import monotonic

from ...players import Limit, Player, PlayerFault
from ...rules import Move, Position
from ...runtime.scheduler import Steps
from ..context import Context
from ..view.blocks import button
from ..view.screen import Notice
from .clock import Clock
from .setup import title_of

LEAST_SECONDS = 0.4  # a reply that lands with one's own tile is hard to follow


class Replies:
    """`on_thinking` is called once the bot has been asked, and `lay` gets its move."""

    def __init__(
        self, context: Context, on_thinking: Callable[[], None], lay: Callable[[Move], None]
    ) -> None:
        self._context, self._on_thinking, self._lay = context, on_thinking, lay
        self.stalled: Notice | None = None  # why the opponent has not moved
        self.is_thinking = False

    def forget(self) -> None:
        self._context.jobs.cancel("reply")
        self.stalled, self.is_thinking = None, False

    def ask(self, bot: Player, position: Position, clock: Clock | None) -> None:
        jobs, stall = self._context.jobs, partial(self._stall, title_of(bot, self._context.lang))

        def think(_: None = None) -> None:
            self.is_thinking = True
            self._on_thinking()
            jobs.start(
                "reply", partial(_reply, bot, position, *_pace(bot, position, clock)), self._lay, stall
            )

        self.stalled = None
        if clock:  # which stands while the engine loads, or a bot starts
            jobs.start("reply", partial(bot.ready, position), think, stall)
        else:
            think()

    def _stall(self, name: str, error: BaseException) -> None:
        say, self.is_thinking = self._context.say, False
        again = button(say("play.ask_again"), "ask_again", primary=True)
        if isinstance(error, PlayerFault):
            error = error.__cause__ or error
        if isinstance(error, KeyboardInterrupt):
            self.stalled = Notice(say("play.interrupted"), "warning", [again])
        else:
            text = say("play.bot_failed", name=name, error=self._context.explain(error))
            self.stalled = Notice(text, "bad", [again])


def _pace(bot: Player, position: Position, clock: Clock | None) -> tuple[Limit, float]:
    """The limit, and the least that the move takes. A user's bot is cut off by the flag alone."""
    if not clock:
        return Limit(), LEAST_SECONDS
    budget = clock.budget()
    return Limit(budget if bot.level else clock.left(position.turn) + 1), min(budget, LEAST_SECONDS)


def _reply(bot: Player, position: Position, limit: Limit, least: float, stop: Event) -> Steps[Move]:
    began = monotonic()
    move = yield from bot.move(position, limit, stop)
    yield max(0, began + least - monotonic())
    return move
