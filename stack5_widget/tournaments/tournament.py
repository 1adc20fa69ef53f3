"""`tournament()` and the `Tournament` that it returns: all that an organiser calls."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from ..analysis.match_game import Played, play_all
from ..importing import as_games
from ..importing.given import Source
from ..players import PlayerLike
from ..records import Game
from ..rules import Rules, check_range
from ..runtime.progress_bar import progress_bar
from ..storage.copies import KeptCopyWarning, keep_copy
from ..storage.files import File
from ..text import check_language
from . import changes, sheets
from .bot_code import changed_bots
from .entries import GivenPlayer, GivenPlayers, TournamentRequest, checked_settings, entrants_from, entry_name
from .ledger import Ledger
from .playing import Referee, batches, due_games, settle
from .reports import enter_all
from .saving import save_as
from .scores import scores_of
from .standings import Standing, ratings_of, standings_of
from .state import SWISS, Fixture, State
from .venue import HasVenue, Venue, venue_of
from .versions import pushes_out, undoes_correction

if TYPE_CHECKING:
    import pandas as pd


class _Pairings(list[Fixture]):
    """A round's fixtures, which show themselves as a table."""

    def __init__(self, round: int, fixtures: list[Fixture], lang: str) -> None:
        super().__init__(fixtures)
        self._sheet = sheets.pairings_sheet(round, fixtures, lang)

    def __repr__(self) -> str:
        return str(self._sheet) if self else "[]"

    def _repr_html_(self) -> str | None:
        return self._sheet.card() if self else None


