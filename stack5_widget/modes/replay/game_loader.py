"""A large file's games, which arrive while the first ones are being looked at."""

from collections import deque
from typing import Any
from warnings import warn

from ...collection.file_store import FileStore
from ...collection.games import Games, Selection, selection_of
from ...importing import read_games
from ...records import RecordError, RecordWarning
from ..context import Context
from ..listing import Listing
from ..view import blocks
from ..view.blocks import button
from ..view.screen import Notice
from ..view.snapshot import Block
from .file_tab import doubt_lines

_JOB = "arriving"
_SMALL_BYTES = 500_000
_FIRST_OF_SMALL, _FIRST_OF_LARGE = 2000, 51  # games that are read before the board shows


def list_files(context: Context, files: Any) -> None:
    """A bad game among the first raises RecordError. A later one is left out, and the board says so."""
    warnings: list[RecordWarning] = []
    store = FileStore(files, None, "skip", warnings.append)
    store.read(_FIRST_OF_SMALL if store.size <= _SMALL_BYTES else _FIRST_OF_LARGE)
    if any(warning.skipped for warning in warnings):
        deque(read_games(files, on_warning=lambda _: None), 0)
    while warnings:
        warn(warnings.pop(0), stacklevel=3)
    list_collection(context, Games(Selection(store)))
    context.listing.warnings = warnings


def list_collection(context: Context, games: Games) -> None:
    selection = selection_of(games)
    selection.numbers(2)  # enough to know whether there is a list to show
    context.listing = Listing(lambda: context.games, selection)


class GameLoader:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.on_read_on()

    def on_read_on(self) -> None:
        context, listing = self._context, self._context.listing

        def report(_: None) -> None:
            if listing.warnings:
                context.tell("\n".join(doubt_lines(context, listing.warnings)), "warning")
                listing.warnings.clear()

        if not listing.store.is_complete and _JOB not in context.jobs:
            context.jobs.start(_JOB, lambda _: listing.store.reading(), report, lasting=True)

    def panel(self) -> list[Block]:
        say, store = self._context.say, self._context.listing.store
        if store.is_complete:
            return []
        so_far = say("replay.arriving", count=len(store))
        if _JOB in self._context.jobs:
            return [blocks.meter(so_far, store.share)]
        return [
            blocks.text("arriving", so_far, "muted"),
            blocks.buttons("on", button(say("replay.read_on"), "read_on")),
        ]

    def notice(self) -> Notice | None:
        try:
            self._context.listing.store.check()
        except RecordError as error:
            return Notice(error.explain(self._context.lang), "warning")
        return None
