"""Files made for the browser to save."""

import io
import re
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from itertools import count
from threading import Event
from time import monotonic

from ..analysis import Review
from ..picture import Scene
from ..picture.display import CAN_PAINT
from ..picture.export import STILL_FORMATS, animating, still_bytes
from ..runtime.scheduler import Steps, Work, as_steps
from .jobs import Jobs
from .mode import Mode
from .view.snapshot import Download

_PATIENCE = 60  # seconds; a view that has not fetched its file by then is gone
_ids = count(1)


class Downloads:
    """Each is made from what the board held when it was asked for. They are offered one at a time."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._ready: list[tuple[float, Download]] = []

    def start(self, view: str, name: str, content: Work[bytes]) -> None:
        id = next(_ids)

        def work(stop: Event) -> Steps[Download]:
            encoded = b64encode((yield from as_steps(content, stop))).decode()
            return Download(
                view=view,
                id=id,
                name=f"stack5-{name}",
                base64=encoded,
                rasterise=name.endswith("position.png") and not CAN_PAINT,
            )

        def offer(file: Download) -> None:
            self._ready.append((monotonic(), file))

        self._jobs.start(f"export {id}", work, offer, lasting=True)

    def offered(self, view: str) -> Download | None:
        """The oldest file for `view`, or else for any."""
        self._ready = [(made, file) for made, file in self._ready if monotonic() < made + _PATIENCE]
        return min((file for _, file in self._ready), key=lambda file: file["view"] != view, default=None)

    def delivered(self, view: str) -> None:
        if (file := self.offered(view)) and file["view"] == view:
            self._ready = [each for each in self._ready if each[1] is not file]


def source_of(
    format: str, mode: Mode, scene: Callable[[], Scene], review: Callable[[], Review | None]
) -> tuple[str, Work[bytes]]:
    if own := mode.file(format):
        stem, _, suffix = own[0].rpartition(".")
        return "-".join(re.findall(r"\w+", stem))[:100] + f".{suffix}", lambda _: own[1]
    if format in STILL_FORMATS:
        shown = scene()
        made = "svg" if format == "png" and not CAN_PAINT else format  # the view does the rest
        return f"position.{format}", lambda _: still_bytes(shown, made)
    if format == "gif":
        scenes = mode.scenes()
        return "game.gif", lambda _: animating(scenes)
    if format == "s5":
        return "game.s5", _written(mode.game.copy().save)
    if format == "all.s5":
        return "games.s5", _written(partial(mode.context.listing.save, own=mode.to_write(mode.games)))
    if format == "json" and mode.progress:
        return "progress.json", _written(mode.progress.save)
    if format == "review.s5" and (reviewed := review()):
        return "review.s5", _written(reviewed.save)
    if format == "html" and (report := review()):
        return "review.html", lambda _: report.to_html().encode(errors="replace")
    raise ValueError(f"There is nothing to save as {format!r:.20}.")


def _written(write: Callable[[io.BytesIO], None]) -> Work[bytes]:
    def work(stop: Event) -> bytes:
        write(file := io.BytesIO())
        return file.getvalue()

    return work
