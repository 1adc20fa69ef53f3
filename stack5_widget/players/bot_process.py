"""One process of a bot: asking it, watching its time and memory, and saying what became of it."""

from __future__ import annotations

import linecache
import os
import re
import signal
import sys
import sysconfig
import tempfile
import weakref
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple
from math import inf
from pathlib import Path
from traceback import FrameSummary
from typing import Any

from ..rules import Move, Position, Rules
from ..runtime.child import Child, ChildDied, ChildTooLarge, ChildTooSlow
from ..runtime.printing import printed_to
from ..runtime.scheduler import Steps
from ..runtime.tracebacks import users_stack
from .notebook.cells import NotebookError, code_cells
from .notebook.needs import program_for
from .protocol import BotError, OutOfTime

START_SECONDS = 30
_ERRORS_OF_LACK = ("NameError", "AttributeError", "KeyError", "FileNotFoundError", "ModuleNotFoundError")
_ONLY_PARTS_RUN = (
    "\n\nOf a notebook, only the statements that the bot is seen to depend on are run, and no magics. "
    "If it works in Jupyter, it may rely on one that was left out."
)
_HOST = Path(__file__).with_name("bot_host.py")
_GRACE_SECONDS = 2  # seconds past its limit, by when the process should have ended itself
_LOGGED_FRAME = re.compile(r'File "(.+)", line ([0-9]+),? in (.+)')
_LIBRARY_FOLDERS = [
    Path(__file__).parents[1],
    *map(Path, {sysconfig.get_path(n) for n in ("stdlib", "purelib")}),
]


class NoSuchBot(BotError):
    """The module or the function is not there."""


