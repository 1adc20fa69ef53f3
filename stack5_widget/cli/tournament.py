import argparse
import sys
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from ..storage.folders import files_in
from .console import check_output, complain, deliver
from .submissions import submissions

if TYPE_CHECKING:
    from ..players import PlayerLike
    from ..tournaments.tournament import Tournament

FILE = "tournament.json"
_USUAL_SECONDS = 1.0  # so that one hanging bot costs a class little


def run(options: argparse.Namespace) -> int:
    """Run a tournament between the bots in a folder, and report on each."""
    from ..players import Bot

    check_output(options, report=True)
    files = submissions(options.folder)
    players: dict[str, PlayerLike] = {f"Level {level:g}": level for level in options.level}
    players |= {name: Bot(file) for name, file in files.items()}
    cup = _opened(options, players)
    _note_changes(cup, files, options.folder)
    _follow_folder(cup, players)
    try:
        cup.play(progress=sys.stderr.isatty())
    except ValueError:
        deliver(cup, options.output)
        raise
    if not cup.complete:  # a partial report would stand in the next run's way
        print("Interrupted. Run this again, without --afresh, and it goes on.", file=sys.stderr)
    return deliver(cup, options.output if cup.complete else None)


def _opened(options: argparse.Namespace, players: "dict[str, PlayerLike]") -> "Tournament":
    from ..tournaments.tournament import tournament

    file = options.folder / FILE
    settings = {
        name: getattr(options, name) for name in ("rounds", "seed", "cycles", "seconds", "nodes", "lang")
    }
    opening = partial(tournament, system="swiss" if options.rounds else None, file=file, **settings)
    if file.exists() and not options.afresh:
        print(f"Going on with {file}. To start again, add --afresh.", file=sys.stderr)
        try:
            return opening()
        except ValueError as error:
            raise ValueError(str(error).replace("name another file", "add --afresh")) from None
    if len(players) < 2:
        raise ValueError(f"{options.folder} holds too few bots. Each is a .py file, or a folder with bot.py.")
    opening = partial(
        opening, players, seconds=_USUAL_SECONDS if options.seconds is None else options.seconds
    )
    if not options.rounds:
        opening = partial(opening, system="round-robin", cycles=options.cycles or 2)
    if file.exists():
        opening(file=None)  # wrong arguments must leave the old one where it is
        names = (file.with_stem(f"{file.stem}-{number}") for number in count(1))
        kept = file.replace(next(name for name in names if not name.exists()))
        print(f"The last tournament is kept as {kept}.", file=sys.stderr)
    return opening()


def _note_changes(cup: "Tournament", files: dict[str, Path], folder: Path) -> None:
    state, written = cup._ledger.state, (folder / FILE).stat().st_mtime
    played = {name for fixture in state.fixtures if fixture._is_begun for name in fixture._names}
    for name, file in files.items():
        own = (
            [file]
            if file.parent == folder
            else [each for each in files_in(file.parent) if each.suffix == ".py"]
        )
        if name in played and any(each.stat().st_mtime > written for each in own):
            complain(f"{name} has changed, but its games stay. To play them again, add --afresh.", "warning")


def _follow_folder(cup: "Tournament", players: "dict[str, PlayerLike]") -> None:
    """A submission that is gone withdraws, before a new one could be paired with it."""
    state = cup._ledger.state
    here = set(map(state.find, players))
    for entrant in state.entrants.values():
        if entrant.bot and not entrant.withdrawn and entrant not in here:
            complain(
                f"{entrant.name} is no longer in the folder as a bot, and has been withdrawn.", "warning"
            )
            cup.withdraw(entrant.name)
    for name, player in players.items():
        if not (known := state.find(name)) or known.bot:
            cup.add(player, name)
        if not known and cup.complete:
            complain(f"{name} has come after the last round. Raise --rounds, or add --afresh.", "warning")
