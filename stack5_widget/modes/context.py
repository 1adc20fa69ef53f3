"""What all the modes of one widget share."""

import os
from collections.abc import Sequence

from ..engine import is_ready
from ..engine.backends.loading import loading
from ..picture import Mark
from ..players.protocol import BotError
from ..records import Game
from ..rules import IllegalMoveError, InvalidMoveError, Move, Position
from ..storage.files import OpenElsewhereError
from ..text import check_language, clipped, say
from ..text.errors import UserError
from .jobs import Jobs
from .kept_file import KeptFile
from .listing import Listing
from .view import blocks
from .view.drafts import Drafts
from .view.screen import Notice
from .view.snapshot import Block, Button, Tone


class Context:
    def __init__(self, lang: str) -> None:
        self.lang = check_language(lang)
        self.games: list[Game] = []
        self.listing = Listing(lambda: self.games)
        self.is_personal = False  # whether all the games are one person's, under whatever name
        self.jobs = Jobs(self.report)
        self.files: dict[str, KeptFile] = {}  # by what they keep
        self.touched: list[Game] = []  # changed since the last save, apart from the game on the board
        self.drafts = Drafts()
        self.notice: Notice | None = None
        self.site = os.environ.get("STACK5_SITE", "").partition("#")[0]  # the page that links lead to

    def say(self, key: str, /, **fields: object) -> str:
        return say(self.lang, key, **fields)

    def discard(self, game: Game) -> None:
        self.games[:] = [other for other in self.games if other is not game]

    def tell(self, text: str, tone: Tone = "info", buttons: Sequence[Button] = ()) -> None:
        """Say something until the next intent."""
        self.notice = Notice(text, tone, buttons)

    def report(self, error: BaseException) -> None:
        """Show an error, which a notebook would otherwise put only in its log."""
        if isinstance(error, KeyboardInterrupt):
            self.tell(self.say("play.interrupted"), "warning")
        elif isinstance(error, UserError):
            self.tell(error.explain(self.lang), "bad")
        else:
            self.tell(self.say("play.error", error=self.explain(error)), "bad")

    def explain(self, error: BaseException) -> str:
        """In the board's language as far as we have the words. Other programs' errors stay as they are."""
        if self.lang != "en":
            if isinstance(error, IllegalMoveError):
                return f"{error.move}: {error.obstacle.explain(self.lang)}"
            if isinstance(error, InvalidMoveError):
                return self.say("error.no_move")
            if isinstance(error, OpenElsewhereError):
                return self.say("error.open_elsewhere")
            if isinstance(error, FileNotFoundError | PermissionError) and not error.filename:
                return self.say(
                    "error.read_only" if isinstance(error, PermissionError) else "error.no_folder"
                )
        plain = isinstance(error, ValueError | OSError | BotError) and str(error)
        return clipped(plain or f"{type(error).__name__}: {error}".rstrip(": "), 600)

    def refuses(self, position: Position, move: Move) -> bool:
        """If `move` is illegal, say why and mark its cells."""
        if obstacle := position.obstacle(move):
            rules = position.rules
            cells = (cell for cell in move if 0 <= cell.file < rules.width and 0 <= cell.rank < rules.height)
            marks = tuple(Mark(cell, "red") for cell in cells)
            self.notice = Notice(obstacle.explain(self.lang), "bad", marks=marks)
        return obstacle is not None

    def last_move(self, position: Position) -> str:
        """For screen readers."""
        if not position.moves:
            return ""
        cross, ring = position.moves[-1]
        side = self.say(f"rules.side.{position.turn.other}")
        return self.say("play.laid", side=side, cross=cross, ring=ring, level=position.height_at(cross))

    def start_engine(self) -> None:
        """Load or compile the engine in the background, so that it is there when first needed."""
        if not is_ready() and "warm up" not in self.jobs:
            # Whatever needs the engine reports a failure.
            self.jobs.start("warm up", lambda _: loading("root"), _ignore, _ignore, lasting=True)

    def warming_up(self) -> list[Block]:
        """A line for the panel while the engine loads."""
        return [blocks.text("warming up", self.say("play.warming_up"), "muted")] * ("warm up" in self.jobs)


def _ignore(_: object) -> None:
    pass
