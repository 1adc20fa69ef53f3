"""Enters many results at once: games, or the rows of a table, that name their players."""

from collections.abc import Iterable

from ..importing.tables.results import is_nobody
from ..records import Game
from ..records.facts import players_line, score_of
from ..rules import Side
from ..rules.outcome import UNFINISHED
from .changes import fixture_of, report
from .state import Fixture, State


def report_all(state: State, games: Iterable[Game]) -> list[str]:
    """Gives a line for each earlier result that it has changed."""
    entered, changed = set(), []
    for number, game in enumerate(games, 1):
        try:
            if not (before := _report(state, game)):
                continue
            after = fixture_of(state, before.crosses, str(before.rings), before.round)
            if before.result not in (UNFINISHED, after.result):
                if before in entered:
                    raise ValueError("An earlier row gives this game another result.")
                changed.append(f"{after.crosses} – {after.rings} from {before.result} to {after.result}")
            entered.add(after)
        except ValueError as error:
            players = players_line(game) or "? – ?"
            raise ValueError(f"Result {number} ({players}): {error} Nothing was entered.") from None
    return changed


def _report(state: State, game: Game) -> Fixture | None:
    """Gives the pairing as it was. Byes and rows with no result are passed over."""
    names = [game.player(side).strip() for side in Side]
    named = [name for name in names if state.find(name) or not is_nobody(name)]
    is_open = score_of(game) == UNFINISHED
    if len(named) < 2 and (game.moves or not (is_open or any(_sits_out(state, name) for name in named))):
        raise ValueError("It does not name both players.")
    if len(named) < 2 or is_open:
        return None
    stated = next((value for name, value in game.tags.items() if name.lower() in ("round", "runde")), "")
    round = int(stated) if stated.isdecimal() and len(stated) < 6 and state.cycles > 1 else None
    before = fixture_of(state, names[0], names[1], round)
    report(state, names[0], names[1], game if game.moves else score_of(game), round)
    return before


def _sits_out(state: State, name: str) -> bool:
    alone = (state.entrant(name).name,)
    return any(each._names == alone for round in range(state.paired) for each in state.in_round(round + 1))
