"""What runs in a bot's own process. `bot_process.py` is the other end of the line.

It is run by its path, so that it loads nothing but the rules before the bot.
"""

import copy
import faulthandler
import json
import os
import random
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from time import perf_counter
from types import ModuleType
from typing import Any, NoReturn, TextIO

import numpy as np  # now, or the first look at `position.symbols` would be charged to a move

from stack5_widget.rules import Position, Rules
from stack5_widget.runtime.child import DUMP_SIGNAL, end_with_parent


class _Missing(Exception):
    """The name leads to no bot, through no fault of its code."""


class _Host:
    def __init__(self, log: TextIO) -> None:
        self._log = log
        self._loaded: Any = None
        self._bot: Any = None
        self._start = Position()
        self._home: list[tuple[str, int]] = []  # where the bot is defined

    def answer(self, message: dict[str, Any]) -> dict[str, Any]:
        try:
            answer: dict[str, Any] = getattr(self, message.pop("do"))(**message)
            return answer
        except BaseException as error:  # even sys.exit()
            frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
            if isinstance(error, SyntaxError):
                frames.append((error.filename or "", error.lineno))
            return {
                "fault": _described(error),
                "missing": isinstance(error, _Missing),
                "frames": [*reversed(frames), *self._home],
            }

    def load(self, module: str, function: str, seconds: float) -> dict[str, Any]:
        with self._limited(seconds):
            found = _imported(module)
        if not hasattr(found, function):
            raise _Missing(f"{module} has no function called {function}")
        self._loaded = getattr(found, function)
        if not callable(self._loaded):
            raise _Missing(
                f"{module}:{function} is not a function. A bot takes a position and returns a move"
            )
        inner = getattr(self._loaded, "func", self._loaded)  # of a partial
        if code := getattr(inner, "__code__", None) or getattr(type(inner).__call__, "__code__", None):
            self._home = [(code.co_filename, code.co_firstlineno)]
        return {"uses_engine": _mentions_engine(), "home": self._home}

    def warm_up(self) -> dict[str, Any]:
        with suppress(RuntimeError):  # the bot is told if it does need the engine
            import_module("stack5_widget.engine").warm_up()
        return {}

    def begin(self, rules: list[int], seed: str | None) -> dict[str, Any]:
        self._start = Position(Rules(*rules))
        random.seed(seed)
        np.random.seed(random.getrandbits(32))
        try:
            self._bot = copy.deepcopy(self._loaded)
        except Exception:  # it holds a lock, a file or the like
            self._bot = self._loaded
        return {}

    def move(self, moves: list[str], seconds: float) -> dict[str, Any]:
        position = self._start.play(*moves)
        with self._limited(seconds):
            began = perf_counter()
            move = self._bot(position)
            took = perf_counter() - began
        return {"move": str(position.play(move).moves[-1]), "seconds": took}

    @contextmanager
    def _limited(self, seconds: float) -> Iterator[None]:
        """Even within C code, this writes down where the bot stands and ends the process."""
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._log)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()


def _imported(module: str) -> ModuleType:
    if not module.endswith(".py"):
        try:
            return import_module(module)
        except ModuleNotFoundError as error:
            if f"{module}.".startswith(f"{error.name}."):
                raise _Missing(_described(error)) from None
            raise
    name = Path(module).stem
    name += "_bot" * (name in sys.modules)  # a bot may well be called random.py
    spec = spec_from_file_location(name, Path(module).absolute())
    assert spec
    assert spec.loader
    sys.modules[name] = loaded = module_from_spec(spec)
    spec.loader.exec_module(loaded)
    return loaded


def _mentions_engine() -> bool:
    """Whether the bot's own files may use our engine, which is slow to load and does so on first use."""
    files = (
        Path(str(vars(module).get("__file__")))
        for module in list(sys.modules.values())
        if isinstance(module, ModuleType)
    )
    own = (
        file for file in files if file.suffix == ".py" and file.parent == Path(sys.path[0]) and file.is_file()
    )
    return any(word in file.read_bytes() for file in own for word in (b"Engine", b"s5.solve"))


def _described(error: BaseException) -> str:
    if isinstance(error, _Missing):
        return str(error)
    text = ""
    with suppress(Exception):
        text = error.msg if isinstance(error, SyntaxError) else str(error)
    if isinstance(error, EOFError) and "reading a line" in text:
        text = "it waited for input, but nobody types for a bot"
    return f"{type(error).__name__}: {text[:200]}".rstrip(": ")


def _private_streams() -> tuple[TextIO, TextIO, TextIO]:
    """Ours are moved aside, so that the bot reads nothing and prints to nowhere."""
    asked, told, log = (os.fdopen(os.dup(number), mode) for number, mode in enumerate("rww"))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for number in range(3):
        os.dup2(nowhere, number)
    sys.stdin = open(os.devnull, encoding="utf-8")  # noqa: SIM115
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    return asked, told, log  # type: ignore[return-value]


def _noting_exit(log: TextIO, leave: Callable[[int], NoReturn]) -> Callable[[int], NoReturn]:
    own = os.getpid()

    def noted(status: int) -> NoReturn:
        if os.getpid() == own:  # the bot's own workers end this way too
            faulthandler.dump_traceback(log, all_threads=False)
        leave(status)

    return noted


def _end_all() -> None:
    if hasattr(os, "killpg"):
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def _serve(parent: int) -> None:
    asked, told, log = _private_streams()
    faulthandler.enable(log, all_threads=False)
    if DUMP_SIGNAL:
        faulthandler.register(DUMP_SIGNAL, log)
    os._exit = _noting_exit(log, os._exit)  # type: ignore[assignment]
    end_with_parent(parent, _end_all)
    sys.path[0], sys.argv[1:] = os.getcwd(), []
    sys.dont_write_bytecode = True
    host = _Host(log)
    for line in asked:
        print(json.dumps(host.answer(json.loads(line))), file=told, flush=True)
    _end_all()


if __name__ == "stack5":
    _serve(int(sys.argv[3]))
