"""Entering results and changing who takes part."""

from collections.abc import Iterator
from functools import partial

from ...records import Game
from ...rules import MoveLike
from ...tournaments import changes
from ...tournaments.entries import checked_name
from ...tournaments.playing import GameReport, Referee, due_games, settle
from ...tournaments.sheets import as_card
from ...tournaments.state import SWISS, Entrant, State
from ...tournaments.tournament import Tournament
from ..context import Context
from ..jobs import Change
from ..mode import Mode
from ..view.blocks import action, button
from ..view.screen import Screen
from .screen import TABS, tournament_screen
from .writing import Done, Edit, TableWriter


class TournamentMode(Mode):
    """A tournament's tables, in which an organiser enters results. A change shows once it is written."""

    name = "tournament"

    def __init__(self, context: Context, cup: Tournament) -> None:
        super().__init__(context)
        self.ledger = cup._ledger
        self.writer = TableWriter(context, self.ledger)
        self.cup = cup
        self.state = self.ledger.state
        self.game = Game(self.state.rules)
        self.tab = "standings" if self.state.is_complete else "pairings"
        self.forfeits = False  # whether the buttons enter forfeits
        self._turned_to: int | None = None
        self._plays_on = False  # whether the next game between computers follows by itself
        self._undoable: list[tuple[State, State]] = []  # before and after

    @property
    def chosen_round(self) -> int | None:
        """The round that the user has turned to; None while the screen follows the one being played."""
        return self._turned_to if self._turned_to and self._turned_to <= self.state.paired else None

    @property
    def can_undo(self) -> bool:
        """Whether there is a change to take back, with nobody else's change since."""
        return bool(self._undoable) and self._undoable[-1][1] == self.state

    def state_key(self) -> object:
        """Always the same: a click names its game, and so means the same whatever has changed."""
        return None

    def position_changed(self) -> None:
        """Nothing here follows the board."""

    def screen(self) -> Screen:
        before = self.state
        self.state = self.ledger.state
        if self.state.is_complete != before.is_complete and self.tab != "entrants":
            self.on_tab("standings" if self.state.is_complete else "pairings")
        if self._turned_to == self.state.round:
            self._turned_to = None
        return tournament_screen(self)

    def still(self) -> str:
        return as_card(self.state, self.context.lang)

    def pushing(self, *moves: MoveLike) -> Iterator[Change]:
        raise ValueError("No game is on the board. Open one with Play, or use the tournament's report().")

    def on_tab(self, name: str) -> None:
        """Show one of `TABS`."""
        if name in TABS:
            self.tab = name
            self._turned_to = None

    def on_turn(self, round: int) -> None:
        """Show another round."""
        self._turned_to = max(1, round)

    def on_forfeits(self) -> None:
        """Switch the result buttons between games played and forfeits."""
        self.forfeits = not self.forfeits

    def on_report(self, round: int, crosses: str, rings: str, result: str) -> None:
        """Enter a game's result, or with '*' take it out."""
        self._change(lambda state: changes.report(state, crosses, rings, result, round), stay=True)
        self.forfeits = False

    def on_absent(self, name: str, round: int, away: bool) -> None:
        """Let an entrant miss a round, or come back for it."""
        if away:
            self._change(lambda state: changes.absent(state, name, round), stay=True)
        else:
            self._change(lambda state: changes.add(state, state.entrant(name), round), stay=True)

    def on_withdraw(self, name: str) -> None:
        """Take an entrant out of the rounds to come."""
        self._change(lambda state: changes.withdraw(state, name), stay=True)

    def on_add(self, name: str) -> None:
        """Add a late entrant."""
        if not name.strip():
            return
        known = self.state.find(name)
        if known:
            self.context.tell(self.say("tournament.known", name=known.name), "warning")
            return
        entrant = Entrant(checked_name(name))

        def added(_: State, state: State) -> None:
            self.context.drafts.take("add")
            missed = state.entrant(entrant.name).absent
            if missed:
                self.context.tell(self.say("tournament.waits", name=entrant.name, round=missed[-1] + 1))

        self._change(lambda state: changes.add(state, entrant), then=added)

    def on_end_here(self) -> None:
        """End the tournament with the rounds that have been paired."""

        def end(state: State) -> None:
            state.planned = min(state.planned, max(1, state.paired))

        self._change(end)

    def on_undo(self) -> None:
        """Take back this board's last change, unless somebody else has changed something since."""
        if not self._undoable:
            return
        before, after = self._undoable[-1]

        def undo(state: State) -> None:
            if state == after:
                vars(state).update(vars(before.copy()))

        def undone(_: State, state: State) -> None:
            if state == before:
                self._undoable.pop()

        self.writer.change(undo, undone)

    def on_start_round(self) -> None:
        """Open the round's games on the devices in the tournament's room."""
        room = self.cup._room
        if room:
            self._turned_to = None
            self.writer.add(room.start_round)

    def on_play_all(self) -> None:
        """Play the games between computers, one at a time, so that the notebook keeps a core."""
        state = self.ledger.state
        due = due_games(state)
        if not due:
            return
        referee = Referee(self.cup._given)
        pairing = referee.pairing(state, due[0])

        def play_on(*_: State) -> None:
            if self._plays_on:
                self.on_play_all()

        def enter(verdict: GameReport) -> None:
            self._change(lambda state: settle(state, pairing, verdict), then=play_on)

        self._plays_on = True
        self.context.jobs.start("games", partial(referee.play, pairing), enter)

    def on_stop(self) -> None:
        """Stop playing the games between computers."""
        self._plays_on = False
        self.context.jobs.cancel("games")

    def _change(self, edit: Edit, *, stay: bool = False, then: Done | None = None) -> None:
        """Have `edit` made as one step to undo. `then` follows if it succeeds."""

        def done(before: State, state: State) -> None:
            self._tell_outcome(before, state, stay=stay)
            if then:
                then(before, state)

        self.writer.change(edit, done)

    def _tell_outcome(self, before: State, state: State, *, stay: bool) -> None:
        """Remember a change, and say what else it has brought about.

        With `stay`, a round that it ends stays on the screen, or the next click would land in another.
        """
        if state != before:
            self._undoable.append((before, state))
        if state.round > before.round:
            stays = stay and not state.obstacle
            self._turned_to = (self.chosen_round or before.round) if stays else None
            onward = button(
                self.say("tournament.round", round=state.round), action("turn", round=state.round)
            )
            text = self.say("tournament.turned", round=before.round)
            self.context.tell(text, "good", [onward] if stays else [])
        elif state.system == SWISS and state.paired < before.paired and not state.obstacle:
            self.context.tell(self.say("tournament.unpaired", round=before.paired))
        elif _pairs(state, before.round) != _pairs(before, before.round) and not state.obstacle:
            self.context.tell(self.say("tournament.paired_anew", round=before.round))


def _pairs(state: State, round: int) -> list[tuple[str, ...]]:
    return [fixture._names for fixture in state.in_round(round)]
