"""The page's transport, which runs in a browser's worker: intents in and snapshots out, as JSON."""

import json
from collections.abc import Callable
from functools import partial

from ..modes import host
from ..modes.home.home import Home
from ..modes.home.navigation import Bookmark
from ..modes.intents import LOCAL


class PageHost:
    """A home as `js/site/worker.ts` calls it. There is one thread, and one sender: the tab.

    Files are written only in `flush`, which the worker calls while it holds the browser's storage.
    """

    def __init__(self, folder: str, start: str, send: Callable[[str, bool], object]) -> None:
        """Open the home in `folder`, and send its first snapshot.

        `start` has the device's `lang`, the `link` in the address, and the tab's `bookmark` or null, and
        whether the tab was `reloaded` just now. A bookmark has a third item if the storage was failing.
        `send(snapshot, unsaved)` takes each snapshot, and whether a flush is needed.
        """
        given = json.loads(start)
        bookmark = Bookmark(*given["bookmark"][:2]) if given["bookmark"] else None
        if bookmark and not given.get("reloaded", True):
            bookmark = bookmark._replace(learner="")  # anybody may sit at a tab that the browser has restored
        self._send = send
        self._home = Home(folder, default_lang=given["lang"], bookmark=bookmark)
        self._loop = host.Host(self._home, self._send_snapshot, saves_at_once=False)
        if given["link"]:
            self.follow(given["link"])
        elif bookmark and given["bookmark"][2:] and self._is_own_game(bookmark):
            self.follow(bookmark.link)  # it has the moves that could not be stored
        else:
            self.show()

    @property
    def bookmark(self) -> str:
        """Where the tab is now, for its history."""
        return json.dumps(self._home.bookmark)

    def receive(self, intents: str) -> None:
        """Carry out the view's intents."""
        self._loop.receive(LOCAL, json.loads(intents))

    def follow(self, link: str) -> None:
        """Go where a link in the address leads."""
        self._loop.make(partial(self._home.on_follow, link))

    def return_to(self, bookmark: str) -> None:
        """Go back or forward to an earlier `bookmark`."""
        self._loop.make(partial(self._home.return_to, Bookmark(*json.loads(bookmark)[:2])))

    def flush(self) -> None:
        """Write the files that are behind. It sends nothing, since the browser has yet to store them."""
        self._loop.save()

    def show(self) -> None:
        """Send a snapshot."""
        self._loop.show()

    def _is_own_game(self, bookmark: Bookmark) -> bool:
        """Whether the bookmark is of a game that the learner at the board was playing."""
        is_own = bool(bookmark.learner) and bookmark.learner == self._home.bookmark.learner
        return is_own and bookmark.link.startswith("play?")

    def _send_snapshot(self) -> None:
        snapshot = self._loop.snapshot(LOCAL)
        say = self._home.context.say
        # The usual words for these speak of a notebook.
        own_words = {"silent": say("page.silent"), "too_large": say("page.too_large")}
        snapshot["labels"] = snapshot["labels"] | own_words
        self._send(json.dumps(snapshot), self._loop.has_unsaved)
