"""The bytes of a whole file of games, in the format that its name asks for."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

from ..storage.files import File, suffix_of
from .game import Game
from .table_writer import row_of, table_chunks, workbook_chunks
from .writer import record_text, within_limit

SEPARATORS = {".csv": ",", ".tsv": "\t"}
WORKBOOK = ".xlsx"
GZIP = ".gz"
NOT_OURS = (".xls", ".xlsm", ".xlsb", ".ods", ".docx", ".pdf", ".png", ".gif", ".html", ".ipynb", ".zip")
RECORD_START = b'[Format "1"]'  # of each game that we write


def check_target(file: File) -> None:
    """Raise if games cannot be saved under this name, or into this open file."""
    check_suffix(file)
    if suffix_of(file) in (WORKBOOK, GZIP) and getattr(file, "encoding", None):
        raise TypeError(f"A {suffix_of(file)} file is not text. Open it with 'wb', or give its path.")


def chunks_of(games: Iterable[Game], file: File) -> Iterator[bytes]:
    """The bytes of `games` under the file's name, before any packing. A record comes a game at a time."""
    suffix = check_suffix(file)
    if suffix == WORKBOOK:
        return workbook_chunks(games)
    if suffix in SEPARATORS:
        return table_chunks(map(row_of, games), SEPARATORS[suffix])
    return _record_chunks(games)


def _record_chunks(games: Iterable[Game]) -> Iterator[bytes]:
    """Each game's record, with a blank line between games."""
    separator = b""
    for number, game in enumerate(games, 1):
        yield separator + within_limit(record_text(game), number)
        separator = b"\n"


def is_table(file: File) -> bool:
    """Whether games saved under this name become rows."""
    return check_suffix(file) in (*SEPARATORS, WORKBOOK)


def check_suffix(file: File) -> str:
    """The name's ending before any .gz. Raises ValueError for a kind of file that games are not saved as."""
    suffix = whole = suffix_of(file)
    if suffix == GZIP:
        name = file if isinstance(file, str | os.PathLike) else file.name
        suffix = suffix_of(os.fspath(name)[: -len(GZIP)])
        whole = suffix + GZIP
    if suffix in NOT_OURS or whole in (WORKBOOK + GZIP, GZIP * 2, ".tar.gz"):
        raise ValueError(f"Games are saved as .s5, .csv, .tsv, .xlsx or .s5.gz, not as {whole}.")
    return suffix
