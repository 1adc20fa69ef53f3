"""The File tab: bringing games in and out."""

from __future__ import annotations

import io
from base64 import b64decode
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from threading import Event
from typing import IO, TYPE_CHECKING, Any, Literal, NamedTuple

from ...collection.versions import Arrivals
from ...importing import read_games
from ...records import Game, RecordError, RecordWarning
from ...runtime.scheduler import Steps
from ...storage.files import named_bytes
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button
from ..view.cursor import LETTERS, is_small
from ..view.snapshot import Block, Button, Tone
from .history import Edit

if TYPE_CHECKING:
    from .mode import ReplayMode

_WARNINGS_SHOWN = 3
_UPLOAD_LIMIT = 6_000_000  # bytes; the view refuses larger files before it sends them


@dataclass
class _Reading:
    """An upload or a pasted text of `size` bytes or letters, and what has been read of it so far."""

    file: IO[Any]
    size: int
    games: list[Game] = field(default_factory=list)
    warnings: list[RecordWarning] = field(default_factory=list)
    share: float = 0.0

    @property
    def job(self) -> str:
        return f"read {id(self)}"

    def steps(self, on_error: Literal["raise", "skip"]) -> Steps[None]:
        """Read the games, a step for each."""
        for game in read_games(self.file, on_error=on_error, on_warning=self.warnings.append):
            self.games.append(game)
            self.share = 1.0 if self.file.closed else self.file.tell() / self.size
            yield None


class _DoubtfulPaste(NamedTuple):
    """A text that was taken with a `warning`, the `games` that it added, and that `edit`."""

    text: str
    warning: RecordWarning
    games: list[Game]
    edit: Edit


class FileTab:
    """Offers downloads, and adds the games of an upload or of pasted text to a replay's list."""

    def __init__(self, replay: ReplayMode) -> None:
        self._replay = replay
        self._context = replay.context
        self._history = replay.replay_state.history
        self._readings: list[_Reading] = []
        self._doubtful: _DoubtfulPaste | None = None

    def on_open(self, name: str, base64: str) -> None:
        """Add the games of an uploaded file that are not here yet. Bad ones are left out and named."""
        if len(base64) > _UPLOAD_LIMIT * 4 // 3:
            self._context.tell(self._context.say("view.too_large"), "bad")
            return
        content = b64decode(base64, validate=True)
        reading = _Reading(named_bytes(content, name[:100]), len(content))
        self._read(
            reading, "skip", lambda: self._report(reading, self._replay.list_editor.add(reading.games))
        )

    def on_paste(self, text: str) -> None:
        """Add the games of pasted text: all or none, so that the mended text adds no game twice."""
        reading = _Reading(io.StringIO(text), len(text))

        def take() -> None:
            arrivals = self._replay.list_editor.add(reading.games, again=True)
            self._doubtful = None
            if reading.games:
                self._context.drafts.take("paste")
            if reading.warnings and arrivals.new and len(text) <= LETTERS:
                edit = self._history.done[-1]
                self._doubtful = _DoubtfulPaste(text, reading.warnings[0], arrivals.new, edit)
            self._report(reading, arrivals, self._mend_buttons())

        def refuse(error: BaseException) -> None:
            if not isinstance(error, RecordError):
                return self._context.report(error)
            self._context.drafts.refuse("paste", "text", text, error.line, error.column)
            lines = error.explain(self._context.lang), self._context.say("replay.paste.refused")
            self._context.tell("\n".join(lines), "bad")

        self._read(reading, "raise", take, refuse)

    def on_mend_paste(self) -> None:
        """Take back the games of a paste that had a warning, and hand its text back with the caret there."""
        if not self._doubtful:
            return
        text, warning, games, edit = self._doubtful
        self._doubtful = None
        replay = self._replay
        if self._history.done[-1:] == [edit]:
            replay.cursor.drop()
            replay.on_undo()
        listed = list(filter(self._context.listing.holds, games))
        if listed:  # they have been edited since, so the deleted games keep them
            replay.list_editor.delete(listed)
        replay.on_tab("file")
        self._context.drafts.refuse("paste", "text", text, warning.line, warning.column)
        lines = warning.explain(self._context.lang), self._context.say("replay.paste.taken_back")
        self._context.tell("\n".join(lines), "warning")

    def progress(self) -> list[Block]:
        """A progress bar while an upload or a pasted text is being read."""
        self._readings = [reading for reading in self._readings if reading.job in self._context.jobs]
        return [
            blocks.meter(self._context.say("replay.arriving", count=len(reading.games)), reading.share)
            for reading in self._readings[:1]
        ]

    def panel(self, game: Game, *, reviewed: bool) -> list[Block]:
        """The game's record, the downloads, and the forms to paste and upload."""
        say = self._context.say
        records = ["s5", "game.html"]
        parts = self._context.listing.parts()
        if len(self._context.listing) > 1 and not parts:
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
            *([self._parts_form(parts)] if parts else []),
            blocks.picture_buttons("png", "svg", "pdf", "gif"),
            self._context.drafts.form(
                "paste", pasted, action("paste"), say("replay.paste.read"), *self._mend_buttons()
            ),
            blocks.upload(say("replay.open")),
        ]

    def _parts_form(self, parts: dict[str, range]) -> Block:
        """The choice of a part to download, of a list that is too long for one file."""
        say = self._context.say
        total = len(self._context.listing)
        options = {
            format: say("replay.listed", first=places.start + 1, last=places.stop, count=total)
            for format, places in parts.items()
        }
        choice = blocks.field("format", say("replay.download.parts"), next(iter(options)), options)
        return blocks.form("parts", [choice], action("export"), say("replay.download.part"))

    def _mend_buttons(self) -> list[Button]:
        return [button(self._context.say("replay.paste.mend"), "mend_paste")] if self._doubtful else []

    def _read(
        self,
        reading: _Reading,
        on_error: Literal["raise", "skip"],
        take: Callable[[], None],
        refuse: Callable[[BaseException], None] | None = None,
    ) -> None:
        """Read in a job, and then call `take`. An error goes to `refuse`."""
        store = self._context.listing.store

        def read(stop: Event) -> Steps[None]:
            yield from reading.steps(on_error)
            yield from store.reading()  # or games further on in the listed file would pass for new

        def done(_: None) -> None:
            take()

        self._readings.append(reading)
        self._context.jobs.start(reading.job, read, done, refuse, lasting=True)

    def _report(self, reading: _Reading, arrivals: Arrivals, buttons: Sequence[Button] = ()) -> None:
        """Say what became of the games that were read."""
        say = self._context.say
        known = len(reading.games) - len(arrivals.new) - len(arrivals.newer)
        lines = [] if reading.games else [say("replay.no_games")]
        if arrivals.new:
            lines.append(say("replay.opened", count=len(arrivals.new)))
        if arrivals.newer:
            lines.append(say("replay.updated", count=len(arrivals.newer)))
        if known:
            lines.append(say("replay.known", count=known))
        lines += warning_lines(self._context, reading.warnings)
        tone: Tone = "warning" if reading.warnings else "good"
        self._context.tell("\n".join(lines), tone if reading.games else "bad", buttons)


def warning_lines(context: Context, warnings: list[RecordWarning]) -> list[str]:
    """The first few of a reader's warnings, and how many more there are."""
    lines = [warning.explain(context.lang) for warning in warnings[:_WARNINGS_SHOWN]]
    if len(warnings) > _WARNINGS_SHOWN:
        lines.append(context.say("replay.more_doubts", count=len(warnings) - _WARNINGS_SHOWN))
    return lines
