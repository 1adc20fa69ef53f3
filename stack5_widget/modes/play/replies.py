"""Asks the computer or a bot for its move, says why if none comes, and answers an offer of a draw."""

from collections.abc import Callable
from functools import partial
from threading import Event
from time import monotonic

from ...engine import Engine
from ...players import Failure, Limit, Player, PlayerFault
from ...rules import Move, Position
from ...runtime.scheduler import Steps
from ...text import clipped
from ..context import Context
from ..view import blocks
from ..view.blocks import button
from ..view.screen import Notice
from ..view.snapshot import Block
from .clock import Clock

LEAST_SECONDS = 0.4  # a reply that lands with one's own tile is hard to follow
_LINES_SHOWN = 14  # of a traceback, and of what a bot has printed
_DRAW_NODES = 20_000
_BEHIND, _AHEAD = 0.4, 0.55  # the computer's chances, for an offer of a draw


class Replies:
    """Gets the opponent's moves, as jobs in the background.

    `on_thinking` is called once the bot has been asked, and `lay` gets its move, after `least_seconds` at the
    soonest if that is not to be the usual time.
    """

    def __init__(
        self,
        context: Context,
        on_thinking: Callable[[], None],
        lay: Callable[[Move], None],
        least_seconds: float | None = None,
    ) -> None:
        self._context = context
        self._on_thinking = on_thinking
        self._lay = lay
        self._least_seconds = least_seconds
        self._failure: Failure | None = None  # behind the stall
        self.stalled: Notice | None = None  # why the opponent has not moved
        self.is_thinking = False

    def forget(self) -> None:
        """Drop the reply that is awaited, and any word of why none came."""
        self._context.jobs.cancel("reply")
        self.stalled = None
        self.is_thinking = False

    def ask(self, bot: Player, position: Position, clock: Clock | None, name: str) -> None:
        """Start the job that gets the move of the bot, which is called `name` here."""
        jobs = self._context.jobs
        stall = partial(self._stall, bot, position, name)

        def think(_: None = None) -> None:
            self.is_thinking = True
            self._on_thinking()
            limit, least = pace(bot, position, clock)
            least = least if self._least_seconds is None else self._least_seconds
            jobs.start("reply", partial(reply, bot, position, limit, least), self._lay, stall)

        self.stalled = None
        if clock:  # which stands while the engine loads, or a bot starts
            jobs.start("reply", partial(bot.ready, position), think, stall)
        else:
            think()

    def details(self) -> list[Block]:
        """What a bot's author needs while it has failed: the traceback, what it printed, and the position."""
        failure = self._failure
        if not (self.stalled and failure):
            return []
        say = self._context.say
        panel = [blocks.text("traceback", _last_lines(failure.traceback), "code")]
        if failure.output.strip():
            panel.append(blocks.text("printed", say("play.failure.printed"), "muted"))
            panel.append(blocks.text("output", _last_lines(failure.output), "code"))
        panel.append(blocks.text("position", say("play.failure.position"), "muted"))
        return [*panel, blocks.text("code", repr(failure.position), "code")]

    def _stall(self, bot: Player, position: Position, name: str, error: BaseException) -> None:
        """Say why no move came, with a button to ask again."""
        self.is_thinking = False
        say = self._context.say
        again = button(say("play.ask_again"), "ask_again", primary=True)
        self._failure = None
        if isinstance(error, PlayerFault):
            self._failure = self._context.failure = Failure.of(error, bot, position)
            error = error.__cause__ or error
        if isinstance(error, KeyboardInterrupt):
            self.stalled = Notice(say("play.interrupted"), "warning", [again])
        else:
            text = say("play.bot_failed", name=name, error=self._context.explain(error))
            self.stalled = Notice(text, "bad", [again])


def _last_lines(text: str) -> str:
    """The end of a text, as far as the panel has room for it. Carets would point amiss where lines wrap."""
    lines = [clipped(line, 200) for line in text.splitlines() if line.strip(" ~^")]
    return "\n".join(lines if len(lines) <= _LINES_SHOWN else ["…", *lines[-_LINES_SHOWN:]])


def pace(bot: Player, position: Position, clock: Clock | None) -> tuple[Limit, float]:
    """A move's limit, and the least seconds that it takes. A user's bot is cut off by the flag alone."""
    if not clock:
        return Limit(), LEAST_SECONDS
    budget = clock.budget()
    seconds = budget if bot.level else clock.left(position.turn) + 1
    return Limit(seconds), min(budget, LEAST_SECONDS)


def reply(bot: Player, position: Position, limit: Limit, least: float, stop: Event) -> Steps[Move]:
    """Get the bot's move, and hold it back until `least` seconds have passed."""
    began = monotonic()
    move = yield from bot.move(position, limit, stop)
    yield max(0, began + least - monotonic())
    return move


def agrees_to_draw(level: float, position: Position, stop: Event) -> bool:
    """Whether the computer takes a draw that the person to move offers.

    It does if it is behind, or if the game is even with half the tiles laid.
    """
    is_late = position.tiles_left <= position.ply
    return _computers_chance(level, position, stop) < (_AHEAD if is_late else _BEHIND)


def _computers_chance(level: float, position: Position, stop: Event) -> float:
    if level > 2:
        analysis = Engine().analyse(position, nodes=_DRAW_NODES, lines=1, stop=stop)
        return 1 - analysis.lines[0].chance
    # The lowest levels see no further than a tile, and must not wait for the engine.
    if position.winning_moves():
        return 0
    return 1 if position.winning_moves(position.turn.other) else 0.5
