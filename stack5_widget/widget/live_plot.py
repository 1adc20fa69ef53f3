"""A plot that follows a board."""

from __future__ import annotations

import inspect
import io
from collections.abc import Callable
from html import escape
from threading import Lock, RLock
from typing import Any

import anywidget
import traitlets

from ..articles import image
from ..rules import Position
from ..runtime.scheduler import Steps, Task
from .stills import still_of
from .traits import static

_PIXELS_AN_INCH = 80  # as shown; the picture has twice as many, for sharp screens
_drawing = RLock()  # matplotlib shares its fonts and its parser of formulas between all figures


class LivePlot(anywidget.AnyWidget):
    """A picture that is drawn anew for each position of a board. Get one from `board.plot`.

    `value` is the PNG image, `position` what that shows, and `error` why the function could not draw it.
    """

    _esm = static("plot.js")
    _width = traitlets.Int().tag(sync=True)
    _busy = traitlets.Bool().tag(sync=True)
    value = traitlets.Bytes(read_only=True).tag(sync=True)
    error = traitlets.Unicode(read_only=True).tag(sync=True)
    position = traitlets.Instance(Position, read_only=True, allow_none=True)

    def __init__(self, board: Any, draw: Callable[..., object], figsize: tuple[float, float]) -> None:
        _check_function(draw)
        self._board = board
        self._draw = draw
        self._figsize = figsize
        self._lock = Lock()
        self._views: int | None = None  # how many are open, once there has been one
        self._wanted: Position | None = None  # the newest position that is still to be drawn
        position = board.position
        picture, error = self._render(position)
        super().__init__(_width=round(figsize[0] * _PIXELS_AN_INCH))
        self._show(position, picture, error)
        self.on_msg(self._hear_view)
        board.observe(self._follow, names="position")
        if board.position is not position:  # it has moved meanwhile
            self._follow()

    def close(self) -> None:
        """Stop following the board, and remove the plot."""
        if getattr(self, "comm", None) is not None:
            self._board.unobserve(self._follow, names="position")
            self.layout.close()
        super().close()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take nothing from a browser, which has no say in the picture."""

    def _follow(self, change: object = None) -> None:
        """Have the board's position drawn, in place of any other that still waits."""
        with self._lock:
            self._wanted = self._board.position
            # A cell that is run again leaves its old plot alive, and that must not slow the new one.
            if self._busy or self._views == 0:
                return
            self._busy = True
        Task[None]("plot", self._catch_up)

    def _catch_up(self, stop: object) -> Steps[None]:
        while True:
            with self._lock:
                position, self._wanted = self._wanted, None
                if position is None:
                    self._busy = False
                    return
            self._show(position, *self._render(position))
            yield None

    def _render(self, position: Position) -> tuple[bytes, str]:
        """The plot of `position` as a PNG image, or else why there is none."""
        from matplotlib.figure import Figure

        # Not through pyplot, which belongs to the main thread, and would show the figure below some cell.
        figure = Figure(figsize=self._figsize, layout="constrained")
        png = io.BytesIO()
        with _drawing:
            try:
                self._draw(position, ax=figure.add_subplot())
                figure.savefig(png, format="png", dpi=2 * _PIXELS_AN_INCH, facecolor="white")
            except (Exception, SystemExit) as error:
                return b"", f"The plot failed at ply {position.ply}. {type(error).__name__}: {error}"
        return png.getvalue(), ""

    def _show(self, position: Position, picture: bytes, error: str) -> None:
        for name, value in (("value", picture), ("error", error), ("position", position)):
            try:
                self.set_trait(name, value)
            except Exception:  # a user's observer must not end the drawing
                self.log.exception("An observer of a plot failed.")

    def _hear_view(self, _: object, message: object, buffers: object) -> None:
        """Count the views, and answer one that asks again because its host drops updates from threads."""
        if message == "poll":
            self.send_state(["_busy"] if self._busy else ["value", "error", "_busy"])
        elif message in ("opened", "closed"):
            self._views = max(0, (self._views or 0) + (1 if message == "opened" else -1))
            if self._wanted:
                self._follow()

    def _state_shown(self) -> object:
        return self._board.position.moves

    def _still(self) -> str:
        """The plot as HTML, for where no widget can be shown."""
        position = self._board.position
        picture, error = (self.value, self.error) if self.position == position else self._render(position)
        return f"<p>{escape(error)}</p>" if error else image(picture, self._width)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """The widget together with its picture, which is what an exported or untrusted notebook shows."""
        bundle = super()._repr_mimebundle_(**kwargs)
        return bundle and (bundle[0] | {"text/html": still_of(self)}, bundle[1])

    def __repr__(self) -> str:
        return f"<LivePlot of {getattr(self._draw, '__name__', 'a function')}>"


def _check_function(draw: Callable[..., object]) -> None:
    """Raise a TypeError that shows the form, unless `draw` takes a position and `ax`."""
    try:
        inspect.signature(draw).bind(Position(), ax=None)
    except TypeError:
        raise TypeError(
            "plot takes a function of a position and the Axes ax to draw on, like s5.plots.heights or "
            f"lambda position, ax: ax.imshow(position.heights), not {draw!r:.60}."
        ) from None
