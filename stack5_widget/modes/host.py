"""The one loop behind every board: take intents, run jobs, save, then tell.

A *transport* (the widget, the page) feeds a `Host` what browsers send, and carries its snapshots back.

Each change and its snapshot are made under `LOCK`. Jobs, all writing and a program's observers run outside
it. Handlers and screens run inside it, and some of those are slow, which holds up every board: a home reads
and deletes its learners' files; the gradebook adds up what is dropped on it; and the puzzles and some
libraries are loaded on first use.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock, local

from ..runtime.pausable_clock import PAUSABLE_CLOCK
from .intents import PYTHON, Author
from .jobs import Change
from .session import Session
from .view.snapshot import Snapshot


class SharedLock:
    """A re-entrant lock that can put work off until the thread has let go of it altogether."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._depth = 0
        self._put_off: dict[Callable[[], None], None] = {}  # an ordered set

    @property
    def is_nested(self) -> bool:
        """Whether this thread, which must hold the lock, held it already when it last took it."""
        return self._depth > 1

    def put_off(self, work: Callable[[], None]) -> None:
        """Run `work` on this thread once it has let go of the lock. Asked for twice, it still runs once."""
        self._put_off[work] = None

    def __enter__(self) -> None:
        self._lock.acquire()
        self._depth += 1

    def __exit__(self, *error: object) -> None:
        self._depth -= 1
        ready: dict[Callable[[], None], None] = {}
        if not self._depth:
            ready, self._put_off = self._put_off, ready
        self._lock.release()
        for work in ready:
            work()


LOCK = SharedLock()  # one for all boards, because two of them may show the same Game


class _Saving(local):
    """For each thread, while it saves: the boards to refresh once that is done."""

    outdated: "list[Host] | None" = None


_saving = _Saving()


class Host:
    """Runs one session for a transport. Any thread may call it.

    It calls `tell`, under the lock, whenever there is something new to show. The transport then sends each
    of its senders their own `snapshot`.

    Files are saved as soon as the thread that changed them lets go of the lock. A transport that cannot write
    at any time says `saves_at_once=False`, and calls `save` and then `show` when it can.
    """

    def __init__(self, session: Session, tell: Callable[[], None], *, saves_at_once: bool = True) -> None:
        self.session = session
        self.is_closed = False
        self._tell = tell
        self._saves_at_once = saves_at_once
        self._is_changing = False
        self._jobs_ending = 0  # jobs whose result is in, but not yet saved
        self._shown_busy = False  # whether the board was last shown busy while a job was ending

    @property
    def has_unsaved(self) -> bool:
        """Whether `save` has anything to write."""
        return any(keeper.dirty for keeper in self.session.keepers)

    @property
    def is_busy(self) -> bool:
        """Whether more is to come with no further intent. A job counts until its result is saved."""
        if self.session.is_busy:
            return True
        if self._saves_at_once:
            return bool(self._jobs_ending)
        return self.has_unsaved

    def start(self) -> None:
        """Set the session going without a `tell`, for a transport that took the first snapshot itself."""
        with LOCK:
            self._follow_up()
            self._launch_jobs()

    def snapshot(self, sender: str) -> Snapshot:
        """What the views of `sender` are to show now."""
        with LOCK:
            snapshot = self.session.snapshot(sender)
            snapshot["busy"] = self.is_busy
            return snapshot

    def receive(self, sender: str, batch: object) -> None:
        """Carry out the new intents in `batch`, which is whatever a browser wrote.

        The transport vouches for `sender`, so it must never take that from the browser's message.
        """
        with LOCK:
            if self.is_closed:
                return
            PAUSABLE_CLOCK.note()
            self.session.inbox.take(sender, batch)
            if self.session.mode.is_deciding:  # they must wait, but are acknowledged now
                self.show()
        self._carry_out_waiting()

    def make(self, change: Change) -> None:
        """Make a change that no intent asked for. What goes wrong in it is shown on the board."""
        with self.changing():
            self.session.make(change)
        self._carry_out_waiting()

    @contextmanager
    def changing(self, author: Author = PYTHON) -> Iterator[None]:
        """Hold the lock for a change, then show and save what came of it. A nested one joins the outer."""
        with LOCK:
            if self._is_changing:
                yield
                return
            self._is_changing = True
            try:
                with self.session.changing(author):
                    yield
            finally:
                self._is_changing = False
                if not self.is_closed:
                    self._follow_up()
                    self.show()

    def refresh(self) -> None:
        """Show what has changed elsewhere, such as a tournament's results."""
        if _saving.outdated is not None:  # a refresh saves too, and would wait for this very save
            _saving.outdated.append(self)
            return
        with self.changing():
            pass

    def show(self) -> None:
        """Launch the jobs that the modes have asked for, and tell the transport."""
        with LOCK:
            if not self.is_closed:
                self._launch_jobs()
                self._shown_busy = self._jobs_ending > 0 and self.is_busy
                self._tell()

    def save(self) -> None:
        """Write the files that are behind. Call it without the lock. A failure is shown on the board."""
        outer, _saving.outdated = _saving.outdated, []
        outdated = _saving.outdated
        try:
            changes = [keeper.flush() for keeper in self.session.keepers]
        finally:
            _saving.outdated = outer
        for change in filter(None, changes):
            with LOCK:
                self.session.make(change)
                if self._saves_at_once:
                    self.show()
        if not (self._saves_at_once or self.is_closed) and self.session.is_taken_over:
            outdated.append(self)  # the transport has only now seen what others have stored
        for host in dict.fromkeys(outdated):
            host.refresh()

    def interrupt(self) -> None:
        """Stop the running jobs, as Ctrl-C would."""
        jobs = self.session.context.jobs
        if jobs:
            self._end_job(jobs.interrupt)

    def close(self) -> None:
        """Stop all jobs, save a last time and let go of the files. Nothing more is received or told."""
        if self.is_closed:
            return
        with self.changing():
            self.is_closed = True
            self.session.close()
        self._save_at_close()
        for keeper in self.session.keepers:
            keeper.close()

    def _carry_out_waiting(self) -> None:
        """Carry out intents in order. The lock is let go between them, so that each is saved on its own."""
        while True:
            with LOCK:
                intent = self.session.next_intent()
                if intent is None:
                    return
                with self.changing(intent.author):
                    self.session.carry_out(intent)

    def _launch_jobs(self) -> None:
        self.session.context.jobs.launch(self._end_job)

    def _end_job(self, change: Change) -> None:
        """Make the change that follows from a job, and then the intents that waited for it."""
        try:
            with LOCK:
                self._jobs_ending += 1
                with self.changing(self.session.job_author):
                    self.session.make(change)
            self._carry_out_waiting()
        finally:
            with LOCK:
                self._jobs_ending -= 1
                if self._shown_busy and not self.is_busy:
                    self.show()

    def _follow_up(self) -> None:
        """Arrange what comes of a change, apart from its jobs and its snapshot. It runs under the lock."""
        if self._saves_at_once:
            LOCK.put_off(self.save)

    def _save_at_close(self) -> None:
        self.save()
