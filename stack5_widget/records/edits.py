"""Taking an edit back. The nodes stay the very same objects, since boards and programs hold them."""

from collections.abc import Iterable
from copy import copy
from typing import Any, TypeAlias

from .game import Game
from .node import Node

Parts: TypeAlias = dict[tuple[Node, str], Any]  # the game's own are under its root

_OF_A_NODE = ("children", "comment", "comment_before", "mark", "arrows", "marks")
_OF_THE_GAME = ("tags", "_agreed")


def game_of(node: Node) -> Game:
    return node._game


def parts_of(game: Game, nodes: Iterable[Node]) -> Parts:
    """Copies of all that an edit at `nodes` can change."""
    places = [(node, name) for node in nodes for name in _OF_A_NODE]
    return read_parts([*places, *((game.root, name) for name in _OF_THE_GAME)])


def read_parts(places: Iterable[tuple[Node, str]]) -> Parts:
    return {(node, name): copy(getattr(_owner(node, name), name)) for node, name in places}


def write_parts(parts: Parts) -> None:
    for (node, name), value in parts.items():
        if name == "tags":
            game_of(node).tags.clear()
            game_of(node).tags.update(value)
        else:
            setattr(_owner(node, name), name, copy(value))


def carry_over(source: Node, target: Node) -> bool:
    """Copy all that follows `source` to `target`, as far as it is legal there. True if all of it was."""
    waiting, whole = [(source, target)], True
    while waiting:
        source, target = waiting.pop()
        for child in source.children:
            if child.move and target.position.is_legal(child.move):
                waiting.append((child, twin := target.add(child.move)))
                if notes := child._notes():
                    twin._restore(notes)
            else:
                whole = False
    return whole


def _owner(node: Node, name: str) -> Game | Node:
    return game_of(node) if name in _OF_THE_GAME else node
