"""What a joined seat needs of its connection to the room."""

from typing import NamedTuple, Protocol

from ....rules import Move, Side
from ...view.screen import move_from
from ...view.snapshot import Action, Snapshot


class LineState(NamedTuple):
    """The last that a room has said, and what has been sent to it since. Times are by `monotonic`."""

    snapshot: Snapshot | None = None
    name: str = ""
    turn: Action | None = None  # what a tile must name, if it is this seat's turn in a game
    left: tuple[str, ...] = ()  # the records of the games that the seat has left, as they then stood
    refusal: str = ""  # why the last intent did not count, or is not saved
    received_at: float = 0
    pending: tuple[Action, ...] = ()
    lost_at: float | None = None  # when the connection broke, while it is broken
    is_ended: bool = False  # for good
    goodbye: str = ""

    @property
    def laid(self) -> Move | None:
        """The move that has been sent, and not yet answered. An answer to a question is none."""
        sent = next((each for each in self.pending if each["do"] == "lay" and "side" in each), None)
        return (
            move_from(str(sent["first"]), str(sent["second"]), Side.parse(str(sent["side"])))
            if sent
            else None
        )

    def offered(self, intent: str) -> Action | None:
        """The action of the notice's button for this intent, if it has one."""
        notice = self.snapshot and self.snapshot["notice"]
        actions = (button["action"] for button in (notice["buttons"] if notice else ()))
        return next((each for each in actions if each["do"] == intent), None)


class Line(Protocol):
    """The connection to a room. The transport supplies it."""

    state: LineState

    def send(self, action: Action, revision: int) -> None:
        """Send an intent that was made on the room's `revision`, now or once the room is back."""

    def settle(self) -> LineState:
        """Wait a while until all that was sent is dealt with. Call it without the boards' lock."""

    def close(self) -> None:
        """End the connection."""
