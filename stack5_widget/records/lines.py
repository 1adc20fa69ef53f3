"""Lines of a file, with a look ahead and a limit on each game's size."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..text.errors import Message, quote
from .errors import MAX_BYTES, RecordError


class Line(NamedTuple):
    """A line that is not blank, or what is left of it."""

    number: int
    text: str
    plain: str  # for finding moves in; comments and tags are cut from `text`
    gap: bool  # a blank line is above
    size: int = 0
    start: int = 0  # what comes before has been read
    shift: int = 0  # columns to the left of `text`, for a table's cell
    fault: RecordError | None = None  # raised when the line is taken, so that the right game is blamed

    def quoted(self) -> str:
        """What is still to be read, for a message."""
        return quote(self.text[self.start :].strip())

    def blame(self, key: str, index: int | None = None, /, **fields: object) -> RecordError:
        """A fault at `index`, or else at the first character still to be read."""
        if index is None:
            index = len(self.plain) - len(self.plain[self.start :].lstrip())
        return RecordError(Message(f"records.{key}", **fields), self.number, self.shift + index + 1)


class Lines:
    def __init__(self, lines: Iterable[Line], warnings: list[RecordError]) -> None:
        self.warnings = warnings  # warnings that wait to be given
        self.last = Line(1, "", "", False)
        self._source = iter(lines)
        self._ahead: deque[Line] = deque()
        self.used = 0  # bytes of the current game

    def start_game(self) -> None:
        self.used = 0

    def peek(self) -> Line | None:
        if not self._ahead:
            line = next(self._source, None)
            if line is None:
                return None
            self._ahead.append(line)
        return self._ahead[0]

    def ahead(self, most: int) -> Iterator[Line]:
        """Up to `most` of the coming lines, without taking them, and no more than one game could hold."""
        size, ahead, source = 0, self._ahead, self._source
        for index in range(most):
            line: Line | None
            if index < len(ahead):
                line = ahead[index]
            elif size > MAX_BYTES or (line := next(source, None)) is None:
                return
            else:
                ahead.append(line)
            size += MAX_BYTES + 1 if line.fault else line.size  # the end of an overlong line may never come
            yield line

    def take(self) -> Line:
        """The line that `peek` has shown."""
        line = self.last = self._ahead.popleft()
        if line.fault:
            raise line.fault
        self.used += line.size
        if self.used > MAX_BYTES:
            raise line.blame("large_game")
        return line

    def drop(self, count: int = 1) -> Line:
        """Pass over lines that `peek` or `ahead` has shown, whatever is wrong with them."""
        for _ in range(count):
            self.last = self._ahead.popleft()
        return self.last

    def put_back(self, lines: list[Line]) -> None:
        self._ahead.extendleft(reversed(lines))

    def put_back_from(self, line: Line, index: int) -> None:
        """Leave the rest of a line that was taken to be read next."""
        if index < len(line.plain) and not (len(line.plain) - index < 200 and line.plain[index:].isspace()):
            self._ahead.appendleft(Line(line.number, line.text, line.plain, False, 0, index, line.shift))
