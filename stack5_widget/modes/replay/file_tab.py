"""The File tab: bringing games in and out."""

import io
from base64 import b64decode
from collections.abc import Callable
from threading import Event
from typing import Literal

from ...importing import read_games
from ...records import Game, RecordError, RecordWarning
from ...runtime.scheduler import Steps, gathering
from ...storage.files import File, named_bytes
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button
from ..view.cursor import is_small
from ..view.snapshot import Block, Tone

_WARNINGS_SHOWN = 3
_MOST_TO_DOWNLOAD = 20_000  # games; a host cuts off a larger message
_UPLOAD_LIMIT = 6_000_000  # bytes; the view refuses larger files before it sends them


class FileTab:
    """Offers downloads, and gives the games of an upload or of pasted text to `add`."""

    def __init__(self, context: Context, add: Callable[[list[Game]], None]) -> None:
        self._context = context
        self._add = add

    def on_open(self, name: str, base64: str) -> None:
        """Add the games of an uploaded file. Bad ones are left out and named."""
        if len(base64) > _UPLOAD_LIMIT * 4 // 3:
            self._context.tell(self._context.say("view.too_large"), "bad")
            return
        file = named_bytes(b64decode(base64, validate=True), name[:100])
        # A board that keeps its games is brought the same file again and again.
        self._read(file, "skip", self._add, only_new=bool(self._context.files))

    def on_paste(self, text: str) -> None:
        """Add the games of pasted text: all or none, so that the mended text adds no game twice."""

        def take(games: list[Game]) -> None:
            self._context.drafts.take("paste")
            self._add(games)

        def refuse(error: BaseException) -> None:
            if not isinstance(error, RecordError):
                return self._context.report(error)
            self._context.drafts.refuse("paste", "text", text, error.line, error.column)
            lines = error.explain(self._context.lang), self._context.say("replay.paste.refused")
            self._context.tell("\n".join(lines), "bad")

        self._read(io.StringIO(text), "raise", take, refuse)

    def panel(self, game: Game, *, reviewed: bool) -> list[Block]:
        """The game's record, the downloads, and the forms to paste and upload."""
        say = self._context.say
        records = ["s5"]
        if 1 < len(self._context.listing) <= _MOST_TO_DOWNLOAD:
            records += ["all.s5"]
        if reviewed:
            records += ["review.s5", "html"]
        if is_small(game):
            record = blocks.copy(say("replay.record"), str(game))
        else:
            record = blocks.text("record", say("replay.record.too_long"))
        pasted = [blocks.field("text", say("replay.paste"), "", area=True)]
        return [
            record,
            blocks.text("download", say("replay.download"), "muted"),
            blocks.buttons(
                "download",
                *(button(say(f"replay.download.{kind}"), action("export", format=kind)) for kind in records),
            ),
            blocks.picture_buttons("png", "svg", "pdf", "gif"),
            self._context.drafts.form("paste", pasted, action("paste"), say("replay.paste.read")),
            blocks.upload(say("replay.open")),
        ]

    def _read(
        self,
        file: File,
        on_error: Literal["raise", "skip"],
        take: Callable[[list[Game]], None],
        refuse: Callable[[BaseException], None] | None = None,
        *,
        only_new: bool = False,
    ) -> None:
        """Read `file` in a job, give its games to `take`, and say how it went. An error goes to `refuse`.

        `only_new` leaves out games that the board already has.
        """
        warnings: list[RecordWarning] = []

        def read(stop: Event) -> Steps[list[Game]]:
            return gathering(read_games(file, on_error=on_error, on_warning=warnings.append))

        def report(games: list[Game]) -> None:
            context = self._context
            known = set(map(str, context.games)) if only_new else None
            new = [game for game in games if str(game) not in known] if known else games
            lines = [] if games else [context.say("replay.no_games")]
            if new:
                take(new)
                lines.append(context.say("replay.opened", count=len(new)))
            if len(new) < len(games):
                lines.append(context.say("replay.known", count=len(games) - len(new)))
            lines += warning_lines(context, warnings)
            tone: Tone = "warning" if warnings else "good"
            context.tell("\n".join(lines), tone if games else "bad")

        self._context.jobs.start(f"read {id(file)}", read, report, refuse, lasting=True)


def warning_lines(context: Context, warnings: list[RecordWarning]) -> list[str]:
    """The first few of a reader's warnings, and how many more there are."""
    lines = [warning.explain(context.lang) for warning in warnings[:_WARNINGS_SHOWN]]
    if len(warnings) > _WARNINGS_SHOWN:
        lines.append(context.say("replay.more_doubts", count=len(warnings) - _WARNINGS_SHOWN))
    return lines
