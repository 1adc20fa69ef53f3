"""Stand-ins for notebooks' kernels: real processes, whose cells show boards, and which can be killed."""

import multiprocessing
import os
import signal
import traceback
from itertools import count

import pytest

import stack5_widget as s5
from stack5_widget.modes.play.mode import PlayMode
from tests.modes.fake_time import FakeTime
from tests.widget.remote import Remote

CLOCK = "0.1+0"  # six seconds


class Cells:
    """The kernel's side. A cell that is run again leaves its old board alive, with nobody looking."""

    def __init__(self):
        self._time = FakeTime(pytest.MonkeyPatch())
        self._shown = {}

    def run(self, cell, kind, path):
        if kind == "home":
            widget = s5.home(folder=path)
        elif kind == "autosave":
            widget = s5.play(None, "cross", clock=CLOCK, autosave=path)
        else:
            widget = s5.view(s5.tournament(file=path))
        self._shown[cell] = Remote(widget)

    def close(self, cell):
        self._shown.pop(cell).widget.close()

    def do(self, cell, intent, arguments):
        self._shown[cell].do(intent, **arguments)

    def choose(self, cell, text):
        self._shown[cell].choose(text)

    def solve(self, cell, task):
        board = self._shown[cell]
        board.do("follow", link=f"learn?task={task.id}")
        board.solve(task)

    def lay(self, cell, move):
        self._shown[cell].lay(move)

    def wait(self, seconds):
        self._time.wait(seconds, watching=self._shown.values())

    def look(self, cell):
        """The game that the cell's board seems to be playing, or None."""
        mode = self._shown[cell].widget._session.mode
        return mode.game.copy() if isinstance(mode, PlayMode) else None

    def die_at_write(self, number):
        """Be killed just before a write reaches the disk: the next one, or a later one."""
        writes = count(1)
        sync = os.fsync
        os.fsync = lambda file: os.kill(os.getpid(), signal.SIGKILL) if next(writes) == number else sync(file)


class Kernel:
    """The test's side: `call` runs a method of `Cells` in the process."""

    def __init__(self):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__, "stack5_widget.widget", "filelock", "msgspec"])
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=[theirs], daemon=True)
        self._process.start()
        theirs.close()

    def call(self, method, *arguments):
        """Raises EOFError if the process has died."""
        self._pipe.send((method, arguments))
        assert self._pipe.poll(120), f"{method} hangs"
        failure, result = self._pipe.recv()
        assert not failure, failure
        return result

    def kill(self):
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe):
    cells = Cells()
    while True:
        method, arguments = pipe.recv()
        try:
            pipe.send(("", getattr(cells, method)(*arguments)))
        except Exception:
            pipe.send((traceback.format_exc(), None))
