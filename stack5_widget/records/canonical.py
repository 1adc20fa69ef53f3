"""A quick look at a game that is written as we write them, without building it.

Whatever is the least bit unusual is left to the reader, which alone gives errors and warnings.
"""

from __future__ import annotations

import re
from sys import intern
from typing import NamedTuple

from ..rules import Rules
from .errors import RecordError
from .game import RESULTS
from .lines import Line, Lines
from .tags import Tag, find_tag, interpret, is_special

_MOST_LINES = 200
_MOST_BYTES = 100_000
_MOST_REMEMBERED = 20_000
_NUMBERS = [f"{number}." for number in range(1, 51)]
_STRICT_TAG = re.compile(r'\[[A-Za-z]\w* "[^"\\]*(?:\\.[^"\\]*)*"\]')
_SIMPLE_TAG = re.compile(r'\[([A-Za-z]\w{0,99}) "([^"\\&]*)"\]')  # with nothing escaped
_COMMENT = re.compile(r"(?<=\s)\{[^{}\n]*\}(?=\s)")
_NUMBERED_AGAIN = re.compile(r"(?<!\S)(([0-9]+)\. \S+)\s+\2\.\.\. ")
_DRAWING = re.compile(r"\[%c(?:al|sl)")  # it may be off the board


class CanonicalGame(NamedTuple):
    """Its `moves` are still unchecked. `text` is the whole record, if that says more than the rest."""

    rules: Rules
    tags: tuple[tuple[str, str], ...]
    moves: list[str]
    result: str
    text: str
    lines: int


class CanonicalReader:
    """Games share their tag lines, so each is read once, and held once."""

    def __init__(self) -> None:
        self._own: dict[str, tuple[str, str]] = {}
        self._special: dict[str, Tag] = {}
        self._meanings: dict[tuple[str, ...], tuple[Rules, str | None] | None] = {}

    def next_in(self, lines: Lines) -> CanonicalGame | None:
        """The coming game, if it has tags, a blank line, moves and a result, and more tags follow."""
        tags, special = [], []
        texts: list[str] = []
        moves: list[str] = []
        size, own = 0, self._own
        for line in lines.ahead(_MOST_LINES):
            _, text, _, gap, length, start, _, _ = line
            size += length
            if start or (gap and texts):
                if moves or start:
                    break
            elif not moves:
                if not (text in own or text in self._special or self._learn(line)):
                    return None
                if text in own:
                    tags.append(own[text])
                else:
                    special.append(text)
                texts.append(text)
                continue
            moves.append(text)
        else:
            return None
        if line.start or size > _MOST_BYTES or not (text in self._special or _STRICT_TAG.fullmatch(text)):
            return None
        movetext = "\n".join(moves)
        words, meaning = _bare(movetext).split(), self._meaning(tuple(special))
        result = words.pop() if words else ""
        numbers = words[::3]
        del words[::3]
        if not meaning or len(dict(tags)) < len(tags) or result not in RESULTS:
            return None
        if not words or numbers != _NUMBERS[: (len(words) + 1) // 2] or meaning[1] not in (None, result):
            return None
        whole = "\n".join([*texts, "", movetext]) if "{" in movetext else ""
        return CanonicalGame(meaning[0], tuple(tags), words, result, whole, len(texts) + len(moves))

    def _learn(self, line: Line) -> bool:
        if (simple := _SIMPLE_TAG.fullmatch(line.text)) and not is_special(simple[1]):
            name, value = simple.groups()
        elif not (_STRICT_TAG.fullmatch(line.text) and (found := find_tag(line))):
            return False
        elif (tag := found[0]).meaning:
            self._special[line.text] = tag
            return True
        else:
            name, value = tag.name, tag.value
        if len(self._own) > _MOST_REMEMBERED:
            self._own.clear()
        self._own[line.text] = intern(name), value
        return True

    def _meaning(self, texts: tuple[str, ...]) -> tuple[Rules, str | None] | None:
        """The rules and the stated result."""
        if texts not in self._meanings:
            try:
                heading = interpret([self._special[text] for text in texts])
            except RecordError:
                return None
            result = heading.special.get("Result")
            is_sound = len(heading.special) == len(texts)
            self._meanings[texts] = (heading.rules, result.value if result else None) if is_sound else None
        return self._meanings[texts]


def _bare(movetext: str) -> str:
    """Without the comments after its moves."""
    if "{" not in movetext or _DRAWING.search(movetext):
        return movetext
    return _NUMBERED_AGAIN.sub(r"\1 ", _COMMENT.sub("", movetext))