class BotProcess:
    """The parent's handle on a process that runs `bot_host.py`.

    Every method raises BotError if the bot fails. After that, or a step not taken, only `kill` is left.
    """

    def __init__(self, folder: Path, megabytes: int) -> None:
        if not folder.is_dir():
            raise NoSuchBot(f"There is no folder {folder}")
        self._folder = folder
        self._megabytes = megabytes
        handle, self._output_file = tempfile.mkstemp(prefix="stack5-output-")
        os.close(handle)
        self._remove_output = weakref.finalize(self, _remove, self._output_file)
        self._child = Child(_HOST, folder, megabytes, {"STACK5_OUTPUT": self._output_file})
        self._definition: list[tuple[str, int]] = []  # the file and line where the bot is defined
        self._cells: dict[str, str] = {}  # of its notebook, by the names that tracebacks have for them

    def kill(self) -> None:
        """End the process, with all that it has started."""
        self._child.kill()
        self._remove_output()

    def output(self) -> str:
        """The end of what the bot has printed at its start and in this game. It lasts until `kill`."""
        return printed_to(self._output_file)

    def loading(self, module: str, function: str) -> Steps[None]:
        """Have the process import the bot, and our engine too if the bot may use it."""
        if_late = f"Not started within {START_SECONDS:g} s"
        notebook = self._program(module, function) if module.endswith(".ipynb") else None
        loaded = yield from self._asking(
            "load", if_late, module=module, function=function, notebook=notebook, seconds=START_SECONDS
        )
        self._definition = loaded["home"]
        if loaded["uses_engine"]:
            yield from self._asking("warm_up", if_late)

    def beginning(self, rules: Rules, seed: str | None) -> Steps[None]:
        """Have the process start a game."""
        yield from self._asking("begin", "", rules=astuple(rules), seed=seed)

    def moving(self, position: Position, seconds: float) -> Steps[tuple[Move, float]]:
        """Ask for a move. Gives it, with the seconds that the bot itself took."""
        moves = list(map(str, position.moves))
        if_late = f"No move within {seconds:.3g} s"
        answer = yield from self._asking("move", if_late, moves=moves, seconds=seconds)
        return Move.parse(answer["move"]), answer["seconds"]

    def _program(self, notebook: str, function: str) -> dict[str, Any]:
        """What the process must run of a notebook. It is read here, so that no bot has to load IPython."""
        try:
            self._cells = code_cells(self._folder / notebook)
            return program_for(self._cells, function, self._folder)
        except NotebookError as error:
            raise NoSuchBot(str(error)) from None
        except (OSError, SyntaxError, RecursionError) as error:
            raise BotError(f"{notebook} cannot be read: {error}") from None

    def _asking(self, do: str, if_late: str, **fields: Any) -> Steps[dict[str, Any]]:
        """Send the request `do`, and wait for its answer.

        `if_late` is the message for running out of time.
        """
        # Python's own start comes before the process can keep any limit.
        seconds = fields.get("seconds", inf) + (START_SECONDS if do == "load" else _GRACE_SECONDS)
        try:
            answer = yield from self._child.asking({"do": do, **fields}, seconds)
        except ChildDied:
            raise self._cause_of_death(if_late) from None
        except ChildTooSlow:
            raise self._error(OutOfTime, if_late, self._child.log(after_dump=True)) from None
        except ChildTooLarge:
            cause = f"It used more than {self._megabytes:,} MB of memory"
            raise self._error(BotError, cause, self._child.log(after_dump=True)) from None
        if "fault" in answer:
            kind = NoSuchBot if answer["missing"] else BotError
            lacks_something = self._cells and answer["fault"].startswith(_ERRORS_OF_LACK)
            traceback = answer["traceback"] + (_ONLY_PARTS_RUN if lacks_something else "")
            raise kind(answer["fault"] + self._place(answer["frames"]), traceback)
        return answer

    def _cause_of_death(self, if_late: str) -> BotError:
        """The error that says why the process has ended, going by its exit code and its log."""
        code = self._child.exit_code()
        log = self._child.log()
        if log.startswith("Timeout"):
            return self._error(OutOfTime, if_late, log)
        cause = "It closed its line to us" if code is None else f"It exited with code {code}"
        fatal = re.search("(?:Fatal Python error|Windows fatal exception): (.+)", log)
        if fatal:
            cause = f"It crashed: {fatal[1].strip()}"
        elif code and code < 0:
            cause = f"It was ended by a signal: {signal.strsignal(-code)}"
        elif log.startswith("Traceback"):  # before the bot was even loaded
            cause = f"{Path(sys.executable).name} could not start: {log.splitlines()[-1]}"
        return self._error(BotError, cause, log)

    def _error(self, kind: type[BotError], cause: str, log: str) -> BotError:
        """An error that gives `cause`, and where the bot stood by the traceback in its `log`.

        faulthandler lists the main thread last, and each thread's innermost frame first.
        """
        threads = list(filter(None, map(self._frames_in, reversed(log.split("\n\n")))))
        places = [(frame.filename, frame.lineno) for frames in threads for frame in frames]
        stack = reversed(threads[0]) if threads else []
        return kind(cause + self._place([*places, *self._definition]), users_stack(stack, cause))

    def _frames_in(self, log: str) -> list[FrameSummary]:
        """The frames that a part of the log names, with their source lines."""
        frames = []
        for escaped, number, function in _LOGGED_FRAME.findall(log):
            file = _unescaped(escaped)
            if (file, function) != ("<string>", "<module>"):  # the command that starts a child
                line = self._source_line(file, int(number))
                frames.append(FrameSummary(file, int(number), _unescaped(function), line=line))
        return frames

    def _source_line(self, file: str, number: int) -> str:
        if file in self._cells:
            return "".join(self._cells[file].split("\n")[number - 1 : number])
        linecache.checkcache(file)  # its author may have edited it since the last failure
        return linecache.getline(file, number)

    def _place(self, frames: Iterable[tuple[str, object]]) -> str:
        """The first of `frames` that lies in the bot's own code, as " (bot.py, line 3)".

        Empty if none does.
        """
        for name, line in frames:
            if name in self._cells:
                return f" ({name}, line {line})"
            file = self._folder / name
            if file.suffix == ".py" and not any(map(file.is_relative_to, _LIBRARY_FOLDERS)):
                with suppress(ValueError):
                    return f" ({file.relative_to(self._folder).as_posix()}, line {line})"
                return f" ({file.name}, line {line})"
        return ""


def _remove(file: str) -> None:
    with suppress(OSError):
        os.remove(file)


def _unescaped(name: str) -> str:
    """A name with faulthandler's escapes, which it uses for all but ASCII, turned back into letters."""
    return re.sub(
        r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|U([0-9a-f]{8}))",
        lambda found: chr(int("".join(found.groups("")), 16)),
        name,
    )
