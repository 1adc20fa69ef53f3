"""A quick look at a game that is written as we write them, without building it.

It uses the strict reader's grammar. Whatever is the least bit unusual is left to the full readers, which
alone give errors and warnings.
"""

from __future__ import annotations

import re
from sys import intern
from typing import NamedTuple

from ..rules import Rules
from .errors import RecordError
from .game import RESULTS
from .lines import Lines, TextLine
from .reader import COMMENT, TAG_LINE, read_heading, split_tag, without_numbers
from .tags import SPECIAL_TAGS, Heading

_MOST_LINES = 200
_MOST_BYTES = 100_000
_MOST_REMEMBERED = 20_000
_SPACED_COMMENT = re.compile(rf"(?<=\s){COMMENT}(?=\s)")
_NUMBERED_AGAIN = re.compile(r"(?<!\S)(([0-9]+)\. \S+)\s+\2\.\.\. ")
_DRAWING = re.compile(r"\[%c(?:al|sl)")  # it may be off the board


class CanonicalGame(NamedTuple):
    """A game at a glance, whose `moves` are still unchecked. It takes up so many `lines`.

    `text` is the whole record if that has comments, and else empty.
    """

    rules: Rules
    tags: tuple[tuple[str, str], ...]
    moves: list[str]
    result: str
    text: str
    lines: int


class CanonicalReader:
    """Looks at one game after another. Games share their tag lines, so each is read once, and held once."""

    def __init__(self) -> None:
        self._own: dict[str, tuple[str, str]] = {}  # a user's tag, by its line
        self._special: dict[str, TextLine] = {}
        self._headings: dict[tuple[str, ...], Heading | None] = {}  # by the lines of the special tags

    def next_in(self, lines: Lines) -> CanonicalGame | None:
        """The coming game, untaken, if it has tags, a blank line, moves and a result, and tags follow."""
        own = self._own
        tags, special = [], []
        tag_lines: list[str] = []
        move_lines: list[str] = []
        size = 0
        # This runs for every line of a large file, so it sorts the lines and reads the tags in one pass.
        for line in lines.ahead(_MOST_LINES):
            _, text, _, gap, length, start, _, _ = line
            size += length
            if start or (gap and move_lines):
                break
            if move_lines or (gap and tag_lines):
                move_lines.append(text)
                continue
            if not (text in own or text in self._special or self._remember(line)):
                return None
            if text in own:
                tags.append(own[text])
            else:
                special.append(text)
            tag_lines.append(text)
        else:
            return None
        if start or size > _MOST_BYTES or not (text in self._special or TAG_LINE.fullmatch(text)):
            return None
        heading = self._heading(tuple(special))
        if not heading or len(dict(tags)) < len(tags):
            return None
        movetext = "\n".join(move_lines)
        words = _without_comments(movetext).split()
        result = words.pop() if words else ""
        moves = without_numbers(words)
        stated = heading.special.get("Result")
        if not moves or result not in RESULTS or (stated and stated.value != result):
            return None
        whole = "\n".join([*tag_lines, "", movetext]) if "{" in movetext else ""
        return CanonicalGame(
            heading.rules, tuple(tags), moves, result, whole, len(tag_lines) + len(move_lines)
        )

    def _heading(self, special: tuple[str, ...]) -> Heading | None:
        """What these lines of special tags say. None if they are unsound."""
        if special not in self._headings:
            try:
                self._headings[special] = read_heading([self._special[text] for text in special])
            except RecordError:
                self._headings[special] = None
        return self._headings[special]

    def _remember(self, line: TextLine) -> bool:
        """Read a tag line that has not been met before. False if it is none of ours."""
        parts = split_tag(line.text)
        if not parts:
            return False
        name, value, quoted = parts
        if name in SPECIAL_TAGS and not quoted:
            self._special[line.text] = line
            return True
        if len(self._own) > _MOST_REMEMBERED:
            self._own.clear()
        self._own[line.text] = intern(name), value
        return True


def _without_comments(movetext: str) -> str:
    """`movetext` without the comments after its moves, and the numbers like `1...` that those bring."""
    if "{" not in movetext or _DRAWING.search(movetext):
        return movetext
    return _NUMBERED_AGAIN.sub(r"\1 ", _SPACED_COMMENT.sub("", movetext))
