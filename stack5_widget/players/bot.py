"""A user's bot in a process of its own, where its accidents cost it one game and no more."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event, Lock

from ..engine.arguments import check_unfinished
from ..rules import Move, Position, Rules, check_range
from ..runtime.scheduler import Steps, Stopped, finish
from ..storage.folders import is_litter
from .bot_files import BOT_SUFFIXES, defines_bot
from .bot_process import BotProcess
from .protocol import BotError, Limit, OutOfTime, Player, PlayerFault

_DEFAULT_NAME = "bot"  # the name of the file and of the function, unless another is given
_DEFAULT_SECONDS = 60  # for a move with no limit
_DEFAULT_MEGABYTES = 2048


class Bot:
    """A bot that plays in a process of its own, with its folder as the working one and first on its path.

    `source` is like "team-a/bot.py:bot", or "module:function" for a module that the current folder can
    import. "bot.py" and ":bot" may be left out. The file may be a notebook, of which only the statements run
    that the bot depends on. The name is made of the folder, file and function unless `name` is given. Holding
    more than `megabytes` of memory forfeits a game.

    This contains accidents. It is no sandbox: the code can do all that you can.
    """

    def __init__(
        self, source: str | os.PathLike[str], *, name: str | None = None, megabytes: int = _DEFAULT_MEGABYTES
    ) -> None:
        if not isinstance(source, str | os.PathLike):
            raise TypeError(f"Bot takes a place like 'team-a/bot.py:bot', not {source!r:.60}.")
        text = os.fspath(source)
        named = re.fullmatch(r"(.+):(\w+)", text)
        place, self._function = named.groups() if named else (text, _DEFAULT_NAME)
        path = Path(place).expanduser()
        looks_like_module = path.suffix not in BOT_SUFFIXES and re.fullmatch(r"\w+(\.\w+)*", place)
        if named and looks_like_module and not _holds_bot(path, self._function):
            self._folder = Path.cwd().resolve()
            self._module = place
            folder = ""
        else:
            path = path if path.suffix in BOT_SUFFIXES else _bot_file_in(path, self._function)
            if not path.is_file():
                raise FileNotFoundError(f"There is no file {path.absolute()} to take a bot from.")
            self._folder = path.parent.resolve()
            self._module = path.name
            folder = self._folder.name if path.parent.parts else ""
        self.name = self._name_from_source(folder) if name is None else str(name)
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
        """The `source` that names this bot in full, with an absolute path if it is a file."""
        if not self._module.endswith(BOT_SUFFIXES):
            return f"{self._module}:{self._function}"
        return f"{(self._folder / self._module).as_posix()}:{self._function}"

    def _name_from_source(self, folder: str) -> str:
        """A name like folder/file:function, without the parts that are only called `bot`."""
        stem = Path(self._module).stem if self._module.endswith(BOT_SUFFIXES) else self._module
        file = "" if stem == _DEFAULT_NAME else stem
        function = "" if self._function == _DEFAULT_NAME else self._function
        if not folder:
            return function or file or self._folder.name or _DEFAULT_NAME
        name = f"{folder}/{file}" if file else folder
        return f"{name}:{function}" if function else name


def _bot_file_in(folder: Path, function: str) -> Path:
    """A folder's bot.py or bot.ipynb, or else its one notebook with that function. It may not exist."""
    usual = [folder / f"{_DEFAULT_NAME}{suffix}" for suffix in BOT_SUFFIXES]
    files = [file for file in usual if file.is_file()][:1]
    files = files or sorted(file for file in folder.glob("*.ipynb") if not is_litter(file.name))
    if len(files) > 1:
        files = [file for file in files if defines_bot(file, function)] or files
    if len(files) > 1:
        names = ", ".join(file.name for file in files)
        raise ValueError(f"{folder} has several notebooks. Name one of them: {names}.")
    return (files or usual)[0]


def _holds_bot(folder: Path, function: str) -> bool:
    """Whether `folder` has a bot's file, and is no Python package."""
    return not (folder / "__init__.py").exists() and _bot_file_in(folder, function).is_file()