class Tournament:
    """A Swiss or round robin tournament. Get one from `tournament`.

    It shows itself in a notebook, and iterating gives its finished games.
    A player is named as given, in any case and spacing. Whatever raises an error has changed nothing.
    """

    _board: ClassVar[Callable[[Tournament], Any] | None] = None  # set by the widget, which lies above

    def __init__(self, ledger: Ledger, lang: str) -> None:
        self._ledger = ledger
        self._lang = lang
        self._given: dict[str, PlayerLike] = {}  # the levels, bots and functions passed in, by name
        self._venue: Venue | None = None

    @property
    def round(self) -> int:
        """The round being played, from 1; the last once all are over."""
        return self._ledger.state.round

    @property
    def complete(self) -> bool:
        """Whether every round has been played."""
        return self._ledger.state.is_complete

    def pairings(self, round: int | None = None) -> list[Fixture]:
        """The pairings of `round`. By default this round's, and none once the tournament is over.

        Each has `crosses` and `rings` (None for a bye), `round`, `result` and `game`.
        Raises ValueError, saying why, if the round cannot be paired.
        """
        state = self._ledger.state
        if state.obstacle and round in (None, state.paired + 1):
            raise ValueError(state.obstacle.explain(self._lang))
        shown = state.round if round is None else check_range("round", round, 1, state.paired)
        fixtures = [] if round is None and state.is_complete else state.in_round(shown)
        return _Pairings(shown, fixtures, self._lang)

    def report(self, a: GivenPlayer, b: GivenPlayer, result: str | Game, *, round: int | None = None) -> None:
        """Enter or correct a result. The round turns when all its games are in.

        '1-0' says that `a` won, '0-1' that `b` did, and '1/2-1/2' is a draw. '+/-', '-/+' and '0-0' are
        forfeits, '*' takes a result out, and a Game brings its moves along.
        If the two meet more than once, it is the game that is due. Where that is in doubt, give `round`.
        If a Game pushes out other moves or notes, the tournament's file is first kept under another name.
        """
        path = self._ledger.path
        with self._ledger.changing() as state:
            before = changes.report(state, self._name(a), self._name(b), result, round)
            (after,) = (each for each in state.meetings(*before._names) if each.round == before.round)
            drops = after.record != before.record and isinstance(result, Game) and pushes_out(result, before)
            kept = KeptCopyWarning(path, keep_copy(path)) if path and drops else None
        if kept:
            warnings.warn(kept, stacklevel=2)
        if undoes_correction(before, after.result):  # most likely a cell that was run again
            game = f"{before.crosses} – {before.rings}"
            warnings.warn(
                f"{game} had been corrected to {before.result}, and is now {after.result} again.",
                stacklevel=2,
            )

    def report_all(self, results: Source | pd.DataFrame) -> None:
        """Enter games, or a table with the columns Crosses, Rings and Result.

        An old copy of a table undoes nothing. A warning names each game that is left out, such as a friendly,
        and each result that has changed, and says if nothing was new. After an error, none is entered.
        """
        games = list(as_games(_as_file(results) if hasattr(results, "to_csv") else results))
        with self._ledger.changing() as state:
            remarks = enter_all(state, games)
        if remarks:
            warnings.warn("\n".join(remarks), stacklevel=2)

    def add(self, player: GivenPlayer, name: str | None = None, *, round: int | None = None) -> None:
        """Add a late entry, who starts with no points, or take back one who is absent or has withdrawn.

        They play from `round`, by default this one. A late entry who has left comes back only if `round`
        names this round or a later one.
        """
        given = [player] if name is None else {name: player}
        ((entrant, mover),) = entrants_from(given).items()
        with self._ledger.changing() as state:
            known = state.find(entrant.name)
            if round is not None:
                round = changes.checked_round(state, round)
            # The call that once entered them, run again, must not undo their leaving.
            may_be_rerun = round is None or round < state.round
            stays_out = known and known.late and may_be_rerun and changes.has_left(state, known)
            if not stays_out:
                changes.add(state, entrant, round)
            self._remember(state, entrant.name, mover)
        if stays_out:
            advice = f"To take them back, give round={state.round}."
            warnings.warn(f"{entrant.name} has left since entering, and stays out. {advice}", stacklevel=2)
        elif known and not (mover or known.late or known.absent or known.withdrawn):
            advice = "To add a namesake, tell the two apart, by an initial or a number."
            warnings.warn(f"{known.name} is in this tournament already. {advice}", stacklevel=2)

    def absent(self, player: GivenPlayer, round: int | None = None) -> None:
        """Leave a player out of one round, by default this one. In a round robin their game is put off."""
        with self._ledger.changing() as state:
            changes.absent(state, self._name(player), round)

    def withdraw(self, player: GivenPlayer) -> None:
        """Leave a player out from now on. Their results stay."""
        with self._ledger.changing() as state:
            changes.withdraw(state, self._name(player))

    def play(self, executor: Executor | None = None, *, progress: bool = True) -> Tournament:
        """Play every game between levels and bots, for as many rounds as wait for no person.

        `executor` is as for `match`. Interrupting keeps the finished games, and calling it again goes on.
        In a room, this first starts the round: its games open on the players' devices.
        """
        if self._room:
            self._room.start_round()
        elif self._venue and not self.complete:
            advice = "Run the cell with s5.tournament(..., room=room) again to go on there."
            warnings.warn(f"This tournament's room is closed, or has another now. {advice}", stacklevel=2)
        referee = Referee(self._given)
        state = self._ledger.state
        for name in changed_bots(state):
            advice = "To play them again, name another file, or add --afresh to the command."
            warnings.warn(f"{name} has changed, but its games stay. {advice}", stacklevel=2)
        later = (state.planned - state.paired) * (len(state.entrants) // 2) if state.system == SWISS else 0
        total = len(due_games(state)) + later
        with suppress(KeyboardInterrupt), progress_bar("Tournament", total, "game", progress) as advance:
            while fixtures := due_games(state):
                for batch in batches(state, fixtures):
                    if not self._play_batch(referee, state, batch, executor, advance):
                        return self
                state = self._ledger.state
            if state.obstacle:
                raise ValueError(state.obstacle.explain(self._lang))
        return self

    def standings(self) -> pd.DataFrame:
        """The standings, best first: rank, player, points, games, wins, draws, losses, byes and forfeits.

        Two tie-breaks follow. `buchholz` adds up the opponents' points; `sonneborn_berger` weighs each by the
        score against them. Ties go by those two (a round robin by the second), then by wins.
        Byes and forfeits are no games, and count in the tie-breaks as FIDE's rules say.
        """
        return _frame(standings_of(self._ledger.state), columns=Standing._fields)

    def crosstable(self) -> pd.DataFrame:
        """The points that each row's player took from each column's, best first. NaN if they have not met."""
        state = self._ledger.state
        names = [row.player for row in standings_of(state)]
        scores = scores_of(state)
        taken: dict[str, dict[str, float]] = {name: {} for name in names}
        for name in names:
            for score in scores[name]:
                if score.opponent:
                    taken[name][score.opponent] = taken[name].get(score.opponent, 0) + score.points
        return _frame(list(taken.values()), index=names, columns=names, dtype=float).rename_axis("player")

    def ratings(self) -> pd.DataFrame:
        """Elo ratings fitted to all games, best first: player, rating, and low and high of its 95% interval.

        Our levels have fixed ratings, to which the others are tied. With none, the field's mean is 1500.
        """
        rows = [(name, *estimate) for name, estimate in ratings_of(self._ledger.state).items()]
        return _frame(sorted(rows, key=lambda row: -row[1]), columns=["player", "rating", "low", "high"])

    def save(self, file: File) -> None:
        """Write a page to print (.html), a copy to resume from (.json), or with any other ending the games.

        A table (.csv, .tsv) also has the games still to come, to be filled in for `report_all`.
        If the file holds anything that this would destroy, it is first kept under another name.
        """
        save_as(file, self._ledger, self._lang)

    def __iter__(self) -> Iterator[Game]:
        return iter(self._ledger.state.games())

    def __repr__(self) -> str:
        return sheets.as_text(self._ledger.state, self._lang)

    def _repr_html_(self) -> str:
        return sheets.as_card(self._ledger.state, self._lang)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle = Tournament._board and Tournament._board(self)._repr_mimebundle_(**options)
        return bundle and (bundle[0] | {"text/plain": repr(self)}, bundle[1])

    @property
    def _room(self) -> Venue | None:
        """The room in which this is being played, unless that has gone on to another tournament."""
        return self._venue if self._venue and self._venue.holds(self) else None

    def _name(self, player: GivenPlayer) -> str:
        """The name under which a person, level, bot or function plays here."""
        if isinstance(player, str):
            return player
        return next((name for name, given in self._given.items() if given is player), "") or entry_name(
            player
        )

    def _remember(self, state: State, name: str, mover: PlayerLike | None) -> None:
        """Keep the object that moves for an entrant, since a file cannot hold a function."""
        if mover is not None:
            self._given[state.entrant(name).name] = mover

    def _play_batch(
        self,
        referee: Referee,
        state: State,
        fixtures: list[Fixture],
        executor: Executor | None,
        advance: Callable[[int], object],
    ) -> bool:
        """Play some games side by side, entering each as it ends. Returns False if it was interrupted."""
        pairings = [referee.pairing(state, fixture) for fixture in fixtures]

        def enter(index: int, played: Played) -> None:
            verdict = referee.verdict(pairings[index], played)
            with self._ledger.changing() as now:
                settle(now, pairings[index], verdict)
            advance(1)

        return len(play_all(pairings, executor, title="", progress=False, each=enter)) == len(pairings)


def tournament(
    players: GivenPlayers | None = None,
    system: str | None = None,
    rounds: int | None = None,
    file: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    *,
    title: str | None = None,
    cycles: int | None = None,
    rules: Rules | None = None,
    clock: str | None = None,
    seconds: float | None = None,
    nodes: int | None = None,
    lang: str = "en",
    room: HasVenue | None = None,
) -> Tournament:
    """A tournament for people (their names), levels, Bots and functions. A dict gives them names.

    `system` is "swiss", the default, over so many `rounds`; or "round-robin", in which all meet `cycles`
    times. `file` is written after every result. If it is there already, the tournament is resumed, and
    needs no other argument. `seed` fixes the lots and the computers' games.
    `clock` is for games played on the board, as in `play`. `seconds` and `nodes` limit each move in games
    between computers, as in `match`.
    With a `room`, the games are played on its devices, and the file is by default in its folder.
    """
    check_language(lang)
    venue = None if room is None else venue_of(room)
    if venue and file is None:
        file = venue.usual_file
    entrants = {} if players is None else entrants_from(players)
    settings = checked_settings(title, cycles, clock, seconds, nodes)
    request = TournamentRequest(list(entrants), system, rounds, seed, rules, settings)
    path = None if file is None else Path(file).expanduser().resolve()
    if path and path.is_dir():
        raise IsADirectoryError(f"{file} is a folder. Name a file, like 'cup.json'.")
    if path and players is None and not path.exists():
        raise FileNotFoundError(f"There is no tournament at {path}. To start one, give its players.")
    ledger = Ledger(path, request.begin)
    cup = Tournament(ledger, lang)
    if request.renewed(ledger.state):
        _begin_anew(ledger, request)
    if venue and _is_everybody(venue, request, ledger.state):
        _admit_latecomers(ledger, request)
    wanted = ledger.state.copy()
    request.resume(wanted, file)
    if wanted != ledger.state:  # so that a file which cannot be written can still be looked at
        with ledger.changing() as state:
            request.resume(state, file)
    for entrant, mover in entrants.items():
        if wanted.find(entrant.name):
            cup._remember(wanted, entrant.name, mover)
    if venue:
        venue.hold(cup)
    return cup


def _is_everybody(venue: Venue, request: TournamentRequest, state: State) -> bool:
    """Whether the people who are asked for are all who have come to a room, or while none has, are known."""
    people = {entrant.name for entrant in request.entrants if not entrant.is_computer}
    return people.issuperset(venue.names) and (bool(venue.names) or all(map(state.find, people)))


def _admit_latecomers(ledger: Ledger, request: TournamentRequest) -> None:
    """Let everybody in a room play. That list changes as people come and go, and is never another event's."""
    newcomers = [entrant for entrant in request.entrants if not ledger.state.find(entrant.name)]
    if newcomers and (ledger.state.is_complete or not changes.can_enter_late(ledger.state)):
        names = ", ".join(entrant.name for entrant in newcomers)
        advice = "For a new tournament, name another file, like file='club/cup2.json'."
        warnings.warn(f"This tournament has no round left for {names}. {advice}", stacklevel=3)
    elif newcomers:
        with ledger.changing() as state:
            for entrant in newcomers:
                changes.add(state, entrant)
    request.entrants = [entrant for entrant in request.entrants if ledger.state.find(entrant.name)]
    request.may_leave_out = True


def _begin_anew(ledger: Ledger, request: TournamentRequest) -> None:
    """Put the requested tournament in place of one that has not begun, and keep a copy of that."""
    with ledger.changing() as state:
        renewed = request.renewed(state)
        if not (renewed and ledger.path):  # a result has come in meanwhile
            return
        copy = keep_copy(ledger.path)
        vars(state).update(vars(renewed))
    warnings.warn(KeptCopyWarning(ledger.path, copy), stacklevel=3)


def _frame(rows: list[Any], **options: Any) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(rows, **options)


def _as_file(frame: Any) -> io.StringIO:
    return io.StringIO(frame.to_csv(index=False))
