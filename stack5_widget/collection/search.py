"""Finding games by what their tags say."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

from ..records.facts import BOARD_TAGS
from ..records.tags import parse_result
from .packed import PackedGame

_PLAIN_LETTERS = str.maketrans("łøđı", "lodi")
_ACCENTS = re.compile("[\u0300-\u036f]|(?<=[aou])e")  # Mueller is Müller too


class GameSearch:
    """The closest reading that finds anything counts: the very phrase, its start, its words, their parts.

    Case and accents do not matter. A result finds the games that have it, and a lone number that game too.
    """

    def __init__(self) -> None:
        self._texts: dict[tuple[Any, ...], str] = {}

    def numbers(
        self,
        games: Sequence[PackedGame],
        query: str,
        number_of: Callable[[int], int] = lambda place: place + 1,
    ) -> Sequence[int]:
        """The games' places, from 0."""
        if not (words := query.split()):
            return range(len(games))
        results = {word: result for word in words if "-" in word[1:] and (result := parse_result(word))}
        words = [_plain(word) for word in words if word not in results]
        said, known = [(game.title, *game.tags) for game in games], self._texts
        self._texts = texts = {tags: known.get(tags) or _text(tags) for tags in said}
        fitting = (n for n, game in enumerate(games) if not results or game.result in results.values())
        found = _matching({n: texts[said[n]] for n in fitting}, words)
        if re.fullmatch(r"\s*[0-9]{1,9}\s*", query):
            found += [n for n in range(len(games)) if number_of(n) == int(query)]
        return sorted(set(found))


def _matching(texts: dict[int, str], words: list[str]) -> list[int]:
    escaped = [re.escape(word) for word in words]
    phrase = " +".join(escaped)
    whole, start = r"(?<!\w){}(?!\w)", r"(?<!\w){}"
    parts = [part if len(word) > 2 else whole.format(part) for word, part in zip(words, escaped, strict=True)]
    for reading in ([whole.format(phrase)], [start.format(phrase)], map(whole.format, escaped), parts):
        patterns = [re.compile(pattern) for pattern in reading if words]
        if found := [n for n, text in texts.items() if all(pattern.search(text) for pattern in patterns)]:
            return found
    return []


def _text(said: tuple[Any, ...]) -> str:
    comment, *tags = said
    return _plain("\n".join([str(comment), *(str(value) for name, value in tags if name not in BOARD_TAGS)]))


def _plain(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).translate(_PLAIN_LETTERS)
