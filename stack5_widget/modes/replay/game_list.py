"""Choosing among the games, and bringing them in and out."""

import io
from base64 import b64decode
from collections.abc import Callable
from threading import Event

from ...records import Game, RecordWarning, read_games
from ...rules import Rules, Side
from ...runtime.files import File
from ..context import Context
from ..jobs import until
from ..play.setup import resized, size_field
from ..view import blocks
from ..view.blocks import Data, action, button

_PAGE = 50  # games sent to the browser at a time
_DOUBTS_SHOWN = 3
_UPLOAD_LIMIT = 6_000_000  # bytes; the view refuses larger files before it sends them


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
        self._add([Game(resized(Rules(), size))])

    def on_open(self, name: str, base64: str) -> None:
        if len(base64) > _UPLOAD_LIMIT * 4 // 3:
            self._context.tell(self._context.say("view.too_large"), "bad")
            return
        file = io.BytesIO(b64decode(base64, validate=True))
        file.name = name[:100]
        self._read(file)

    def on_paste(self, text: str) -> None:
        self._read(io.StringIO(text))

    def game_list(self, current: Game) -> list[Data]:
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

    def file_panel(self, game: Game, *, reviewed: bool) -> list[Data]:
        say = self._context.say
        records = ["s5", *["all.s5"] * (len(self._context.games) > 1), *["review.s5", "html"] * reviewed]
        pasted = [blocks.field("text", say("replay.paste"), "", area=True)]
        return [
            blocks.block("copy", label=say("replay.record"), text=str(game)),
            blocks.text("download", say("replay.download"), "muted"),
            blocks.buttons(
                "download",
                *(button(say(f"replay.download.{kind}"), action("export", format=kind)) for kind in records),
            ),
            picture_buttons("png", "svg", "pdf", "gif"),
            blocks.form("paste", pasted, action("paste"), say("replay.paste.read")),
            blocks.block("upload", label=say("replay.open")),
        ]

    def _listed(self) -> range | list[int]:
        return range(len(self._context.games)) if self._matches is None else self._matches

    def _summary(self, game: Game) -> str:
        names = [game.player(side) for side in Side]
        between = " – ".join(name or "?" for name in names) if any(names) else ""
        tiles = self._context.say("replay.tiles", count=len(game))
        return " · ".join(filter(None, (between, game.tags.get("Event"), game.tags.get("Date"), tiles)))[:200]

    def _read(self, file: File) -> None:
        doubts: list[RecordWarning] = []

        def read(stop: Event) -> list[Game]:
            return list(until(stop, read_games(file, on_error="skip", on_warning=doubts.append)))

        def report(games: list[Game]) -> None:
            context = self._context
            if games:
                self._add(games)
            lines = [context.say("replay.opened" if games else "replay.no_games", count=len(games))]
            lines += [doubt.explain(context.lang) for doubt in doubts[:_DOUBTS_SHOWN]]
            if doubts[_DOUBTS_SHOWN:]:
                lines.append(context.say("replay.more_doubts", count=len(doubts) - _DOUBTS_SHOWN))
            context.tell("\n".join(lines), "bad" if not games else "warning" if doubts else "good")

        self._context.jobs.start("read", read, report)

    def _add(self, games: list[Game]) -> None:
        """Beside the games already here, so that nothing is lost."""
        shelf = self._context.games
        if len(shelf) == 1 and shelf[0] == Game(shelf[0].rules):
            shelf.clear()
        self._query, self._matches, self._page = "", None, len(shelf) // _PAGE
        shelf += games
        self._show(games[0], "games" if len(games) > 1 else "moves")


def picture_buttons(*formats: str) -> Data:
    return blocks.buttons(
        "pictures", *(button(kind.upper(), action("export", format=kind)) for kind in formats)
    )


def _mentions(number: int, game: Game, words: list[str]) -> bool:
    text = " ".join((*map(str, game.tags.values()), game.root.comment)).casefold()
    return all(
        word in text or word == str(number + 1) or ("-" in word and word == game.result) for word in words
    )
