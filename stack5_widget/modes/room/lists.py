"""Pieces of several of a room's screens: players at a table, games to choose from, and the standings."""

from collections.abc import Iterable

from ...records.facts import PLAYER_TAGS
from ...rules import Side
from ...text import clipped, points_text, say
from ...text.formats import number_text
from ...tournaments.sheets import SIGNS, title_of
from ..view import blocks
from ..view.blocks import action
from ..view.snapshot import Block, Seat
from .context import RoomContext
from .state.room import RoomState
from .state.table import Table


def names_at(table: Table, lang: str) -> dict[Side, str]:
    """Who plays each side. The computer is named in the reader's language, unless it is an entrant."""
    names = {side: clipped(table.saved.tags.get(tag, "?"), 60) for side, tag in PLAYER_TAGS.items()}
    seating = table.seating
    if seating and seating.level and not table.is_in_tournament:
        names[seating.side.other] = say(lang, "play.computer", level=number_text(seating.level, lang))
    return names


def seats_at(table: Table, room: RoomState, lang: str) -> list[Seat]:
    """Both players with their clocks."""
    saved = table.saved
    turn = saved.position.turn if saved.is_running else None
    times = table.times
    is_ticking = bool(table.clock and table.clock.is_running)
    seats = []
    for side, name in names_at(table, lang).items():
        member = saved.member(side)
        is_away = saved.is_running and member and member not in room.members.present
        seats.append(
            Seat(
                side=str(side),
                name=say(lang, "room.away_name", name=name) if is_away else name,
                active=side is turn,
                score="",
                clock=times.get(side),
                running=is_ticking and side is turn,
            )
        )
    return seats


def result_of(table: Table, room: RoomState) -> str:
    """The result that counts: in a tournament, the host may have entered another than the game's."""
    return room.rounds.results.get(table.id, table.saved.result)


def status_of(table: Table, context: RoomContext) -> str:
    """A game's result, or that it is adjourned. Empty while it runs."""
    if table.saved.is_running:
        return ""
    return SIGNS.get(result_of(table, context.room)) or context.say("room.adjourned")


def game_list(key: str, title: str, tables: Iterable[Table], context: RoomContext) -> list[Block]:
    """Games to look at, under a heading. Nothing if there are none."""
    rows = [
        blocks.row(
            ("", " – ".join(names_at(table, context.lang).values()), status_of(table, context)),
            action("watch", game=table.id),
        )
        for table in tables
    ]
    return [blocks.text(key, title, "heading"), blocks.rows(key, title, rows, grow=False)] if rows else []


def standings(context: RoomContext) -> list[Block]:
    """The tournament's standings in brief, under its title. Nothing if there is no tournament."""
    rounds = context.room.rounds
    state = rounds.state
    if not state:
        return []
    say = context.say
    rows = [[str(row.rank), row.player, points_text(row.points)] for row in rounds.standings]
    head = ["", say("tournament.column.player"), say("tournament.column.points")]
    progress = say("tournament.round_of", round=state.round, rounds=max(1, state.rounds))
    title = f"{title_of(state, context.lang)} · {say('room.final') if state.is_complete else progress}"
    return [
        blocks.text("standings", title, "heading"),
        blocks.table("standings", say("tournament.tab.standings"), head, rows, [1]),
    ]
