"""Writes a board's changes into its tournament: outside the boards' lock, since that may pair a round."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from ...importing import parse_game
from ...records import Game
from ...records.facts import set_thinking
from ...rules.outcome import UNFINISHED
from ...text.errors import UserError
from ...tournaments.changes import record_of, report_game
from ...tournaments.ledger import Ledger
from ...tournaments.state import Fixture, State
from ..claims import Claim, note_for
from ..context import Context
from ..errands import Errands
from ..keeper import Keeper

Edit: TypeAlias = Callable[[State], object]  # changes a state in place, or raises ValueError
Done: TypeAlias = Callable[[State, State], object]  # gets the state before and after, under the lock


class TableWriter(Errands):
    """Makes an organiser's changes in order. One that is refused, or cannot be written, is not made."""

    def __init__(self, context: Context, ledger: Ledger) -> None:
        super().__init__(context)
        self._ledger = ledger

    def change(self, edit: Edit, done: Done) -> None:
        """Have the next flush make `edit`. If that fails the board says why, and `done` is not called."""

        def write() -> tuple[State, State]:
            with self._ledger.changing() as state:
                before = state.copy()
                edit(state)
            return before, state

        self.add(write, lambda states: done(*states))


class GameWriter(Keeper):
    """Keeps one pairing's game in the tournament, and never writes over somebody else's change to it."""

    def __init__(self, context: Context, ledger: Ledger, fixture: Fixture) -> None:
        super().__init__(lambda error: context.say("tournament.game_unsaved", error=context.explain(error)))
        self._ledger = ledger
        self._known = [fixture]  # as it is stored; during a write, also as it will be
        self._claim: Claim | None = None
        self._game: Game | None = None  # the latest that was given
        self._written: Game | None = None

    @property
    def claims(self) -> list[Claim]:
        return [self._claim] if self._claim else []

    @property
    def is_behind(self) -> bool:
        """Whether it has something left to write."""
        return self.dirty or self._game is not self._written

    @property
    def is_outdated(self) -> bool:
        """Whether somebody else has changed the pairing."""
        known = self._known  # before the state is read too, since a write may end in between
        with suppress(OSError, ValueError):  # a write will tell of that
            return not _find(self._ledger.state, known) and not _find(self._ledger.state, self._known)
        return False

    def claim(self) -> None:
        """Make this the pairing's live board."""
        fixture = self._known[0]
        pairing = fixture.round, fixture.crosses, fixture.rings
        path = self._ledger.path
        self._claim = Claim(note_for(path, *pairing) if path else (self._ledger, pairing))
        self.dirty = True

    def keep(self, game: Game) -> None:
        """Have the next flush store `game`. It enters a result only where the pairing has none."""
        self._game = game.copy()
        self.dirty = True

    def close(self) -> None:
        if self._claim:
            self._claim.release()
        self._claim = None

    def _save(self) -> None:
        for claim in self.claims:
            claim.publish()
        game = self._game
        if game is None or game is self._written:
            return
        with self._ledger.changing() as state:
            stored = _find(state, self._known)
            if not stored:
                raise UserError("tournament.refusal.elsewhere")
            if stored.result == UNFINISHED:
                report_game(state, stored, game)
            else:
                state.put(stored, replace(stored, record=record_of(game)))
            changed = next(each for each in state.in_round(stored.round) if each.crosses == stored.crosses)
            self._known = [stored, changed]
        self._known = [changed]
        self._written = game


def _find(state: State, versions: list[Fixture]) -> Fixture | None:
    """The state's fixture that is one of `versions`, but for the time that a board has noted since."""
    seats = versions[0].round, versions[0].crosses
    for fixture in state.fixtures:
        if (fixture.round, fixture.crosses) == seats:
            is_known = fixture in versions or _timeless(fixture) in map(_timeless, versions)
            return fixture if is_known else None
    return None


def _timeless(fixture: Fixture) -> tuple[Fixture, Game | None]:
    """A fixture and its game, without the time used on the coming move."""
    game = parse_game(fixture.record) if fixture.record else None
    if game:
        set_thinking(game, 0)
    return replace(fixture, record=""), game
