"""Notices that a bot's code is no longer that with which it has played."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..storage.folders import files_in
from .state import Entrant, Fixture, State
from .versions import digest

_IMPORT = re.compile(rb"\b(?:from|import)\s+([\w., \t]+)")


def note_code(state: State, fixture: Fixture) -> None:
    """Remember the code of the fixture's bots, if this is their first game."""
    for name in fixture._names:
        entrant = state.entrants[name]
        if entrant.bot and not entrant.digest:
            state.entrants[name] = replace(entrant, digest=_digest_of(entrant))


def changed_bots(state: State, file: Path | None) -> list[str]:
    """The bots that have changed since their first game. In a `file` of format 1, only times can tell."""
    played = {name for fixture in state.fixtures if fixture._is_begun for name in fixture._names}
    changed = []
    for name, entrant in state.entrants.items():
        if name not in played or entrant.withdrawn or not entrant.bot:
            continue
        with suppress(OSError):
            if entrant.digest:
                has_changed = _digest_of(entrant) not in (entrant.digest, "")
            else:
                times = (each.stat().st_mtime for each in _files_of(entrant))
                has_changed = file is not None and max(times, default=0) > file.stat().st_mtime
            changed += [name] if has_changed else []
    return changed


def _digest_of(entrant: Entrant) -> str:
    """What stands for a bot's code, whatever its line ends. '' if that cannot be read."""
    with suppress(OSError):
        code = [file.read_bytes().splitlines() for file in _files_of(entrant)]
        return digest(code) if code else ""
    return ""


def _files_of(entrant: Entrant) -> list[Path]:
    """A bot's file, and the Python files beside it that it imports, directly or through those."""
    first = Path(entrant.bot.rpartition(":")[0])
    files = [first] if first.suffix == ".py" else []
    for file in files:  # which grows
        imported = b" ".join(_IMPORT.findall(file.read_bytes())).decode()
        for word in sorted(set(re.findall(r"\w{1,100}", imported))):
            package = first.parent / word
            found = files_in(package) if package.is_dir() else [package.with_suffix(".py")]
            files += [each for each in found if each.suffix == ".py" and each.is_file() and each not in files]
    return files
