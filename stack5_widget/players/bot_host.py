"""What runs in a bot's own process. `bot_process.py` asks it, over a pipe.

It is run by its path, so that it loads nothing but the rules before the bot.
"""

import copy
import faulthandler
import io
import json
import linecache
import marshal
import os
import random
import sys
import traceback
from base64 import b64decode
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
from stack5_widget.runtime.child import DUMP_SIGNAL, end_with_children, end_with_parent
from stack5_widget.runtime.printing import TailFile
from stack5_widget.runtime.tracebacks import refusal, users_traceback


class _BotNotFound(Exception):
    """The name leads to no bot, through no fault of its code."""


class _BotRunner:
    """Carries out the parent's requests. A request names one of the methods here, and gives its arguments."""

    def __init__(self, log: TextIO, output: TailFile) -> None:
        self._log = log
        self._output = output
        self._output_of_start = b""
        self._loaded: Any = None
        self._bot: Any = None
        self._start = Position()
        self._definition: list[tuple[str, int]] = []  # where the bot is defined

    def answer(self, message: dict[str, Any]) -> dict[str, Any]:
        """Carry out one request. If that fails, the answer says how."""
        try:
            answer: dict[str, Any] = getattr(self, message.pop("do"))(**message)
            return answer
        except BaseException as error:  # even sys.exit()
            return self._fault(error, "" if isinstance(error, _BotNotFound) else users_traceback(error))

    def load(
        self, module: str, function: str, notebook: dict[str, Any] | None, seconds: float
    ) -> dict[str, Any]:
        """Import the bot within `seconds`. Answers where it is defined, and whether it may use our engine."""
        _seed("start")  # or each process would have other random tables
        with self._time_limit(seconds):
            found = _run_notebook(**notebook) if notebook else _import_bot_module(module)
        if not hasattr(found, function):
            raise _BotNotFound(f"{module} has no function called {function}")
        self._loaded = getattr(found, function)
        if not callable(self._loaded):
            raise _BotNotFound(
                f"{module}:{function} is not a function. A bot takes a position and returns a move"
            )
        inner = getattr(self._loaded, "func", self._loaded)  # of a partial
        code = getattr(inner, "__code__", None) or getattr(type(inner).__call__, "__code__", None)
        if code:
            self._definition = [(code.co_filename, code.co_firstlineno)]
        self._output_of_start = self._output.tail()
        return {
            "uses_engine": _mentions_engine(notebook["cells"] if notebook else {}),
            "home": self._definition,
        }

    def warm_up(self) -> dict[str, Any]:
        """Load our engine, so that no move is charged for that."""
        with suppress(RuntimeError):  # the bot is told if it does need the engine
            import_module("stack5_widget.engine").warm_up()
        return {}

    def begin(self, rules: list[int], seed: str | None) -> dict[str, Any]:
        """Start a game, with seeded random numbers and a fresh copy of the bot."""
        self._start = Position(Rules(*rules))
        self._output.start_over(self._output_of_start)  # as if each game had a new process
        _seed(seed)
        try:
            self._bot = copy.deepcopy(self._loaded)
        except Exception:  # it holds a lock, a file or the like
            self._bot = self._loaded
        return {}

    def move(self, moves: list[str], seconds: float) -> dict[str, Any]:
        """Ask the bot for its move after `moves`. Answers with that, and the seconds that it took."""
        position = self._start.play(*moves)
        with self._time_limit(seconds):
            began = perf_counter()
            move = self._bot(position)
            took = perf_counter() - began
        try:
            return {"move": str(position.play(move).moves[-1]), "seconds": took}
        except Exception as error:
            return self._fault(error, refusal(move, error))

    def _fault(self, error: BaseException, details: str) -> dict[str, Any]:
        """The answer that reports `error`, with its frames from the innermost out."""
        frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            frames.append((error.filename or "", error.lineno))
        return {
            "fault": _describe(error),
            "traceback": details,
            "missing": isinstance(error, _BotNotFound),
            "frames": [*reversed(frames), *self._definition],
        }

    @contextmanager
    def _time_limit(self, seconds: float) -> Iterator[None]:
        """After `seconds` within this, log where the bot stands and end the process, even within C code."""
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._log)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()


def _seed(seed: str | None) -> None:
    random.seed(seed)
    np.random.seed(random.getrandbits(32))


