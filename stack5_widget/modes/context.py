"""What all the modes of one board share."""

import os
from collections.abc import Sequence

from ..engine import is_ready
from ..engine.backends.builds import library_file
from ..engine.backends.loading import loading
from ..picture import Mark
from ..players import Failure
from ..players.protocol import BotError
from ..records import Game
from ..rules import IllegalMoveError, InvalidMoveError, Move, Position
from ..storage.files import OpenElsewhereError
from ..text import check_language, clipped, say
from ..text.errors import UserError
from .audience import Audience
from .jobs import Jobs
from .kept_file import KeptFile
from .listing import Listing
from .view import blocks
from .view.drafts import Drafts
from .view.frame import Frame
from .view.screen import Notice
from .view.snapshot import Block, Button, Tone

_WARM_UP = "warm up"  # the job that loads the engine


class Context:
    """A board's language, games, jobs, files and notice. A home has one for each learner."""

    def __init__(self, lang: str) -> None:
        self.lang = check_language(lang)
        self.games: list[Game] = []
        self.listing = Listing(lambda: self.games)
        self.is_personal = False  # whether all the games are one person's, under whatever name
        self.jobs = Jobs(self.report)
        self.files: dict[str, KeptFile] = {}  # by what they keep
        self.touched: list[Game] = []  # changed since the last save, apart from the game on the board
        self.drafts = Drafts()
        self.audience = Audience()
        self.frame = Frame()
        self.failure: Failure | None = None  # a bot's last
        self.notice: Notice | None = None  # the passing one, until the next intent
        self.sender: str | None = None  # whose intent is being carried out; None for the computer and Python
        self.site = os.environ.get("STACK5_SITE", "").partition("#")[0]  # the page that links lead to

    def say(self, key: str, /, **fields: object) -> str:
        """The catalogue's message `key`, in the board's language."""
        return say(self.lang, key, **fields)

    def discard(self, game: Game) -> None:
        """Take this very game, and no equal one, out of `games`."""
        self.games[:] = [other for other in self.games if other is not game]

    def tell(self, text: str, tone: Tone = "info", buttons: Sequence[Button] = ()) -> None:
        """Show a notice until the next intent."""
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
        """An error as text, in the board's language if we have the words. Others stay as they are."""
        if self.lang != "en":
            if isinstance(error, UserError):
                return error.explain(self.lang)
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
        text = str(error)
        speaks_for_itself = text and isinstance(error, ValueError | OSError | BotError)
        if not speaks_for_itself:
            text = f"{type(error).__name__}: {text}".rstrip(": ")
        return clipped(text, 600)

    def refuses(self, position: Position, move: Move) -> bool:
        """Whether `move` is illegal. If so, the board says why and marks its cells."""
        obstacle = position.obstacle(move)
        if obstacle:
            rules = position.rules
            cells = (cell for cell in move if 0 <= cell.file < rules.width and 0 <= cell.rank < rules.height)
            marks = tuple(Mark(cell, "red") for cell in cells)
            self.notice = Notice(obstacle.explain(self.lang), "bad", marks=marks)
        return obstacle is not None

    def last_move(self, position: Position) -> str:
        """The last move in words, for screen readers."""
        if not position.moves:
            return ""
        cross, ring = position.moves[-1]
        side = self.say(f"rules.side.{position.turn.other}")
        return self.say("play.laid", side=side, cross=cross, ring=ring, level=position.height_at(cross))

    def start_engine(self) -> None:
        """Load or compile the engine in the background, so that it is there when first needed."""
        if not is_ready() and _WARM_UP not in self.jobs:
            # Whatever needs the engine reports a failure.
            self.jobs.start(_WARM_UP, lambda _: loading("root"), _ignore, _ignore, lasting=True)

    def warming_up(self) -> list[Block]:
        """A line for the panel while the engine loads."""
        if _WARM_UP not in self.jobs:
            return []
        text = self.say("play.warming_up") if library_file() else self.say("play.compiling")
        return [blocks.text("warming up", text, "muted")]


def _ignore(_: object) -> None:
    pass