class _ProcessPool:
    """A bot's processes. They are used again, since starting one takes longer than most games."""

    def __init__(self) -> None:
        self.idle: list[BotProcess] = []
        # A start that hung, with what it printed. It is not waited for a second time.
        self.hung_start: tuple[OutOfTime, str] | None = None
        self._all: set[BotProcess] | None = set()  # None once it is closed
        self._lock = Lock()

    @property
    def is_closed(self) -> bool:
        return self._all is None

    def start(self, bot: Bot) -> BotProcess:
        """Start a process for `bot`. Raises Stopped if the pool is closed."""
        with self._lock:
            if self._all is None:
                raise Stopped
            process = BotProcess(bot._folder, bot.megabytes)
            self._all.add(process)
            return process

    def end(self, process: BotProcess) -> None:
        """Kill one process, and forget it."""
        process.kill()
        with self._lock:
            if self._all is not None:
                self._all.discard(process)

    def close(self) -> None:
        """Kill every process, idle or not, and start no more."""
        with self._lock:
            started = self._all or set()
            self._all = None
        for process in started:
            process.kill()


class BotPlayer(Player):
    """A Bot as a player.

    With `shares`, the players that it makes for games borrow its processes, and it must be closed.
    """

    def __init__(self, bot: Bot, seed: str | None = None, *, shares: bool = True) -> None:
        self.bot = bot
        self.name = bot.name
        self.level = None
        self._seed = seed
        self._shares = shares
        self._pool = _ProcessPool()
        self._borrows_pool = False
        # Between moves: the process that plays this game, and the rules that it has begun with.
        self._held: tuple[BotProcess, Rules] | None = None

    def ready(self, position: Position, stop: Event | None) -> Steps[None]:
        yield from self._taking_process(position.rules, keep=True)

    def move(self, position: Position, limit: Limit, stop: Event | None) -> Steps[Move]:
        process = yield from self._taking_process(position.rules)
        with self._guarding(process, self._pool):
            move, self.took = yield from process.moving(position, limit.seconds or _DEFAULT_SECONDS)
        self._held = process, position.rules
        return move

    def for_game(self, seed: str) -> Player:
        player = BotPlayer(self.bot, seed)
        if self._shares:
            player._pool = self._pool
            player._borrows_pool = True
        return player

    def close(self) -> None:
        """Kill its processes, or if they are borrowed, hand back the one that it holds."""
        held, self._held = self._held, None
        if not self._borrows_pool:
            pool, self._pool = self._pool, _ProcessPool()
            pool.close()
        elif held:
            self._pool.idle.append(held[0])

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle_player, (self.bot,)

    def _taking_process(self, rules: Rules, *, keep: bool = False) -> Steps[BotProcess]:
        """A process that has begun a game under `rules`: the one that this player holds, or a free one.

        Unless asked to `keep` it, the player lets go of it, so that a cancelled move and the next never share
        one.
        """
        pool = self._pool
        held, self._held = self._held, None
        with self._guarding(None, pool):
            process = held[0] if held else (yield from self._free_process(pool))
        if not held or held[1] != rules:
            with self._guarding(process, pool):
                yield from process.beginning(rules, self._seed)
        self._held = (process, rules) if keep else None
        return process

    def _free_process(self, pool: _ProcessPool) -> Steps[BotProcess]:
        """An idle process, or else a new one with the bot loaded."""
        if pool.hung_start:
            timeout, self.output = pool.hung_start
            raise timeout
        try:
            return pool.idle.pop()
        except IndexError:
            process = pool.start(self.bot)
        with self._guarding(process, pool):
            try:
                yield from process.loading(self.bot._module, self.bot._function)
            except OutOfTime as error:
                pool.hung_start = error, process.output()
                raise
        return process

    @contextmanager
    def _guarding(self, process: BotProcess | None, pool: _ProcessPool) -> Iterator[None]:
        """Note what `process` prints within this, and kill it if anything goes wrong.

        A BotError becomes the player's fault, unless we had closed the pool first.
        """
        try:
            yield
        except BaseException as error:
            if process:
                self.output = process.output()
                pool.end(process)
            if not isinstance(error, BotError):
                raise
            raise (Stopped if pool.is_closed else PlayerFault) from error
        if process:
            self.output = process.output()


def _unpickle_player(bot: Bot) -> BotPlayer:
    """A BotPlayer for another process or machine.

    Nobody would close it, so each game ends its own process.
    """
    return BotPlayer(bot, shares=False)
