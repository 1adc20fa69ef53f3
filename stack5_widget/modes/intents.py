"""What arrives from browsers: checked, put in order, and dropped if it was meant for another board."""

import inspect
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

_VIEWS_REMEMBERED = 64
_REVISIONS_REMEMBERED = 1000
COMPUTER = "computer"
PYTHON = "python"


class Intent(NamedTuple):
    view: str
    revision: int
    do: str
    arguments: dict[str, Any]


class Inbox:
    """The revision rises whenever the board shows something else, and each rise has an author."""

    def __init__(self) -> None:
        self.revision = 0
        self.acknowledged: dict[str, int] = {}
        self.waiting: deque[Intent] = deque()
        self._authors: deque[str] = deque([PYTHON], maxlen=_REVISIONS_REMEMBERED)

    @property
    def author(self) -> str:
        return self._authors[-1]

    def revise(self, author: str) -> None:
        self.revision += 1
        self._authors.append(author)

    def unseen(self, batch: object) -> Iterator[Intent]:
        """Each numbered intent once. Views repeat theirs until these are acknowledged."""
        for entry in batch if isinstance(batch, list | tuple) else ():
            match entry:
                case {"view": str(view), "number": int(number)} if len(view) <= 64:
                    if number <= self.acknowledged.get(view, 0):
                        continue
                    self._acknowledge(view, number)
                    match entry:
                        case {"revision": int(revision), "action": {"do": str(do), **arguments}}:
                            yield Intent(view, revision, do, {str(k): v for k, v in arguments.items()})
                        case _:
                            yield Intent(view, self.revision, "poll", {})  # so that it is acknowledged

    def is_stale(self, intent: Intent) -> bool:
        """Whether somebody else changed the board after the view last saw it.

        A view may run ahead of the answers to its own intents. The computer's reply spoils only a tile:
        an undo still means the same.
        """
        missed = self.revision - intent.revision
        if not 0 <= missed < len(self._authors):
            return True
        harmless = {intent.view} if intent.do == "lay" else {intent.view, COMPUTER}
        return any(self._authors[-back] not in harmless for back in range(1, missed + 1))

    def _acknowledge(self, view: str, number: int) -> None:
        self.acknowledged.pop(view, None)
        self.acknowledged[view] = number
        if len(self.acknowledged) > _VIEWS_REMEMBERED:
            del self.acknowledged[next(iter(self.acknowledged))]


def handler_for(intent: Intent, owners: Iterable[object]) -> Callable[[], None] | None:
    """The first `on_<do>` method, bound to the arguments; None unless they fit its annotations exactly."""
    method = next(filter(None, (getattr(owner, f"on_{intent.do}", None) for owner in owners)), None)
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
