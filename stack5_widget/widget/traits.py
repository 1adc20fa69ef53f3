"""The kinds of trait that our widgets have."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

import traitlets


class BoardTrait(traitlets.Any):
    """A trait that is read and written by two functions of the widget, as a property is.

    The widget tells its observers itself, once the board has changed, whoever changed it.
    """

    def __init__(
        self, read: Callable[[Any], Any], write: Callable[[Any, Any], None] | None, help: str
    ) -> None:
        super().__init__(read_only=write is None, help=help)
        self._read = read
        self._write = write

    def get(self, obj: Any, cls: Any = None) -> Any:
        return self._read(obj)

    def set(self, obj: Any, value: Any) -> None:
        if self._write:
            self._write(obj, value)


def is_set_by_link() -> bool:
    """Whether the trait that is being set gets its value from `link` or `dlink`.

    Nobody could catch an error there, and traitlets tells a trait in no other way who sets it.
    """
    frame = inspect.currentframe()
    while frame and frame.f_code is not traitlets.TraitType.__set__.__code__:
        frame = frame.f_back
    caller = frame.f_back.f_locals.get("self") if frame and frame.f_back else None
    return isinstance(caller, traitlets.link | traitlets.directional_link)


def static(name: str) -> Any:
    """A built file's text as a trait. Given a Path, anywidget would watch it and keep closed boards alive."""
    path = Path(__file__).with_name("static") / name
    return traitlets.Unicode(path.read_text("utf-8")).tag(sync=True)
