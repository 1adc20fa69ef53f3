"""Processes that think for the lower levels in a long match.

Those levels spend their time in Python, so threads alone would keep them on one core. These processes
import only this package and never the user's script, which therefore needs no `__main__` guard.
"""

from __future__ import annotations

import itertools
import pickle
import queue
import subprocess
import sys
import threading
from contextlib import suppress

from ...engine import Engine
from ...rules import Move, Position

_MOVES_BEFORE_STARTING = 100  # by then the search is compiled, and each process only loads it
_MOST_PROCESSES = 8  # one Python process cannot keep more of them busy
_HIGHEST_LEVEL = 6  # the others spend their time in compiled code, which threads can share
_SERVE = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_LOST = (OSError, EOFError, ValueError, pickle.PickleError)


class EnginePool:
    """Finds a move in an idle process if there is one, else in the calling thread. It is the same move."""

    def __init__(self, cores: int) -> None:
        can_start = cores > 1 and sys.executable and not getattr(sys, "frozen", False)
        self._size = min(cores, _MOST_PROCESSES) if can_start else 0
        self._asked = itertools.count(1)
        self._strongest = Engine(1)
        self._idle: queue.SimpleQueue[subprocess.Popen[bytes]] = queue.SimpleQueue()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._lock = threading.Lock()
        self._closed = False

    def best_move(
        self, engine: Engine, position: Position, nodes: int | None, stop: threading.Event | None
    ) -> Move:
        if engine.level <= _HIGHEST_LEVEL:
            self._strongest = max(self._strongest, engine, key=lambda each: each.level)
            if next(self._asked) == _MOVES_BEFORE_STARTING:
                for _ in range(self._size):
                    threading.Thread(target=self._start, name="stack5-starter", daemon=True).start()
            with suppress(queue.Empty, *_LOST):
                return self._ask(self._idle.get_nowait(), engine, position, nodes)
        return engine.best_move(position, nodes=nodes, stop=stop)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for process in self._processes:
            process.kill()
            with suppress(*_LOST):
                process.__exit__(None, None, None)  # closes its pipes and waits for it

    def _start(self) -> None:
        with suppress(*_LOST):
            with self._lock:
                if self._closed:
                    return
                process = subprocess.Popen(
                    [sys.executable, "-c", _SERVE, *map(str, sys.path)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
                self._processes.append(process)
            self._ask(process, self._strongest, Position(), None)  # the first move loads the search

    def _ask(self, process: subprocess.Popen[bytes], *question: object) -> Move:
        """A process that answers becomes idle; one that fails is never asked again."""
        assert process.stdin is not None
        assert process.stdout is not None
        pickle.dump(question, process.stdin)
        process.stdin.flush()
        move = Move.parse(process.stdout.readline().decode())
        self._idle.put(process)
        return move


def serve() -> None:
    """Answer questions until the other end of the pipe is closed."""
    with suppress(EOFError):
        while True:
            engine, position, nodes = pickle.load(sys.stdin.buffer)
            print(engine.best_move(position, nodes=nodes), flush=True)
