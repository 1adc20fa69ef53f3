"""What a tournament needs of the live room in which it is played."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from .state import Fixture

if TYPE_CHECKING:
    from .tournament import Tournament


class Venue(Protocol):
    """Opens a tournament's games on the players' devices, and enters their results."""

    @property
    def usual_file(self) -> Path:
        """Where a tournament is kept if the organiser names no file."""

    @property
    def names(self) -> list[str]:
        """The names of everybody who has come."""

    @property
    def round_to_start(self) -> int:
        """The round that has games to open, or 0."""

    def hold(self, cup: Tournament) -> None:
        """Make `cup` the tournament that is played here."""

    def holds(self, cup: Tournament) -> bool:
        """Whether `cup` is the tournament that is played here."""

    def start_round(self) -> None:
        """Open the games of `round_to_start`."""

    def has_table(self, fixture: Fixture) -> bool:
        """Whether the pairing's game has been opened here, so that no other board may play it."""

    def is_running(self, fixture: Fixture) -> bool:
        """Whether the pairing's game is being played here now."""

    def awaited(self) -> list[str]:
        """Those who are to play in `round_to_start`, and whose device is not connected."""

    def newcomers(self) -> list[str]:
        """Those who have come, and could still enter the tournament."""


class HasVenue(Protocol):
    """A room, as users hold it."""

    @property
    def _venue(self) -> Venue: ...


def venue_of(room: HasVenue) -> Venue:
    """The venue of what a user has given as a room. Raises TypeError for anything else."""
    if not hasattr(type(room), "_venue"):
        raise TypeError(f"room must be what s5.room() returns, not {room!r:.60}.")
    return room._venue
