"""The computer, or a bot of the host's, at a table."""

from collections.abc import Callable
from contextlib import closing, suppress
from threading import Event

from ....players import Player, PlayerFault
from ....rules import Side
from ....runtime.scheduler import Steps
from ...host import LOCK
from ...play.replies import pace, reply
from .errors import RoomError
from .table import Table

_LOOK_SECONDS = 0.1  # between looks at whose turn it is
_RETRY_SECONDS = 3  # after a move could not be written


def playing(
    table: Table, side: Side, player: Player, report: Callable[[BaseException], None], stop: Event
) -> Steps[None]:
    """Play a side for as long as the game runs. A bot that fails loses, and the host is told why."""
    with closing(player):
        try:
            yield from player.ready(table.saved.position, stop)
            table.arrive(side)
            while table.saved.is_running:
                try:
                    yield from _taking_turn(table, side, player, stop)
                except OSError as error:
                    report(error)
                    yield _RETRY_SECONDS
        except PlayerFault as fault:
            report(RoomError("room.bot_failed", name=player.name, reason=fault.reason))
            table.give_up(side, forfeit=True)


def _taking_turn(table: Table, side: Side, player: Player, stop: Event) -> Steps[None]:
    """Lay one tile, or wait a moment if it is the other side's turn."""
    position = table.saved.position
    if position.turn is not side:
        yield _LOOK_SECONDS
        return
    with LOCK:
        limit, least = pace(player, position, table.clock)
    move = yield from reply(player, position, limit, least, stop)
    with suppress(RoomError):  # the game has ended meanwhile
        table.lay(side, position.ply, move)
