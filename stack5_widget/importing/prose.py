"""Tells free text above and below games from moves, which must never pass for it."""

from __future__ import annotations

import re

from ..records.comments import ANY_MOVE, MOVE
from ..records.lines import Line, Lines
from ..records.tags import RESULT, find_tag, starts_tag
from .headings import typed_tags

LOOK_AHEAD = 200  # lines of a title, or of a block of tags
NUMBER = r"[(#]?[0-9]{1,3}[\s.…):,;-]{0,20}"
MOVES_LABEL = re.compile(r"\s*(?:moves|züge|zuege)\s?(?::[;,]?|[;,\t](?=\s*\S))", re.IGNORECASE)
FIRST_MOVE = re.compile(rf"\s*(?:\(1\)|#?0?1\s?(?:\.\)|[.):,;])?)\s*(?:{MOVE}|\{{|$)", re.IGNORECASE)
NO_TITLE = re.compile(
    rf"""\s*(?:
        [{{;\0]
      | (?:\([(\s]*)?(?:{NUMBER})?(?:{MOVE}|[a-l][0-9]{{1,2}}-(?![^\W\d]{{3}})|\{{)
      | (?:{RESULT}|[0-9]{{1,3}}\.|[()]+)\s*(?:$|\{{)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_ANY_CELL = re.compile(r"\b[a-l][0-9]{1,2}\b", re.IGNORECASE)
_ONLY_SIGNS = re.compile(r"[\s!?‼⁇⁉⁈$.…,|•·()/-]*(?:[0-9]{1,3}[\s.…:)]*)?(?:[{;%].*)?")
# The start of a game that was cut off or mistyped.
_BEGUN = re.compile(
    rf"""\s*(?:
        \[[^\]]*$ | \0 | {NUMBER}[a-l]?$
      | [\s•·-]*(?:{NUMBER})?(?:[a-l][0-9]{{1,2}}\b|{MOVE})
      | 1[.)]\s*(?:(?-i:[a-z])|[a-z]+[0-9])
    )""",
    re.VERBOSE | re.IGNORECASE,
)


def title_length(lines: Lines) -> int:
    """How many of the coming lines are free text above a game; 0 if they are anything else."""
    cells = False
    for length, line in enumerate(lines.ahead(LOOK_AHEAD)):
        if starts_tag(line):
            return length
        labelled = has_label(line) and not _is_above_tags(lines, length)
        if labelled or NO_TITLE.match(line.plain, line.start):
            if length and line.plain.lstrip().startswith("{"):
                continue
            if length and not line.plain.strip("; \t"):  # an empty row of a table
                continue
            first = labelled or FIRST_MOVE.match(line.plain) or ANY_MOVE.match(line.plain.lstrip())
            return length if first and not cells else 0
        cells = cells or _names_a_cell(line)
    return 0


def has_label(line: Line) -> bool:
    """Whether a line starts with `Moves:`, and has nothing else or moves after that."""
    label = MOVES_LABEL.match(line.plain, line.start)
    return bool(label and (not line.plain[label.end() :].strip() or NO_TITLE.match(line.plain, label.end())))


def is_next_title(lines: Lines, line: Line) -> bool:
    """After a game with no result, a line that may be its mistyped moves must not pass for a title."""
    if _ONLY_SIGNS.fullmatch(line.plain) or _names_a_cell(line) or re.fullmatch(r"1\. [a-l]", line.plain):
        return False
    length = title_length(lines)
    if not length or (not line.gap and re.match(rf"\s*{NUMBER}", line.plain)):
        return False
    *title, below = lines.ahead(length + 1)
    if any(map(_names_a_cell, title)):
        return False
    return starts_tag(below) or bool(typed_tags(line)) or (line.gap and bool(FIRST_MOVE.match(below.plain)))


def closing_length(lines: Lines, *, game_is_over: bool) -> int:
    """How many lines are left, if they are all free text; else 0."""
    length = 0
    for length, line in enumerate(lines.ahead(LOOK_AHEAD), 1):
        if starts_tag(line) or _BEGUN.match(line.plain, line.start) or has_label(line):
            return 0
        if length == 1 and not (game_is_over or line.plain.startswith("--")):  # it may be a mistyped move
            is_numbered = not line.gap and re.match(rf"\s*{NUMBER}", line.plain)
            if is_numbered or _ONLY_SIGNS.fullmatch(line.plain) or NO_TITLE.match(line.plain):
                return 0
        if not game_is_over and _names_a_cell(line) and not _is_sentence(line):
            return 0
    return length if length < LOOK_AHEAD else 0


def may_be_record(lines: Lines) -> bool:
    """Whether the coming lines have a tag or a move, or there are none."""
    coming = list(lines.ahead(LOOK_AHEAD))
    return not coming or any(
        (starts_tag(line) and '"' in line.text and find_tag(line))
        or re.search(rf"(?i)(?:^\W*|\b[0-9]+\W+|[;,\t]\s*){MOVE}|\b{MOVE}\W+{MOVE}", line.plain[:2000])
        for line in coming
    )


def _names_a_cell(line: Line) -> bool:
    """Room B2 in a heading is none."""
    if not _ANY_CELL.search(line.plain, line.start):
        return False
    return bool(ANY_MOVE.search(line.plain, line.start)) or not typed_tags(line)


def _is_sentence(line: Line) -> bool:
    return re.match(r"\W*[^\W\d]+\W+[^\W\d]{2,}\b", line.plain) is not None and line.gap


def _is_above_tags(lines: Lines, index: int) -> bool:
    return any(map(starts_tag, list(lines.ahead(index + 2))[index + 1 :]))
