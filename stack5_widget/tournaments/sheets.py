"""A tournament's pairings, standings and crosstable, for a terminal, a notebook, the board and paper."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from html import escape

from ..records.facts import BOTH_FORFEIT, FORFEITS
from ..rules import Side
from ..rules.move import SYMBOLS
from ..rules.outcome import DRAW, UNFINISHED
from ..text import clipped, points_text, say
from ..text.tables import Table, card, html_page
from .scores import Score, scores_of
from .standings import TIE_BREAKS, ratings_of, standings_of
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
.pairings table { font-size: 1.2em; } .pairings td { padding: .5em; } .pairings .words { width: 37%; }
.crosstable table { font-size: min(1em, var(--fit)); } .crosstable :is(th, td) { padding: .25em .15em; }
.crosstable .words { min-width: 8em; } .standings .words { min-width: 11em; }
.standings th, .standings td:last-child { font-size: .8em; }
"""


@dataclass(frozen=True, kw_only=True)
class Sheet(Table):
    """One of a tournament's tables, with a `title` above it and a `note` below. `kind` says which it is."""

    rows: Sequence[Sequence[str]] = field(kw_only=False)
    kind: str
    title: str
    note: str = ""

    def __str__(self) -> str:
        return f"{self.title}\n{self.to_text()}"

    def card(self) -> str:
        """The title and the table as HTML for a notebook."""
        return card(self.title, [], self.to_html())


def title_of(state: State, lang: str) -> str:
    """The tournament's title, or the word for a tournament if it has none."""
    return state.title or say(lang, "tournament.title")


def status_of(state: State, lang: str) -> str:
    """One line with the system, the number of players, and the round or the winners."""
    system = say(lang, "tournament.swiss" if state.system == SWISS else "tournament.round_robin")
    standings = standings_of(state)
    if state.is_complete:
        best = clipped(", ".join(row.player for row in standings if row.rank == 1), 200)
        progress = say(lang, "tournament.over", names=best)
    else:
        progress = say(lang, "tournament.round_of", round=state.round, rounds=max(1, state.rounds))
    return " · ".join([system, say(lang, "tournament.players", count=len(standings)), progress])


def pairings_sheet(round: int, fixtures: list[Fixture], lang: str) -> Sheet:
    """Who meets whom in a round, board by board, with the results that are in."""

    def row(board: int, fixture: Fixture) -> list[str]:
        if fixture.rings is None:
            alone = say(lang, "tournament.bye" if fixture.result == BYE else "tournament.free")
            return ["", fixture.crosses, "" if fixture.result == FREE else "1", f"({alone})"]
        return [str(board), fixture.crosses, SIGNS.get(fixture.result, ""), fixture.rings]

    crosses, rings = (f"{SYMBOLS[side]} {say(lang, f'rules.side.{side}')}" for side in Side)
    head = [say(lang, "tournament.board"), crosses, say(lang, "tournament.result"), rings]
    rows = [row(board, fixture) for board, fixture in enumerate(fixtures, 1)]
    return Sheet(head, rows, words=(1, 3), kind="pairings", title=say(lang, "tournament.round", round=round))


def standings_sheet(state: State, lang: str) -> Sheet:
    """The players by rank, with their points, games, tie-breaks and ratings."""
    columns = ("points", "games", *TIE_BREAKS[state.system])
    ratings = ratings_of(state)
    rated = {name for fixture in state.fixtures if fixture.result in PLAYED for name in fixture._names}

    def player(name: str) -> str:
        return say(lang, "tournament.gone", name=name) if state.entrants[name].withdrawn else name

    def rating(name: str) -> str:
        estimate = ratings[name]
        if state.entrants[name].level:
            return f"{estimate.value:.0f}"
        return estimate._worded(".0f", say(lang, "match.to")) if name in rated else ""

    head = ["", *(say(lang, f"tournament.column.{name}") for name in ("player", *columns, "rating"))]
    rows = []
    for row in standings_of(state):
        figures = [points_text(getattr(row, name)) for name in columns]
        rows.append([str(row.rank), player(row.player), *figures, rating(row.player)])
    tie_breaks = ", ".join(head[4:-1])
    note = say(lang, "tournament.ties", ties=tie_breaks)
    title = say(lang, "tournament.tab.standings")
    return Sheet(head, rows, words=(1,), kind="standings", title=title, note=note)


