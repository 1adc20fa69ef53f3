"""Finds the bots in a folder of submissions, as pupils hand them in and learning platforms pack them."""

import os
import re
import tempfile
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ..storage.archives import CHUNK, Allowance, member_name, opened_zip, unzipped
from ..storage.decoding import decode
from ..storage.folders import is_litter
from ..storage.platforms import sender_of
from ..text import name_key
from .bot_files import BOT_SUFFIXES, code_in, defines_bot
from .notebook.cells import NotebookError, code_cells

_UNPACKED = ".unpacked"  # hidden, so that it is not taken for a submission
_MOST_MEMBERS = 10_000
_WHAT_A_BOT_IS = "a bot is a .py file or a notebook, or a folder or a zip with one"
# Where a folder's bot is looked for, in this order.
_PLACES = (
    *("bot.py", "*/bot.py", "*.py", "bot.ipynb", "*.ipynb"),
    *("*/*/bot.py", "*/*.py", "*/bot.ipynb", "*/*.ipynb", "*/*/*.ipynb"),
)
_NEAR_MISSES = (".py", ".pyw", ".ipynb", ".7z", ".rar", ".gz")  # of files that were probably meant as a bot
_DOCUMENTS = (".pdf", ".docx", ".odt")  # a printed notebook, or just as well the teacher's task


class Submission(NamedTuple):
    """A file or folder that was handed in, with its player's name, and its bot's file or else the `problem`.

    What is only a part or a copy of another submission has no name.
    """

    name: str
    path: Path
    bot: Path | None
    problem: str = ""


class _NoBot(Exception):
    """A submission cannot be entered. The text says why."""


class _NoSubmission(_NoBot):
    """A file belongs to another submission, or may be nobody's."""


def submissions(folder: Path) -> list[Submission]:
    """All that was handed in to `folder`, in the order of the files' names. Zips are unpacked there."""
    if not folder.is_dir():
        raise NotADirectoryError(f"There is no folder {folder}.")
    paths = sorted(
        path for path in folder.iterdir() if not (is_litter(path.name) or path.name.startswith("__"))
    )
    found = [each for each in map(_examined, paths) if each]
    # A platform names whoever handed in only an essay, too. Beside a bot, such a file is of no interest.
    senders = {sender_of(each.path.name) for each in found}
    for path in paths:
        sender = sender_of(path.name)
        if sender and sender not in senders:
            senders.add(sender)
            found.append(Submission(path.name, path, None, _WHAT_A_BOT_IS))
    # Those with a bot are named first, so that no stray file changes a player's name.
    names = _names_of([each.path for each in found if each.bot])
    taken = set(map(name_key, names.values()))
    for path, name in _names_of([each.path for each in found if each.name and not each.bot]).items():
        names[path] = f"{name} (no bot)" if name_key(name) in taken else name
    return [
        each._replace(name=names.get(each.path, "")) for each in sorted(found, key=lambda each: each.path)
    ]


def _examined(path: Path) -> Submission | None:
    """The submission at `path`, under that name for now. None if it cannot have been meant as a bot."""
    try:
        bot = _bot_in(path)
        return Submission(path.name, path, bot) if bot else None
    except _NoSubmission as cause:
        return Submission("", path, None, str(cause))
    except (_NoBot, NotebookError, OSError) as cause:
        return Submission(path.name, path, None, str(cause))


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
        if not archives or any(file.name == "bot.py" or defines_bot(file) for file in _candidates(path)):
            return _bot_in_folder(path)
        if archives[1:]:
            raise _NoBot("it has several zip files")
        return _bot_in_folder(_unpacked(archives[0], shelf))
    if _is_zip(path):
        if path.with_suffix("").is_dir():
            raise _NoSubmission("the folder of that name plays instead")
        return _bot_in_folder(_unpacked(path, shelf))
    if path.suffix == ".py":
        if _is_helper(path):
            raise _NoSubmission("another file imports it, and it has no bot")
        return path
    if path.suffix == ".ipynb":
        return _checked_notebook(path)
    # A browser may have saved bot.py as bot.py.txt.
    if path.suffix.lower() in _NEAR_MISSES or Path(path.stem).suffix.lower() in BOT_SUFFIXES:
        raise _NoBot(_WHAT_A_BOT_IS)
    if path.suffix.lower() in _DOCUMENTS and not sender_of(path.name):
        raise _NoSubmission(_WHAT_A_BOT_IS)
    return None


def _bot_in_folder(folder: Path) -> Path:
    """The one bot in a player's folder."""
    files = _candidates(folder)
    if len(files) > 1:
        files = [file for file in files if defines_bot(file)]
    if len(files) > 1:
        raise _NoBot(f"it has several bots: {', '.join(sorted(file.name for file in files))}")
    if not files:
        raise _NoBot("it has no bot.py, and no other file or notebook that defines bot")
    return _checked_notebook(files[0]) if files[0].suffix == ".ipynb" else files[0]


def _checked_notebook(file: Path) -> Path:
    """`file`, if it defines a bot. Unlike a .py file it may well be the teacher's, and must not play then."""
    if not defines_bot(file):
        code_cells(file)  # which says so if it is damaged
        raise _NoBot(f"{file.name} has no function called bot")
    return file


def _candidates(folder: Path) -> list[Path]:
    """The files that may be a folder's bot. Packing adds folders, and the file may have any name."""

    def files(*patterns: str) -> list[Path]:
        found = (file for pattern in patterns for file in folder.glob(pattern) if file.is_file())
        return [file for file in found if not is_litter(str(file.relative_to(folder)))]

    for pattern in _PLACES:
        is_usual = pattern.endswith("bot.py")
        found = [file for file in files(pattern) if is_usual or defines_bot(file)]
        if found:
            return found
    # With no bot anywhere, a lone file is taken, so that its author learns what is wrong with it.
    return files("*.ipynb", "*/*.ipynb") or files("*.py")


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
    if defines_bot(file):
        return False
    imports = re.compile(rf"^\s*(?:from|import)\s+{re.escape(file.stem)}\b", re.MULTILINE)
    neighbours = (
        other for other in file.parent.iterdir() if other.suffix in BOT_SUFFIXES and other.is_file()
    )
    return any(imports.search(decode(code_in(other))) for other in neighbours)
