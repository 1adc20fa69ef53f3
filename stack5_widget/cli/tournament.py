"""`stack5 tournament`: has the bots in a folder of submissions play one another."""

import argparse
import sys
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from ..text import name_key
from .console import check_output, complain, deliver

if TYPE_CHECKING:
    from ..players import PlayerLike
    from ..tournaments.tournament import Tournament

TOURNAMENT_FILE = "tournament.json"
_DEFAULT_SECONDS = 1.0  # so that one hanging bot costs a class little


def run_tournament(options: argparse.Namespace) -> int:
    """Run a tournament between the bots in a folder, and report on each."""
    from ..players import Bot

    check_output(options, report=True)
    files = _bot_files(options.folder)
    if (options.folder / TOURNAMENT_FILE).exists() and not options.afresh:
        files = _as_entered(files, options.folder)
    players: dict[str, PlayerLike] = {f"Level {level:g}": level for level in options.level}
    players |= {name: Bot(file) for name, file in files.items()}
    event = _open_tournament(options, players)
    _follow_folder(event, players)
    try:
        event.play(progress=sys.stderr.isatty())
    except ValueError:
        deliver(event, options.output)
        raise
    if not event.complete:  # a partial report would stand in the next run's way
        print("Interrupted. Run this again, without --afresh, and it goes on.", file=sys.stderr)
    return deliver(event, options.output if event.complete else None)


def _bot_files(folder: Path) -> dict[str, Path]:
    """The file of each bot in `folder`, by its player's name. Warns of whatever it leaves out."""
    from ..players.submissions import submissions

    found = submissions(folder)
    taken: dict[str, Path] = {}
    for name, path, bot, problem in found:
        if not bot:
            complain(f"{path.name} is left out: {problem}.", "warning")
        elif taken.setdefault(name_key(name), path) != path:
            raise ValueError(
                f"{taken[name_key(name)]} and {path} would have the same name. Rename one of them."
            )
    return {each.name: each.bot for each in found if each.bot}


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
        raise ValueError(f"{options.folder} holds too few bots. Each is a .py file, a notebook or a folder.")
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


def _as_entered(files: dict[str, Path], folder: Path) -> dict[str, Path]:
    """The bots, each under the name with which its submission is in the saved tournament already.

    A namesake who hands in later would otherwise change that name.
    """
    from ..players.submissions import submission_of
    from ..tournaments.file import read_state

    entered = {
        submission_of(Path(entrant.bot.rpartition(":")[0]), folder): name
        for name, entrant in read_state(folder / TOURNAMENT_FILE).entrants.items()
        if entrant.bot
    }
    entered.pop("", None)
    renamed = {entered.get(submission_of(file, folder), name): file for name, file in files.items()}
    return renamed if len(renamed) == len(files) else files


def _follow_folder(event: "Tournament", players: "dict[str, PlayerLike]") -> None:
    """Make the entrants match the folder: withdraw the bots that are gone, and add the new ones.

    Withdrawals come first, so that no newcomer is paired with a bot that is gone.
    """
    from ..tournaments.changes import can_enter_late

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
        if not (known or can_enter_late(event._ledger.state)):
            complain(f"{name} has come after the last round. Raise --rounds, or add --afresh.", "warning")
        elif not known or known.bot:
            event.add(player, name, round=event.round)
