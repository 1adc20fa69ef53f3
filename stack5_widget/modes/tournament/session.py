"""The session that shows a tournament."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...records import Game
from ...tournaments.finding import fixture_of
from ...tournaments.sheets import as_page
from ...tournaments.tournament import Tournament
from ..context import Context
from ..intents import Author
from ..keeper import Keeper
from ..replay.mode import ReplayMode
from ..session import Session
from .fixture import FixtureMode, ReplayNotes
from .mode import TournamentMode
from .writing import GameWriter


class TournamentSession(Session):
    """A tournament's tables, from which its games are played and replayed."""

    def __init__(self, context: Context, cup: Tournament) -> None:
        self._cup = cup
        self._tables = TournamentMode(context, cup)
        self._writer: GameWriter | None = None  # of the game that was opened last
        self._notes: ReplayNotes | None = None
        super().__init__(self._tables)

    @property
    def games(self) -> list[Game]:
        return list(self._cup) if self.mode is self._tables else super().games

    @property
    def keepers(self) -> list[Keeper]:
        return [self._tables.writer, *filter(None, [self._writer])]

    @property
    def is_taken_over(self) -> bool:
        """Whether the game on show has been opened on another board, or changed anywhere else."""
        play = self.mode
        return isinstance(play, FixtureMode) and (super().is_taken_over or play.writer.is_outdated)

    @contextmanager
    def changing(self, author: Author) -> Iterator[None]:
        """Wrap a change. After it, keep a replay's notes, and let nothing reopen a finished game."""
        with super().changing(author):
            yield
            if self._notes:
                self._notes.keep()
            if isinstance(self.mode, FixtureMode) and self.mode.is_tampered_with:
                self.on_back()
                self.context.tell(self.context.say("tournament.not_kept"), "warning")
            self._follow_writer()

    def on_play(self, round: int, crosses: str, rings: str) -> None:
        """Put a pairing's game on the board, if it has no result yet."""
        if not self._may_open_game:
            return
        fixture = fixture_of(self._cup._ledger.state, crosses, rings, round)
        room = self._cup._room
        if fixture._is_open and not (room and room.has_table(fixture)):
            play = FixtureMode(self.context, self._cup, fixture)
            self._writer = play.writer
            self._enter(play)

    def on_replay(self, round: int, crosses: str, rings: str) -> None:
        """Replay a pairing's game."""
        if self._may_open_game:
            ledger = self._cup._ledger
            state = ledger.state
            fixture = fixture_of(state, crosses, rings, round)
            self._writer = GameWriter(self.context, ledger, fixture)
            self._replay(self._writer, state.game_of(fixture))

    def on_review(self) -> None:
        """Review a copy of the game that has just been played, so that no edit can reopen it."""
        play = self.mode
        if isinstance(play, FixtureMode) and play.over:
            replay = self._replay(play.writer, play.game.copy())
            replay.cursor.node = replay.game.end
        super().on_review()

    def on_print(self) -> None:
        """Download the tables as a page to print."""
        state = self._cup._ledger.state
        lang = self.context.lang
        round = self._tables.chosen_round
        self._downloads.start(self._asker, "tournament.html", lambda _: as_page(state, lang, round))

    def on_back(self) -> None:
        if isinstance(self.mode, FixtureMode):
            self.mode.close()
        super().on_back()
        if self.mode is self._tables or isinstance(self.mode, FixtureMode):
            self._notes = None
            self.context.games[:] = [self.mode.game]

    @property
    def _may_open_game(self) -> bool:
        """Whether the tables are on show, and the last game is safely stored."""
        return self.mode is self._tables and not (self._writer and self._writer.is_behind)

    def _replay(self, writer: GameWriter, game: Game) -> ReplayMode:
        self._notes = ReplayNotes(self.context, writer, game)
        self.context.games[:] = [game]
        replay = ReplayMode(self._replay_state, game)
        self._enter(replay)
        return replay

    def _stop(self) -> None:
        """Return to the tables, from which the game can be taken over again."""
        self.mode.pause()
        self.on_back()
        self.context.tell(self.context.say("tournament.refusal.elsewhere"), "warning")

    def _follow_writer(self) -> None:
        """Try a failed write again. Back at the tables, leave the game to whoever wants it."""
        writer = self._writer
        if writer and self.mode is self._tables:
            writer.close()
            if writer.problem and writer.is_outdated:  # what another board or the organiser entered stands
                self._writer = None
        if writer and writer.problem:
            writer.dirty = True
