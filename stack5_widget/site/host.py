"""The page's Python, in a worker: intents in and snapshots out, as JSON."""

import json
from collections.abc import Callable
from functools import partial

from ..modes.home.home import Bookmark, Home
from ..modes.intents import PYTHON
from ..modes.jobs import Change


class Host:
    """There is one thread. Files are written only in `flush`, when the worker holds the browser's storage.

    `send(snapshot, unsaved)` takes each snapshot, and whether a flush is due.
    """

    def __init__(self, folder: str, start: str, send: Callable[[str, bool], object]) -> None:
        """`start` has the device's `lang`, the `link` in the address, and the tab's `bookmark` or null."""
        given = json.loads(start)
        self._send = send
        self._home = Home(
            folder, usual_lang=given["lang"], bookmark=given["bookmark"] and Bookmark(*given["bookmark"])
        )
        if given["link"]:
            self.follow(given["link"])
        else:
            self.show()

    @property
    def bookmark(self) -> str:
        return json.dumps(self._home.bookmark)

    def receive(self, intents: str) -> None:
        inbox = self._home.inbox
        inbox.waiting += inbox.unseen(json.loads(intents))
        self._carry_out()

    def follow(self, link: str) -> None:
        self._make(partial(self._home.on_follow, link), PYTHON)

    def return_to(self, bookmark: str) -> None:
        self._make(partial(self._home.return_to, Bookmark(*json.loads(bookmark))), PYTHON)

    def flush(self) -> None:
        for change in filter(None, (file.flush() for file in self._home.files)):
            change()

    def show(self) -> None:
        home = self._home
        home.context.jobs.launch(lambda change: self._make(change, home.job_author))
        snapshot, unsaved = home.snapshot(), any(file.dirty for file in home.files)
        snapshot["busy"] |= unsaved
        say = home.context.say
        snapshot["labels"] = snapshot["labels"] | {
            "silent": say("page.silent"),
            "too_large": say("page.too_large"),
        }
        self._send(json.dumps(snapshot), unsaved)

    def _make(self, change: Change, author: str) -> None:
        with self._home.changing(author):
            self._home.make(change)
        self._carry_out()

    def _carry_out(self) -> None:
        while intent := self._home.next_intent():
            with self._home.changing(intent.view):
                self._home.carry_out(intent)
        self.show()
