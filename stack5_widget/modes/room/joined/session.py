"""The session of a joined seat."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, cast

from ...intents import Author, Intent
from ...session import Session
from ...view.screen import tiles_of
from ...view.snapshot import Block, Snapshot
from .mode import JoinedMode

_ROOMS_PARTS = ("head", "notice", "announcement", "board", "panel", "below", "mode", "heat")
_OWN_INTENTS = ("poll", "ask_again")


class JoinedSession(Session):
    """Shows the room's screen, and passes the views' intents on."""

    def __init__(self, mode: JoinedMode) -> None:
        self._joined = mode
        super().__init__(mode)

    @property
    def is_busy(self) -> bool:
        state = self._joined.line.state
        is_waiting = bool(state.pending) or state is not self._joined.seen
        return super().is_busy or (is_waiting and state.lost_at is None)

    @contextmanager
    def changing(self, author: Author) -> Iterator[None]:
        """Wrap a change. After it, send what a program has laid, and catch up with the room."""
        with super().changing(author):
            yield
            self._joined.send_own_edit()
            self._joined.follow()

    def carry_out(self, intent: Intent) -> None:
        self.context.notice = None
        if intent.do in _OWN_INTENTS:
            super().carry_out(intent)
        elif intent.do == "lay" and self.inbox.is_stale(intent):
            self.context.tell(self.context.say("play.stale"))
        else:
            self._joined.forward(intent)

    def snapshot(self, sender: str) -> Snapshot:
        own = super().snapshot(sender)
        seen = self._joined.seen
        if not seen.snapshot:
            return own
        rooms: dict[str, Any] = {name: cast(Any, seen.snapshot)[name] for name in _ROOMS_PARTS}
        elapsed = (seen.lost_at or monotonic()) - seen.received_at
        panel = [_as_of_now(block, elapsed, seen.lost_at is None) for block in rooms["panel"]]
        rooms |= {
            "panel": [*own["panel"], *panel],
            "notice": own["notice"] or rooms["notice"],
            "heat": rooms["heat"] or own["heat"],
        }
        laid = self._joined.line.state.laid
        if laid and seen.turn and laid in self._joined.position.legal_moves():
            rooms["board"] = rooms["board"] | {"held": tiles_of(self._joined.position, [laid])}
        return cast(Snapshot, own | rooms)


def _as_of_now(block: Block, elapsed: float, is_connected: bool) -> Block:
    """A block with its running clock set to now. With no connection, that stands."""
    if block["kind"] != "players":
        return block
    seats = [
        {**seat, "clock": max(0, (seat["clock"] or 0) - elapsed), "running": is_connected}
        if seat["running"]
        else seat
        for seat in block["players"]
    ]
    return cast(Block, {**block, "players": seats})
