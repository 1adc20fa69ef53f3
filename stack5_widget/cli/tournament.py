"""`stack5 tournament`: finds the bots in a folder of submissions, and has them play one another."""

import argparse
import re
import sys
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from ..storage.decoding import decode
from ..storage.folders import files_in, is_litter
from ..text import name_key
from .console import check_output, complain, deliver

if TYPE_CHECKING:
    from ..players import PlayerLike
    from ..tournaments.tournament import Tournament

TOURNAMENT_FILE = "tournament.json"
_DEFAULT_SECONDS = 1.0  # so that one hanging bot costs a class little
_BOT_DEFINITION = re.compile(
    r"^\s*(?:(?:def|class)\s+bot\b|bot\s*[=:]|from\s.*\bimport\b.*\bbot\b)", re.MULTILINE
)
_NEAR_MISSES = (".py", ".pyw", ".zip", ".ipynb")  # suffixes of files that were probably meant as a bot


def run_tournament(options: argparse.Namespace) -> int:
    """Run a tournament between the bots in a folder, and report on each."""
    from ..players import Bot

    check_output(options, report=True)
    files = submissions(options.folder)
    players: dict[str, PlayerLike] = {f"Level {level:g}": level for level in options.level}
    players |= {name: Bot(file) for name, file in files.items()}
    event = _open_tournament(options, players)
    _warn_of_changed_bots(event, files, options.folder)
    _follow_folder(event, players)
    try:
        event.play(progress=sys.stderr.isatty())
    except ValueError:
        deliver(event, options.output)
        raise
    if not event.complete:  # a partial report would stand in the next run's way
        print("Interrupted. Run this again, without --afresh, and it goes on.", file=sys.stderr)
    return deliver(event, options.output if event.complete else None)


def _open_tournament(options: argparse.Namespace, players: "dict[str, PlayerLike]") -> "Tournament":
    """The tournament that is saved in the folder, or a new one. --afresh puts the saved one aside."""
    from ..tournaments.tournament import tournament

    file = options.folder / TOURNAMENT_FILE
    settings = {
        name: getattr(options, name) for name in ("rounds", "seed", "cycles", "seconds", "nodes", "lang")
    }
    open_it = partial(tournament, system="swiss" if options.rounds else None, file=file, **settings)
    if file.exists() and not options.afresh:
        print(f"Going on with {file}. To start again, add --afresh.", file=sys.stderr)
        try:
            return open_it()
        except ValueError as error:
            raise ValueError(str(error).replace("name another file", "add --afresh")) from None
    if len(players) < 2:
        raise ValueError(f"{options.folder} holds too few bots. Each is a .py file, or a folder with bot.py.")
    seconds = _DEFAULT_SECONDS if options.seconds is None else options.seconds
    open_it = partial(open_it, players, seconds=seconds)
    if not options.rounds:
        open_it = partial(open_it, system="round-robin", cycles=options.cycles or 2)
    if file.exists():
        open_it(file=None)  # wrong arguments must leave the old one where it is
        names = (file.with_stem(f"{file.stem}-{number}") for number in count(1))
        kept = file.replace(next(name for name in names if not name.exists()))
        print(f"The last tournament is kept as {kept}.", file=sys.stderr)
    return open_it()


def _warn_of_changed_bots(event: "Tournament", files: dict[str, Path], folder: Path) -> None:
    """Warn of each bot that has played, and whose files are newer than the saved tournament."""
    state = event._ledger.state
    written = (folder / TOURNAMENT_FILE).stat().st_mtime
    played = {name for fixture in state.fixtures if fixture._is_begun for name in fixture._names}
    for name, file in files.items():
        if file.parent == folder:
            own = [file]
        else:
            own = [each for each in files_in(file.parent) if each.suffix == ".py"]
        if name in played and any(each.stat().st_mtime > written for each in own):
            complain(f"{name} has changed, but its games stay. To play them again, add --afresh.", "warning")


def _follow_folder(event: "Tournament", players: "dict[str, PlayerLike]") -> None:
    """Make the entrants match the folder: withdraw the bots that are gone, and add the new ones.

    Withdrawals come first, so that no newcomer is paired with a bot that is gone.
    """
    state = event._ledger.state
    here = set(map(state.find, players))
    for entrant in state.entrants.values():
        if entrant.bot and not entrant.withdrawn and entrant not in here:
            complain(
                f"{entrant.name} is no longer in the folder as a bot, and has been withdrawn.", "warning"
            )
            event.withdraw(entrant.name)
    for name, player in players.items():
        known = state.find(name)
        if not known or known.bot:
            event.add(player, name)
        if not known and event.complete:
            complain(f"{name} has come after the last round. Raise --rounds, or add --afresh.", "warning")


def submissions(folder: Path) -> dict[str, Path]:
    """The file of each bot in `folder`, by its player's name. Warns of whatever it leaves out."""
    if not folder.is_dir():
        raise NotADirectoryError(f"There is no folder {folder}.")
    paths = sorted(
        path for path in folder.iterdir() if not (is_litter(path.name) or path.name.startswith("__"))
    )
    folder_names = {name_key(path.name) for path in paths if path.is_dir()}
    found: dict[str, Path] = {}
    for path in paths:
        file = _bot_in_folder(path) if path.is_dir() else _loose_bot(path)
        if file is None:
            continue
        # A file keeps its .py if a folder has its name.
        name = path.name if path.is_dir() or name_key(path.stem) in folder_names else path.stem
        for other, other_file in found.items():
            if name_key(other) == name_key(name):
                raise ValueError(f"{other_file} and {file} would have the same name. Rename one of them.")
        found[name] = file
    return found


def _bot_in_folder(folder: Path) -> Path | None:
    """The one bot in a player's folder, or None with a warning.

    An unpacked archive often has one folder more, and the file may have any name.
    """
    files = [*folder.glob("bot.py")] or [*folder.glob("*/bot.py")] or [*folder.glob("*.py")]
    if len(files) > 1:
        files = [file for file in files if _defines_bot(file)]
    if len(files) == 1:
        return files[0]
    complain(f"{folder.name} is left out: it has {'several bots' if files else 'no bot.py'}.", "warning")
    return None


def _loose_bot(file: Path) -> Path | None:
    """`file` if it is a bot. Otherwise None, with a warning if it may have been meant as one."""
    if file.suffix == ".py" and not _is_helper(file):
        return file
    if file.suffix == ".py":
        complain(f"{file.name} is left out: another file imports it, and it has no bot.", "warning")
    elif file.suffix.lower() in _NEAR_MISSES:
        complain(f"{file.name} is left out: a bot is a .py file, or a folder with bot.py.", "warning")
    return None


def _is_helper(file: Path) -> bool:
    """Whether `file` has no bot, and a file beside it imports it."""
    if _defines_bot(file):
        return False
    imports = re.compile(rf"^\s*(?:from|import)\s+{re.escape(file.stem)}\b", re.MULTILINE)
    neighbours = (other for other in file.parent.glob("*.py") if other.is_file())
    return any(imports.search(decode(other.read_bytes())) for other in neighbours)


def _defines_bot(file: Path) -> bool:
    return _BOT_DEFINITION.search(decode(file.read_bytes())) is not None
