"""The openings that a user gives a match: reading them, checking them and naming them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from ..collection.finding import PositionLike, as_position
from ..importing.given import as_games, chosen, is_files
from ..records import Game, Node
from ..rules import Move, Position, Rules
from ..rules.options import STANDARD

OpeningsLike: TypeAlias = PositionLike | Iterable[PositionLike] | Mapping[Any, PositionLike]

OPENING_TAG = "Opening"
_EMPTY_BOARD = "-"  # the name of an opening with no moves


class Opening(NamedTuple):
    """A position for games to start from, and its name in their records."""

    name: str
    position: Position


def checked_openings(given: OpeningsLike, rules: Rules | None) -> list[Opening]:
    """The openings, each named by its key in a dict, or else by its moves.

    All must have the same rules: `rules` if given, or else those of the first position or game among them.
    """
    entries = _entries(given)
    if not entries:
        raise ValueError("openings is empty. Give at least one, or leave it out for random ones.")
    own_rules = (
        as_position(each, STANDARD).rules for _, each in entries if isinstance(each, Position | Game | Node)
    )
    rules = rules or next(own_rules, STANDARD)
    openings = []
    for number, (name, entry) in enumerate(entries, 1):
        position = _start(entry, rules, f"Opening {name!r:.60}" if name else f"Opening {number}")
        openings.append(Opening(name or " ".join(map(str, position.moves)) or _EMPTY_BOARD, position))
    return openings


def _entries(given: Any) -> list[tuple[str, Any]]:
    """Each opening as it was given, with the user's name for it or ''. One alone needs no list."""
    if isinstance(given, Mapping):
        return [(" ".join(str(name).split()), entry) for name, entry in given.items()]
    if isinstance(given, str | Move | Position | Game | Node):
        return [("", given)]
    if not isinstance(given, Iterable) or hasattr(given, "read"):
        if not is_files(given):
            raise TypeError(f"openings takes positions, games or moves like 'e5-f5', not {given!r:.60}.")
        given = as_games(given)
    return [("", entry) for entry in chosen(given)]  # type: ignore[union-attr]


def _start(entry: PositionLike, rules: Rules, which: str) -> Position:
    """The position of one opening, if a game under `rules` can go on from it. Errors call it `which`."""
    try:
        position = as_position(entry, rules)
    except TypeError as error:
        raise TypeError(f"{which}: {error}") from error
    except ValueError as error:
        raise ValueError(f"{which}: {error}") from error
    if position.rules != rules:
        raise ValueError(
            f"{which} has {position.rules!r}, but the match has {rules!r}. "
            "Play a match for each set of rules."
        )
    if position.outcome():
        raise ValueError(
            f"{which} is a finished game. Give an earlier position of it, like game.positions()[4]."
        )
    return position
