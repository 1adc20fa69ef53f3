"""Lists a file's games on a board, and reads a large one on while its first games are being looked at."""

from typing import Any
from warnings import warn

from ...collection.file_store import FileStore
from ...collection.finding import pattern_behind
from ...collection.games import Games, Selection, selection_of
from ...importing import read_games
from ...records import RecordError, RecordWarning
from ..context import Context
from ..listing import Listing
from ..view import blocks
from ..view.blocks import button
from ..view.screen import Notice
from ..view.snapshot import Block
from .file_tab import warning_lines

_JOB = "loading"
_SMALL_BYTES = 500_000
# How many games are read before the board shows.
_FIRST_OF_SMALL = 2000
_FIRST_OF_LARGE = 51


def list_files(context: Context, files: Any) -> None:
    """Read the first games of `files`, and make them the board's list.

    A bad game among the first raises RecordError. A later one is left out, and the board says so.
    """
    warnings: list[RecordWarning] = []
    store = FileStore(files, None, "skip", warnings.append)
    store.read(_FIRST_OF_SMALL if store.size <= _SMALL_BYTES else _FIRST_OF_LARGE)
    if any(warning.skipped for warning in warnings):
        for _ in read_games(files, on_warning=lambda _: None):  # until it raises the error itself
            pass
    while warnings:
        warn(warnings.pop(0), stacklevel=3)
    list_collection(context, Games(Selection(store)))
    context.listing.warnings = warnings


def list_collection(context: Context, games: Games) -> None:
    """Make a collection, or a part of one, the board's list."""
    selection = selection_of(games)
    selection.numbers(2)  # enough to know whether there is a list to show
    context.listing = Listing(lambda: context.games, selection)
    context.listing.pattern = pattern_behind(games)


class GameLoader:
    """Reads the rest of the listed file in a job, and shows how far that has come."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.on_read_on()

    def on_read_on(self) -> None:
        """Start reading the rest, unless that is done or under way."""
        context = self._context
        listing = context.listing

        def report(_: None) -> None:
            if listing.warnings:
                context.tell("\n".join(warning_lines(context, listing.warnings)), "warning")
                listing.warnings.clear()

        if not listing.store.is_complete and _JOB not in context.jobs:
            context.jobs.start(_JOB, lambda _: listing.store.reading(), report, lasting=True)

    def panel(self) -> list[Block]:
        """A progress bar while the file is being read, or a button to go on after an interrupt."""
        say = self._context.say
        store = self._context.listing.store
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
        """A warning if something else has changed the file."""
        try:
            self._context.listing.store.check()
        except RecordError as error:
            return Notice(error.explain(self._context.lang), "warning")
        return None
