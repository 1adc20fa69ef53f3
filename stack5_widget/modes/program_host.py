"""The host of a board that a Python program holds too, as in a notebook.

A program can change the board's games, observe its moves and be interrupted. The page has none of this.
"""

from __future__ import annotations

import atexit
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from threading import RLock
from weakref import WeakSet

from ..records import Game, Node
from ..rules import MoveLike
from ..storage.files import File
from .host import LOCK, Host
from .learn.mode import LearnMode
from .session import Session

_open_hosts: WeakSet[ProgramHost] = WeakSet()
_announcing = RLock()  # keeps the observers' calls in order


class ProgramHost(Host):
    """A host that hands live games to a program, follows what it does with them, and announces the moves.

    `announce` gets the main line as text whenever that has changed: in order, outside the lock, and only
    once the move is saved. It may be called on any thread. What it raises is shown on the board.
    """

    def __init__(
        self, session: Session, tell: Callable[[], None], announce: Callable[[list[str]], None]
    ) -> None:
        super().__init__(session, tell)
        self._announce = announce
        self._last_line: list[str] = []
        self._unannounced: deque[list[str]] = deque()
        # The games that the program holds, by their roots, each with a copy of how it was last saved.
        self._lent: dict[Node, tuple[Game, Game]] = {}

    @property
    def is_busy(self) -> bool:
        """As for any host, but a job also counts until its move has been announced."""
        return super().is_busy or bool(self._jobs_ending and self._unannounced)

    def start(self) -> None:
        with LOCK:
            _open_hosts.add(self)
            super().start()

    def lend_game(self) -> Game:
        """The game on the board, for the program to keep and change."""
        with LOCK:
            game = self.session.mode.game
            self._lend(game)
            return game

    def lend_games(self) -> list[Game]:
        """All the board's games, for the program to keep and change. A collection is read to its end."""
        collected = self.session.context.listing.collected()
        with LOCK:
            own = self.session.games
            for game in own:
                self._lend(game)
            return collected + own

    def push(self, *moves: MoveLike) -> None:
        """Lay tiles for the program. An error is raised to it, and not shown on the board."""
        for change in self.session.mode.pushing(*moves):
            with self.changing():
                change()

    def save_as(self, file: File) -> None:
        """Write the games to `file`, or in a lesson the learner's progress. A failure is raised."""
        session = self.session
        mode = session.mode
        kept = next((each for each in session.files if each.is_at(file)), None)
        if kept:
            self.save_unseen_edits(on_purpose=True)
            if kept.problem:
                raise OSError(kept.problem)
        elif isinstance(mode, LearnMode):
            mode.learner.progress.save(file)
        else:
            with LOCK:
                games = session.mode.to_write(session.games)
            session.context.listing.save(file, games)

    def save_unseen_edits(self, *, on_purpose: bool = False) -> None:
        """Look for tags and comments that the program has set, since nothing tells us of those, and save.

        `on_purpose` writes the files even if nothing has changed.
        """
        files = self.session.files
        if not files:
            return
        edited = [game for game, as_saved in list(self._lent.values()) if game != as_saved]
        with self.changing():
            self._lent |= {game.root: (game, game.copy()) for game in edited}
            self.session.context.touched += edited
            self.session.mode.catch_up(on_purpose)
            if on_purpose:
                for file in files:
                    file.dirty = True
        self.save()

    def follows(self, game: Game) -> bool:
        """Whether a change to `game` concerns this board: it is on show, or was lent and must be saved."""
        return self.session.mode.game is game or game.root in self._lent

    def _lend(self, game: Game) -> None:
        """Keep saving `game` even after it has left the board."""
        if self.session.files and not self.is_closed and game.root not in self._lent:
            self._lent[game.root] = game, game.copy()
            game.watcher = partial(_changing_on_all_boards, game)

    def _follow_up(self) -> None:
        super()._follow_up()
        game = self.session.mode.game
        game.watcher = partial(_changing_on_all_boards, game)
        line = [str(move) for move in game.moves]
        if line != self._last_line:
            self._last_line = line
            self._unannounced.append(list(line))
        LOCK.put_off(self._announce_in_order)

    def _announce_in_order(self) -> None:
        while self._unannounced:
            with _announcing:
                try:
                    if self._unannounced:  # unless another thread was quicker
                        line = self._unannounced.popleft()
                        self.save()  # it may be another thread's move, which that has yet to save
                        self._announce(line)
                except Exception as error:  # from a user's observer
                    with LOCK:
                        self.session.context.report(error)
                        self.show()

    def _save_at_close(self) -> None:
        with LOCK:
            _open_hosts.discard(self)
        self.save_unseen_edits()


@atexit.register
def save_all() -> None:
    """Save the unseen edits of every open board."""
    for host in _all_open():
        host.save_unseen_edits()


def interrupt_all() -> None:
    """Stop the jobs of every open board."""
    for host in _all_open():
        host.interrupt()


@contextmanager
def _changing_on_all_boards(game: Game) -> Iterator[None]:
    """Wrap a change that is made through `game` itself, so that every board that follows it reacts."""
    with LOCK, ExitStack() as changes:
        for host in _all_open():
            if host.follows(game):
                changes.enter_context(host.changing())
                host.session.context.touched.append(game)
        yield


def _all_open() -> list[ProgramHost]:
    with LOCK:
        return [host for host in _open_hosts if not host.is_closed]
