"""The supervisor of child processes: it starts one, asks it, holds it to its limits, and ends it.

A child is a fresh Python on every platform. It answers messages, a line of JSON each way.
"""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import perf_counter, sleep
from typing import IO, Any, NoReturn

from .scheduler import POLL_SECONDS, Steps, Task

DUMP_SIGNAL = getattr(signal, "SIGUSR1", None)  # Windows has none
_ROOT = Path(__file__).parents[2]
_RELIST_SECONDS = 0.5  # finding its own children means reading the whole process table
_LAST_ANSWER_SECONDS = 2
_LONGEST_LOG = 100_000
# The first entry of sys.path would be the child's folder, whose files must not stand in for our imports.
_START = "import runpy, sys; sys.path[0] = sys.argv[1]; runpy.run_path(sys.argv[2], run_name='stack5')"

# All that a child gets of our environment, which may hold passwords and tokens.
_NEEDED_VARIABLES = re.compile(
    r"PYTHON(?:PATH|HOME|USERBASE|NOUSERSITE|PLATLIBDIR|PYCACHEPREFIX|UTF8|HASHSEED)|VIRTUAL_ENV|CONDA_PREFIX"
    r"|PATH|HOME|TMPDIR|TZ|LANG|LC_(?:ALL|CTYPE)|(?:LD|DYLD|DYLD_FALLBACK)_LIBRARY_PATH|XDG_CACHE_HOME"
    r"|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PATHEXT|TEMP|TMP|USERPROFILE|(?:LOCAL)?APPDATA"
    r"|PROCESSOR_ARCHITECTURE|NUMBER_OF_PROCESSORS|USERNAME"
    r"|(?:OMP|MKL|OPENBLAS|NUMBA)_NUM_THREADS|CUDA_VISIBLE_DEVICES|NUMBA_CACHE_DIR|STACK5_(?:TABLE_MB|NUMBA)"
)


class ChildDied(Exception):
    """The process ended, or closed its pipe, before it answered."""


class ChildTooSlow(Exception):
    """The process did not answer in time."""


class ChildTooLarge(Exception):
    """The process held more memory than it may."""


class Child:
    """A process that runs `script` in `folder`, deaf to Ctrl-C, with at most `megabytes` of memory.

    Of our environment it has only what Python needs, with `environment` on top.
    What it writes to its standard error is the `log`. `kill()` ends it with all that it has started.
    """

    def __init__(
        self, script: Path, folder: Path, megabytes: float, environment: Mapping[str, str] | None = None
    ) -> None:
        if sys.platform in ("emscripten", "wasi"):
            raise RuntimeError("A browser cannot start a process. Give the bot as a plain function here.")
        import psutil

        needed = {name: value for name, value in os.environ.items() if _NEEDED_VARIABLES.fullmatch(name)}
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = psutil.Popen(
            [sys.executable, "-c", _START, str(_ROOT), str(script), str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            cwd=folder,
            # The seed makes sets of text keep one order.
            env={"PYTHONHASHSEED": "0", **needed, **(environment or {})},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._family: list[Any] = [self._process]  # then those that it has started
        self._family_listed = perf_counter()
        self._most_megabytes = megabytes
        self._next_memory_check = 0.0
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self.kill = weakref.finalize(self, _kill, self._process, self._family, self._log)
        listening = (self._process.stdout, self._answers)
        Thread(target=_listen, args=listening, name="stack5-child", daemon=True).start()

    def asking(self, message: dict[str, Any], seconds: float) -> Steps[dict[str, Any]]:
        """Send a message, and wait for the answer. Raises ChildDied, ChildTooSlow or ChildTooLarge."""
        deadline = perf_counter() + seconds
        with suppress(OSError, ValueError):  # if it is gone, the wait for its answer says so
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()
        while True:
            answer = self._next_answer()
            self._check_memory()
            if answer is not None:
                return answer
            if perf_counter() > deadline:
                raise ChildTooSlow
            yield None

    def exit_code(self) -> int | None:
        """The code that the process ended with, negative for a signal. None if it still runs."""
        for _ in range(100):
            code = self._process.poll()
            if code is not None:
                return int(code)
            sleep(0.005)
        return None

    def log(self, *, after_dump: bool = False) -> str:
        """Its standard error so far. `after_dump` first sends the DUMP_SIGNAL, to ask where it stands."""
        with suppress(OSError, ValueError):
            if after_dump and DUMP_SIGNAL and self._process.poll() is None:
                os.kill(self._process.pid, DUMP_SIGNAL)
                for _ in range(20):
                    sleep(0.01)
                    if os.fstat(self._log.fileno()).st_size:
                        break
            self._log.seek(0)
            return self._log.read(_LONGEST_LOG).decode(errors="replace")
        return ""

    def _next_answer(self) -> dict[str, Any] | None:
        """The answer, if it comes within a moment."""
        try:
            line = self._answers.get(timeout=POLL_SECONDS)
        except Empty:
            if self._process.poll() is None:
                return None
            line = b""  # a child of its own may be holding the pipe open
            with suppress(Empty):  # but its last answer may also be on its way still
                line = self._answers.get(timeout=_LAST_ANSWER_SECONDS)
        try:
            return dict(json.loads(line))
        except (ValueError, TypeError):
            raise ChildDied from None

    def _check_memory(self) -> None:
        """Raise ChildTooLarge if the process and those that it has started hold too much.

        It looks at most once a poll.
        """
        import psutil

        now = perf_counter()
        if now < self._next_memory_check:
            return
        self._next_memory_check = now + POLL_SECONDS
        if now > self._family_listed + _RELIST_SECONDS:
            self._family_listed = now
            with suppress(psutil.Error):
                self._family[1:] = self._process.children(recursive=True)
        held = 0
        for member in self._family:
            with suppress(psutil.Error):
                held += member.memory_info().rss
        if held / 2**20 > self._most_megabytes:
            raise ChildTooLarge


def end_with_parent(parent: int, end: Callable[[], object]) -> None:
    """In a child: call `end` once the process `parent` is gone, since a killed parent cannot end it.

    It watches that process itself. On Windows os.getppid() never changes, and may name a launcher.
    """
    import psutil

    def watch(stop: object) -> Steps[None]:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                yield 0.5
        end()

    Task[None]("orphan", watch)


def end_with_children() -> NoReturn:
    """In a child: end this process, and all that it has started."""
    import psutil

    with suppress(psutil.Error):
        _kill_each(psutil.Process().children(recursive=True))
    if hasattr(os, "killpg"):  # this also finds those whose parent has died
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def _listen(output: IO[bytes], answers: SimpleQueue[bytes]) -> None:
    """Put each line of `output` into `answers`, and an empty one at its end."""
    with output:
        for line in output:
            answers.put(line)
    answers.put(b"")


def _kill_each(processes: list[Any]) -> None:
    import psutil

    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def _kill(process: Any, family: list[Any], log: IO[bytes]) -> None:
    """Kill a process and all that it has started, and close its files."""
    import psutil

    with suppress(psutil.Error):
        family += process.children(recursive=True)
    if hasattr(os, "killpg"):  # this also finds those whose parent has died
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    _kill_each(family)
    with suppress(psutil.Error):
        process.wait(5)
    for stream in (process.stdin, log):
        with suppress(OSError):
            stream.close()