def _run_notebook(cells: dict[str, str], code: str, error: list[Any] | None) -> ModuleType:
    """Run what `program_for` has picked from a notebook, in a module that is `__main__` as in Jupyter."""
    if error:
        raise SyntaxError(*error)
    for name, text in cells.items():  # for tracebacks
        linecache.cache[name] = (len(text), None, [f"{line}\n" for line in text.split("\n")], name)
    os.environ["MPLBACKEND"] = "Agg"  # a training loop may plot, and must open no window
    sys.modules["__main__"] = module = ModuleType("__main__")
    vars(module)["display"] = lambda *things, **options: print(*things)
    for statement in marshal.loads(b64decode(code)):
        exec(statement, vars(module))
    return module


def _import_bot_module(module: str) -> ModuleType:
    """Import a .py file by its path, or a module by its name."""
    if not module.endswith(".py"):
        try:
            return import_module(module)
        except ModuleNotFoundError as error:
            if f"{module}.".startswith(f"{error.name}."):
                raise _BotNotFound(_describe(error)) from None
            raise
    name = Path(module).stem
    if name in sys.modules:  # a bot may well be called random.py
        name += "_bot"
    spec = spec_from_file_location(name, Path(module).absolute())
    assert spec
    assert spec.loader
    sys.modules[name] = loaded = module_from_spec(spec)
    spec.loader.exec_module(loaded)
    return loaded


def _mentions_engine(cells: dict[str, str]) -> bool:
    """Whether the bot's files or `cells` may use our engine, which loads slowly on its first use."""
    folder = Path(sys.path[0])
    modules = [module for module in list(sys.modules.values()) if isinstance(module, ModuleType)]
    files = (Path(str(vars(module).get("__file__"))) for module in modules)
    own = (file for file in files if file.suffix == ".py" and file.parent == folder and file.is_file())
    texts = [*map(Path.read_bytes, own), *map(str.encode, cells.values())]
    return any(word in text for text in texts for word in (b"Engine", b"s5.solve"))


def _describe(error: BaseException) -> str:
    """An error in a few words, for the bot's author."""
    if isinstance(error, _BotNotFound):
        return str(error)
    text = ""
    with suppress(Exception):
        text = error.msg if isinstance(error, SyntaxError) else str(error)
    if isinstance(error, EOFError) and "reading a line" in text:
        text = "it waited for input, but nobody types for a bot"
    return f"{type(error).__name__}: {text[:200]}".rstrip(": ")


def _private_streams(output: TailFile) -> tuple[TextIO, TextIO, TextIO]:
    """Take standard input, output and error for ourselves. The bot reads nothing, and prints to `output`."""
    requests, answers, log = (os.fdopen(os.dup(number), mode) for number, mode in enumerate("rww"))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for number in range(3):
        os.dup2(nowhere, number)
    sys.stdin = open(os.devnull, encoding="utf-8")  # noqa: SIM115
    sys.stdout = sys.stderr = io.TextIOWrapper(output, "utf-8", "replace", newline="", write_through=True)
    return requests, answers, log  # type: ignore[return-value]


def _logging_exit(log: TextIO, leave: Callable[[int], NoReturn]) -> Callable[[int], NoReturn]:
    """A stand-in for `os._exit` that first logs where it was called from."""
    own = os.getpid()

    def log_and_exit(status: int) -> NoReturn:
        if os.getpid() == own:  # the bot's own workers end this way too
            faulthandler.dump_traceback(log, all_threads=False)
        leave(status)

    return log_and_exit


def _serve(parent: int) -> None:
    """Answer requests, a line of JSON each, until the pipe closes or the process `parent` is gone."""
    output = TailFile(os.environ.pop("STACK5_OUTPUT"))

    def end() -> None:
        with suppress(OSError):  # a parent that was killed cannot remove it
            os.remove(output.name)
        end_with_children()

    requests, answers, log = _private_streams(output)
    faulthandler.enable(log, all_threads=False)
    if DUMP_SIGNAL:
        faulthandler.register(DUMP_SIGNAL, log)
    os._exit = _logging_exit(log, os._exit)  # type: ignore[assignment]
    end_with_parent(parent, end)
    sys.path[0] = os.getcwd()
    del sys.argv[1:]
    sys.dont_write_bytecode = True
    runner = _BotRunner(log, output)
    for line in requests:
        answer = runner.answer(json.loads(line))
        print(json.dumps(answer), file=answers, flush=True)
    end()


if __name__ == "stack5":  # the name that runtime/child.py runs a script under
    _serve(int(sys.argv[3]))
