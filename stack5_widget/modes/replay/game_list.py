"""Choosing among the games."""

from collections.abc import Callable, Sequence

from ...analysis.collection.search import GameSearch
from ...records import Game
from ...records.facts import players_line
from ...rules import Rules
from ...text import clipped
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button
from ..view.board_size import resized, size_field
from ..view.snapshot import Block

_PAGE = 50  # games sent to the browser at a time


class GameList:
    def __init__(
        self, context: Context, show: Callable[[Game], None], add: Callable[[list[Game]], None]
    ) -> None:
        self._context = context
        self._show, self._add = show, add
        self._search = GameSearch()
        self._query = ""
        self._page = 0

    def turn_to(self, number: int) -> None:
        self._query, self._page = "", number // _PAGE

    def on_search(self, name: str, value: str) -> None:
        self._query, self._page = value, 0

    def on_page(self, by: int) -> None:
        self._page = max(0, min(self._page + by, (len(self._listed()) - 1) // _PAGE))

    def on_pick(self, number: int) -> None:
        if 0 <= number < len(self._context.games):
            self._show(self._context.games[number])

    def on_blank(self, size: str) -> None:
        self._add([Game(resized(Rules(), size))])

    def panel(self, current: Game) -> list[Block]:
        say, games, listed = self._context.say, self._context.games, self._listed()
        first = min(self._page, max(0, len(listed) - 1) // _PAGE) * _PAGE
        page = listed[first : first + _PAGE]
        rows = [
            blocks.row(
                (str(n + 1), self._summary(games[n]), games[n].result),
                action("pick", number=n),
                current=games[n] is current,
            )
            for n in page
        ]
        count = say("replay.listed", first=first + 1, last=first + len(page), count=len(listed))
        panel = [
            blocks.form(
                "search", [blocks.field("query", say("replay.search"), self._query)], action("search")
            ),
            blocks.rows("games", say("replay.tab.games"), rows),
            blocks.text("count", count if page else say("replay.no_match"), "muted"),
        ]
        if len(listed) > _PAGE:
            earlier = button(say("replay.earlier"), action("page", by=-1), enabled=first > 0, repeats=True)
            later = button(
                say("replay.later"), action("page", by=1), enabled=first + _PAGE < len(listed), repeats=True
            )
            panel.append(blocks.buttons("pages", earlier, later))
        size = size_field(Rules(), self._context.lang)
        return [*panel, blocks.form("blank", [size], action("blank"), say("replay.blank"))]

    def _listed(self) -> Sequence[int]:
        return self._search.numbers(self._context.games, self._query)

    def _summary(self, game: Game) -> str:
        tiles = self._context.say("replay.tiles", count=len(game))
        facts = players_line(game, longest=60), game.tags.get("Event"), game.tags.get("Date")
        return " · ".join([*(clipped(fact, 130) for fact in facts if fact), tiles])
