"""A tournament's tables in words, for a terminal, a notebook, the board and paper."""

from collections import Counter
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from ..records.facts import BOTH_FORFEIT, FORFEITS
from ..rules import Side
from ..rules.move import SYMBOLS
from ..rules.outcome import DRAW, UNFINISHED
from ..text import clipped, points_text, say
from ..text.tables import card, table
from .standings import TIE_BREAKS, Score, ratings_of, scores_of, standings_of
from .state import BYE, FREE, PLAYED, SWISS, Fixture, State

SIGNS = {"1-0": "1–0", DRAW: "½–½", "0-1": "0–1", "+/-": "+/−", BOTH_FORFEIT: "0–0", "-/+": "−/+"}
_CAUSES_SHOWN = 3  # for each player
_STYLE = """
@page { margin: 15mm; }
body { max-width: 190mm; margin: 1em auto; font: 11pt/1.35 system-ui, sans-serif; }
h1 { margin: 0; font-size: 1.6em; } h2 { margin: 1.3em 0 .4em; font-size: 1.2em; break-after: avoid; }
table { width: 100%; border-collapse: collapse; } section, tr { break-inside: avoid; } p { margin: .4em 0; }
th, td { padding: .25em .4em; border: 1px solid #888; text-align: center; white-space: nowrap; }
th { background: #eee; white-space: normal; } .words { text-align: left; white-space: normal; }
td.words { overflow-wrap: anywhere; } .note { font-size: .85em; }
.pairings { font-size: 1.2em; } .pairings td { padding: .5em; } .pairings .words { width: 37%; }
.crosstable { font-size: min(1em, var(--fit)); } .crosstable :is(th, td) { padding: .25em .15em; }
.crosstable .words { min-width: 8em; } .standings .words { min-width: 11em; }
.standings th, .standings td:last-child { font-size: .8em; }
"""


class Sheet(NamedTuple):
    """`words` numbers the columns that hold names or sentences."""

    kind: str
    title: str
    head: list[str]
    rows: list[list[str]]
    words: tuple[int, ...]
    note: str = ""

    def __str__(self) -> str:
        widths = [max(map(len, column)) for column in zip(self.head, *self.rows, strict=True)]
        lines = (
            "  ".join(
                cell.ljust(width) if column in self.words else cell.rjust(width)
                for column, (cell, width) in enumerate(zip(row, widths, strict=True))
            ).rstrip()
            for row in (self.head, *self.rows)
        )
        return "\n".join([self.title, *lines])

    def card(self) -> str:
        return card(self.title, [], table(self.head, self.rows))


def title_of(state: State, lang: str) -> str:
    return state.title or say(lang, "tournament.title")


def status_of(state: State, lang: str) -> str:
    system = say(lang, "tournament.swiss" if state.system == SWISS else "tournament.round_robin")
    standings = standings_of(state)
    if state.is_complete:
        best = clipped(", ".join(row.player for row in standings if row.rank == 1), 200)
        progress = say(lang, "tournament.over", names=best)
    else:
        progress = say(lang, "tournament.round_of", round=state.round, rounds=max(1, state.rounds))
    return " · ".join([system, say(lang, "tournament.players", count=len(standings)), progress])


def pairings_sheet(round: int, fixtures: list[Fixture], lang: str) -> Sheet:
    def row(board: int, fixture: Fixture) -> list[str]:
        if fixture.rings is None:
            alone = say(lang, "tournament.bye" if fixture.result == BYE else "tournament.free")
            return ["", fixture.crosses, "" if fixture.result == FREE else "1", f"({alone})"]
        return [str(board), fixture.crosses, SIGNS.get(fixture.result, ""), fixture.rings]

    crosses, rings = (f"{SYMBOLS[side]} {say(lang, f'rules.side.{side}')}" for side in Side)
    head = [say(lang, "tournament.board"), crosses, say(lang, "tournament.result"), rings]
    rows = [row(board, fixture) for board, fixture in enumerate(fixtures, 1)]
    return Sheet("pairings", say(lang, "tournament.round", round=round), head, rows, (1, 3))


def standings_sheet(state: State, lang: str) -> Sheet:
    columns = ("points", "games", *TIE_BREAKS[state.system])
    ratings, to = ratings_of(state), say(lang, "match.to")
    rated = {name for fixture in state.fixtures if fixture.result in PLAYED for name in fixture._names}

    def rating(name: str) -> str:
        estimate = ratings[name]
        if state.entrants[name].level:
            return f"{estimate.value:.0f}"
        return estimate._worded(".0f", to) if name in rated else ""

    head = ["", *(say(lang, f"tournament.column.{name}") for name in ("player", *columns, "rating"))]
    rows = [
        [
            str(row.rank),
            say(lang, "tournament.gone", name=row.player)
            if state.entrants[row.player].withdrawn
            else row.player,
            *(points_text(getattr(row, name)) for name in columns),
            rating(row.player),
        ]
        for row in standings_of(state)
    ]
    ties = ", ".join(head[4:-1])
    return Sheet(
        "standings",
        say(lang, "tournament.tab.standings"),
        head,
        rows,
        (1,),
        say(lang, "tournament.ties", ties=ties),
    )


