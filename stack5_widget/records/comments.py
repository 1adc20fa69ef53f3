"""Comments, and the [%eval], [%cal] and [%csl] commands inside them."""

from __future__ import annotations

import re
from itertools import islice, takewhile

from ..picture import Arrow, Mark
from ..picture.scene import COLOURS, Spot, spot_name
from ..rules import Cell, Rules
from .errors import RecordError
from .lines import Line, Lines
from .node import Node, Notes
from .spelling import AT_EDGES, LOOKS_ESCAPED, UNSAFE, escape, unescape, unwrap
from .tags import starts_tag

MOVE = r"[a-z][0-9]{1,2}\s{0,9}-{0,2}\s{0,9}[a-z][0-9]{1,2}(?![0-9])"
ANY_MOVE = re.compile(MOVE, re.IGNORECASE)
_EVALUATION = r"#[+-]?[0-9]{1,9}|[+-]?[0-9]{0,20}\.?[0-9]{1,30}(?:e-?[0-9]{1,3})?"
_CELL = "[a-z][0-9]{1,2}"
_ARROW, _MARK = f"[GRBY]{_CELL}{_CELL}", f"[GRBY]{_CELL}"
# Any other command, or one of these that is malformed, stays in the comment as text.
_COMMAND = re.compile(
    rf" ?\[%(?:eval +({_EVALUATION})|cal +({_ARROW}(?:, ?{_ARROW})*)|csl +({_MARK}(?:, ?{_MARK})*)) *\]"
)
_COLOURS = {colour[0].upper(): colour for colour in COLOURS}
_UNSAFE = re.compile(rf"[{UNSAFE}{{}}\n]|{LOOKS_ESCAPED}|{AT_EDGES}|\[(?=%(?:eval|cal|csl) )")
_BRACE = re.compile("[{}]")
_MOST_INNER = 60  # braces, and lines, to look through for the true end of a comment
_PARAGRAPH_BREAK = re.compile(r"(?<=[\w.!?])\n\n(?=\w)")


def take_comment(lines: Lines, line: Line, brace: int) -> tuple[str, Line, int]:
    """The comment that opens at `brace`, still escaped, and the line and index just after it."""
    close = line.text.find("}", brace)
    if close >= 0:
        text, last = line.text[brace + 1 : close].strip(), line
    else:
        text, last, close = _take_wrapped(lines, line, brace)
    if end := _outer_end(lines, last, close, text.count("{")):
        text, last, close = _take_rest(lines, text, last, close, *end)
    elif "{" in text and ANY_MOVE.search(text, 0, text.rindex("{")):
        raise line.blame("comment_in_comment", brace)
    return text, last, close + 1


def _outer_end(lines: Lines, line: Line, close: int, depth: int) -> tuple[int, int] | None:
    """If the brace at `close` is part of the text: how many lines further the comment ends, and where."""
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
    lines: Lines, text: str, line: Line, close: int, count: int, end: int
) -> tuple[str, Line, int]:
    text += " " * (close == 0 or line.text[close - 1].isspace())
    pieces = [(False, text + line.text[close : None if count else end])]
    for left in reversed(range(count)):
        line = lines.take()
        pieces.append((line.gap, line.text[: None if left else end]))
    return unwrap(pieces), line, end


def _take_wrapped(lines: Lines, first: Line, brace: int) -> tuple[str, Line, int]:
    pieces = [(False, first.text[brace + 1 :])]
    next_game: list[Line] = []  # if the comment turns out never to close, these lines were not part of it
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
    except RecordError as fault:
        if not next_game and lines.last.fault is fault:
            raise
        if next_game:
            next_game.append(lines.last)
        cause = "long_comment"
    if next_game:
        lines.put_back(next_game)
        lines.last = first._replace(number=next_game[0].number - 1)
        cause = "game_in_comment"
    raise first.blame(cause, brace)


def apply_comment(node: Node, rules: Rules, text: str, line: Line, index: int) -> str:
    """Carry out the commands in `text`, which starts at `index` of `line`, and return its words."""

    def spot(name: str) -> Spot:
        cell = Cell.parse(name)
        if not (cell.file < rules.width and 0 <= cell.rank < rules.height):
            raise line.blame("drawn_off_board", index, cell=name, board=f"{rules.width}x{rules.height}")
        return cell.file, cell.rank

    def carry_out(command: re.Match[str]) -> str:
        evaluation, arrows, marks = command.groups("")
        if evaluation and node.evaluation:
            return command[0]
        node.evaluation = evaluation or node.evaluation
        for colour, start, end in re.findall(f"(.)({_CELL})({_CELL})", arrows):
            node.arrows.append(Arrow(spot(start), spot(end), _COLOURS[colour]))
        for colour, cell in re.findall(f"(.)({_CELL})", marks):
            node.marks.append(Mark(spot(cell), _COLOURS[colour]))
        return ""

    return unescape(_COMMAND.sub(carry_out, text).strip() if "[%" in text else text)


def words_text(words: str, *, one_line: bool) -> str:
    if not isinstance(words, str):
        raise TypeError(f"A comment must be text, not {words!r:.60}.")
    paragraphs = [words] if one_line else _PARAGRAPH_BREAK.split(words)
    return "\n\n".join(escape(paragraph, _UNSAFE) for paragraph in paragraphs)


def commands_text(notes: Notes, rules: Rules) -> list[str]:
    """The commands for a node's evaluation, arrows and marks. ValueError if they could not be read back."""

    def drawn(colour: str, *spots: Spot) -> str:
        if colour not in COLOURS:
            raise ValueError(f"{colour!r} is no colour for an arrow or mark; use {', '.join(COLOURS)}.")
        if not all(0 <= file < rules.width and 0 <= rank < rules.height for file, rank in spots):
            raise ValueError(f"An arrow or mark at {spots} is off the {rules.width}x{rules.height} board.")
        return colour[0].upper() + "".join(map(spot_name, spots))

    *_, evaluation, arrows, marks = notes
    if evaluation and not (isinstance(evaluation, str) and re.fullmatch(_EVALUATION, evaluation)):
        raise ValueError(f"An evaluation is text like '0.62', '#3' or '#-2', not {evaluation!r:.60}.")
    commands = {
        "eval": evaluation,
        "cal": ",".join(drawn(colour, start, end) for start, end, colour in arrows),
        "csl": ",".join(drawn(colour, cell) for cell, colour in marks),
    }
    return [f"[%{name} {value}]" for name, value in commands.items() if value]
