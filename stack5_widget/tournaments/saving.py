"""Saves a tournament as a page, a copy or its games, and destroys nothing that was there."""

import os
import re
from functools import partial
from pathlib import Path

from ..collection.saving import write_games
from ..records.writing import is_table
from ..storage.copies import write_keeping
from ..storage.files import File, real_path, suffix_of
from .file import file_bytes, read_state
from .ledger import Ledger
from .sheets import as_page
from .state import State
from .versions import digest

# A page's last line: how many games had begun, and a digest of the tournament and of all that stands above.
_PAGE_MARK = re.compile(rb"<!-- stack5 ([0-9]{1,9}) ([0-9a-f]+) -->\n\Z")
_LARGEST_PAGE = 50_000_000  # bytes


def save_as(file: File, ledger: Ledger, lang: str) -> None:
    """Write what the file's ending asks for. Only this tournament's own earlier export is replaced unkept."""
    state = ledger.state
    suffix = suffix_of(file)
    path = real_path(file) if isinstance(file, str | os.PathLike) else None
    if path and path == ledger.path:
        if suffix != ".json":
            raise ValueError(f"{file} holds the tournament itself. Choose another name.")
        with ledger.changing():  # which undoes no result that another process enters meanwhile
            return
    if suffix == ".pdf":
        raise ValueError("To print a tournament, save it as .html and open that in a browser.")
    if suffix in (".html", ".htm"):
        page = as_page(state, lang)
        mark = f"<!-- stack5 {_games_begun(state)} {_page_digest(state, page)} -->\n"
        write_keeping(file, page + mark.encode(), loses_nothing=partial(_is_earlier_page, state))
    elif suffix == ".json":
        content = file_bytes(state, path.parent if path else Path.cwd())
        write_keeping(file, content, loses_nothing=partial(_is_earlier_copy, state))
    else:
        write_games(file, state.games(open_too=is_table(file)))


def _games_begun(state: State) -> int:
    """How many games have, or once had, moves or a result."""
    return sum(bool(fixture._is_begun or fixture.earlier) for fixture in state.fixtures)


def _page_digest(state: State, page: bytes) -> str:
    return digest(state.id, state.seed, list(state.entrants)[:2], page)


def _is_earlier_page(state: State, path: Path) -> bool:
    """Whether the file is a page of this tournament, from no later than now, that nobody has edited."""
    content = path.read_bytes() if path.stat().st_size <= _LARGEST_PAGE else b""
    mark = _PAGE_MARK.search(content)
    if not mark:
        return False
    is_ours = mark[2].decode() == _page_digest(state, content[: mark.start()])
    return is_ours and int(mark[1]) <= _games_begun(state)


def _is_earlier_copy(state: State, path: Path) -> bool:
    """Whether the file holds this tournament, with no player, result or game that it lacks today."""
    old = read_state(path)
    is_same_event = (old.id, old.seed, old.system) == (state.id, state.seed, state.system)
    if not (is_same_event and old.entrants.keys() <= state.entrants.keys()):
        return False
    return {fixture for fixture in old.fixtures if fixture._is_begun} <= set(state.fixtures)
