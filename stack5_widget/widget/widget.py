"""The anywidget class: intents in and snapshots out."""

from __future__ import annotations

import atexit
import sys
from base64 import b64encode
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

import anywidget
import traitlets

from ..modes.intents import PYTHON
from ..modes.jobs import Change
from ..modes.learn.mode import LearnMode
from ..modes.session import Session
from ..picture.display import CAN_PAINT
from ..records import Game, Node
from ..rules import MoveLike
from ..runtime.pausable_clock import PAUSABLE_CLOCK
from ..storage.files import File
from .kernel_events import after_each_cell, hold_clocks_in_cells, listen_for_interrupts
from .lock import LOCK

if TYPE_CHECKING:
    from ..analysis import Review
    from ..teaching import Attempt, Progress

_open_widgets: WeakSet[Stack5Widget] = WeakSet()
_announcing = RLock()  # keeps the observers' calls in order


def _static(name: str) -> Any:
    """A trait, not a Path: anywidget's file watcher would keep every closed widget alive."""
    return traitlets.Unicode((Path(__file__).with_name("static") / name).read_text("utf-8")).tag(sync=True)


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
        self._changing_now = False
        self._closed = False
        self._lent: dict[Node, tuple[Game, Game]] = {}  # games that a program holds, each with a copy
        self._announced: list[str] = []
        self._news: deque[list[str]] = deque()
        self._jobs_ending = 0
        with LOCK:
            super().__init__(_snapshot=session.snapshot())
            _open_widgets.add(self)
            self._follow()
        hold_clocks_in_cells()
        if session.files:
            after_each_cell(_save_all)

    @property
    def game(self) -> Game:
        """The game on the board. It is live: the board follows its `push`, `pop` and `result`."""
        with LOCK:
            return self._lend([self._session.mode.game])[0]

    @property
    def games(self) -> list[Game]:
        """Every game played, opened or entered here, oldest first."""
        collected = self._session.context.listing.collected()
        with LOCK:
            return collected + self._lend(self._session.games)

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
        """Write all of `games` as records, or as a table if the name ends in .csv, .tsv or .xlsx.

        A file that the games were opened from gets all of its own back, and the new ones.
        A board that shows a lesson or a puzzle writes the learner's progress instead.
        """
        if kept := next((each for each in self._session.files if each.is_at(file)), None):
            self._save_unseen(on_purpose=True)
            if kept.problem:
                raise OSError(kept.problem)
        elif isinstance(lesson := self._session.mode, LearnMode):
            lesson.learner.progress.save(file)
        else:
            with LOCK:
                games = self._session.mode.to_write(self._session.games)
            self._session.context.listing.save(file, games)

    def close(self) -> None:
        """Stop any search and remove the board. Its games stay readable."""
        # The garbage collector closes it once more, on any thread and at any moment, and must not wait.
        if not (getattr(self, "_closed", True) or sys.is_finalizing()):
            with self._changing(PYTHON):
                self._closed = True
                self._session.close()
                _open_widgets.discard(self)
            self._save_unseen()
            for file in self._session.files:
                file.close()
            if self.comm is not None:
                self.layout.close()
        super().close()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take what a browser wrote. Only intents count; Python's state is sent back over anything else."""
        with LOCK:
            if "_intents" in sync_data and not self._closed:
                PAUSABLE_CLOCK.note()
                inbox = self._session.inbox
                inbox.waiting += inbox.unseen(sync_data["_intents"])
                if self._session.mode.is_deciding:
                    self._show()
            if "_snapshot" in sync_data and sync_data["_snapshot"] != self._snapshot:
                self.send_state("_snapshot")
        self._carry_out()

    def _carry_out(self) -> None:
        """The lock is let go between intents, so that each is saved and observed on its own."""
        while True:
            with LOCK:
                if not (intent := self._session.next_intent()):
                    return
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
                if not self._closed:
                    self._follow()
                    self._show()

    def _refresh(self) -> None:
        """Show what has changed elsewhere."""
        with self._changing(PYTHON):
            pass

    def _follow(self) -> None:
        """All that comes of a change, apart from its snapshot."""
        game, context = self._session.mode.game, self._session.context
        game.watcher = partial(_watching, game)
        if (moves := [str(move) for move in game.moves]) != self._announced:
            self._announced = moves
            self._news.append(list(moves))
        LOCK.put_off(self._save_and_announce)
        if context.jobs:
            listen_for_interrupts(_interrupt_all)
        context.jobs.launch(self._end_job)

    def _show(self) -> None:
        """A job's result counts as work until it has been saved and observed."""
        snapshot = self._session.snapshot()
        snapshot["busy"] |= bool(self._jobs_ending and (self._news or self._session.files))
        if not self._closed:
            self._snapshot = snapshot

    def _end_job(self, change: Change) -> None:
        try:
            with LOCK, self._changing(self._session.job_author):
                self._jobs_ending += 1
                self._session.make(change)
            self._carry_out()
        finally:
            with LOCK:
                self._jobs_ending -= 1
                if self._snapshot["busy"] and not self._session.context.jobs:
                    self._show()

    def _save_and_announce(self) -> None:
        self._save()
        while self._news:
            with _announcing:
                try:
                    if self._news:
                        moves = self._news.popleft()
                        self._save()  # it may be another thread's move
                        self.set_trait("moves", moves)
                except Exception as error:  # from a user's observer
                    with LOCK:
                        self._session.context.report(error)
                        self._show()

    def _lend(self, games: list[Game]) -> list[Game]:
        if self._session.files and not self._closed:
            for game in (game for game in games if game.root not in self._lent):
                self._lent[game.root], game.watcher = (game, game.copy()), partial(_watching, game)
        return list(games)

    def _save(self) -> None:
        for change in filter(None, (file.flush() for file in self._session.files)):
            with LOCK:
                change()
                self._show()

    def _save_unseen(self, *, on_purpose: bool = False) -> None:
        """Nothing tells us when a program sets a tag or a comment, so look."""
        if files := self._session.files:
            changed = [game for game, as_seen in list(self._lent.values()) if game != as_seen]
            with self._changing(PYTHON):
                self._lent |= {game.root: (game, game.copy()) for game in changed}
                self._session.context.touched += changed
                self._session.mode.catch_up(on_purpose)
                for file in files:
                    file.dirty |= on_purpose
            self._save()

    def __repr__(self) -> str:
        with LOCK:
            return f"<Stack5Widget; its game is .game, and all of them .games>\n{self._session.scene()!r}"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """With a picture, which is what an exported or untrusted notebook shows."""
        if (bundle := super()._repr_mimebundle_(**kwargs)) is None:
            return None
        with LOCK:
            scene, still = self._session.scene(), self._session.mode.still()
        if still:
            return bundle[0] | {"text/html": still}, bundle[1]
        if not CAN_PAINT:
            return bundle[0] | {"image/svg+xml": scene.to_svg()}, bundle[1]
        picture, size = scene._repr_png_()
        return bundle[0] | {"image/png": b64encode(picture).decode()}, bundle[1] | {"image/png": size}


@contextmanager
def _watching(game: Game) -> Iterator[None]:
    """Lets every widget that shows `game` react to a change made through the game itself."""
    with LOCK, ExitStack() as changes:
        for widget in _all_open():
            if widget._session.mode.game is game or game.root in widget._lent:
                changes.enter_context(widget._changing(PYTHON))
                widget._session.context.touched.append(game)
        yield


@atexit.register
def _save_all() -> None:
    for widget in _all_open():
        widget._save_unseen()


def _interrupt_all() -> None:
    for widget in _all_open():
        if jobs := widget._session.context.jobs:
            widget._end_job(jobs.interrupt)


def _all_open() -> list[Stack5Widget]:
    with LOCK:
        return list(_open_widgets)
