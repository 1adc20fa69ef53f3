"""The session that shows a tournament."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...records import Game
from ...tournaments.changes import fixture_of
from ...tournaments.sheets import as_page
from ...tournaments.tournament import Tournament
from ..context import Context
from ..intents import Author
from ..replay.mode import ReplayMode
from ..session import Session
from .fixture import FixtureMode, ReplayNotes
from .mode import TournamentMode


class TournamentSession(Session):
    """A tournament's tables, from which its games are played and replayed."""

    def __init__(self, context: Context, cup: Tournament) -> None:
        self._cup = cup
        self._tables = TournamentMode(context, cup)
        self._notes: ReplayNotes | None = None
        super().__init__(self._tables)

    @property
    def games(self) -> list[Game]:
        return list(self._cup) if self.mode is self._tables else super().games

    @contextmanager
    def changing(self, author: Author) -> Iterator[None]:
        """Wrap a change. Before it, leave a game that was taken over; after it, keep a replay's notes."""
        with super().changing(author):
            if isinstance(self.mode, FixtureMode) and self.mode.claim.is_lost:
                self.on_back()
                self.context.tell(self.context.say("tournament.refusal.elsewhere"))
            yield
            if self._notes:
                self._notes.keep()

    def on_play(self, round: int, crosses: str, rings: str) -> None:
        """Put a pairing's game on the board, if it has no result yet."""
        if self.mode is not self._tables:
            return
        fixture = fixture_of(self._cup._ledger.state, crosses, rings, round)
        if fixture._is_open:
            self._enter(FixtureMode(self.context, self._cup, fixture))

    def on_replay(self, round: int, crosses: str, rings: str) -> None:
        """Replay a pairing's game."""
        if self.mode is self._tables:
            fixture = fixture_of(self._cup._ledger.state, crosses, rings, round)
            self._notes = ReplayNotes(self.context, self._cup, fixture)
            self.context.games[:] = [self._notes.game]
            self._enter(ReplayMode(self._replay_state, self._notes.game))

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
