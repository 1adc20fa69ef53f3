"""What arrives from browsers: checked, put in order, and dropped if it was meant for another board.

A *view* is one drawing of a board in a browser, and makes up its own id. A *sender* is whoever the transport
knows a message to be from, and may have several views. A view's id means something only within its sender.
"""

import inspect
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

LOCAL = "local"  # the sender, in a transport that has only one

_LONGEST_VIEW_ID = 64
_VIEWS_REMEMBERED = 64  # for each sender, so that none can push out another's
_REVISIONS_REMEMBERED = 1000


class Author(NamedTuple):
    """Who made a change: a sender's view, or with no sender the computer or a Python program."""

    sender: str | None
    view: str


COMPUTER = Author(None, "computer")
PYTHON = Author(None, "python")


class Intent(NamedTuple):
    """A request to `do` something, from a view that was showing `revision`."""

    sender: str
    view: str
    revision: int
    do: str
    arguments: dict[str, Any]

    @property
    def author(self) -> Author:
        return Author(self.sender, self.view)


class Inbox:
    """The intents that wait their turn, and what it takes to tell the repeated and the outdated ones.

    The `revision` rises whenever the board shows something else, and each rise has an author.
    """

    def __init__(self) -> None:
        self.revision = 0
        self.waiting: deque[Intent] = deque()
        self._acknowledged: dict[str, dict[str, int]] = {}  # by sender, then by view, the latest view last
        self._authors: deque[Author] = deque([PYTHON], maxlen=_REVISIONS_REMEMBERED)

    @property
    def is_pythons(self) -> bool:
        """Whether a program has made this revision."""
        return self._authors[-1] == PYTHON

    def revise(self, author: Author) -> None:
        """Begin a new revision."""
        self.revision += 1
        self._authors.append(author)

    def author_for(self, sender: str) -> str:
        """Who made this revision, as `sender` is told. Another sender's view has no id there."""
        author = self._authors[-1]
        return author.view if author.sender in (sender, None) else ""

    def acknowledged(self, sender: str) -> dict[str, int]:
        """For each view of `sender`, the number of the last intent that has arrived."""
        return dict(self._acknowledged.get(sender, {}))

    def take(self, sender: str, batch: object) -> None:
        """Queue each numbered intent in `batch` once. Views repeat theirs until these are acknowledged."""
        if not isinstance(batch, list | tuple):
            return
        for entry in batch:
            match entry:
                case {"view": str(view), "number": int(number)} if len(view) <= _LONGEST_VIEW_ID:
                    if self._acknowledge(sender, view, number):
                        self.waiting.append(self._intent_in(entry, sender, view))

    def is_stale(self, intent: Intent) -> bool:
        """Whether somebody else changed the board after the view last saw it.

        A view may run ahead of the answers to its own intents. The computer's reply spoils only a tile:
        an undo still means the same.
        """
        missed = self.revision - intent.revision
        if not 0 <= missed < len(self._authors):
            return True
        harmless = {intent.author} if intent.do == "lay" else {intent.author, COMPUTER}
        return any(self._authors[-back] not in harmless for back in range(1, missed + 1))

    def _acknowledge(self, sender: str, view: str, number: int) -> bool:
        """Note that an intent has arrived, and say whether it is new."""
        numbers = self._acknowledged.setdefault(sender, {})
        if number <= numbers.get(view, 0):
            return False
        numbers.pop(view, None)
        numbers[view] = number
        if len(numbers) > _VIEWS_REMEMBERED:
            del numbers[next(iter(numbers))]
        return True

    def _intent_in(self, entry: object, sender: str, view: str) -> Intent:
        """Read an entry of a batch. A malformed one becomes a poll, so that a snapshot acknowledges it."""
        match entry:
            case {"revision": int(revision), "action": {"do": str(do), **given}}:
                arguments = {str(name): value for name, value in given.items()}
                return Intent(sender, view, revision, do, arguments)
        return Intent(sender, view, self.revision, "poll", {})


def handler_for(intent: Intent, owners: Iterable[object]) -> Callable[[], None] | None:
    """The first `on_<do>` method of `owners`, bound to the arguments; None unless they fit it exactly.

    A browser can call any method whose name starts with `on_`, so only handlers may be named so.
    """
    methods = (getattr(owner, f"on_{intent.do}", None) for owner in owners)
    method = next(filter(None, methods), None)
    if method is None:
        return None
    signature = inspect.signature(method, eval_str=True)
    try:
        given = signature.bind(**intent.arguments).arguments
    except TypeError:
        return None
    if any(type(value) is not signature.parameters[name].annotation for name, value in given.items()):
        return None
    return partial(method, **given)
