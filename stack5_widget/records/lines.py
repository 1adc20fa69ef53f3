"""Lines of a file, with a look ahead and a limit on each game's size."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..text.errors import Message, quote
from .errors import MAX_BYTES, RecordError, RecordWarning


class TextLine(NamedTuple):
    """A line that is not blank, or what is left of it."""

    number: int
    text: str
    plain: str  # `text` with ASCII for look-alikes, in which the lenient readers look for moves
    gap: bool  # a blank line is above
    size: int = 0  # in bytes
    start: int = 0  # what comes before has been read
    shift: int = 0  # columns to the left of `text`, for a table's cell
    error: RecordError | None = None  # raised when the line is taken, so that the right game is blamed

    def quoted(self) -> str:
        """What is still to be read, for a message."""
        return quote(self.text[self.start :].strip())

    def blame(self, key: str, index: int | None = None, /, **fields: object) -> RecordError:
        """An error at `index`, or else at the first character still to be read. `key` is its message's."""
        if index is None:
            index = len(self.plain) - len(self.plain[self.start :].lstrip())
        return RecordError(Message(f"records.{key}", **fields), self.number, self.shift + index + 1)


class Lines:
    """The lines that a reader takes one by one, and the warnings that it has about them."""

    def __init__(self, lines: Iterable[TextLine], warnings: list[RecordWarning]) -> None:
        self.warnings = warnings  # they wait to be given
        self.last = TextLine(1, "", "", False)  # the one taken last
        self._source = iter(lines)
        self._ahead: deque[TextLine] = deque()
        self.used = 0  # bytes of the current game

    def warn(self, problem: RecordError) -> None:
        """Give what `blame` has made as a warning, in place of raising it."""
        self.warnings.append(RecordWarning(problem.message, problem.line, problem.column))

    def postpone(self, error: Exception) -> None:
        """Have an error that the source raised in a look ahead come again when reading gets that far."""

        def failing() -> Iterator[TextLine]:
            yield from ()
            raise error

        self._source = failing()

    def start_game(self) -> None:
        """Count the bytes towards the limit from here."""
        self.used = 0

    def peek(self) -> TextLine | None:
        """The next line, without taking it. None at the end."""
        if not self._ahead:
            line = next(self._source, None)
            if line is None:
                return None
            self._ahead.append(line)
        return self._ahead[0]

    def ahead(self, most: int) -> Iterator[TextLine]:
        """Up to `most` of the coming lines, without taking them, and no more than one game could hold."""
        ahead = self._ahead
        size = 0
        for index in range(most):
            line: TextLine | None
            if index < len(ahead):
                line = ahead[index]
            else:
                line = None if size > MAX_BYTES else next(self._source, None)
                if line is None:
                    return
                ahead.append(line)
            size += MAX_BYTES + 1 if line.error else line.size  # the end of an overlong line may never come
            yield line

    def take(self) -> TextLine:
        """Take the line that `peek` has shown. Raises if it is damaged, or makes the game too large."""
        line = self.last = self._ahead.popleft()
        if line.error:
            raise line.error
        self.used += line.size
        if self.used > MAX_BYTES:
            raise line.blame("large_game")
        return line

    def drop(self, count: int = 1) -> TextLine:
        """Pass over lines that `peek` or `ahead` has shown, whatever is wrong with them."""
        for _ in range(count):
            self.last = self._ahead.popleft()
        return self.last

    def put_back(self, lines: list[TextLine]) -> None:
        """Have `lines` read next."""
        self._ahead.extendleft(reversed(lines))

    def put_back_from(self, line: TextLine, index: int) -> None:
        """Leave the rest of a line that was taken to be read next."""
        left = len(line.plain) - index
        is_blank = left < 200 and line.plain[index:].isspace()  # copying a long rest each time would be slow
        if left > 0 and not is_blank:
            self._ahead.appendleft(TextLine(line.number, line.text, line.plain, False, 0, index, line.shift))
