"""Choosing among the games."""

from collections.abc import Callable

from ...records import Game
from ...records.facts import players_line
from ...rules import Rules
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button
from ..view.board_size import resized, size_field
from ..view.snapshot import Block

_PAGE = 50  # games sent to the browser at a time


class GameList:
    def __init__(self, context: Context, show: Callable[[Game, str | None], None]) -> None:
        self._context = context
        self._show = show
        self._query = ""
        self._page = 0
        self._matches: list[int] | None = None  # None while all games match

    def on_search(self, name: str, value: str) -> None:
        words = value.casefold().split()
        self._query, self._page = value, 0
        numbered = enumerate(self._context.games)
        self._matches = [n for n, game in numbered if _mentions(n, game, words)] if words else None

    def on_page(self, by: int) -> None:
        self._page = max(0, min(self._page + by, (len(self._listed()) - 1) // _PAGE))

    def on_pick(self, number: int) -> None:
        if 0 <= number < len(self._context.games):
            self._show(self._context.games[number], None)

    def on_blank(self, size: str) -> None:
        self.add([Game(resized(Rules(), size))])

    def panel(self, current: Game) -> list[Block]:
        say, games, listed = self._context.say, self._context.games, self._listed()
        first = self._page * _PAGE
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
            earlier = button(say("replay.earlier"), action("page", by=-1), enabled=first > 0)
            later = button(say("replay.later"), action("page", by=1), enabled=first + _PAGE < len(listed))
            panel.append(blocks.buttons("pages", earlier, later))
        size = size_field(Rules(), self._context.lang)
        return [*panel, blocks.form("blank", [size], action("blank"), say("replay.blank"))]

    def _listed(self) -> range | list[int]:
        return range(len(self._context.games)) if self._matches is None else self._matches

    def _summary(self, game: Game) -> str:
        tiles = self._context.say("replay.tiles", count=len(game))
        return " · ".join(
            filter(None, (players_line(game), game.tags.get("Event"), game.tags.get("Date"), tiles))
        )[:200]

    def add(self, games: list[Game]) -> None:
        """Beside the games already here, so that nothing is lost."""
        listed = self._context.games
        if len(listed) == 1 and listed[0] == Game(listed[0].rules):
            listed.clear()
        self._query, self._matches, self._page = "", None, len(listed) // _PAGE
        listed += games
        self._show(games[0], "games" if len(games) > 1 else "moves")


def _mentions(number: int, game: Game, words: list[str]) -> bool:
    text = " ".join((*map(str, game.tags.values()), game.root.comment)).casefold()
    return all(
        word in text or word == str(number + 1) or ("-" in word and word == game.result) for word in words
    )
