"""Finds the end of a comment as people type them: wrapped over lines, or with braces within."""

from __future__ import annotations

import re
from itertools import islice, takewhile

from ..records.errors import RecordError
from ..records.lines import Lines, TextLine
from .spelling import ANY_MOVE
from .typed_tags import starts_tag

_BRACE = re.compile("[{}]")
_MOST_INNER = 60  # braces, and lines, to look through for the true end of a comment


def take_comment(lines: Lines, line: TextLine, brace: int) -> tuple[str, TextLine, int]:
    """The comment that opens at `brace`, still escaped, and the line and index just after it."""
    close = line.text.find("}", brace)
    if close >= 0:
        text = line.text[brace + 1 : close].strip()
        last = line
    else:
        text, last, close = _take_wrapped(lines, line, brace)
    end = _outer_end(lines, last, close, text.count("{"))
    if end:
        text, last, close = _take_rest(lines, text, last, close, *end)
    elif "{" in text and ANY_MOVE.search(text, 0, text.rindex("{")):
        raise line.blame("comment_in_comment", brace)
    return text, last, close + 1


def _outer_end(lines: Lines, line: TextLine, close: int, depth: int) -> tuple[int, int] | None:
    """The comment's true end, if the brace at `close` is part of its text: lines further, and index.

    `depth` is how many braces have opened within the comment.
    """
    if not depth:  # as in {a smile :-} and more}
        brace = _BRACE.search(line.text, close + 1)
        is_end = brace and brace[0] == "}" and not ANY_MOVE.search(line.plain, close, brace.start())
        return (0, brace.start()) if brace and is_end else None
    below = takewhile(lambda line: not starts_tag(line), lines.ahead(_MOST_INNER))
    braces = (
        (count, brace)
        for count, each in enumerate([line, *below])
        for brace in _BRACE.finditer(each.text, 0 if count else close + 1)
    )
    for count, brace in islice(braces, _MOST_INNER):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return count, brace.start()
    return None


def _take_rest(
    lines: Lines, text: str, line: TextLine, close: int, count: int, end: int
) -> tuple[str, TextLine, int]:
    """Add to `text` what lies between the brace at `close` and the true `end`, `count` lines further."""
    if close == 0 or line.text[close - 1].isspace():
        text += " "
    pieces = [(False, text + line.text[close : None if count else end])]
    for left in reversed(range(count)):
        line = lines.take()
        pieces.append((line.gap, line.text[: None if left else end]))
    return unwrap(pieces), line, end


def _take_wrapped(lines: Lines, first: TextLine, brace: int) -> tuple[str, TextLine, int]:
    """Take a comment that runs over several lines. Gives its text, and the line and index of its end."""
    pieces = [(False, first.text[brace + 1 :])]
    next_game: list[TextLine] = []  # if the comment turns out never to close, these lines were not part of it
    cause = "open_comment"
    try:
        while lines.peek():
            line = lines.take()
            if next_game or ("[" in line.plain and starts_tag(line)):
                next_game.append(line)
            close = line.text.find("}")
            text = line.text if close < 0 else line.text[:close]
            if next_game and "{" in text:
                break
            pieces.append((line.gap, text))
            if close >= 0:
                return unwrap(pieces), line, close
    except RecordError as error:
        if not next_game and lines.last.error is error:
            raise
        if next_game:
            next_game.append(lines.last)
        cause = "long_comment"
    if next_game:
        lines.put_back(next_game)
        lines.last = first._replace(number=next_game[0].number - 1)
        cause = "game_in_comment"
    raise first.blame(cause, brace)


def unwrap(lines: list[tuple[bool, str]]) -> str:
    """Lines as running text. Each comes with whether a blank line, which starts a paragraph, is above it."""
    pieces = (("\n\n" if gap else " ") + text.strip() for gap, text in lines if text.strip())
    return "".join(pieces).lstrip()
