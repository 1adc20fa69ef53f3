"""How a tournament is shown."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...records.facts import FORFEITS
from ...rules.outcome import UNFINISHED
from ...text import clipped
from ...tournaments import sheets
from ...tournaments.changes import can_come, can_enter_late, can_miss
from ...tournaments.playing import due_games
from ...tournaments.state import PLAYED, SWISS, Entrant, Fixture
from ..view import blocks
from ..view.blocks import action, button
from ..view.screen import Board, Notice, Screen
from ..view.snapshot import Action, Block, Button, TableCell

if TYPE_CHECKING:
    from .mode import TournamentMode

TABS = ("pairings", "standings", "crosstable", "entrants")


def tournament_screen(mode: TournamentMode) -> Screen:
    """The tournament's title, its tabs, the chosen tab's content and the tools."""
    say = mode.say
    state = mode.state
    lang = mode.context.lang
    tabs = [
        button(say(f"tournament.tab.{tab}"), action("tab", name=tab), pressed=tab == mode.tab) for tab in TABS
    ]
    forfeits = button(say("tournament.enter_forfeits"), "forfeits", pressed=mode.forfeits)
    tools = [
        forfeits if mode.tab == "pairings" else None,
        button(say("replay.undo"), "undo", enabled=mode.can_undo, shortcut="Control+Z", repeats=True),
        button(say("tournament.print"), "print", hint=say("tournament.print.hint")),
    ]
    panel = [blocks.buttons("tabs", *tabs, look="tabs"), *_start(mode), *_body(mode), *_computers(mode)]
    panel.append(blocks.buttons("tools", *tools, look="quiet"))
    if not mode.ledger.path:
        panel.append(blocks.text("unsaved", say("tournament.unsaved"), "muted"))
    return Screen(
        sheets.title_of(state, lang),
        Board(mode.game.position.diagram()),
        panel,
        detail=sheets.status_of(state, lang),
        thinking="games" in mode.context.jobs,
        notice=_obstacle(mode),
    )


def _obstacle(mode: TournamentMode) -> Notice | None:
    """Why the next round cannot be paired, if it cannot."""
    obstacle = mode.state.obstacle
    if not obstacle:
        return None
    can_end = mode.state.system == SWISS and mode.state.paired > 0
    choices = [button(mode.say("tournament.end_here"), "end_here")] if can_end else []
    return Notice(obstacle.explain(mode.context.lang), "warning", choices)


def _start(mode: TournamentMode) -> list[Block]:
    """For a tournament in a room: the button that starts a round, who is missing, and who could enter."""
    room = mode.cup._room
    if not room:
        return []
    say = mode.say
    round = room.round_to_start
    awaited = clipped(", ".join(room.awaited()), 300)
    entries = [
        button(say("room.enter", name=name), action("add", name=name)) for name in room.newcomers()[:8]
    ]
    start = button(say("room.start_round", round=round), "start_round", primary=True)
    return [
        *([blocks.buttons("start", start)] if round else []),
        *([blocks.text("awaited", say("room.awaited", names=awaited))] if awaited else []),
        *([blocks.buttons("newcomers", *entries)] if entries else []),
    ]


def _body(mode: TournamentMode) -> list[Block]:
    """The content of the chosen tab."""
    state = mode.state
    lang = mode.context.lang
    match mode.tab:
        case "standings":
            body = _shown(sheets.standings_sheet(state, lang))
            faults = sheets.faults_sheet(state, lang)
            if faults.rows:
                body += [blocks.text("faults", faults.title, "heading"), *_shown(faults)]
            return body
        case "crosstable":
            return _shown(sheets.cross_sheet(state, lang))
        case "entrants":
            return _entrants(mode)
    current_round = max(1, min(state.round, state.paired))
    return _round(mode, mode.chosen_round or current_round)


def _shown(sheet: sheets.Sheet) -> list[Block]:
    """A sheet as a table, with its note."""
    note = [blocks.text("note", sheet.note, "muted")] if sheet.note else []
    return [blocks.table(sheet.kind, sheet.title, sheet.head, sheet.rows, sheet.words), *note]


def _round(mode: TournamentMode, round: int) -> list[Block]:
    """A round's pairings, with buttons for their results and games."""
    say = mode.say
    fixtures = mode.state.in_round(round)
    sheet = sheets.pairings_sheet(round, fixtures, mode.context.lang)
    rows: list[list[TableCell]] = [
        [board, crosses, _results(mode, fixture) if fixture.rings else result, rings, _games(mode, fixture)]
        for fixture, (board, crosses, result, rings) in zip(fixtures, sheet.rows, strict=True)
    ]

    def turn(sign: str, to: int, hint: str) -> Button:
        is_paired = 1 <= to <= mode.state.paired
        return button(sign, action("turn", round=to), enabled=is_paired, hint=hint, repeats=True)

    earlier = turn("‹", round - 1, say("tournament.earlier"))
    later = turn("›", round + 1, say("tournament.later"))
    head: list[TableCell] = [*sheet.head, [earlier, later]]
    return [
        blocks.text("round", sheet.title, "heading"),
        blocks.table("pairings", sheet.title, head, rows, sheet.words),
    ]


