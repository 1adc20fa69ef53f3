"""Puts into the bin what a tap wipes outside a replay: the editor's position, and notes on undone moves."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ...records import Game
from ...text.errors import UserError
from ..editor import EditorMode
from ..intents import Intent
from ..mode import Mode
from ..play.mode import PlayMode
from ..view.links import Link
from .workspace import LearnerWorkspace


@contextmanager
def keeping_what_is_wiped(workspace: LearnerWorkspace, mode: Mode, intent: Intent) -> Iterator[None]:
    """Wrap the carrying out of an intent, and keep what it turns out to have wiped."""
    if isinstance(mode, EditorMode) and intent.do in ("clear", "set"):
        earlier = mode.link()
        yield
        keep_position(workspace, earlier, mode.game)
    elif isinstance(mode, PlayMode) and intent.do == "undo" and intent.arguments.get("sure"):
        before = mode.game.copy()
        yield
        if len(mode.game) < len(before):
            workspace.archive.keep_deleted(before)
    else:
        yield


def keep_position(workspace: LearnerWorkspace, earlier: Link, now: Game) -> None:
    """Keep the editor's `earlier` content, unless what it holds `now` has all of those tiles."""
    with suppress(UserError):  # a damaged link holds nothing to keep
        moves = list(earlier.position().moves)
        if now.moves[: len(moves)] != moves:
            workspace.bin.keep_link(earlier.fields.get("caption", ""), earlier)
