"""A game's two clocks. The record holds what they show, so that an undo or a resume sets them right."""

from __future__ import annotations

from collections.abc import Callable

from ...records import Game, Node
from ...records.facts import seating_of, set_thinking, thinking_of
from ...records.times import TimeControl
from ...rules import Side
from ...runtime.pausable_clock import PAUSABLE_CLOCK
from ..view.cursor import way_to

OFFERED_CLOCKS = ("1+0", "3+2", "5+3", "10+5", "15+10", "30+0")
_USUAL_SECONDS = 2.0  # level 8's without a clock; nobody should wait longer for having one
_SPARE_MOVES = 3  # the computer shares its time out over so many more moves than it can have
_RESERVE = 0.3  # seconds, for what a move costs beside its search


class Clock:
    """The time that both sides have left in one game.

    The first `start` tiles lay there before the game began. The clocks start once the tile at ply `first`
    lies there, which is the first that a person lays. `now` tells the time.
    """

    def __init__(
        self, control: TimeControl, game: Game, start: int, first: int, now: Callable[[], float] | None = None
    ) -> None:
        self.control = control
        self._now = now or PAUSABLE_CLOCK.now
        self._game = game
        self._start = start
        self._first = first
        self._end = game.end  # the last move that has been charged
        self._used = thinking_of(game)  # on the coming move, up to `_since`
        self._since: float | None = None  # when the clock was last started; None while it stands

    @classmethod
    def of(cls, game: Game, now: Callable[[], float] | None = None) -> Clock | None:
        """The clock of a game that a board has seated, or None if it is played without one."""
        seating = seating_of(game)
        if not (seating and seating.clock):
            return None
        opener = Side.RING if seating.start % 2 else Side.CROSS
        computer_opens = seating.opponent != "friend" and opener is not seating.side
        first_by_person = seating.start + (2 if computer_opens else 1)
        return cls(seating.clock, game, seating.start, first_by_person, now)

    @property
    def is_running(self) -> bool:
        return self._since is not None

    def left(self, side: Side) -> float:
        """The seconds that a side has left."""
        spent = self._spent() if side is self._end.position.turn else 0
        return max(0, self._recorded(self._end, side) - spent)

    def budget(self) -> float:
        """The seconds that the computer takes for the coming move."""
        position = self._end.position
        left = max(0, self.left(position.turn) - _RESERVE)
        share = left / (position.tiles_left / 2 + _SPARE_MOVES) + 0.8 * self.control.increment
        return max(0.001, min(share, left / 2, _USUAL_SECONDS))

    def follow(self, *, run: bool) -> None:
        """Charge any new move to its side, and let the mover's clock run or stand."""
        self._used = self._spent()
        self._since = None
        end = self._game.end
        if end is not self._end:
            line = way_to(end)
            if self._end in line:  # else moves were taken back
                for node in line[line.index(self._end) + 1 :]:
                    self._charge(node)
            self._end = end
            self._used = 0
        if run and end.position.ply >= self._first:
            self._since = self._now()
        self.note()

    def note(self) -> None:
        """Put the time used on the coming move into the record, where a restart will find it."""
        set_thinking(self._game, self._spent())

    def stop_as_noted(self) -> None:
        """Stand at the time that was last put into the record, when somebody still saw the clock."""
        self._since = None
        self._used = thinking_of(self._game)

    def give_back(self) -> None:
        """Return the time used on the coming move, after a loss on time has been undone."""
        self._used = 0

    def _charge(self, node: Node) -> None:
        """Write into a new move what its side has left after it."""
        left = self._recorded(node.parent or node, node.position.turn.other)
        node.clock = round(max(0, left - self._used) + self.control.increment, 1)
        self._used = 0

    def _spent(self) -> float:
        """The seconds spent on the coming move so far."""
        return self._used + (0 if self._since is None else self._now() - self._since)

    def _recorded(self, node: Node, side: Side) -> float:
        """What the record says that a side had left after its last move up to `node`."""
        for earlier in way_to(node)[: self._start : -1]:
            if earlier.position.turn is not side:
                left = earlier.clock
                if left is not None:
                    return left
        return self.control.seconds
