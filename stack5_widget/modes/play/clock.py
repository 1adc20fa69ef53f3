"""A game's two clocks. The record holds what they show, so that an undo or a resume sets them right."""

from ...records import Game, Node
from ...records.facts import set_thinking, thinking_of
from ...records.times import TimeControl
from ...rules import Side
from ...runtime.pausable_clock import PAUSABLE_CLOCK
from ..view.cursor import way_to

OFFERED_CLOCKS = ("1+0", "3+2", "5+3", "10+5", "15+10", "30+0")
_USUAL_SECONDS = 2.0  # level 8's without a clock; nobody should wait longer for having one
_SPARE_MOVES = 3
_RESERVE = 0.3  # seconds, for what a move costs beside its search


class Clock:
    """They start once the tile at ply `first` lies there, which is the first that a person lays."""

    def __init__(self, control: TimeControl, game: Game, start: int, first: int) -> None:
        self.control = control
        self._game, self._start, self._first = game, start, first
        self._end = game.end
        self._used = thinking_of(game)  # on the coming move, up to `_since`
        self._since: float | None = None

    @property
    def is_running(self) -> bool:
        return self._since is not None

    def left(self, side: Side) -> float:
        return max(0, self._banked(self._end, side) - self._spent() * (side is self._end.position.turn))

    def budget(self) -> float:
        """The seconds that the computer takes for the coming move."""
        position = self._end.position
        left = max(0, self.left(position.turn) - _RESERVE)
        share = left / (position.tiles_left / 2 + _SPARE_MOVES) + 0.8 * self.control.increment
        return max(0.001, min(share, left / 2, _USUAL_SECONDS))

    def follow(self, *, run: bool) -> None:
        """Charge any new move to its side, and let the mover's clock run or stand."""
        self._used, self._since = self._spent(), None
        if (end := self._game.end) is not self._end:
            line = way_to(end)
            for node in line[line.index(self._end) + 1 :] if self._end in line else ():
                self._charge(node)
            self._end, self._used = end, 0
        if run and end.position.ply >= self._first:
            self._since = PAUSABLE_CLOCK.now()
        self.note()

    def note(self) -> None:
        """Put the time used on the coming move into the record, where a restart will find it."""
        set_thinking(self._game, self._spent())

    def give_back(self) -> None:
        """After a loss on time has been undone."""
        self._used = 0

    def _charge(self, node: Node) -> None:
        left = self._banked(node.parent or node, node.position.turn.other)
        node.clock = round(max(0, left - self._used) + self.control.increment, 1)
        self._used = 0

    def _spent(self) -> float:
        return self._used + (0 if self._since is None else PAUSABLE_CLOCK.now() - self._since)

    def _banked(self, node: Node, side: Side) -> float:
        own = (each for each in way_to(node)[: self._start : -1] if each.position.turn is not side)
        return next((left for each in own if (left := each.clock) is not None), self.control.seconds)
