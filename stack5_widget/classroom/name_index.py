"""Finds names on a class list, in a time that does not grow with the list."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from ..teaching.progress.signers import spelling
from ..text import name_key
from ..text.names import near_misses, unspaced

_MOST_COMPARED = 8  # names that are held against one that is not on the list
_MOST_WITH_A_PIECE = 100  # names; a piece that more have in common says little


class NameIndex:
    """A class list. `rows` has a label for each line of it, so a name that comes again is numbered."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self.rows = numbered(names)
        self._row_by_key = {name_key(row): row for row in self.rows}
        self._rows_by_key: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
        for name, row in zip(names, self.rows, strict=True):
            for key in _keys(name):
                self._rows_by_key[key].append(row)
        self._near_misses: dict[str, list[str]] = {}

    def rows_named(self, name: str) -> list[str]:
        """The rows of all who have this name, but for case, spacing and 'Last, First'."""
        return next((self._rows_by_key[key] for key in _keys(name) if key in self._rows_by_key), [])

    def row_meant(self, label: str) -> str | None:
        """The row that a teacher means by a label or a name, if it is on the list."""
        return self._row_by_key.get(name_key(label)) or next(iter(self.rows_named(label)), None)

    def near_misses(self, name: str) -> list[str]:
        """Up to three rows that a name may be meant for, the likeliest first."""
        if name not in self._near_misses:
            shared: Counter[int] = Counter()
            for piece in sorted(_pieces(name)):
                shared.update(self._lines_by_piece.get(piece, ())[:_MOST_WITH_A_PIECE])
            likeliest = sorted(line for line, _ in shared.most_common(_MOST_COMPARED))
            self._near_misses[name] = near_misses(name, [self.rows[line] for line in likeliest])
        return self._near_misses[name]

    def fits_several(self, name: str) -> bool:
        """Whether the name is that of several on the list, or a part of theirs, as a first name may be."""
        words = _parts_of(name)
        longer = [row for row in self.near_misses(name) if words <= _parts_of(row)]
        return len(self.rows_named(name) or longer) > 1

    @cached_property
    def _lines_by_piece(self) -> dict[str, list[int]]:
        lines = defaultdict(list)
        for line, name in enumerate(self._names):
            for piece in _pieces(name):
                lines[piece].append(line)
        return lines


def numbered(names: Iterable[str]) -> list[str]:
    """The names, with a number after each that has come before.

    >>> numbered(["Team A", "Team B", "team a"])
    ['Team A', 'Team B', 'team a (2)']
    """
    names = list(names)
    given = set(map(name_key, names))
    counts: Counter[str] = Counter()
    labels = []
    for name in names:
        key = name_key(name)
        counts[key] += 1
        while counts[key] > 1 and f"{key} ({counts[key]})" in given:
            counts[key] += 1
        labels.append(f"{name} ({counts[key]})" if counts[key] > 1 else name)
    return labels


def _keys(name: str) -> list[tuple[int, str]]:
    """The forms in which names are compared, numbered from the strictest."""
    return list(enumerate((name_key(name), unspaced(name), spelling(name))))


def _parts_of(name: str) -> set[str]:
    return set(name_key(name).replace(",", " ").split())


def _pieces(name: str) -> set[str]:
    """The runs of two and three letters in a name's words. Names that are alike share most of them."""
    padded = [f" {word} " for word in _parts_of(name)]
    return {word[at : at + size] for word in padded for size in (2, 3) for at in range(len(word) - size + 1)}
