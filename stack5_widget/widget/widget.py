"""The anywidget class: intents in and snapshots out."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

import anywidget
import traitlets

from ..modes.intents import COMPUTER, PYTHON
from ..modes.jobs import Change
from ..modes.session import Session
from ..records import Game, write_games
from ..rules import MoveLike
from ..runtime.files import File
from .interrupts import listen_for_interrupts
from .lock import LOCK

if TYPE_CHECKING:
    from ..analysis import Review
    from ..teaching import Attempt, Progress

_open_widgets: WeakSet[Stack5Widget] = WeakSet()


def _static(name: str) -> Any:
    """A trait, not a Path: anywidget's file watcher would keep every closed widget alive."""
    return traitlets.Unicode((Path(__file__).with_name("static") / name).read_text("utf-8")).tag(sync=True)


class Stack5Widget(anywidget.AnyWidget):
    """A Stack5 board in a notebook. Get one from `play`, `view`, `learn`, `puzzles` or `editor`.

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
        self._changing_now = False
        self._closed = False
        with LOCK:
            super().__init__(_snapshot=session.snapshot())
            _open_widgets.add(self)
            self._follow()

    @property
    def game(self) -> Game:
        """The game on the board. It is live: the board follows its `push`, `pop` and `result`."""
        return self._session.mode.game

    @property
    def games(self) -> list[Game]:
        """Every game played, opened or entered here, oldest first."""
        with LOCK:
            return list(self._session.context.games)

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
        """Lay tiles for whoever is to move: all of them, or none if one is illegal."""
        for change in self._session.mode.pushing(*moves):
            with self._changing(PYTHON):
                change()

    def save(self, file: File) -> None:
        """Write all of `games` as records, or as a table if the name ends in .csv or .tsv.

        A board from `learn` or `puzzles` writes the learner's progress instead.
        """
        if self.progress:
            self.progress.save(file)
            return
        with LOCK:
            games = self._session.mode.games_to_write()
        write_games(file, games)

    def close(self) -> None:
        """Stop any search and remove the board. Its games stay readable."""
        # The garbage collector closes it once more, on any thread and at any moment, and must not wait.
        if not getattr(self, "_closed", True):
            with LOCK:
                self._closed = True
                self._session.close()
                _open_widgets.discard(self)
            if self.comm is not None:
                self.layout.close()
        super().close()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take what a browser wrote. Only intents count; Python's state is sent back over anything else."""
        with LOCK:
            if "_intents" in sync_data and not self._closed:
                self._receive(sync_data["_intents"])
            if "_snapshot" in sync_data and sync_data["_snapshot"] != self._snapshot:
                self.send_state("_snapshot")

    def _receive(self, batch: object) -> None:
        for intent in self._session.inbox.unseen(batch):
            with self._changing(intent.view):
                self._session.carry_out(intent)

    @contextmanager
    def _changing(self, author: str) -> Iterator[None]:
        with LOCK:
            if self._changing_now:
                yield
                return
            self._changing_now = True
            try:
                with self._session.changing(author):
                    yield
            finally:
                self._changing_now = False
                self._publish()

    def _publish(self) -> None:
        if not self._closed:
            self._snapshot = self._session.snapshot()
            self._follow()

    def _follow(self) -> None:
        """All that comes after a new snapshot."""
        self.game.watcher = partial(_watching, self.game)
        LOCK.put_off(self._save)
        if jobs := self._session.context.jobs:
            listen_for_interrupts(_interrupt_all)
            jobs.launch(self._make)
        try:
            self.set_trait("moves", [str(move) for move in self.game.moves])
        except Exception as error:  # from a user's observer
            self._session.context.report(error)
            self._snapshot = self._session.snapshot()

    def _save(self) -> None:
        if change := self._session.context.saver.flush():
            self._make(change)

    def _make(self, change: Change) -> None:
        with self._changing(COMPUTER):
            try:
                change()
            except Exception as error:
                self._session.context.report(error)

    def __repr__(self) -> str:
        with LOCK:
            return f"<Stack5Widget; its game is .game, and all of them .games>\n{self._session.scene()!r}"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """With a picture, which is what an exported or untrusted notebook shows."""
        if (bundle := super()._repr_mimebundle_(**kwargs)) is None:
            return None
        with LOCK:
            scene = self._session.scene()
        picture, size = scene._repr_png_()
        return bundle[0] | {"image/png": b64encode(picture).decode()}, bundle[1] | {"image/png": size}


@contextmanager
def _watching(game: Game) -> Iterator[None]:
    """Lets every widget that shows `game` react to a change made through the game itself."""
    with LOCK, ExitStack() as changes:
        for widget in list(_open_widgets):
            if widget.game is game:
                changes.enter_context(widget._changing(PYTHON))
        yield


def _interrupt_all() -> None:
    with LOCK:
        for widget in list(_open_widgets):
            if widget._session.context.jobs:
                with widget._changing(COMPUTER):
                    widget._session.context.jobs.interrupt()
