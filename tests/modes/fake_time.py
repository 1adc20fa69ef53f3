"""Time that passes only when a test says so, for the clocks and for their alarms."""

from weakref import WeakKeyDictionary

from stack5_widget.modes import program_host
from stack5_widget.modes.jobs import Jobs
from stack5_widget.runtime import pausable_clock
from tests.widget.remote import let_work_run

NEVER = 1e6  # seconds


class FakeTime:
    def __init__(self, monkeypatch):
        self._now = 0.0
        self._alarms = WeakKeyDictionary()  # when each board's alarm is due, and what it calls
        set_alarm = Jobs.alarm

        def alarm(jobs, name, seconds, ring):
            set_alarm(jobs, name, NEVER, ring)
            self._alarms[jobs] = name, self._now + seconds, ring

        monkeypatch.setattr(Jobs, "alarm", alarm)
        monkeypatch.setattr(pausable_clock, "monotonic", lambda: self._now)
        monkeypatch.setattr(pausable_clock.PAUSABLE_CLOCK, "_state", (0, None))

    def wait(self, seconds, watching=()):
        """Let time pass. The boards that somebody is `watching` poll while their clock runs, as views do."""
        for _ in range(seconds):
            self._now += 1
            self._ring()
            for board in watching:
                if is_ticking(board):
                    board.do("poll")

    def skip(self, seconds):
        """Let time pass on a device that sleeps, and so rings no alarm."""
        self._now += seconds

    def _ring(self):
        for host in program_host._all_open():
            jobs = host.session.context.jobs
            name, due, ring = self._alarms.get(jobs, ("", 0, None))
            if name in jobs and due <= self._now:
                jobs.cancel(name)
                # As with any job, the board may stop before the alarm's turn comes.
                jobs.start(name, lambda _: None, lambda _, ring=ring: ring())
                host.show()
                while host.is_busy:
                    let_work_run()


def is_ticking(board):
    return any(seat["running"] for block in board.blocks("players") for seat in block["players"])
