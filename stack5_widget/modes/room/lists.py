"""Pieces of several of a room's screens: players at a table, games to choose from, and the standings."""

from collections.abc import Iterable

from ...records.facts import PLAYER_TAGS
from ...rules import Side
from ...text import clipped, points_text, say
from ...text.formats import number_text
from ...tournaments.sheets import SIGNS, pairings_sheet, title_of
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


def status_of(table: Table, lang: str) -> str:
    """A game's result, or that it is adjourned. Empty while it runs."""
    if table.saved.is_running:
        return ""
    return SIGNS[table.saved.result] if table.saved.is_over else say(lang, "room.adjourned")


def game_list(key: str, title: str, tables: Iterable[Table], lang: str) -> list[Block]:
    """Games to look at, under a heading. Nothing if there are none."""
    rows = [
        blocks.row(
            ("", " – ".join(names_at(table, lang).values()), status_of(table, lang)),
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


def pairings(context: RoomContext) -> list[Block]:
    """Who meets whom in the round that is on. Nothing if there is none."""
    state = context.room.rounds.state
    if not state or state.is_complete:
        return []
    sheet = pairings_sheet(state.round, state.in_round(state.round), context.lang)
    table = blocks.table("round", sheet.title, sheet.head, sheet.rows, sheet.words)
    return [blocks.text("round", sheet.title, "heading"), table] if sheet.rows else []
