"""Judges typed lines at a glance: a title, text below the last game, or moves of one game or several.

Moves, even mistyped ones, must never pass for free text.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import Enum, auto

from ..records.lines import Lines, TextLine
from ..rules import IllegalMoveError, Position
from .spelling import ANY_MOVE, MOVE, RESULT
from .typed_tags import find_tag, starts_tag, typed_tags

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
_BARE_LINES_AHEAD = 50
_ASIDE = re.compile(r"\{[^{}]*\}|\([^()]*\)")
_RESULT = re.compile(rf"\s{RESULT}")


def title_length(lines: Lines) -> int:
    """How many of the coming lines are free text above a game; 0 if they are anything else."""
    names_a_cell = False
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
            return length if first and not names_a_cell else 0
        names_a_cell = names_a_cell or _names_a_cell(line)
    return 0


def has_label(line: TextLine) -> bool:
    """Whether a line starts with `Moves:`, and has nothing else or moves after that."""
    label = MOVES_LABEL.match(line.plain, line.start)
    return bool(label and (not line.plain[label.end() :].strip() or NO_TITLE.match(line.plain, label.end())))


def is_next_title(lines: Lines, line: TextLine) -> bool:
    """Whether `line`, below a game with no result, is the next game's title and not mistyped moves."""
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
        if line.error or starts_tag(line) or _BEGUN.match(line.plain, line.start) or has_label(line):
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


def _names_a_cell(line: TextLine) -> bool:
    """Whether the line mentions a board cell. "Room: B2" in a heading does not count."""
    if not _ANY_CELL.search(line.plain, line.start):
        return False
    return bool(ANY_MOVE.search(line.plain, line.start)) or not typed_tags(line)


def _is_sentence(line: TextLine) -> bool:
    """Whether the line starts a paragraph with two words."""
    return re.match(r"\W*[^\W\d]+\W+[^\W\d]{2,}\b", line.plain) is not None and line.gap


def _is_above_tags(lines: Lines, index: int) -> bool:
    """Whether a tag follows the line that is `index` ahead."""
    return any(map(starts_tag, list(lines.ahead(index + 2))[index + 1 :]))


def moves_on(text: str) -> list[str]:
    """The moves in `text` outside comments and variations, at a glance."""
    return [move.replace("-", "") for move in ANY_MOVE.findall(_ASIDE.sub(" ", text[:5000]))]


def played(position: Position, moves: Iterable[str]) -> Position | None:
    """The position after `moves`, or None if one is illegal."""
    try:
        return position.play(*moves)
    except IllegalMoveError:
        return None


def is_bare(line: TextLine) -> bool:
    """Whether the line starts with a move that has no number, though it may have a bullet."""
    return not line.start and ANY_MOVE.match(line.plain.lstrip(" \t•·-")) is not None


class BareLines(Enum):
    """What lines of moves with no numbers can be."""

    ONE_GAME = auto()
    GAMES = auto()  # a line each
    EITHER = auto()


def judge_bare_lines(lines: Lines, position: Position) -> BareLines:
    """What the coming lines of bare moves are to the game that has reached `position`.

    A comma at the end of the line above is a sign of one game. So is an ending on the board that takes all
    the lines, and so is a move or a pair of moves a line, as on a score sheet.
    """
    coming: list[list[str]] = []
    for line in lines.ahead(_BARE_LINES_AHEAD):
        if (coming and line.gap) or not is_bare(line):
            break
        coming.append(moves_on(line.plain))
        if _RESULT.search(line.plain):
            break
    empty = Position(position.rules)
    is_sheet = max([position.ply, *map(len, coming)]) <= 2
    if is_sheet or lines.last.plain.rstrip().endswith((",", ";")) or not played(empty, coming[0]):
        return BareLines.ONE_GAME
    joined: Position | None = position
    for moves in coming:
        if joined and not joined.outcome():
            joined = played(joined, moves)
    if not all(played(empty, moves) for moves in coming) or (joined and joined.outcome()):
        return BareLines.ONE_GAME
    return BareLines.EITHER if joined else BareLines.GAMES
