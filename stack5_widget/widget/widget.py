"""The notebook's transport: an anywidget that feeds a host its intents, and syncs its snapshots back."""

from __future__ import annotations

import sys
import warnings
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from threading import get_ident
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

import anywidget
import traitlets

from ..articles import as_html, image
from ..modes.exporting import article_of
from ..modes.host import LOCK
from ..modes.intents import LOCAL
from ..modes.program_host import interrupt_all, save_all
from ..modes.session import Session
from ..modes.steered_host import SteeredHost
from ..modes.steering import show_game, show_ply, show_position
from ..modes.view.frame import checked_frame
from ..picture.scene import CAN_PAINT
from ..records import Game
from ..rules import MoveLike
from ..storage.files import File
from .kernel_events import after_each_cell, hold_clocks_in_cells, listen_for_interrupts
from .live_plot import LivePlot
from .stills import follow_displays, png_of, still_of
from .traits import BoardTrait, is_set_by_link, static

if TYPE_CHECKING:
    from ..analysis import Review
    from ..teaching import Attempt, Progress

_boards: WeakSet[Stack5Widget] = WeakSet()


class Stack5Widget(anywidget.AnyWidget):
    """A Stack5 board in a notebook. Get one from `home`, `play`, `view`, `watch`, `learn` and the like.

    Its traits can be read, observed and linked. Setting `ply`, `position` or `game` only looks, and never
    edits a game. An observer may be called on another thread.
    """

    _jslink_thread: int | None = None  # that is following a browser's write of `ply`
    _esm = static("widget.js")
    _css = static("style.css")
    _intents: Any = traitlets.List().tag(sync=True, echo_update=False)
    _snapshot: Any = traitlets.Dict().tag(sync=True, echo_update=False)
    moves = traitlets.List(traitlets.Unicode(), read_only=True, help="The main line, as text.")
    # Synced for jslink, and for marimo's `value`. The view itself goes by the snapshot.
    ply = BoardTrait(
        lambda board: board._host.showing.ply,
        lambda board, ply: board._show_ply(ply, stop_at_ends=is_set_by_link()),
        "How many tiles are on show.",
    ).tag(sync=True)
    position = BoardTrait(
        lambda board: board._host.showing.position,
        lambda board, position: board._host.steer(lambda session: show_position(session.mode, position)),
        "The Position on show.",
    )
    game = BoardTrait(
        lambda board: board._host.lend_game(),
        lambda board, game: board._host.steer(lambda session: show_game(session, game)),
        "The game on the board. It is live: the board follows its moves, its result and its notes.",
    )
    selected = BoardTrait(
        lambda board: board._host.showing.selected,
        lambda board, cell: board._host.select(cell),
        "The Cell in hand, or None.",
    )
    error = BoardTrait(
        lambda board: board._host.showing.error,
        None,
        "A bot's last failure, with its traceback, position and output; or None.",
    )
    overlay = BoardTrait(
        lambda board: board._session.overlay.given,
        lambda board, values: board._set_overlay(values),
        "Numbers for the cells: an array [rank, file], a dict by cell, a function of the position, or None.",
    )
    panel = BoardTrait(
        lambda board: board._session.context.frame.panel,
        lambda board, panel: board._set_frame("panel", panel),
        "Whether there is more than the bare board.",
    )
    size = BoardTrait(
        lambda board: board._session.context.frame.size,
        lambda board, size: board._set_frame("size", size),
        "The board's width in pixels, or None for the usual one.",
    )

    def __init__(self, session: Session | None = None) -> None:
        if not isinstance(session, Session):
            raise TypeError("Make a Stack5Widget with s5.play(), s5.view(), s5.learn() or s5.puzzles().")
        self._session = session
        self._host = SteeredHost(session, self._send_snapshot, self._announce)
        with LOCK:
            super().__init__(_snapshot=self._host.snapshot(LOCAL))
            self.set_trait("moves", self._host.showing.moves)
            self._listen_while_working()
            self._host.start()
        _boards.add(self)
        hold_clocks_in_cells()
        follow_displays()
        if session.files:
            after_each_cell(save_all)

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

    def plot(self, draw: Callable[..., object], figsize: tuple[float, float] = (4.2, 3.8)) -> LivePlot:
        """A widget that calls `draw(position, ax=ax)` for each position on show, and shows the figure.

        It draws in the background, and skips the positions that it has no time for. `figsize` is in inches.
        """
        return LivePlot(self, draw, figsize)

    def save(self, file: File) -> None:
        """Write all of `games` as records, or as a table if the name ends in .csv, .tsv or .xlsx.

        A file that the games were opened from gets all of its own back, and the new ones.
        A board that shows a lesson or a puzzle writes the learner's progress instead.
        With .html it is a page that steps through the game on show, and needs no kernel.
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
        """Take what a browser wrote. A snapshot is Python's alone, and is sent back over any other."""
        if "_snapshot" in sync_data:
            with LOCK:
                if sync_data["_snapshot"] != self._snapshot:
                    self.send_state("_snapshot")
        if "_intents" in sync_data:
            # Whoever reaches the kernel can run any code in it, so all browsers count as one sender.
            self._host.receive(LOCAL, sync_data["_intents"])
        match sync_data.get("_hand"):
            case [str(cell), _]:
                with suppress(ValueError):
                    self._host.note_selected(cell or None)
        if "ply" in sync_data:
            self._follow_browser(sync_data["ply"])
        self._host.announce()  # marimo runs its cells now, and they must find `moves` up to date

    def _follow_browser(self, ply: object) -> None:
        """Go to the ply that a jslink has set. The browser hears back only if that is refused."""
        self._jslink_thread = get_ident()
        try:
            self._show_ply(ply, stop_at_ends=True)
        except ValueError:
            self.send_state("ply")
        finally:
            self._jslink_thread = None

    def _show_ply(self, ply: object, *, stop_at_ends: bool) -> None:
        self._host.steer(lambda session: show_ply(session.mode, ply, stop_at_ends=stop_at_ends))

    def _set_overlay(self, values: Any) -> None:
        old = self.overlay
        self._host.set_overlay(values)
        if values is not old:
            self._announce("overlay", old, values)

    def _set_frame(self, name: str, value: Any) -> None:
        old = getattr(self, name)
        with self._host.changing():
            context = self._session.context
            context.frame = checked_frame(**context.frame._asdict() | {name: value})
        if value != old:
            self._announce(name, old, value)

    def _announce(self, name: str, old: object, new: object) -> None:
        """Call the observers of a trait."""
        if name == "moves":
            self.set_trait(name, new)
            return
        change = traitlets.Bunch(name=name, old=old, new=new, owner=self, type="change")
        if self._jslink_thread == get_ident():  # an echo would pull back a slider that is being dragged
            traitlets.HasTraits.notify_change(self, change)
        else:
            self.notify_change(change)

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
        """The widget together with a page and a picture, for an exported or untrusted notebook."""
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle is None:
            return None
        data, metadata = bundle
        data = data | {"text/html": still_of(self)}
        with LOCK:
            has_own_still = bool(self._session.mode.still())
        if has_own_still or not CAN_PAINT:
            return data, metadata
        article = article_of(self._session)
        picture, width = png_of(article)
        return data | {"image/png": b64encode(picture).decode()}, metadata | {"image/png": {"width": width}}

    def _state_shown(self) -> object:
        """A value that compares unequal once the still would look different."""
        return self._snapshot

    def _still(self) -> str:
        """The board as HTML, for where no widget can be shown."""
        with LOCK:
            html = self._session.mode.still()
        if html:
            return html
        article = article_of(self._session)
        return as_html(article, image(*png_of(article)) if CAN_PAINT else article.picture().to_svg())
