"""A tournament's game on the board: played with no hints or takebacks, and kept after every change."""

from dataclasses import replace

from ...records import Game
from ...records.facts import seating_of, set_players
from ...records.times import TimeControl
from ...rules import Side
from ...rules.outcome import UNFINISHED
from ...tournaments.changes import report_game
from ...tournaments.playing import player_for
from ...tournaments.state import Fixture, State
from ...tournaments.tournament import Tournament
from ..context import Context
from ..play.mode import PlayMode
from ..play.setup import Setup
from .claim import Claim


class FixtureMode(PlayMode):
    is_single = True

    def __init__(self, context: Context, cup: Tournament, fixture: Fixture) -> None:
        self.claim, state = Claim(cup._ledger, fixture), cup._ledger.state
        names = dict(zip(Side, fixture._names, strict=True))
        side = Side.RING if state.entrants[fixture.crosses].is_computer else Side.CROSS
        opponent = state.entrants[names[side.other]]
        bot = player_for(state, opponent.name, cup._given) if opponent.is_computer else None
        setup = Setup(bot, side, takebacks=False, hints=False)
        setup.clock = TimeControl.parse(state.clock) if state.clock else None
        game = _in_progress(state, fixture)
        if (seating := seating_of(game)) and (seating.opponent, seating.side) == (setup.choice, side):
            setup.resume(game, context)
        else:
            setup.seat(game, context)
        setup.awaited = ""  # the tournament knows its bots, under whatever name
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
        game = self.game
        if game == self._kept or not (game.moves or self.over) or self.claim.is_lost:
            return
        try:
            with self.claim.changing() as (state, fixture):
                report_game(state, fixture, game)
            self._kept = game.copy()
        except (OSError, ValueError) as error:
            self.context.report(error)


class Notes:
    """Keeps what is written into a finished game in a replay."""

    def __init__(self, context: Context, cup: Tournament, fixture: Fixture) -> None:
        self._context, self._claim = context, Claim(cup._ledger, fixture)
        self.game = cup._ledger.state.game_of(fixture)
        self._seen, self._played = self.game.copy(), (self.game.moves, self.game.result)

    def keep(self) -> None:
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
    """A finished game whose result was taken out is played afresh."""
    game = state.game_of(fixture)
    return game if game.result == UNFINISHED else state.game_of(replace(fixture, record=""))
