"""A tournament's game on the board, played or replayed, and written back after every change."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from ...records import Game
from ...records.facts import seating_of, set_players
from ...records.times import TimeControl
from ...rules import Side
from ...rules.outcome import UNFINISHED
from ...text.errors import UserError
from ...tournaments.changes import report_game
from ...tournaments.ledger import Ledger
from ...tournaments.playing import player_for
from ...tournaments.state import Fixture, State
from ...tournaments.tournament import Tournament
from ..context import Context
from ..play.mode import PlayMode
from ..play.setup import Setup

_newest: "WeakValueDictionary[object, Claim]" = WeakValueDictionary()


class Claim:
    """A board's right to write one pairing's game.

    It is lost once a newer board opens that game, or anybody else changes the pairing. A cell that is run
    again leaves its old board alive and unseen, with a clock that would run out.
    """

    def __init__(self, ledger: Ledger, fixture: Fixture) -> None:
        self._ledger = ledger
        self._fixture = fixture
        self._key = ledger.path or ledger, fixture.round, fixture._names
        _newest[self._key] = self

    @property
    def is_lost(self) -> bool:
        with suppress(OSError, ValueError):  # a write will tell of that
            return not self._holds(self._ledger.state)
        return False

    @contextmanager
    def changing(self) -> Iterator[tuple[State, Fixture]]:
        """Give the tournament's state and the pairing to change. Raises UserError if the claim is lost."""
        with self._ledger.changing() as state:
            if not self._holds(state):
                raise UserError("tournament.refusal.elsewhere")
            before = self._fixture
            yield state, before
        self._fixture = next(each for each in state.in_round(before.round) if each._names == before._names)

    def _holds(self, state: State) -> bool:
        return _newest.get(self._key) is self and self._fixture in state.fixtures


class FixtureMode(PlayMode):
    """Plays a pairing's game, with no hints or takebacks."""

    is_single = True

    def __init__(self, context: Context, cup: Tournament, fixture: Fixture) -> None:
        self.claim = Claim(cup._ledger, fixture)
        state = cup._ledger.state
        names = dict(zip(Side, fixture._names, strict=True))
        side = Side.RING if state.entrants[fixture.crosses].is_computer else Side.CROSS
        opponent = state.entrants[names[side.other]]
        bot = player_for(state, opponent.name, cup._given) if opponent.is_computer else None
        setup = Setup(bot, side, takebacks=False, hints=False)
        setup.clock = TimeControl.parse(state.clock) if state.clock else None
        game = _in_progress(state, fixture)
        seating = seating_of(game)
        if seating and (seating.opponent, seating.side) == (setup.choice, side):
            setup.resume(game, context)
        else:
            setup.seat(game, context)
        setup.missing_bot = ""  # the tournament knows its bots, under whatever name
        set_players(game, names)
        context.games[:] = [game]
        super().__init__(context, game, setup)
        self._kept = game.copy()

    def position_changed(self) -> None:
        super().position_changed()
        self._keep()

    def on_poll(self) -> None:
        super().on_poll()
        self._keep()

    def close(self) -> None:
        super().close()
        self._keep()

    def _keep(self) -> None:
        """Write the game into the tournament if it has changed.

        This runs under the boards' lock, and so does pairing the next round if the game ends this one.
        """
        game = self.game
        if game == self._kept or not (game.moves or self.over) or self.claim.is_lost:
            return
        try:
            with self.claim.changing() as (state, fixture):
                report_game(state, fixture, game)
            self._kept = game.copy()
        except (OSError, ValueError) as error:
            self.context.report(error)


class ReplayNotes:
    """Keeps what is written into a finished game in a replay."""

    def __init__(self, context: Context, cup: Tournament, fixture: Fixture) -> None:
        self._context = context
        self._claim = Claim(cup._ledger, fixture)
        self.game = cup._ledger.state.game_of(fixture)
        self._seen = self.game.copy()
        self._played = self.game.moves, self.game.result

    def keep(self) -> None:
        """Write new notes into the tournament. Changed moves or results are not kept; the board says so."""
        if self.game == self._seen:
            return
        self._seen = self.game.copy()
        if (self.game.moves, self.game.result) != self._played or self._claim.is_lost:
            self._context.tell(self._context.say("tournament.not_kept"), "warning")
            return
        try:
            with self._claim.changing() as (state, fixture):
                state.put(fixture, replace(fixture, record=str(self.game)))
        except (OSError, ValueError) as error:
            self._context.report(error)


def _in_progress(state: State, fixture: Fixture) -> Game:
    """The pairing's game as far as it has got. A finished one whose result was taken out starts afresh."""
    game = state.game_of(fixture)
    return game if game.result == UNFINISHED else state.game_of(replace(fixture, record=""))
