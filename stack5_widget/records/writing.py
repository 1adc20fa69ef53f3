"""Writing whole files of games."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

from ..runtime.files import File, suffix_of, write_atomically
from .errors import OutOfStep, Words
from .game import Game
from .given import as_games, chosen
from .notation.writer import record_text, within_limit
from .sources.packing import gzipped
from .tables.writer import table_chunks

SEPARATORS = {".csv": ",", ".tsv": "\t"}
WORKBOOK, GZIP = ".xlsx", ".gz"
NOT_OURS = (".xls", ".xlsm", ".xlsb", ".ods", ".docx", ".pdf", ".png", ".gif", ".html", ".ipynb", ".zip")


def write_games(file: File, games: Game | Iterable[Game]) -> None:
    """Write a record; a table if the name ends in .csv, .tsv or .xlsx. With .gz after that, it is packed.

    A file at a path is replaced only once the new one is whole, so `games` may come from that very file.
    Raises ValueError for a game that could not be read again.
    """
    suffix = check_suffix(file)
    if isinstance(games, str | os.PathLike):
        raise TypeError(f"write_games takes the file first and then the games, not {games!r:.60}.")
    if suffix_of(file) in (WORKBOOK, GZIP) and getattr(file, "encoding", None):
        raise TypeError(f"A {suffix_of(file)} file is not text. Open it with 'wb', or give its path.")
    with _saving(chosen(games), file) as each:
        chunks = _chunks(each, suffix)
        write_atomically(file, gzipped(chunks) if suffix_of(file) == GZIP else chunks)


def _chunks(games: Iterable[Game], suffix: str) -> Iterator[bytes]:
    if suffix == WORKBOOK:
        from .tables.workbook import workbook_chunks

        return workbook_chunks(games)
    if suffix in SEPARATORS:
        return table_chunks(games, SEPARATORS[suffix])
    return (b"\n" * (n > 1) + within_limit(record_text(game), n) for n, game in enumerate(games, 1))


def _saving(games: Any, file: File) -> AbstractContextManager[Iterable[Game]]:
    """A collection that reads from a file has a say in whether that file is written."""
    if not hasattr(games, "_saving"):
        home = home_of(games, file) if isinstance(games, list | tuple) else None
        return home.saving_these(file, list(as_games(games))) if home else nullcontext(as_games(games))
    return games._saving(file)  # type: ignore[no-any-return]


def home_of(games: Iterable[object], file: File) -> Any:
    """The store that has read any of these very games from `file`."""
    numbers_in = cache(lambda home: home.numbers_in(file))  # each call looks the path up
    origins = (game._origin for game in games if isinstance(game, Game) and game._receipt and game._origin)
    return next((home for home, number in origins if number in numbers_in(home)), None)


def check_keeping(file: File, games: Iterable[Game]) -> None:
    """A copy or a review of a collection's game must not take the place of a whole file of it."""
    origins = {game._origin for game in games if game._origin}
    for home in {home for home, _ in origins}:
        if lost := sum((home, number) not in origins for number in home.numbers_in(file)):
            raise OutOfStep(Words("would_drop", file=os.path.basename(str(file)), count=lost))


def is_table(file: File) -> bool:
    """Whether games saved under this name become rows."""
    return check_suffix(file) in (*SEPARATORS, WORKBOOK)


def check_suffix(file: File) -> str:
    """The name's ending before any .gz, unless it promises a kind of file that games are not saved as."""
    suffix = whole = suffix_of(file)
    if suffix == GZIP:
        name = file if isinstance(file, str | os.PathLike) else file.name
        suffix = suffix_of(os.fspath(name)[: -len(GZIP)])
        whole = suffix + GZIP
    if suffix in NOT_OURS or whole in (WORKBOOK + GZIP, GZIP * 2, ".tar.gz"):
        raise ValueError(f"Games are saved as .s5, .csv, .tsv, .xlsx or .s5.gz, not as {whole}.")
    return suffix