def cross_sheet(state: State, lang: str) -> Sheet:
    """A column for each opponent, or in a Swiss, where most never meet, for each round."""
    standings, scores = standings_of(state), scores_of(state)
    numbers = {row.player: number for number, row in enumerate(standings, 1)}

    def in_round(name: str, round: int) -> str:
        score = next((score for score in scores[name] if score.fixture.round == round), None)
        if not (score and score.opponent):
            return f"1 ({say(lang, 'tournament.bye')})" if score else ""
        symbol = SYMBOLS[Side.CROSS if name == score.fixture.crosses else Side.RING]
        return f"{_sign(score)} ({symbol}, {numbers[score.opponent]})"

    def against(name: str, other: str) -> str:
        own = [score for score in scores[name] if score.opponent == other]
        if own[2:]:
            return points_text(sum(score.points for score in own))
        return "■" if name == other else " ".join(map(_sign, own))

    is_swiss = state.system == SWISS
    columns = range(1, 1 + (state.paired if is_swiss else len(standings)))
    rows = [
        [
            str(numbers[row.player]),
            row.player,
            *(
                in_round(row.player, n) if is_swiss else against(row.player, standings[n - 1].player)
                for n in columns
            ),
            points_text(row.points),
        ]
        for row in standings
    ]
    heads = [say(lang, "tournament.round.short", round=n) if is_swiss else str(n) for n in columns]
    head = ["", say(lang, "tournament.column.player"), *heads, say(lang, "tournament.column.points")]
    note = say(lang, "tournament.legend.swiss" if is_swiss else "tournament.legend")
    return Sheet("crosstable", say(lang, "tournament.tab.crosstable"), head, rows, (1,), note)


def faults_sheet(state: State, lang: str) -> Sheet:
    """Each bot's commonest failures."""
    rows = [
        [name, str(count), cause]
        for name, scores in scores_of(state).items()
        for cause, count in Counter(score.fault for score in scores if score.fault).most_common(_CAUSES_SHOWN)
    ]
    head = [say(lang, key) for key in ("tournament.column.player", "tournament.column.games", "match.reason")]
    return Sheet("faults", say(lang, "tournament.forfeits"), head, rows, (0, 2))


def as_text(state: State, lang: str) -> str:
    heading = "\n".join([title_of(state, lang), *_notes(state, lang)])
    return "\n\n".join([heading, *map(str, _sheets(state, lang))])


def as_card(state: State, lang: str) -> str:
    return card(title_of(state, lang), _notes(state, lang), *(sheet.card() for sheet in _sheets(state, lang)))


def as_page(state: State, lang: str, round: int | None = None) -> bytes:
    """With the pairings of `round`, and by default of the one that is being played."""
    title = escape(title_of(state, lang))
    notes = "".join(f"<p>{escape(note)}</p>" for note in _notes(state, lang))
    sheets = "\n".join(map(_printed, _sheets(state, lang, round, in_full=True)))
    return (
        f'<!doctype html>\n<html lang="{lang}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style></head>\n"
        f"<body><h1>{title}</h1>{notes}\n{sheets}\n</body></html>\n"
    ).encode(errors="replace")


def _notes(state: State, lang: str) -> Iterator[str]:
    yield status_of(state, lang)
    if state.obstacle:
        yield state.obstacle.explain(lang)


def _sheets(state: State, lang: str, round: int | None = None, *, in_full: bool = False) -> list[Sheet]:
    sheets = []
    if round := round or (0 if state.is_complete or state.obstacle else state.round):
        sheets.append(pairings_sheet(round, state.in_round(round), lang))
    if any(fixture.result not in (UNFINISHED, BYE) for fixture in state.fixtures):
        sheets += [standings_sheet(state, lang), *([cross_sheet(state, lang)] if in_full else [])]
    return [sheet for sheet in (*sheets, faults_sheet(state, lang)) if sheet.rows]


def _printed(sheet: Sheet) -> str:
    def row(tag: str, cells: list[str]) -> str:
        kinds = (" class='words'" * (column in sheet.words) for column in range(len(cells)))
        return (
            f"<tr>{''.join(f'<{tag}{k}>{escape(c)}</{tag}>' for k, c in zip(kinds, cells, strict=True))}</tr>"
        )

    # The size at which a row's letters, with room for a name and the cells' edges, fill the page's width.
    letters = 14 + sum(
        max(map(len, column)) + 1 for column in list(zip(sheet.head, *sheet.rows, strict=True))[2:]
    )
    return (
        f"<section><h2>{escape(sheet.title)}</h2>"
        f'<table class="{sheet.kind}" style="--fit:{300 / letters:.2f}mm">'
        f"<thead>{row('th', sheet.head)}</thead><tbody>{''.join(row('td', cells) for cells in sheet.rows)}"
        f'</tbody></table><p class="note">{escape(sheet.note)}</p></section>'
    )


def _sign(score: Score) -> str:
    if score.fixture.result in FORFEITS:
        return "+" if score.points else "−"
    return points_text(score.points)
