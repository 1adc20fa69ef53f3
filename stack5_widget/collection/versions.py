"""Tells which of some arriving games are here already, and joins two versions of one game."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from ..records import Game, Node
from ..records.edits import watched
from ..records.facts import BOARD_TAGS
from ..records.identity import ID_TAG, continues, game_id, give_new_id
from ..storage.ids import is_id
from .packed import PackedGame, outline_of

PARTED_TAG = "PartedFrom"  # the id that a game had, before it went on differently from its other version
ID_TAGS = (ID_TAG, PARTED_TAG)  # these tell games apart, and are not for people


def is_id_tag(name: str, text: object) -> bool:
    """Whether a tag holds one of our ids. A user's own numbering under the same name does not."""
    return name in ID_TAGS and is_id(text)


class Arrivals(NamedTuple):
    """Arriving games, sorted by what they bring."""

    new: list[Game]
    newer: dict[int, Game]  # by the place of a game that is here: that game, joined with its other version
    known: list[int]  # the places of those that bring nothing


def sort_arrivals(
    arriving: Iterable[Game],
    here: Sequence[PackedGame],
    game_at: Callable[[int], Game],
    *,
    again: bool = False,
) -> Arrivals:
    """Match `arriving` games with those whose outlines are `here`. `game_at` gives one of these by place.

    Games with one id are one game, as long as one continues the other. One that has parted is new, and
    gets an id of its own. Games with no id are the same only if they are equal, and two equal ones that
    arrive together are two games; with `again`, they are always new. No game that is here is changed.
    """
    places: dict[Hashable, list[int]] = defaultdict(list)
    for number, outline in enumerate(here):
        if not again or game_id(dict(outline.tags)):
            places[_family_of(outline)].append(number)
    arrivals = Arrivals([], {}, [])

    def latest(place: int) -> Game:
        if place >= len(here):
            return arrivals.new[place - len(here)]
        return arrivals.newer.get(place) or game_at(place)

    for game in arriving:
        family = places[_family_of(outline_of(game))]
        place = next((place for place in family if _is_version_of(game, latest(place))), None)
        if place is None:
            if game_id(game.tags):
                if any(game_id(latest(place).tags) == game_id(game.tags) for place in family):
                    game.tags.setdefault(PARTED_TAG, game_id(game.tags))
                    give_new_id(game)
                family.append(len(here) + len(arrivals.new))
            arrivals.new.append(game)
        elif place >= len(here):
            take_in(latest(place), game)
        elif not game_id(game.tags):
            family.remove(place)
            arrivals.known.append(place)
        else:
            joined = latest(place).copy()
            take_in(joined, game)
            if joined == latest(place):
                arrivals.known.append(place)
            else:
                arrivals.newer[place] = joined
    return arrivals


def take_in(game: Game, other: Game) -> None:
    """Add to `game` what its `other` version has more: moves, the result, variations, notes and tags.

    One of the two must continue the other. Where both have a tag or a mark, the longer version's counts.
    """
    other_is_longer = not continues(game, other)
    with watched(game):
        waiting = [(game.root, other.root)]
        while waiting:
            node, twin = waiting.pop()
            _take_notes(node, twin, other_is_longer)
            waiting += [(node.add(child.move), child) for child in twin.children if child.move]
        # A board's tags, such as the time spent on the coming move, are true of the longer version only.
        if other_is_longer:
            game.result = other.result
            for name in set(BOARD_TAGS) - other.tags.keys():
                game.tags.pop(name, None)
        for name, text in other.tags.items():
            is_missing = name not in game.tags and name not in BOARD_TAGS
            if name not in ID_TAGS and (other_is_longer or is_missing):
                game.tags[name] = text


def _take_notes(node: Node, twin: Node, twin_counts: bool) -> None:
    """Add the notes of `twin` to those of `node`. Of two marks for the move, `twin_counts` takes its."""
    first, second = (twin, node) if twin_counts else (node, twin)
    node.mark = first.mark or second.mark
    node.evaluation = first.evaluation or second.evaluation
    node.comment = _both(node.comment, twin.comment)
    node.comment_before = _both(node.comment_before, twin.comment_before)
    drawn = {arrow[:2] for arrow in node.arrows}
    node.arrows.extend(arrow for arrow in twin.arrows if arrow[:2] not in drawn)
    marked = {mark.cell for mark in node.marks}
    node.marks.extend(mark for mark in twin.marks if mark.cell not in marked)


def _both(text: str, other: str) -> str:
    """A comment that says what both do, and nothing twice."""
    if other in text:
        return text
    return other if text in other else f"{text} {other}"


def _family_of(outline: PackedGame) -> Hashable:
    """A key that all versions of a game share, parted ones too."""
    tags = dict(outline.tags)
    if game_id(tags):
        return tags.get(PARTED_TAG) or game_id(tags)
    return outline.line, frozenset(outline.tags)


def _is_version_of(game: Game, other: Game) -> bool:
    """Whether two games of one family are one game."""
    if game_id(game.tags):
        return continues(game, other) or continues(other, game)
    return game == other
