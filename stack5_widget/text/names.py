"""Which name on the roster a hand-in belongs to."""

import re
import unicodedata
from difflib import SequenceMatcher

from . import name_key

_ALIKE = 0.75


def on_roster(name: str, roster: list[str]) -> str | None:
    """The one that differs only in case or spacing. 'Lovelace, Ada' is also 'Ada Lovelace'."""
    for spelling in (name_key, unspaced, lambda each: unspaced(" ".join(each.split(",")[::-1]))):
        if len(found := [each for each in roster if spelling(each) == spelling(name)]) == 1:
            return found[0]
    return None


def near_misses(name: str, roster: list[str]) -> list[str]:
    """Up to three that may be meant, the likeliest first: a slip, a part of the name, or another order."""
    words = _plain_words(name)

    def likeness(other: str) -> float:
        theirs = _plain_words(other)
        shorter, longer = sorted((words, theirs), key=len)
        part = bool(shorter) and all(any(each.startswith(word) for each in longer) for word in shorter)
        spellings = ((words, theirs), (sorted(words), sorted(theirs)), (words, theirs[: len(words)]))
        return max(0.9 * part, *(SequenceMatcher(a=" ".join(a), b=" ".join(b)).ratio() for a, b in spellings))

    scores = {other: likeness(other) for other in roster}
    return sorted((other for other in roster if scores[other] >= _ALIKE), key=lambda o: -scores[o])[:3]


def unspaced(name: str) -> str:
    return name_key(name).replace(" ", "")


def _plain_words(name: str) -> list[str]:
    """Without accents and signs."""
    letters = (c for c in unicodedata.normalize("NFKD", name_key(name)) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", "".join(letters))
