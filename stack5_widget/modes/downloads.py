"""Files made for the browser to save."""

import io
from base64 import b64encode
from collections.abc import Callable
from itertools import count
from threading import Event

from ..analysis import Review
from ..picture import Scene
from ..picture.export import STILL_FORMATS
from ..records import Game, write_games
from ..teaching import Progress
from .view.blocks import Data

_ids = count(1)


def download_work(
    format: str,
    view: str,
    *,
    games: list[Game],
    game: Game,
    scene: Scene,
    review: Review | None,
    progress: Progress | None,
) -> Callable[[Event], Data]:
    """A job that makes the file for `view`."""
    writers: dict[str, tuple[str, Callable[[io.BytesIO], None]]] = {
        "s5": ("game.s5", game.save),
        "gif": ("game.gif", game.save_gif),
        "all.s5": ("games.s5", lambda file: write_games(file, games)),
    }
    if format in STILL_FORMATS:
        writers[format] = f"position.{format}", lambda file: scene.save(file, format)
    if review:
        writers["review.s5"] = "review.s5", review.save
        writers["html"] = (
            "review.html",
            lambda file: file.writelines([review.to_html().encode(errors="replace")]),
        )
    if progress:
        writers["json"] = "progress.json", progress.save
    if format not in writers:
        raise ValueError(f"There is nothing to save as {format!r:.20}.")
    name, write = writers[format]

    def work(stop: Event) -> Data:
        write(file := io.BytesIO())
        content = b64encode(file.getvalue()).decode()
        return {"view": view, "id": next(_ids), "name": f"stack5-{name}", "base64": content}

    return work
