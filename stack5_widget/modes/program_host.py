"""The host of a board that a Python program holds too, as in a notebook.

A program can change the board's games and be interrupted. The page has none of this.
"""

from __future__ import annotations

import atexit
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from weakref import WeakSet

from ..articles import PAGE_SUFFIXES, save_page
from ..records import Game, Node
from ..rules import MoveLike
from ..storage.copies import KeptCopyWarning
from ..storage.files import File, suffix_of
from ..text.errors import UserError
from .exporting import article_of
from .host import LOCK, Host
from .learn.mode import LearnMode
from .session import Session
from .taken_over import TakenOverMode

_open_hosts: WeakSet[ProgramHost] = WeakSet()


class ProgramHost(Host):
    """A host that hands live games to a program, and follows what it does with them."""

    def __init__(self, session: Session, tell: Callable[[], None]) -> None:
        super().__init__(session, tell)
        # The games that the program holds, by their roots, each with a copy of how it was last saved.
        self._lent: dict[Node, tuple[Game, Game]] = {}

    def start(self) -> None:
        with LOCK:
            for earlier in _all_open():  # a cell that is run again puts this board in the place of its last
                earlier.session.context.audience.doubt()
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
        """Lay tiles for the program. An error is raised to it, and not shown on the board.

        OSError means that the tiles lie on the board, but could not be saved.
        """
        self.admit_program()
        for change in self.session.mode.pushing(*moves):
            with self.changing():
                self._check_live()
                change()
        self.check_saved()

    def admit_program(self) -> None:
        """Get ready for a program's change. Raises UserError if a newer board has the game."""
        with LOCK:
            self.session.context.audience.hear_program()
            if self.session.is_taken_over or isinstance(self.session.mode, TakenOverMode):
                game = self.session.mode.game
                with self.changing():
                    self.session.wake()
                self._check_live()
                if self.session.mode.game is not game:  # a tournament has gone back to its tables
                    raise UserError("play.taken_over.refusal")

    def check_saved(self) -> None:
        """Raise OSError if something that was done at this board could not be written."""
        problem = self.session.problem
        if problem:
            raise OSError(problem)

    def save_as(self, file: File) -> None:
        """Write the games to `file`, in a lesson the learner's progress, or a page. A failure is raised."""
        if suffix_of(file) in PAGE_SUFFIXES:
            save_page(file, article_of(self.session, as_page=True))
            return
        kept = next((each for each in self.session.files if each.is_at(file)), None)
        if kept:
            self.save_unseen_edits(on_purpose=True)
            if kept.problem:
                raise OSError(kept.problem)
            return
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            self._write_to(file)
        for each in caught:
            if isinstance(each.message, KeptCopyWarning):
                with self.changing():
                    context = self.session.context
                    context.tell(each.message.message.explain(context.lang), "warning")
            warnings.warn(each.message, stacklevel=3)

    def save_unseen_edits(self, *, on_purpose: bool = False) -> None:
        """Look for tags that the program has set, since nothing tells us of those, and save.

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
        if edited and not (on_purpose or self.is_closed) and self.session.problem:
            warnings.warn(self.session.problem, stacklevel=1)  # the cell has ended, so nobody could catch it

    def follows(self, game: Game) -> bool:
        """Whether a change to `game` concerns this board: it is on show, or was lent and must be saved."""
        return self.session.mode.game is game or game.root in self._lent

    def _check_live(self) -> None:
        if isinstance(self.session.mode, TakenOverMode):
            raise UserError("play.taken_over.refusal")

    def _write_to(self, file: File) -> None:
        session = self.session
        mode = session.mode
        if isinstance(mode, LearnMode):
            mode.learner.progress.save(file)
        else:
            with LOCK:
                games = mode.to_write(session.games)
            session.context.listing.save(file, games)

    def _lend(self, game: Game) -> None:
        """Keep saving `game` even after it has left the board."""
        if self.session.files and not self.is_closed and game.root not in self._lent:
            self._lent[game.root] = game, game.copy()
            _watch(game)

    def _follow_up(self) -> None:
        super()._follow_up()
        _watch(self.session.mode.game)
        LOCK.put_off(_stop_those_taken_over)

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
    """Wrap a change that is made through `game` itself, so that every board that follows it reacts.

    A program that makes it is refused by a board that was taken over, and hears if it cannot be saved.
    """
    with LOCK, ExitStack() as changes:
        hosts = [host for host in _all_open() if host.follows(game)]
        of_program = [] if LOCK.is_nested else hosts
        for host in of_program:
            host.admit_program()
        for host in hosts:
            changes.enter_context(host.changing())
            host.session.context.touched.append(game)
        yield
    for host in of_program:
        host.check_saved()


def _show_notes(game: Game) -> None:
    """Have the boards that follow `game` show and save the notes that a program has set."""
    with LOCK:
        if LOCK.is_nested:  # a board's own edit, which that shows itself
            return
        for host in _all_open():
            if host.follows(game):
                with host.changing():
                    host.session.context.touched.append(game)


def _watch(game: Game) -> None:
    """Let the boards hear of what a program does with `game`."""
    game.watcher = partial(_changing_on_all_boards, game)
    game._after_note = partial(_show_notes, game)


def _stop_those_taken_over() -> None:
    """Let the boards stop at once whose game another of this process has opened."""
    with LOCK:
        for host in _all_open():
            claims = (claim for keeper in host.session.keepers for claim in keeper.claims)
            if any(claim.is_lost_in_process for claim in claims) and host.session.is_taken_over:
                host.refresh()


def _all_open() -> list[ProgramHost]:
    with LOCK:
        return [host for host in _open_hosts if not host.is_closed]
