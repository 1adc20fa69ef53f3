"""Copies the parts of a game that an edit changes, and puts them back to undo it.

The nodes stay the very same objects, since boards and programs hold them.
"""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from copy import copy
from typing import Any, TypeAlias

from .facts import PLAYING, set_tag
from .game import Game
from .node import Node

# Copies of attributes, by node and name. The game's own are under its root.
Parts: TypeAlias = dict[tuple[Node, str], Any]

_OF_A_NODE = ("children", "comment", "comment_before", "mark", "arrows", "marks")
_OF_THE_GAME = ("tags", "_agreed")


def game_of(node: Node) -> Game:
    """The game that `node` belongs to."""
    return node._game


def watched(game: Game) -> AbstractContextManager[object]:
    """The context in which to edit `game`, so that its watcher hears of it as one change."""
    return game.root._changing()


def parts_of(game: Game, nodes: Iterable[Node]) -> Parts:
    """Copies of all that an edit at `nodes` can change."""
    places = [(node, name) for node in nodes for name in _OF_A_NODE]
    return read_parts([*places, *((game.root, name) for name in _OF_THE_GAME)])


def parts_added(before: Parts, after: Parts) -> Parts:
    """Copies of the parts of the nodes that an edit has brought into the game."""
    tops = [
        child
        for (node, name), children in after.items()
        if name == "children"
        for child in children
        if child not in before[node, name]
    ]
    return read_parts((node, name) for top in tops for node in top.walk() for name in _OF_A_NODE)


def read_parts(places: Iterable[tuple[Node, str]]) -> Parts:
    """Copies of these attributes of these nodes, as they are now."""
    parts = {(node, name): copy(getattr(_owner(node, name), name)) for node, name in places}
    for (_, name), part in parts.items():
        if name == "tags":
            part.pop(PLAYING, None)  # the board's own, which no edit is about
    return parts


def write_parts(parts: Parts) -> None:
    """Put the parts into their game. The tag that says which game is being played stays as it is."""
    for (node, name), value in parts.items():
        if name == "tags":
            tags = game_of(node).tags
            playing = tags.get(PLAYING, "")
            tags.clear()
            tags.update(value)
            set_tag(game_of(node), PLAYING, playing)
        else:
            setattr(_owner(node, name), name, copy(value))


def carry_over(source: Node, target: Node) -> bool:
    """Copy `source`'s notes and all that follows it to `target`, as far as it fits. True if all of it did."""
    waiting = [(source, target)]
    whole = True
    while waiting:
        source, target = waiting.pop()
        notes = source._notes()
        if notes and not target._notes():
            target._restore(notes)
        for child in source.children:
            if child.move and target.position.is_legal(child.move):
                waiting.append((child, target.add(child.move)))
                continue
            whole = False
            if not target.children:
                break  # or a variation would pass for what was played
    return whole


def _owner(node: Node, name: str) -> Game | Node:
    return game_of(node) if name in _OF_THE_GAME else node
