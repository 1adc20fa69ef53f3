"""How much of a game goes to the browser. A record may hold a megabyte, and every click sends a snapshot."""

from collections import deque
from itertools import islice

from ...records import Game, Node
from ...text import clipped

NODES = 250  # of a game's tree
LETTERS = 20_000  # of its comments and tags


def is_small(game: Game) -> bool:
    """Whether a snapshot can hold the whole game."""
    nodes = list(islice(game.root.walk(), NODES + 1))
    letters = sum(len(node.comment) + len(node.comment_before) for node in nodes)
    return len(nodes) <= NODES and letters + len(str(game.tags)) <= LETTERS


def abridged(game: Game) -> Game:
    """The game itself if it is small, else its main line with its first tags."""
    if is_small(game):
        return game
    tags = {clipped(str(name), 100): clipped(str(text), 200) for name, text in islice(game.tags.items(), 30)}
    bare = Game(game.rules, game.moves, tags)
    bare.result = game.result
    return bare


def nearest(node: Node) -> set[Node]:
    """The nodes fewest steps away from `node`, as many as are shown at a time."""
    found = {node}
    waiting = deque([node])
    while waiting and len(found) < NODES:
        node = waiting.popleft()
        around = [each for each in (node.parent, *node.children) if each and each not in found]
        del around[NODES - len(found) :]
        found.update(around)
        waiting += around
    return found
