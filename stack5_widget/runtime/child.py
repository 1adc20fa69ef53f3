"""A Python process that answers messages, a line of JSON each way. It starts afresh on every platform."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import perf_counter, sleep
from typing import IO, Any

DUMP_SIGNAL = getattr(signal, "SIGUSR1", None)  # Windows has none
_ROOT = Path(__file__).parents[2]
_FAMILY_SECONDS = 0.5  # finding its own children means reading the whole process table
_LONGEST_LOG = 100_000
# The first entry of sys.path would be the child's folder, whose files must not stand in for our imports.
_START = "import runpy, sys; sys.path[0] = sys.argv[1]; runpy.run_path(sys.argv[2], run_name='stack5')"


class Child:
    """Runs `script` in `folder`, deaf to Ctrl-C. What it writes to its standard error is the `log`."""

    def __init__(self, script: Path, folder: Path) -> None:
        if sys.platform in ("emscripten", "wasi"):
            raise RuntimeError("A browser cannot start a process. Give the bot as a plain function here.")
        import psutil

        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = psutil.Popen(
            [sys.executable, "-c", _START, str(_ROOT), str(script), str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            cwd=folder,
            env={"PYTHONHASHSEED": "0", **os.environ},  # so that sets of text keep one order
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._family: list[Any] = [self._process]
        self._counted = perf_counter()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self.kill = weakref.finalize(self, _kill, self._process, self._family, self._log)
        output, answers = self._process.stdout, self._answers
        Thread(target=_listen, args=(output, answers), name="stack5-child", daemon=True).start()

    def send(self, message: dict[str, Any]) -> None:
        with suppress(OSError, ValueError):  # if it is gone, `answer` says so
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()

    def answer(self, seconds: float) -> dict[str, Any] | None:
        """None if there is none yet. Raises EOFError if there never will be."""
        try:
            line = self._answers.get(timeout=seconds)
        except Empty:
            if self._process.poll() is None or not self._answers.empty():
                return None
            line = b""  # a child of its own may be holding the pipe open
        try:
            return dict(json.loads(line))
        except (ValueError, TypeError):
            raise EOFError from None

    def exit_code(self) -> int | None:
        """Negative for a signal. None if it has closed its pipes and runs on."""
        for _ in range(100):
            if (code := self._process.poll()) is not None:
                return int(code)
            sleep(0.005)
        return None

    def megabytes(self) -> float:
        """The memory that it holds, with any processes that it has started."""
        import psutil

        if perf_counter() > self._counted + _FAMILY_SECONDS:
            self._counted = perf_counter()
            with suppress(psutil.Error):
                self._family[1:] = self._process.children(recursive=True)
        held = 0
        for member in self._family:
            with suppress(psutil.Error):
                held += member.memory_info().rss
        return held / 2**20

    def log(self, *, after_dump: bool = False) -> str:
        """With `after_dump`, it is first sent the DUMP_SIGNAL, on which it may write where it stands."""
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


def _listen(output: IO[bytes], answers: SimpleQueue[bytes]) -> None:
    with output:
        for line in output:
            answers.put(line)
    answers.put(b"")


def _kill(process: Any, family: list[Any], log: IO[bytes]) -> None:
    import psutil

    with suppress(psutil.Error):
        family += process.children(recursive=True)
    if hasattr(os, "killpg"):  # this also finds those whose parent has died
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    with suppress(psutil.Error):
        process.wait(5)
    for stream in (process.stdin, log):
        with suppress(OSError):
            stream.close()