def _results(mode: TournamentMode, fixture: Fixture) -> list[Button]:
    """The buttons that enter a pairing's result. A second click on a result takes it out."""
    say = mode.say
    if mode.forfeits != (fixture.result in FORFEITS):
        crosses, rings = (say("tournament.by_forfeit", name=name) for name in fixture._names)
        results = FORFEITS
        hints = crosses, say("tournament.both_forfeit"), rings
    else:
        crosses, rings = (say("tournament.wins", name=name) for name in fixture._names)
        results = PLAYED
        hints = crosses, say("rules.drawn"), rings
    return [
        button(
            sheets.SIGNS[result],
            _about(fixture, "report") | {"result": UNFINISHED if result == fixture.result else result},
            pressed=result == fixture.result,
            hint=hint,
        )
        for result, hint in zip(results, hints, strict=True)
    ]


def _games(mode: TournamentMode, fixture: Fixture) -> list[Button]:
    """The button that plays or replays a pairing's game, if there is one."""
    say = mode.say
    room = mode.cup._room
    if fixture._is_open and room and room.has_table(fixture):
        return [
            button(
                say("room.running" if room.is_running(fixture) else "room.adjourned"), "poll", enabled=False
            )
        ]
    if fixture._is_open and not all(mode.state.entrants[name].is_computer for name in fixture._names):
        game = fixture.game
        is_paused = game and game.result == UNFINISHED
        return [button(say("tournament.go_on" if is_paused else "tournament.play"), _about(fixture, "play"))]
    return [button(say("tournament.replay"), _about(fixture, "replay"))] if fixture.record else []


def _about(fixture: Fixture, do: str) -> Action:
    """An action that names a pairing."""
    return action(do, round=fixture.round, crosses=fixture.crosses, rings=str(fixture.rings))


def _computers(mode: TournamentMode) -> list[Block]:
    """The button that starts or stops the games between computers, if any are to be played."""
    if "games" in mode.context.jobs:
        return [blocks.buttons("computers", button(mode.say("tournament.stop"), "stop"))]
    count = len(due_games(mode.state))
    start = button(mode.say("tournament.play_all", count=count), "play_all", primary=mode.tab != "entrants")
    return [blocks.buttons("computers", start)] if count else []


def _entrants(mode: TournamentMode) -> list[Block]:
    """The entrants with switches for their absence, and a form for a late one while that is possible."""
    say = mode.say
    state = mode.state
    round = mode.chosen_round or state.round

    def switches(entrant: Entrant) -> list[Button]:
        name = entrant.name
        is_out = bool(entrant.withdrawn)
        is_away = round in entrant.absent
        # While a round that their forfeit has ended is on show, switching back undoes that forfeit.
        back_for = min(round, state.round) if can_come(state, entrant, round) else state.round
        come_back = action("absent", name=name, round=back_for, away=False)
        can_change = can_come(state, entrant, round) if is_away else can_miss(state, name, round)
        return [
            button(
                say("tournament.absent", round=round),
                action("absent", name=name, round=round, away=not is_away),
                enabled=can_change and not is_out,
                pressed=is_away,
            ),
            button(
                say("tournament.withdrawn"),
                come_back if is_out else action("withdraw", name=name),
                pressed=is_out,
            ),
        ]

    rows: list[list[TableCell]] = [[name, switches(entrant)] for name, entrant in state.entrants.items()]
    late = [blocks.field("name", say("tournament.late_entry"), "")]
    table = blocks.table("entrants", say("tournament.tab.entrants"), [], rows, [0])
    if not can_enter_late(state):
        return [table]
    return [table, mode.context.drafts.form("add", late, action("add"), say("tournament.add"))]
