"""Files made for the browser to save."""

import io
import re
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from itertools import count
from threading import Event
from time import monotonic
from typing import NamedTuple

from ..analysis import Review
from ..articles import Article, page_of
from ..collection.saving import write_games
from ..picture import Scene
from ..picture.export import STILL_FORMATS, animating, still_bytes
from ..picture.scene import CAN_PAINT
from ..runtime.scheduler import Steps, Work, as_steps
from .intents import Author
from .jobs import Jobs
from .mode import Mode
from .view.snapshot import Download

_PATIENCE = 60  # seconds; a view that has not fetched its file by then is gone
_ids = count(1)


class _Offer(NamedTuple):
    asker: Author
    made_at: float
    file: Download


class Downloads:
    """Makes files in jobs, and offers each to the sender who asked for it, one at a time."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._offers: list[_Offer] = []  # oldest first

    def start(self, asker: Author, name: str, content: Work[bytes]) -> None:
        """Make a file of this name in the background."""
        id = next(_ids)

        def work(stop: Event) -> Steps[Download]:
            made = yield from as_steps(content, stop)
            return Download(
                view=asker.view,
                id=id,
                name=f"stack5-{name}",
                base64=b64encode(made).decode(),
                rasterise=name.endswith("position.png") and not CAN_PAINT,
            )

        def offer(file: Download) -> None:
            self._offers.append(_Offer(asker, monotonic(), file))

        self._jobs.start(f"export {id}", work, offer, lasting=True)

    def offered(self, sender: str, *, first: Author) -> Download | None:
        """The oldest file for a view of `sender`. If `first` is one of those, its files come first."""
        self._offers = [each for each in self._offers if monotonic() < each.made_at + _PATIENCE]
        own = [each for each in self._offers if each.asker.sender == sender]
        return min(own, key=lambda each: each.asker != first).file if own else None

    def delivered(self, asker: Author) -> None:
        """Forget the oldest file for `asker`, who has saved it."""
        oldest = next((each for each in self._offers if each.asker == asker), None)
        self._offers = [each for each in self._offers if each is not oldest]


def download_for(
    format: str, mode: Mode, scene: Callable[[], Scene], review: Callable[[], Review | None]
) -> tuple[str, Work[bytes]]:
    """The name of a download, and the work that makes it from what the board holds now."""
    if own := mode.file(format):
        name, content = own
        stem, _, suffix = name.rpartition(".")
        safe_stem = "-".join(re.findall(r"\w+", stem))[:100]
        return f"{safe_stem}.{suffix}", lambda _: content
    if format in STILL_FORMATS:
        shown = scene()
        made = "svg" if format == "png" and not CAN_PAINT else format  # the view does the rest
        return f"position.{format}", lambda _: still_bytes(shown, made)
    if format == "gif":
        scenes = mode.scenes()
        return "game.gif", lambda _: animating(scenes)
    if format == "s5":
        return "game.s5", _written(mode.game.copy().save)
    if format == "game.html":
        article = Article.of(mode.game, mode.context.lang)
        return format, lambda _: page_of(article)
    if format == "all.s5":
        return "games.s5", _written(partial(mode.context.listing.save, own=mode.to_write(mode.games)))
    listing = mode.context.listing
    places = listing.parts().get(format)
    if places:
        return f"games-{format}", _written(lambda file: write_games(file, map(listing.look_at, places)))
    if format == "json" and mode.progress:
        return "progress.json", _written(mode.progress.save)
    reviewed = review()
    if format == "review.s5" and reviewed:
        return "review.s5", _written(reviewed.save)
    if format == "html" and reviewed:
        return "review.html", lambda _: reviewed.to_html().encode(errors="replace")
    raise ValueError(f"There is nothing to save as {format!r:.20}.")


def _written(write: Callable[[io.BytesIO], None]) -> Work[bytes]:
    """The work of calling `write` on a file in memory, which gives that file's bytes."""

    def work(stop: Event) -> bytes:
        file = io.BytesIO()
        write(file)
        return file.getvalue()

    return work
