"""Sorts games into groups by what a user's function says of each."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import suppress
from numbers import Real
from typing import TYPE_CHECKING, Any

from ..records import Game
from ..rules import Cell, Move, Side
from .games import Selection

if TYPE_CHECKING:
    import pandas as pd

NO_LABEL = "?"  # as in PGN


def grouped(selection: Selection, by: Callable[[Game], object]) -> tuple[list[int], pd.Index[Any]]:
    """For each game the number of its group, and the groups' labels in order.

    `by` is called once for each game, and no game is kept.
    """
    first_seen: dict[Hashable, int] = {}
    seen_as = []
    for number, game in selection.numbered(read_only=True):
        try:
            value = by(game)
        except Exception as error:
            note = f"The function given as by= failed on game {number}, counted from 1: {game!r}"
            error.__dict__.setdefault("__notes__", []).append(note)  # Python 3.10 has no add_note
            raise
        try:
            seen_as.append(first_seen.setdefault(_label(value), len(first_seen)))
        except TypeError:
            raise TypeError(
                f"For game {number}, by= gave a {type(value).__name__} that cannot name a group: "
                f"{value!r:.60}. Return text, a number, a move, or a tuple of those."
            ) from None
    labels = list(first_seen)
    with suppress(TypeError):  # labels that have no order stay as they came
        labels = sorted(labels, key=_order)
    places = {first_seen[label]: place for place, label in enumerate(labels)}
    name = getattr(by, "__name__", "")
    return [places[each] for each in seen_as], _index(labels, name if name.isidentifier() else "group")


def _label(value: Any) -> Any:
    """`value` as a frame shows it. Sides, cells and moves become text, and lists and sets become tuples."""
    import pandas as pd

    if hasattr(value, "tolist"):  # numpy's numbers and arrays
        value = value.tolist()
    if isinstance(value, Side | Cell | Move):
        return str(value)
    if isinstance(value, set | frozenset):
        return tuple(sorted(map(_label, value), key=_order))
    if isinstance(value, list | tuple):
        if all(isinstance(each, Move) for each in value):
            return " ".join(map(str, value))
        return tuple(map(_label, value))
    return NO_LABEL if pd.isna(value) is True else value


def _order(label: Any) -> tuple[Any, ...]:
    """A key that sorts labels of mixed kinds: numbers first, and the missing label last."""
    if isinstance(label, tuple):
        return 1, "tuple", tuple(map(_order, label))
    if isinstance(label, Real):
        return 0, "", label
    return 2 if label == NO_LABEL else 1, type(label).__name__, label


def _index(labels: list[Any], name: str) -> pd.Index[Any]:
    """The labels as a frame's index, which has several levels if all are tuples of one length."""
    import pandas as pd

    lengths = {len(label) if isinstance(label, tuple) else 0 for label in labels}
    if len(lengths) == 1 and min(lengths) > 1:
        return pd.MultiIndex.from_tuples(labels)
    index: pd.Index[Any] = pd.Index(labels, name=name, tupleize_cols=False)
    return index