def cross_sheet(state: State, lang: str) -> Sheet:
    """The crosstable: a column for each opponent, or in a Swiss, where most never meet, for each round."""
    standings = standings_of(state)
    scores = scores_of(state)
    numbers = {row.player: number for number, row in enumerate(standings, 1)}

    def in_round(name: str, round: int) -> str:
        score = next((score for score in scores[name] if score.fixture.round == round), None)
        if not score:
            return ""
        if not score.opponent:
            return f"1 ({say(lang, 'tournament.bye')})"
        if not score.is_played:
            return f"{_sign(score)} ({numbers[score.opponent]})"
        symbol = SYMBOLS[Side.CROSS if name == score.fixture.crosses else Side.RING]
        return f"{_sign(score)} ({symbol}, {numbers[score.opponent]})"

    def against(name: str, other: str) -> str:
        own = [score for score in scores[name] if score.opponent == other]
        if len(own) > 2:
            return points_text(sum(score.points for score in own))
        return "■" if name == other else " ".join(map(_sign, own))

    if state.system == SWISS:
        rounds = range(1, state.paired + 1)
        columns = [say(lang, "tournament.round.short", round=round) for round in rounds]
        results = {name: [in_round(name, round) for round in rounds] for name in numbers}
        note = say(lang, "tournament.legend.swiss")
    else:
        columns = [str(number) for number in numbers.values()]
        results = {name: [against(name, other) for other in numbers] for name in numbers}
        note = say(lang, "tournament.legend")
    head = ["", say(lang, "tournament.column.player"), *columns, say(lang, "tournament.column.points")]
    rows = [
        [str(numbers[row.player]), row.player, *results[row.player], points_text(row.points)]
        for row in standings
    ]
    title = say(lang, "tournament.tab.crosstable")
    return Sheet(head, rows, words=(1,), kind="crosstable", title=title, note=note)


def faults_sheet(state: State, lang: str) -> Sheet:
    """The commonest reasons for which each bot forfeited."""
    rows = [
        [name, str(count), cause]
        for name, scores in scores_of(state).items()
        for cause, count in Counter(score.fault for score in scores if score.fault).most_common(_CAUSES_SHOWN)
    ]
    head = [say(lang, key) for key in ("tournament.column.player", "tournament.column.games", "match.reason")]
    return Sheet(head, rows, words=(0, 2), kind="faults", title=say(lang, "tournament.forfeits"))


def as_text(state: State, lang: str) -> str:
    """The tournament as it stands, for a terminal."""
    heading = "\n".join([title_of(state, lang), *_notes(state, lang)])
    return "\n\n".join([heading, *map(str, _sheets(state, lang))])


def as_card(state: State, lang: str) -> str:
    """The tournament as it stands, as HTML for a notebook."""
    return card(title_of(state, lang), _notes(state, lang), *(sheet.card() for sheet in _sheets(state, lang)))


def as_page(state: State, lang: str, round: int | None = None) -> bytes:
    """An HTML page to print, with the pairings of `round`, by default the one that is being played.

    A `round` that is over comes as its results, below the pairings that are due.
    """
    title = title_of(state, lang)
    notes = "".join(f"<p>{escape(note)}</p>" for note in _notes(state, lang))
    sheets = "\n".join(map(_printed, _sheets(state, lang, round, with_crosstable=True)))
    body = f"<h1>{escape(title)}</h1>{notes}\n{sheets}\n"
    return html_page(title, _STYLE, body, lang).encode(errors="replace")


def _notes(state: State, lang: str) -> Iterator[str]:
    yield status_of(state, lang)
    if state.obstacle:
        yield state.obstacle.explain(lang)


def _sheets(
    state: State, lang: str, round: int | None = None, *, with_crosstable: bool = False
) -> list[Sheet]:
    """The tables that have something to show."""
    sheets = []
    chosen = state.in_round(round) if round else []
    if round and any(fixture._is_open for fixture in chosen):
        sheets.append(pairings_sheet(round, chosen, lang))
    else:
        if not (state.is_complete or state.obstacle):
            sheets.append(pairings_sheet(state.round, state.in_round(state.round), lang))
        if round:
            title = say(lang, "tournament.results_of", round=round)
            sheets.append(replace(pairings_sheet(round, chosen, lang), title=title))
    if any(fixture.result not in (UNFINISHED, BYE) for fixture in state.fixtures):
        sheets.append(standings_sheet(state, lang))
        if with_crosstable:
            sheets.append(cross_sheet(state, lang))
    sheets.append(faults_sheet(state, lang))
    return [sheet for sheet in sheets if sheet.rows]


def _printed(sheet: Sheet) -> str:
    """A sheet as a section of the page to print."""
    # --fit is the type size at which a row, with room for a name and the cells' edges, fills the page.
    letters = 14 + sum(width + 1 for width in sheet.column_widths()[2:])
    return (
        f'<section class="{sheet.kind}" style="--fit:{300 / letters:.2f}mm"><h2>{escape(sheet.title)}</h2>'
        f'{sheet.to_html(inline_style=False)}<p class="note">{escape(sheet.note)}</p></section>'
    )


def _sign(score: Score) -> str:
    """A player's result in a cell of the crosstable: the points, or for a forfeit + or −."""
    if score.fixture.result in FORFEITS:
        return "+" if score.points else "−"
    return points_text(score.points)
