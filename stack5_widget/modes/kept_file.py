"""The board's side of a file that it keeps up to date."""

import os
from collections.abc import Callable

from ..storage.files import real_path
from ..storage.synced import StampedFile
from .keeper import Keeper


class KeptFile(Keeper):
    """A file that a board writes to, and that others may write to as well."""

    def __init__(self, file: StampedFile, explain: Callable[[Exception], str]) -> None:
        """`explain` words the error of a failed write for the user."""
        super().__init__(explain)
        self.path = file.path
        self._stamped = file

    @property
    def has_news(self) -> bool:
        """Whether somebody else has written what the board does not know."""
        return self._stamped.has_changed

    def is_at(self, file: object) -> bool:
        """Whether `file` is a path that leads to this file."""
        return isinstance(file, str | os.PathLike) and real_path(file) == self.path
