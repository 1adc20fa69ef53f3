"""A user's bot in a process of its own, where its accidents cost it one game and no more."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event, Lock

from ..engine.limits import check_unfinished
from ..rules import Move, Position, Rules, check_range
from ..runtime.scheduler import Steps, Stopped, finish
from .bot_process import BotProcess
from .protocol import BotError, Limit, OutOfTime, Player, PlayerFault

USUAL = "bot"  # the name of the file and of the function, unless another is given
PATIENCE_SECONDS = 60  # for a move with no limit
_MEGABYTES = 2048


class Bot:
    """A bot that plays in a process of its own, with its folder as the working one and first on its path.

    `source` is like "team-a/bot.py:bot", or "module:function" for a module that the current folder can
    import. "bot.py" and ":bot" may be left out. The name is made of the folder, file and function unless
    `name` is given. Holding more than `megabytes` of memory forfeits a game.

    This contains accidents. It is no sandbox: the code can do all that you can.
    """

    def __init__(
        self, source: str | os.PathLike[str], *, name: str | None = None, megabytes: int = _MEGABYTES
    ) -> None:
        if not isinstance(source, str | os.PathLike):
            raise TypeError(f"Bot takes a place like 'team-a/bot.py:bot', not {source!r:.60}.")
        named = re.fullmatch(r"(.+):(\w+)", text := os.fspath(source))
        place, self._function = named.groups() if named else (text, USUAL)
        path = Path(place).expanduser()
        if named and path.suffix != ".py" and re.fullmatch(r"\w+(\.\w+)*", place) and not _holds_bot(path):
            self._folder, self._module, folder = Path.cwd().resolve(), place, ""
        else:
            path = path if path.suffix == ".py" else path / f"{USUAL}.py"
            if not path.is_file():
                raise FileNotFoundError(f"There is no file {path.absolute()} to take a bot from.")
            self._folder, self._module = path.parent.resolve(), path.name
            folder = self._folder.name if path.parent.parts else ""
        self.name = self._own_name(folder) if name is None else str(name)
        self.megabytes = check_range("megabytes", megabytes, 1)

    def __call__(self, position: Position) -> Move:
        """One move, from a process started for it alone. Raises RuntimeError if the bot fails."""
        check_unfinished(position)
        with closing(BotPlayer(self)) as player:
            try:
                return finish(player.move(position, Limit(), None))
            except PlayerFault as fault:
                raise BotError(f"{self.name}: {fault.reason}") from None

    def __repr__(self) -> str:
        return f"s5.Bot({self._source()!r}, name={self.name!r})"

    def _source(self) -> str:
        if not self._module.endswith(".py"):
            return f"{self._module}:{self._function}"
        return f"{(self._folder / self._module).as_posix()}:{self._function}"

    def _own_name(self, folder: str) -> str:
        file, function = (
            part * (part != USUAL) for part in (self._module.removesuffix(".py"), self._function)
        )
        if not folder:
            return function or file or self._folder.name or USUAL
        return folder + f"/{file}" * bool(file) + f":{function}" * bool(function)


def _holds_bot(folder: Path) -> bool:
    return (folder / f"{USUAL}.py").is_file() and not (folder / "__init__.py").exists()


class _Processes:
    """A bot's processes. They are used again, since starting one takes longer than most games."""

    def __init__(self) -> None:
        self.idle: list[BotProcess] = []
        self.hung: OutOfTime | None = None  # at its start, which is not waited for a second time
        self._all: set[BotProcess] | None = set()
        self._lock = Lock()

    @property
    def is_closed(self) -> bool:
        return self._all is None

    def start(self, bot: Bot) -> BotProcess:
        with self._lock:
            if self._all is None:
                raise Stopped
            self._all.add(process := BotProcess(bot._folder, bot.megabytes))
            return process

    def end(self, process: BotProcess) -> None:
        process.kill()
        with self._lock:
            (self._all or set()).discard(process)

    def close(self) -> None:
        with self._lock:
            started, self._all = self._all or set(), None
        for process in started:
            process.kill()


class BotPlayer(Player):
    def __init__(self, bot: Bot, seed: str | None = None, *, shares: bool = True) -> None:
        """With `shares`, the players that it makes for games use its processes, and it must be closed."""
        self.bot, self.name, self.level = bot, bot.name, None
        self._seed, self._shares = seed, shares
        self._processes = _Processes()
        self._is_guest = False
        self._seated: tuple[BotProcess, Rules] | None = None

    def ready(self, position: Position, stop: Event | None) -> Steps[None]:
        yield from self._taking_process(position.rules, keep=True)

    def move(self, position: Position, limit: Limit, stop: Event | None) -> Steps[Move]:
        process = yield from self._taking_process(position.rules)
        with self._using(process, self._processes):
            move, self.took = yield from process.moving(position, limit.seconds or PATIENCE_SECONDS)
        self._seated = process, position.rules
        return move

    def for_game(self, seed: str) -> Player:
        player = BotPlayer(self.bot, seed)
        if self._shares:
            player._processes, player._is_guest = self._processes, True
        return player

    def close(self) -> None:
        seated, self._seated = self._seated, None
        if not self._is_guest:
            processes, self._processes = self._processes, _Processes()
            processes.close()
        elif seated:
            self._processes.idle.append(seated[0])

    def __reduce__(self) -> tuple[object, ...]:
        return _far_away, (self.bot,)

    def _taking_process(self, rules: Rules, *, keep: bool = False) -> Steps[BotProcess]:
        """While in use it is not seated, so that a cancelled move and the next never share one."""
        processes, seated, self._seated = self._processes, self._seated, None
        with self._using(None, processes):
            process = seated[0] if seated else (yield from self._free_process(processes))
        if not seated or seated[1] != rules:
            with self._using(process, processes):
                yield from process.beginning(rules, self._seed)
        self._seated = (process, rules) if keep else None
        return process

    def _free_process(self, processes: _Processes) -> Steps[BotProcess]:
        if processes.hung:
            raise processes.hung
        try:
            return processes.idle.pop()
        except IndexError:
            process = processes.start(self.bot)
        with self._using(process, processes):
            try:
                yield from process.loading(self.bot._module, self.bot._function)
            except OutOfTime as error:
                processes.hung = error
                raise
        return process

    @staticmethod
    @contextmanager
    def _using(process: BotProcess | None, processes: _Processes) -> Iterator[None]:
        """Whatever goes wrong ends the process. That is the bot's fault, unless we ended it first."""
        try:
            yield
        except BaseException as error:
            if process:
                processes.end(process)
            if not isinstance(error, BotError):
                raise
            raise (Stopped if processes.is_closed else PlayerFault) from error


def _far_away(bot: Bot) -> BotPlayer:
    """On another process or machine nobody would close it, so each game ends its own process."""
    return BotPlayer(bot, shares=False)
