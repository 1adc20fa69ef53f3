"""Comments, and the [%eval], [%cal] and [%csl] commands inside them."""

from __future__ import annotations

import re

from ..picture import Arrow, Mark
from ..picture.scene import COLOURS, Spot, spot_name
from ..rules import Cell, Rules
from .errors import Source
from .escapes import AT_EDGES, LOOKS_ESCAPED, UNSAFE, escape, unescape
from .node import Node, NodeNotes

_EVALUATION = r"#[+-]?[0-9]{1,9}|[+-]?[0-9]{0,20}\.?[0-9]{1,30}(?:e-?[0-9]{1,3})?"
_CELL = "[a-z][0-9]{1,2}"
_ARROW, _MARK = f"[GRBY]{_CELL}{_CELL}", f"[GRBY]{_CELL}"
# Any other command, or one of these that is malformed, stays in the comment as text.
_COMMAND = re.compile(
    rf" ?\[%(?:eval +({_EVALUATION})|cal +({_ARROW}(?:, ?{_ARROW})*)|csl +({_MARK}(?:, ?{_MARK})*)) *\]"
)
_COLOURS = {colour[0].upper(): colour for colour in COLOURS}
_UNSAFE = re.compile(rf"[{UNSAFE}{{}}\n]|{LOOKS_ESCAPED}|{AT_EDGES}|\[(?=%(?:eval|cal|csl) )")
_PARAGRAPH_BREAK = re.compile(r"(?<=[\w.!?])\n\n(?=\w)")


def apply_comment(node: Node, rules: Rules, text: str, source: Source, index: int) -> str:
    """Carry out the commands in `text`, which starts at `index` of `source`, and return its words."""

    def spot(name: str) -> Spot:
        cell = Cell.parse(name)
        if not (cell.file < rules.width and 0 <= cell.rank < rules.height):
            raise source.blame("drawn_off_board", index, cell=name, board=f"{rules.width}x{rules.height}")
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
    """A comment's words, escaped to stand between braces. Paragraphs stay apart unless on `one_line`."""
    if not isinstance(words, str):
        raise TypeError(f"A comment must be text, not {words!r:.60}.")
    paragraphs = [words] if one_line else _PARAGRAPH_BREAK.split(words)
    return "\n\n".join(escape(paragraph, _UNSAFE) for paragraph in paragraphs)


def commands_text(notes: NodeNotes, rules: Rules) -> list[str]:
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
