"""Finds the bots in a folder of submissions, as pupils hand them in and learning platforms pack them."""

import os
import re
import tempfile
from collections import Counter
from hashlib import sha256
from pathlib import Path

from ..storage.archives import CHUNK, Allowance, member_name, opened_zip, unzipped
from ..storage.decoding import decode
from ..storage.folders import is_litter
from ..storage.platforms import sender_of
from ..text import name_key
from .console import complain

_UNPACKED = ".unpacked"  # hidden, so that it is not taken for a submission
_MOST_MEMBERS = 10_000
_BOT_DEFINITION = re.compile(
    r"^\s*(?:(?:def|class)\s+bot\b|bot\s*[=:]|from\s.*\bimport\b.*\bbot\b)", re.MULTILINE
)
_NEAR_MISSES = (".py", ".pyw", ".ipynb", ".7z", ".rar", ".gz")  # of files that were probably meant as a bot


class _NoBot(Exception):
    """A submission cannot be entered. The text says why."""


def submissions(folder: Path) -> dict[str, Path]:
    """The file of each bot in `folder`, by its player's name. Warns of whatever it leaves out."""
    if not folder.is_dir():
        raise NotADirectoryError(f"There is no folder {folder}.")
    paths = sorted(
        path for path in folder.iterdir() if not (is_litter(path.name) or path.name.startswith("__"))
    )
    bots: dict[Path, Path] = {}
    for path in paths:
        try:
            file = _bot_in(path)
            bots |= {path: file} if file else {}
        except _NoBot as cause:
            complain(f"{path.name} is left out: {cause}.", "warning")
    found: dict[str, Path] = {}
    taken: dict[str, Path] = {}
    for path, name in _names_of(list(bots)).items():
        other = taken.setdefault(name_key(name), path)
        if other != path:
            raise ValueError(f"{other} and {path} would have the same name. Rename one of them.")
        found[name] = bots[path]
    return found


def submission_of(bot: Path, folder: Path) -> str:
    """The name of the file or folder in `folder` that a bot came from, or '' if it lies elsewhere."""
    path, folder = bot.resolve(), folder.resolve()
    steps = path.relative_to(folder).parts if path.is_relative_to(folder) else ()
    return next((step for step in steps if step != _UNPACKED), "")


def _names_of(paths: list[Path]) -> dict[Path, str]:
    """Each submission's player: whom a platform names in it, or else the file or folder itself.

    Namesakes get the platform's number. Where that is not enough, they keep their files' whole names.
    """

    def choices(path: Path) -> list[str]:
        sender = sender_of(path.name)
        if sender:
            return [
                sender.name,
                f"{sender.name} ({sender.number})" if sender.number else path.name,
                path.name,
            ]
        return [path.name if path.is_dir() else path.stem, path.name, path.name]

    options = {path: choices(path) for path in paths}
    names = {path: own[0] for path, own in options.items()}
    for choice in (1, 2):
        counts = Counter(map(name_key, names.values()))
        names |= {path: options[path][choice] for path, name in names.items() if counts[name_key(name)] > 1}
    return names


def _bot_in(path: Path) -> Path | None:
    """The bot of a file or folder that was handed in. None if it cannot have been meant as one."""
    shelf = path.parent / _UNPACKED / path.name
    if path.is_dir():
        archives = [file for file in path.iterdir() if _is_zip(file) and not is_litter(file.name)]
        if not archives or any(file.name == "bot.py" or _defines_bot(file) for file in _candidates(path)):
            return _bot_in_folder(path)
        if archives[1:]:
            raise _NoBot("it has several zip files")
        return _bot_in_folder(_unpacked(archives[0], shelf))
    if _is_zip(path):
        if path.with_suffix("").is_dir():
            raise _NoBot("the folder of that name plays instead")
        return _bot_in_folder(_unpacked(path, shelf))
    if path.suffix == ".py":
        if _is_helper(path):
            raise _NoBot("another file imports it, and it has no bot")
        return path
    if path.suffix.lower() in _NEAR_MISSES:
        raise _NoBot("a bot is a .py file, or a folder or a zip with bot.py")
    return None


def _bot_in_folder(folder: Path) -> Path:
    """The one bot in a player's folder."""
    files = _candidates(folder)
    if len(files) > 1:
        files = [file for file in files if _defines_bot(file)]
    if len(files) != 1:
        raise _NoBot(f"it has {'several bots' if files else 'no bot.py'}")
    return files[0]


def _candidates(folder: Path) -> list[Path]:
    """The files that may be a folder's bot. Packing adds folders, and the file may have any name."""
    for pattern in ("bot.py", "*/bot.py", "*.py", "*/*/bot.py", "*/*.py"):
        found = (file for file in folder.glob(pattern) if file.is_file())
        files = [file for file in found if not is_litter(str(file.relative_to(folder)))]
        if "/" in pattern and not pattern.endswith("bot.py"):  # so deep, a stray script is no player
            files = [file for file in files if _defines_bot(file)]
        if files:
            return files
    return []


def _is_zip(file: Path) -> bool:
    return file.suffix.lower() == ".zip" and file.is_file()


def _unpacked(archive: Path, shelf: Path) -> Path:
    """A folder in `shelf` with the zip's files. It is named by the content, so a new zip gets a new one."""
    allowance = Allowance()
    content = sha256()
    try:
        with archive.open("rb") as file:
            for chunk in allowance.earning(iter(lambda: file.read(CHUNK), b"")):
                content.update(chunk)
        folder = shelf / content.hexdigest()[:12]
        if not folder.is_dir():
            shelf.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=shelf) as draft:
                _unpack(archive, allowance, Path(draft, "files"))
                os.replace(Path(draft, "files"), folder)
    except (OSError, ValueError) as error:
        raise _NoBot(f"{archive.name} cannot be unpacked. {str(error).rstrip('.')}") from None
    return folder


def _unpack(archive: Path, allowance: Allowance, folder: Path) -> None:
    """Write a zip's files into a new folder, within the limits of every archive that we read."""
    folder.mkdir()
    with archive.open("rb") as file, opened_zip(file, allowance) as opened:
        if len(opened.infolist()) > _MOST_MEMBERS:
            raise ValueError(f"It has more than {_MOST_MEMBERS:,} files.")
        for member in opened.infolist():
            name = member_name(member)
            target = (folder / name).resolve()
            if not target.is_relative_to(folder.resolve()):
                raise ValueError(f"{name!r:.60} would lie outside its folder.")
            if not (name.endswith("/") or is_litter(name)):
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("wb") as copy:
                    copy.writelines(unzipped(opened, member))


def _is_helper(file: Path) -> bool:
    """Whether `file` has no bot, and a file beside it imports it."""
    if _defines_bot(file):
        return False
    imports = re.compile(rf"^\s*(?:from|import)\s+{re.escape(file.stem)}\b", re.MULTILINE)
    neighbours = (other for other in file.parent.glob("*.py") if other.is_file())
    return any(imports.search(decode(other.read_bytes())) for other in neighbours)


def _defines_bot(file: Path) -> bool:
    return _BOT_DEFINITION.search(decode(file.read_bytes())) is not None
