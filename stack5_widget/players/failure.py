"""All that a bot's author needs to mend a failure."""

from __future__ import annotations

from dataclasses import dataclass

from ..rules import Position
from .protocol import Player, PlayerFault


@dataclass(frozen=True, repr=False)
class Failure:
    """Why a bot gave no move.

    `reason` is one line, and `traceback` has the bot's own frames. `position` is the one that it was asked
    about, whose repr is code. `output` is the end of what it printed in that game.
    """

    reason: str
    traceback: str
    position: Position
    output: str

    @classmethod
    def of(cls, fault: PlayerFault, player: Player, position: Position) -> Failure:
        """The failure of `player`, which has just raised `fault` when asked about `position`."""
        return cls(fault.reason, fault.traceback, position, player.output)

    def __repr__(self) -> str:
        parts = [self.traceback, f"position = {self.position!r}"]
        if self.output:
            parts.append(f"It printed:\n{self.output.rstrip()}")
        return "\n\n".join(parts)
