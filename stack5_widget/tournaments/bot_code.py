"""Notices that a bot's code is no longer that with which it has played."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..players.bot_files import BOT_SUFFIXES, code_in
from ..storage.folders import files_in
from .state import Entrant, Fixture, State
from .versions import digest

_IMPORT = re.compile(rb"\b(?:from|import)\s+([\w., \t]+)")
_OTHER_CODE = "unknown"  # a digest that no code has


def note_code(state: State, fixture: Fixture) -> None:
    """Remember the code of the fixture's bots, if this is their first game."""
    for name in fixture._names:
        entrant = state.entrants[name]
        if entrant.bot and not entrant.digest:
            state.entrants[name] = replace(entrant, digest=_digest_of(entrant))


def note_code_by_times(state: State, file: Path) -> None:
    """Remember the code of the bots that have played in a `file` of format 1, which has no digests.

    Only the files' times tell whether it is still that code, and only until `file` is next written.
    """
    for entrant in _bots_that_played(state):
        with suppress(OSError):
            times = [each.stat().st_mtime for each in _files_of(entrant)]
            is_newer = max(times, default=0) > file.stat().st_mtime
            code = _OTHER_CODE if is_newer else _digest_of(entrant)
            state.entrants[entrant.name] = replace(entrant, digest=code)


def changed_bots(state: State) -> list[str]:
    """The bots that are still in, and have changed since their first game."""
    known = [entrant for entrant in _bots_that_played(state) if entrant.digest and not entrant.withdrawn]
    return [entrant.name for entrant in known if _digest_of(entrant) not in (entrant.digest, "")]


def _bots_that_played(state: State) -> list[Entrant]:
    played = {name for fixture in state.fixtures if fixture._is_begun for name in fixture._names}
    return [entrant for entrant in state.entrants.values() if entrant.bot and entrant.name in played]


def _digest_of(entrant: Entrant) -> str:
    """What stands for a bot's code, whatever its line ends or outputs. '' if that cannot be read."""
    with suppress(OSError):
        code = [code_in(file).splitlines() for file in _files_of(entrant)]
        return digest(code) if code else ""
    return ""


def _files_of(entrant: Entrant) -> list[Path]:
    """A bot's file, and the Python files beside it that it imports, directly or through those."""
    first = Path(entrant.bot.rpartition(":")[0])
    files = [first] if first.suffix in BOT_SUFFIXES else []
    for file in files:  # which grows
        imported = b" ".join(_IMPORT.findall(code_in(file))).decode()
        for word in sorted(set(re.findall(r"\w{1,100}", imported))):
            package = first.parent / word
            found = files_in(package) if package.is_dir() else [package.with_suffix(".py")]
            files += [each for each in found if each.suffix == ".py" and each.is_file() and each not in files]
    return files
