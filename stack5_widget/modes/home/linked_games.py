"""Which of a learner's games a link stands for: by its id, or by its moves if it has none."""

from collections.abc import Sequence
from itertools import takewhile

from ...collection.versions import PARTED_TAG
from ...records import Game, Node
from ...records.facts import seating_of, set_tag
from ...records.identity import ID_TAG, continues, give_new_id, is_old
from ...rules import Position
from ..view.links import Link, agreed_result, linked_id


def versions_of(games: Sequence[Game], id: str) -> list[Game]:
    """The games that links name by `id`, the latest first. There are several once versions have parted."""
    return [game for game in reversed(games) if id and linked_id(game) == id]


def agreeing(versions: list[Game], linked: Game) -> Game | None:
    """The version that goes at least as far as `linked`, or else one that `linked` goes on from."""
    ahead = (game for game in versions if continues(game, linked))
    behind = (game for game in versions if continues(linked, game))
    return next(ahead, None) or next(behind, None)


def catch_up(game: Game, linked: Game) -> None:
    """Give `game` the further moves and the ending of `linked`, if that has gone further."""
    if not continues(game, linked):
        game.push(*linked.moves[len(game) :])
        game.result = linked.result
        set_tag(game, "Termination", linked.tags.get("Termination", ""))


def identify(game: Game, id: str, games: Sequence[Game]) -> None:
    """Give `game` a link's `id`. If one of `games` has it, the two have parted, and this gets its own."""
    if versions_of(games, id):
        game.tags[PARTED_TAG] = id
        give_new_id(game)
    elif id:
        game.tags[ID_TAG] = id


def left_at(games: Sequence[Game], link: Link) -> Game | None:
    """The game that the learner's own link to play was made of, whatever has become of it since."""
    if not link.game_id():
        return played(games, link, or_further=True)
    return closest(versions_of(games, link.game_id()), link.position())


def closest(versions: list[Game], position: Position) -> Game | None:
    """The version that has most of the position's moves."""

    def shared(game: Game) -> int:
        pairs = zip(game.moves, position.moves, strict=False)
        return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

    return max(versions, key=shared, default=None)


def without_ids(games: Sequence[Game]) -> list[Game]:
    """The games that were begun with no id, and are matched by their moves too."""
    return list(filter(is_old, games))


def played(games: Sequence[Game], link: Link, *, or_further: bool) -> Game | None:
    """The latest game with the moves of a link to play, and at most the computer's reply after them.

    `or_further` also takes one that has gone on, as it may have on another board.
    """
    position = link.position()
    moves = list(position.moves)
    if not moves:
        return None
    level = link.fields.get("level")
    side = link.fields.get("side")
    begun = [
        (game, seating)
        for game in reversed(games)
        if (seating := seating_of(game))
        and level in (None, seating.opponent)
        and side in (None, "random", str(seating.side))
        and game.rules == position.rules
        and game.moves[: len(moves)] == moves
    ]
    for game, seating in begun:
        computer_replies = seating.level and position.turn is not seating.side
        most_moves = len(moves) + 1 if computer_replies else len(moves)
        if len(game) <= most_moves and not agreed_result(game):
            return game
    only_opened = len(moves) == 1 and side == "ring"  # many games start alike
    if begun and or_further and not only_opened:
        return begun[0][0]
    return None


def holding(games: Sequence[Game], position: Position) -> tuple[Game, Node] | None:
    """The latest game with a line that ends in the position's moves, and the end of that line."""
    for game in reversed(games):
        node = node_at(game, position)
        if node and not node.children:
            return game, node
    return None


def node_at(game: Game, position: Position) -> Node | None:
    """Where the position's moves lead in a game's tree, if it has them all."""
    node: Node | None = game.root if game.rules == position.rules else None
    for move in position.moves:
        node = node and next((child for child in node.children if child.move == move), None)
    return node
