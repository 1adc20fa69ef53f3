"""From a game to the text of its record."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..rules import Rules
from ..rules.options import STANDARD
from .comments import commands_text, words_text
from .errors import MAX_BYTES
from .node import MOVE_MARKS, Node
from .tags import FORMAT, tag_text

if TYPE_CHECKING:
    from .game import Game

_WIDTH = 80


def record_text(game: Game) -> str:
    """The tags, a blank line and the moves, ending with a line break."""
    tags = [
        tag_text("Format", str(FORMAT), special=True),
        *(tag_text(name, value) for name, value in own_tags(game).items()),
        *(tag_text(name, value, special=True) for name, value in rule_tags(game.rules).items()),
        tag_text("Result", game.result, special=True),
    ]
    return "\n".join([*tags, "", *_wrapped(movetext(game, one_line=False)), ""])


def own_tags(game: Game) -> dict[str, str]:
    """The user's tags as text, since a number or a date may have been put straight into `game.tags`."""
    return {str(name): str(value) for name, value in game.tags.items()}


def rule_tags(rules: Rules) -> dict[str, str]:
    """The tags that give `rules`: always Board, and Tiles and Line where they are not standard."""
    tags = {"Board": f"{rules.width}x{rules.height}"}
    if rules.tiles != STANDARD.tiles:
        tags["Tiles"] = str(rules.tiles)
    if rules.line != STANDARD.line:
        tags["Line"] = str(rules.line)
    return tags


def within_limit(text: str, number: int) -> bytes:
    """`text` as UTF-8. Raises ValueError, naming game `number`, if it is too large to be read again."""
    data = text.encode()
    if len(data) > MAX_BYTES:
        raise ValueError(
            f"Game {number} would take {len(data):,} bytes, and could not be read again: the limit is 1 MB. "
            "Shorten its comments or remove variations."
        )
    return data


def movetext(game: Game, *, one_line: bool) -> Iterator[str]:
    """The moves, comments, variations and result, in pieces that belong on one line."""
    root = game.root
    if root.mark or root.comment_before:
        raise ValueError("The root is no move, so it takes no mark or comment_before. Use its comment.")
    yield from _comment(root, game.rules, one_line)
    # What is still to be written, last first: a piece of text, or a move with its ply.
    waiting: list[str | tuple[Node, int]] = [game.result]
    waiting += _continuation(root, 0)
    opening = ""  # the bracket, if the next move opens a variation
    numbered = True  # whether the next move needs its number even if it is rings'
    while waiting:
        item = waiting.pop()
        if item == "(":
            opening = "("
            numbered = True
        elif isinstance(item, str):
            yield item
        else:
            node, ply = item
            pieces = [opening + _move(node, ply, numbered, bool(opening), one_line)]
            pieces += _comment(node, game.rules, one_line)
            following = _continuation(node, ply + 1)
            if opening or not node.parent or len(node.parent.children) == 1:
                waiting += following
            else:  # the variations on this move come between it and the next
                waiting += following + _variations(node.parent, ply)
            opening = ""
            numbered = len(pieces) > 1
            while waiting[-1] == ")":
                pieces[-1] += str(waiting.pop())
                numbered = True
            yield from pieces


def _continuation(node: Node, ply: int) -> list[str | tuple[Node, int]]:
    return [(node.children[0], ply)] if node.children else []


def _variations(parent: Node, ply: int) -> list[str | tuple[Node, int]]:
    """The variations below `parent` with their brackets, last first."""
    return [item for child in reversed(parent.children[1:]) for item in (")", (child, ply), "(")]


def _move(node: Node, ply: int, numbered: bool, opens_variation: bool, one_line: bool) -> str:
    """A move with its number, its mark and the comment before it."""
    if node.mark not in MOVE_MARKS:
        raise ValueError(f"The mark of {node.move} is {node.mark!r}; it must be one of {MOVE_MARKS}.")
    number = f"{ply // 2 + 1}{'...' if ply % 2 else '.'} "
    move = f"{node.move}{node.mark}"
    if not node.comment_before:
        return number + move if numbered or ply % 2 == 0 else move
    before = f"{{{words_text(node.comment_before, one_line=one_line)}}} "
    return before + number + move if opens_variation else number + before + move


def _comment(node: Node, rules: Rules, one_line: bool) -> list[str]:
    """The comment after a move, with its commands, as one piece or none."""
    notes = node._notes()
    parts = commands_text(notes, rules) if notes else []
    if node.comment:
        parts.append(words_text(node.comment, one_line=one_line))
    return [f"{{{' '.join(parts)}}}"] if parts else []


def _wrapped(pieces: Iterator[str]) -> Iterator[str]:
    """The pieces joined into lines. A comment is never broken, so that its spaces stay as they are."""
    line = next(pieces)
    for piece in pieces:
        if len(line) + len(piece) < _WIDTH:
            line += " " + piece
        else:
            yield line
            line = piece
    yield line
