"""All of a room's boards at once."""

from functools import partial

from ....records.times import TimeControl
from ....text import clipped, points_text
from ....tournaments.state import POINTS
from ...play.setup import chosen_clock, clock_field
from ...view import blocks
from ...view.blocks import action, button
from ...view.opponents import level_choices
from ...view.screen import Notice, Screen
from ...view.snapshot import Block, SmallBoard
from ..context import RoomContext
from ..lists import game_list, result_of, seats_at, standings
from ..mode import RoomMode
from ..state.table import Table

_EARLIER_SHOWN = 50


class Terms:
    """The clock, and the computer's level, for the games that the host arranges."""

    def __init__(self, context: RoomContext) -> None:
        self._context = context
        self.clock: TimeControl | None = None
        self.level = 2.0

    def on_set(self, name: str, value: str) -> None:
        """Take the choice of a clock, or of a level."""
        if name == "clock":
            self.clock = chosen_clock(value)
        elif name == "level" and value in level_choices(self._context.lang):
            self.level = float(value)

    def form(self) -> Block:
        """The fields in which they are chosen."""
        lang = self._context.lang
        level = blocks.field(
            "level", self._context.say("room.computer"), f"{self.level:g}", level_choices(lang)
        )
        return blocks.form("terms", [clock_field(self.clock, lang), level], action("set"))


class OverviewMode(RoomMode):
    """Shows each player's present or last game. A click on one opens it."""

    name = "room-boards"

    def __init__(self, context: RoomContext, terms: Terms) -> None:
        super().__init__(context)
        self._terms = terms
        self.parts = [terms]
        self._drawn: dict[Table, tuple[object, SmallBoard]] = {}  # each with what it was drawn of

    def news_key(self) -> object:
        return self.room.detail_version

    def on_pair_all(self) -> None:
        """Pair all who are free."""
        self.context.write(partial(self.room.pair_everybody, self._terms.level, self._terms.clock))

    def on_start_round(self) -> None:
        """Start the tournament's round."""
        self.context.write(self.room.rounds.start_round)

    def screen(self) -> Screen:
        say = self.say
        shown = self._tables_on_show()
        boards = self._small_boards(shown)
        earlier = [table for table in reversed(self.room.tables.by_id.values()) if table not in self._drawn]
        running = sum(table.saved.is_running for table in shown)
        games = [blocks.boards(boards)] if boards else []
        others = [*self._next_games(), *standings(self.context)]
        panel = [*games, *others] if running else [*others, *games]
        panel += game_list("earlier", say("room.boards.earlier"), earlier[:_EARLIER_SHOWN], self.context)
        notice = None
        if any(map(self.room.activities.holds_up, self.room.tables.running)):
            notice = Notice(say("room.boards.waiting"), buttons=[button(say("room.class.end"), "end")])
        return self.page(say("room.boards.title", count=running), panel, notice=notice)

    def _tables_on_show(self) -> list[Table]:
        """The running games, and the finished ones whose players are here and have not begun another."""
        tables = self.room.tables
        here = {member.id for member in self.room.members.current}

        def is_current(table: Table) -> bool:
            is_last = all(tables.latest_of(member) is table for member in table.members)
            return table.saved.is_running or (
                table.saved.is_over and is_last and here.issuperset(table.members)
            )

        return list(filter(is_current, tables.latest))

    def _next_games(self) -> list[Block]:
        """The button that starts a round, or else the one that pairs those who are free."""
        rounds = self.room.rounds
        round = rounds.round_to_start
        if round:
            start = button(self.say("room.start_round", round=round), "start_round", primary=True)
            names = clipped(", ".join(rounds.awaited()), 300)
            awaited = [blocks.text("awaited", self.say("room.awaited", names=names))] if names else []
            return [blocks.buttons("start", start), *awaited]
        free = len(self.room.free_members())
        if not free or (rounds.state and not rounds.state.is_complete):
            return []
        pair = button(self.say("room.boards.pair_all", count=free), "pair_all", primary=True)
        return [self._terms.form(), blocks.buttons("pair", pair)]

    def _small_boards(self, tables: list[Table]) -> list[SmallBoard]:
        """A board for each table. Only those that have changed are made anew, since moves wait meanwhile."""
        drawn = {}
        for table in tables:
            is_ticking = table.clock and table.clock.is_running
            present = self.room.members.present.intersection(table.members)
            state = table.saved, result_of(table, self.room), present, is_ticking
            known = self._drawn.get(table)
            drawn[table] = known if known and known[0] == state else (state, self._small_board(table))
        self._drawn = drawn
        return [board for _, board in drawn.values()]

    def _small_board(self, table: Table) -> SmallBoard:
        lang = self.context.lang
        saved = table.saved
        outcome = saved.position.outcome()
        seats = seats_at(table, self.room, lang)
        for seat, points in zip(seats, POINTS.get(result_of(table, self.room), ()), strict=False):
            seat["score"] = points_text(points)
        return SmallBoard(
            width=saved.position.rules.width,
            height=saved.position.rules.height,
            moves=saved.moves_text,
            lines=outcome.lines if outcome else (),
            players=seats,
            label=clipped(" – ".join(seat["name"] for seat in seats), 130),
            action=action("watch", game=table.id),
        )
