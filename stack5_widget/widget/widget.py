"""The notebook's transport: an anywidget that feeds a host its intents, and syncs its snapshots back."""

from __future__ import annotations

import sys
import warnings
from base64 import b64encode
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

import anywidget
import traitlets

from ..modes.host import LOCK
from ..modes.intents import LOCAL
from ..modes.program_host import ProgramHost, interrupt_all, save_all
from ..modes.session import Session
from ..picture.scene import CAN_PAINT
from ..records import Game
from ..rules import MoveLike
from ..storage.files import File
from .kernel_events import after_each_cell, hold_clocks_in_cells, listen_for_interrupts

if TYPE_CHECKING:
    from ..analysis import Review
    from ..teaching import Attempt, Progress

_boards: WeakSet[Stack5Widget] = WeakSet()


def _static(name: str) -> Any:
    """A built file's text as a trait. Given a Path, anywidget would watch it and keep closed boards alive."""
    path = Path(__file__).with_name("static") / name
    return traitlets.Unicode(path.read_text("utf-8")).tag(sync=True)


class Stack5Widget(anywidget.AnyWidget):
    """A Stack5 board in a notebook. Get one from `home`, `play`, `view`, `learn`, `puzzles` or `editor`.

    `moves` is the main line as a list of text; follow it with `observe(callback, names="moves")`.
    The callback may run on another thread.
    """

    _esm = _static("widget.js")
    _css = _static("style.css")
    _intents: Any = traitlets.List().tag(sync=True, echo_update=False)
    _snapshot: Any = traitlets.Dict().tag(sync=True, echo_update=False)
    moves = traitlets.List(traitlets.Unicode(), read_only=True)

    def __init__(self, session: Session | None = None) -> None:
        if not isinstance(session, Session):
            raise TypeError("Make a Stack5Widget with s5.play(), s5.view(), s5.learn() or s5.puzzles().")
        self._session = session
        self._host = ProgramHost(session, self._send_snapshot, announce=partial(self.set_trait, "moves"))
        with LOCK:
            super().__init__(_snapshot=self._host.snapshot(LOCAL))
            self._listen_while_working()
            self._host.start()
        _boards.add(self)
        hold_clocks_in_cells()
        if session.files:
            after_each_cell(save_all)

    @property
    def game(self) -> Game:
        """The game on the board. It is live: the board follows its `push`, `pop` and `result`."""
        return self._host.lend_game()

    @property
    def games(self) -> list[Game]:
        """Every game played, opened or entered here, oldest first."""
        return self._host.lend_games()

    @property
    def review(self) -> Review | None:
        """The review that the board is showing, if any."""
        return self._session.review

    @property
    def progress(self) -> Progress | None:
        """What the learner has done, in a widget from `learn` or `puzzles`."""
        return self._session.mode.progress

    @property
    def attempts(self) -> list[Attempt]:
        """Every try at an exercise or puzzle, oldest first."""
        with LOCK:
            return [] if self.progress is None else list(self.progress.attempts)

    def push(self, *moves: MoveLike) -> None:
        """Lay tiles for whoever is to move: all of them, or none if one is illegal.

        Raises OSError if they lie on the board, but its file could not be written.
        """
        self._host.push(*moves)

    def save(self, file: File) -> None:
        """Write all of `games` as records, or as a table if the name ends in .csv, .tsv or .xlsx.

        A file that the games were opened from gets all of its own back, and the new ones.
        A board that shows a lesson or a puzzle writes the learner's progress instead.
        """
        self._host.save_as(file)

    def close(self) -> None:
        """Stop any search and remove the board. Its games stay readable, and `save` still works.

        Raises OSError, once it is closed, if its file could not be brought up to date.
        """
        # The garbage collector closes it once more, on any thread and at any moment, and must not wait.
        host = getattr(self, "_host", None)
        if not host or host.is_closed or sys.is_finalizing():
            super().close()
            return
        host.close()
        if self.comm is not None:
            self.layout.close()
        super().close()
        host.check_saved()

    @classmethod
    def close_all(cls) -> None:
        """Close every widget. A board that cannot be saved gives a warning, so that the rest close too."""
        for board in list(_boards):
            try:
                board.close()
            except OSError as error:
                warnings.warn(str(error), stacklevel=2)
        super().close_all()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take what a browser wrote. Only intents count; Python's state is sent back over anything else."""
        if "_snapshot" in sync_data:
            with LOCK:
                if sync_data["_snapshot"] != self._snapshot:
                    self.send_state("_snapshot")
        if "_intents" in sync_data:
            # Whoever reaches the kernel can run any code in it, so all browsers count as one sender.
            self._host.receive(LOCAL, sync_data["_intents"])

    def _send_snapshot(self) -> None:
        self._listen_while_working()
        self._snapshot = self._host.snapshot(LOCAL)

    def _listen_while_working(self) -> None:
        """Let the kernel's stop button reach the jobs, if there are any."""
        if self._session.context.jobs:
            listen_for_interrupts(interrupt_all)

    def __repr__(self) -> str:
        with LOCK:
            return f"<Stack5Widget; its game is .game, and all of them .games>\n{self._session.scene()!r}"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """The widget together with a picture, which is what an exported or untrusted notebook shows."""
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle is None:
            return None
        data, metadata = bundle
        with LOCK:
            scene = self._session.scene()
            html = self._session.mode.still()
        if html:
            return data | {"text/html": html}, metadata
        if not CAN_PAINT:
            return data | {"image/svg+xml": scene.to_svg()}, metadata
        picture, size = scene._repr_png_()
        return data | {"image/png": b64encode(picture).decode()}, metadata | {"image/png": size}
