"""Finds the bots in a folder of submissions, and says what it leaves out."""

import re
from pathlib import Path

from ..storage.folders import is_litter
from ..text import name_key
from .console import complain

_DEFINES_BOT = re.compile(
    rb"^\s*(?:(?:def|class)\s+bot\b|bot\s*[=:]|from\s.*\bimport\b.*\bbot\b)", re.MULTILINE
)
_NEAR_MISSES = (".py", ".pyw", ".zip", ".ipynb")


def submissions(folder: Path) -> dict[str, Path]:
    """Each player's file."""
    if not folder.is_dir():
        raise NotADirectoryError(f"There is no folder {folder}.")
    paths = sorted(
        path for path in folder.iterdir() if not (is_litter(path.name) or path.name.startswith("__"))
    )
    folders = {name_key(path.name) for path in paths if path.is_dir()}
    found: dict[str, Path] = {}
    for path in paths:
        if file := _bot_in(path) if path.is_dir() else _bot_at(path):
            name = path.name if path.is_dir() or name_key(path.stem) in folders else path.stem
            if twin := next((found[other] for other in found if name_key(other) == name_key(name)), None):
                raise ValueError(f"{twin} and {file} would have the same name. Rename one of them.")
            found[name] = file
    return found


def _bot_in(folder: Path) -> Path | None:
    """An unpacked archive often has one folder more, and the file may have any name."""
    files = [*folder.glob("bot.py")] or [*folder.glob("*/bot.py")] or [*folder.glob("*.py")]
    if files[1:]:
        files = [file for file in files if _DEFINES_BOT.search(file.read_bytes())]
    if len(files) == 1:
        return files[0]
    complain(f"{folder.name} is left out: it has {'several bots' if files else 'no bot.py'}.", "warning")
    return None


def _bot_at(file: Path) -> Path | None:
    if file.suffix == ".py" and not _is_helper(file):
        return file
    if file.suffix == ".py":
        complain(f"{file.name} is left out: another file imports it, and it has no bot.", "warning")
    elif file.suffix.lower() in _NEAR_MISSES:
        complain(f"{file.name} is left out: a bot is a .py file, or a folder with bot.py.", "warning")
    return None


def _is_helper(file: Path) -> bool:
    imports = re.compile(rf"^\s*(?:from|import)\s+{re.escape(file.stem)}\b", re.MULTILINE)
    others = (other.read_text("utf-8", "replace") for other in file.parent.glob("*.py") if other.is_file())
    return not _DEFINES_BOT.search(file.read_bytes()) and any(map(imports.search, others))
