"""A tournament's game on the board, played or replayed, and written back after every change."""

from dataclasses import replace

from ...records import Game
from ...records.facts import seating_of, set_players
from ...records.times import TimeControl
from ...rules import Move, Side
from ...rules.outcome import UNFINISHED
from ...tournaments.playing import player_for
from ...tournaments.state import Fixture, State
from ...tournaments.tournament import Tournament
from ..context import Context
from ..play.mode import PlayMode
from ..play.setup import Setup
from .writing import GameWriter


class FixtureMode(PlayMode):
    """Plays a pairing's game, with no hints or takebacks. Once it is over, its moves and result stay."""

    is_single = True

    def __init__(self, context: Context, cup: Tournament, fixture: Fixture) -> None:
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
        self.writer = GameWriter(context, cup._ledger, fixture)
        self.writer.claim()

    @property
    def is_tampered_with(self) -> bool:
        """Whether a program has changed the moves or the result after the game had ended."""
        return self._kept.result != UNFINISHED and _as_played(self.game) != _as_played(self._kept)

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
        """Have the game written into the tournament if it has changed."""
        game = self.game
        if game != self._kept and (game.moves or self.over) and not self.is_tampered_with:
            self._kept = game.copy()
            self.writer.keep(game)


class ReplayNotes:
    """Keeps what is written into a pairing's `game` in a replay."""

    def __init__(self, context: Context, writer: GameWriter, game: Game) -> None:
        self._context = context
        self._writer = writer
        self._game = game
        self._seen = game.copy()
        self._played = _as_played(game)

    def keep(self) -> None:
        """Have new notes written. Changed moves or results are not kept, and the board says so."""
        if self._game == self._seen:
            return
        self._seen = self._game.copy()
        if _as_played(self._game) != self._played or self._writer.is_outdated:
            self._context.tell(self._context.say("tournament.not_kept"), "warning")
        else:
            self._writer.keep(self._game)


def _as_played(game: Game) -> tuple[list[Move], str]:
    return game.moves, game.result


def _in_progress(state: State, fixture: Fixture) -> Game:
    """The pairing's game as far as it has got. A finished one whose result was taken out starts afresh."""
    game = state.game_of(fixture)
    return game if game.result == UNFINISHED else state.game_of(replace(fixture, record=""))
