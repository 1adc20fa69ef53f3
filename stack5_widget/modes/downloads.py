"""Files made for the browser to save."""

import io
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from itertools import count
from threading import Event

from ..analysis import Review
from ..picture.export import STILL_FORMATS, animating, still_bytes
from ..records import write_games
from ..runtime.scheduler import Steps, Work, as_steps
from .mode import Mode
from .view.snapshot import Download

_ids = count(1)


def download_work(format: str, view: str, mode: Mode, review: Callable[[], Review | None]) -> Work[Download]:
    """A job that makes the file for `view`, from what the board holds now."""
    name, content = _source(format, mode, review)

    def work(stop: Event) -> Steps[Download]:
        encoded = b64encode((yield from as_steps(content, stop))).decode()
        return Download(view=view, id=next(_ids), name=f"stack5-{name}", base64=encoded)

    return work


def _source(format: str, mode: Mode, review: Callable[[], Review | None]) -> tuple[str, Work[bytes]]:
    if format in STILL_FORMATS:
        scene = mode.screen().board.scene
        return f"position.{format}", lambda _: still_bytes(scene, format)
    if format == "gif":
        scenes = mode.game._scenes()
        return "game.gif", lambda _: animating(scenes)
    if format == "s5":
        return "game.s5", _written(mode.game.copy().save)
    if format == "all.s5":
        return "games.s5", _written(partial(write_games, games=mode.games_to_write()))
    if format == "json" and mode.progress:
        return "progress.json", _written(mode.progress.save)
    if format == "review.s5" and (shown := review()):
        return "review.s5", _written(shown.save)
    if format == "html" and (report := review()):
        return "review.html", lambda _: report.to_html().encode(errors="replace")
    raise ValueError(f"There is nothing to save as {format!r:.20}.")


def _written(write: Callable[[io.BytesIO], None]) -> Work[bytes]:
    def work(stop: Event) -> bytes:
        write(file := io.BytesIO())
        return file.getvalue()

    return work
