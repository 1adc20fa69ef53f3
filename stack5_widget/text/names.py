"""Matches people's names, to find who on a class list is meant."""

import re
import unicodedata
from difflib import SequenceMatcher

from . import name_key

_ALIKE = 0.75  # the least likeness, from 0 to 1, of a near miss
_PART_OF_NAME = 0.9  # the likeness of 'Ada L' and 'Ada Lovelace'


def on_roster(name: str, roster: list[str]) -> str | None:
    """The one name on the roster that differs from `name` only in case or spacing, or None.

    'Lovelace, Ada' is also 'Ada Lovelace'.
    """
    for spelling in (name_key, unspaced, _first_name_first):
        found = [each for each in roster if spelling(each) == spelling(name)]
        if len(found) == 1:
            return found[0]
    return None


def near_misses(name: str, roster: list[str]) -> list[str]:
    """Up to three names on the roster that may be meant, the likeliest first.

    `name` may have a slip in it, be a part of the name, or have its words in another order.
    """
    words = _plain_words(name)
    likeness = {other: _likeness(words, _plain_words(other)) for other in roster}
    alike = [other for other in roster if likeness[other] >= _ALIKE]
    return sorted(alike, key=lambda other: -likeness[other])[:3]


def unspaced(name: str) -> str:
    """The name in a form that ignores case and all spaces, for comparing."""
    return name_key(name).replace(" ", "")


def _first_name_first(name: str) -> str:
    return unspaced(" ".join(reversed(name.split(","))))


def _likeness(words: list[str], theirs: list[str]) -> float:
    """How alike two names are, from 0 to 1."""
    pairs = ((words, theirs), (sorted(words), sorted(theirs)), (words, theirs[: len(words)]))
    best = max(SequenceMatcher(a=" ".join(a), b=" ".join(b)).ratio() for a, b in pairs)
    shorter, longer = sorted((words, theirs), key=len)
    if shorter and all(any(each.startswith(word) for each in longer) for word in shorter):
        return max(best, _PART_OF_NAME)
    return best


def _plain_words(name: str) -> list[str]:
    """The words of a name, without accents and signs."""
    letters = (c for c in unicodedata.normalize("NFKD", name_key(name)) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", "".join(letters))
