"""Entering results and changing who takes part."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from ...records import Game
from ...rules import MoveLike
from ...tournaments import changes
from ...tournaments.entries import checked_name
from ...tournaments.playing import Referee, Verdict, due_games, settle
from ...tournaments.sheets import as_card
from ...tournaments.state import SWISS, Entrant, State
from ...tournaments.tournament import Tournament
from ..context import Context
from ..jobs import Change
from ..mode import Mode
from ..view.blocks import action, button
from ..view.screen import Screen
from .screen import TABS, tournament_screen


class TournamentMode(Mode):
    name = "tournament"

    def __init__(self, context: Context, cup: Tournament) -> None:
        super().__init__(context)
        self.ledger, self._given = cup._ledger, cup._given
        self.state = self.ledger.state
        self.game = Game(self.state.rules)
        self.tab = "standings" if self.state.is_complete else "pairings"
        self.forfeits = False  # whether the buttons enter forfeits
        self._turned_to: int | None = None
        self._undoable: list[tuple[State, State]] = []  # before and after

    @property
    def chosen_round(self) -> int | None:
        """None while the screen follows the round that is being played."""
        return self._turned_to if self._turned_to and self._turned_to <= self.state.paired else None

    @property
    def can_undo(self) -> bool:
        """Not over somebody else's change."""
        return bool(self._undoable) and self._undoable[-1][1] == self.state

    def state_key(self) -> object:
        """A click names its game, and so means the same whatever has changed."""
        return None

    def position_changed(self) -> None:
        pass

    def screen(self) -> Screen:
        before, self.state = self.state, self.ledger.state
        if self.state.is_complete != before.is_complete and self.tab != "entrants":
            self.tab, self._turned_to = "standings" if self.state.is_complete else "pairings", None
        if self._turned_to == self.state.round:
            self._turned_to = None
        return tournament_screen(self)

    def still(self) -> str:
        return as_card(self.state, self.context.lang)

    def pushing(self, *moves: MoveLike) -> Iterator[Change]:
        raise ValueError("No game is on the board. Open one with Play, or use the tournament's report().")

    def on_tab(self, name: str) -> None:
        if name in TABS:
            self.tab, self._turned_to = name, None

    def on_turn(self, round: int) -> None:
        self._turned_to = max(1, round)

    def on_forfeits(self) -> None:
        self.forfeits = not self.forfeits

    def on_report(self, round: int, crosses: str, rings: str, result: str) -> None:
        with self._changing(stay=True) as state:
            changes.report(state, crosses, rings, result, round)
        self.forfeits = False

    def on_absent(self, name: str, round: int, away: bool) -> None:
        with self._changing(stay=True) as state:
            if away:
                changes.absent(state, name, round)
            else:
                changes.add(state, state.entrant(name), round)

    def on_withdraw(self, name: str) -> None:
        with self._changing() as state:
            changes.withdraw(state, name)

    def on_add(self, name: str) -> None:
        if not name.strip():
            return
        if known := self.state.find(name):
            self.context.tell(self.say("tournament.known", name=known.name), "warning")
            return
        with self._changing() as state:
            changes.add(state, Entrant(name := checked_name(name)))
        self.context.drafts.take("add")
        if missed := state.entrants[name].absent:
            self.context.tell(self.say("tournament.waits", name=name, round=missed[-1] + 1))

    def on_end_here(self) -> None:
        with self._changing() as state:
            state.planned = min(state.planned, max(1, state.paired))
            changes.advance(state)

    def on_undo(self) -> None:
        with self.ledger.changing() as state:
            if self._undoable and self._undoable[-1][1] == state:
                vars(state).update(vars(self._undoable[-1][0].copy()))
        if self._undoable and self._undoable[-1][0] == state:
            self._undoable.pop()

    def on_play_all(self) -> None:
        """One game at a time, so that the notebook keeps a core."""
        if not (due := due_games(state := self.ledger.state)):
            return
        referee = Referee(self._given)
        pairing = referee.pairing(state, due[0])

        def enter(verdict: Verdict) -> None:
            with self._changing() as state:
                settle(state, pairing, verdict)
            self.on_play_all()

        self.context.jobs.start("games", partial(referee.play, pairing), enter)

    def on_stop(self) -> None:
        self.context.jobs.cancel("games")

    @contextmanager
    def _changing(self, *, stay: bool = False) -> Iterator[State]:
        """Makes it a step to undo, and says what else it has brought about.

        With `stay`, a round that it ends stays on the screen, or the next click would land in another.
        """
        with self.ledger.changing() as state:
            before = state.copy()
            yield state
        if state != before:
            self._undoable.append((before, state))
        if state.round > before.round:
            stays = stay and not state.obstacle
            self._turned_to = (self.chosen_round or before.round) if stays else None
            onward = button(
                self.say("tournament.round", round=state.round), action("turn", round=state.round)
            )
            self.context.tell(self.say("tournament.turned", round=before.round), "good", [onward] * stays)
        elif state.system == SWISS and state.paired < before.paired and not state.obstacle:
            self.context.tell(self.say("tournament.unpaired", round=before.paired))
        elif _boards(state, before.round) != _boards(before, before.round) and not state.obstacle:
            self.context.tell(self.say("tournament.paired_anew", round=before.round))


def _boards(state: State, round: int) -> list[tuple[str, ...]]:
    return [fixture._names for fixture in state.in_round(round)]
