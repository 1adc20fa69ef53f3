"""The host of a board whose traits a program reads, sets and observes."""

from __future__ import annotations

from collections.abc import Callable

from ..rules import Cell, CellLike
from ..rules.cell_values import ValuesLike, cell_values
from .announcer import Announcer, Showing
from .host import LOCK
from .overlay import Overlay
from .program_host import ProgramHost
from .session import Session
from .view.snapshot import Snapshot


class SteeredHost(ProgramHost):
    """A host that lets a program choose what the board shows, and tells it what that is.

    `announce` gets the name, the old and the new value of each change in what is `showing`: in order,
    outside the lock, and only once a move is saved. It may be called on any thread. What it raises is shown
    on the board.
    """

    def __init__(
        self, session: Session, tell: Callable[[], None], announce: Callable[[str, object, object], None]
    ) -> None:
        super().__init__(session, tell)
        self._selected: Cell | None = None
        self._selected_at = session.inbox.revision
        self._hand = "", 0  # the cell that the program last put in the views' hand, and how often it has
        self._announcer = Announcer(self._showing_now(), announce)

    @property
    def showing(self) -> Showing:
        """What the program can observe of the board."""
        with LOCK:
            return self._announcer.showing

    def snapshot(self, sender: str) -> Snapshot:
        with LOCK:
            cell, count = self._hand
            hand = cell if cell == str(self._selected) else "", count
            return super().snapshot(sender) | {"hand": hand}

    def announce(self) -> None:
        """Tell the program of all changes so far. Call it without the lock."""
        # The save is for another thread's move, which that has yet to save.
        self._announcer.announce(self.save, self._report)

    def steer(self, turn: Callable[[Session], None]) -> None:
        """Let the program `turn` the board to something else. An error is raised to it."""
        if self.is_closed:
            raise ValueError("This board is closed. s5.view(board.game) shows its game again.")
        with self.changing():
            turn(self.session)

    def select(self, cell: CellLike | None) -> None:
        """Put the first half of a tile in the views' hand, or with None take it away."""
        with self.changing():
            chosen = self._checked(cell)
            if chosen and not self.session.screen().board.position:
                raise ValueError("No tile can be laid on the board now, so no cell can be in hand.")
            if chosen != self._selected:
                self._selected = chosen
                self._hand = str(chosen or ""), self._hand[1] + 1

    def note_selected(self, cell: CellLike | None) -> None:
        """Take note of the cell that a view has in hand. Raises ValueError if there is no such cell."""
        with LOCK:
            self._selected = self._checked(cell)
            self._note_showing()

    def set_overlay(self, given: ValuesLike | None) -> None:
        """Draw a program's numbers on the board. Raises ValueError for values that do not fit."""
        position = self.showing.position
        if not callable(given):
            cell_values(given, position)
        overlay = Overlay(given)
        overlay.work_out(position)
        with self.changing():
            self.session.overlay.stop(self.session.context)
            self.session.overlay = overlay

    def _follow_up(self) -> None:
        super()._follow_up()
        if self._selected_at != self.session.inbox.revision:
            self._selected_at = self.session.inbox.revision
            self._selected = None
        self._note_showing()

    def _note_showing(self) -> None:
        self._announcer.note(self._showing_now())
        LOCK.put_off(self.announce)

    def _showing_now(self) -> Showing:
        mode = self.session.mode
        position = mode.position
        moves = [str(move) for move in mode.game.moves]
        return Showing(moves, mode.game, position, position.ply, self._selected, self.session.context.failure)

    def _checked(self, cell: CellLike | None) -> Cell | None:
        """The cell, or a ValueError if it is not on the board."""
        if cell is None:
            return None
        self.session.mode.position.height_at(cell)
        return Cell.parse(cell)

    def _report(self, error: Exception) -> None:
        """Show an error of the program's observer."""
        with LOCK:
            self.session.context.report(error)
            self.show()
