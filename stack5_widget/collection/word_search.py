"""Finding games by the words typed into a search field."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

from ..importing.spelling import parse_result
from ..records.facts import BOARD_TAGS, player_in
from ..rules import Side
from ..text import LANGUAGES
from ..text.formats import date_text
from .packed import PackedGame
from .versions import is_id_tag

_Heading: TypeAlias = tuple[str, tuple[tuple[str, str], ...]]  # a game's opening comment and tags

APOSTROPHES = re.compile("['`\u00b4\u02bc\u2018\u2019]")
_PLAIN_LETTERS = str.maketrans("łøđı", "lodi")
_ACCENTS = re.compile("[\u0300-\u036f]|(?<=[aou])e")  # Mueller is Müller too
_SCORE = re.compile(".[-–:].")  # only such a word is a result, since "tie" may start a name
_AGAINST = "–"  # between the names of a pairing, however that was typed
_AGAINST_SPELLINGS = re.compile(r"[–—]| (?:-|vs\.?|gegen) ")
# The point of a number like 1.5 becomes _, so that "level 1" does not end there. A date has no such point.
_DECIMAL_OR_PUNCTUATION = re.compile(
    r"(?<![\d.])(\d{1,3})[.,](\d{1,2})(?!\.?\d)|[!-/:-@\[-`{-~«»·\u2010\u2011\u201a-\u201e]"
)


class WordSearch:
    """Finds games by words in their tags or opening comment, as typed into a board's search field.

    The closest reading that finds anything counts: the very phrase, its start, its words, their parts.
    Case, accents and punctuation do not matter, and a name may be "Last, First". A pairing is a phrase.
    A result finds the games that have it, and a lone number that game too.
    """

    def __init__(self) -> None:
        self._texts: dict[_Heading, str] = {}  # kept from one keystroke to the next

    def places(
        self,
        games: Sequence[PackedGame],
        query: str,
        number_of: Callable[[int], int] = lambda place: place + 1,
    ) -> Sequence[int]:
        """The places in `games`, from 0, of those that fit `query`. `number_of` gives a place's number."""
        words = query.split()
        if not words:
            return range(len(games))
        scores = filter(_SCORE.search, words)
        results = {word: result for word in scores if (result := parse_result(word))}
        rest = " ".join(word for word in words if word not in results)

        headings = [(game.title, game.tags) for game in games]
        known = self._texts
        texts = {heading: known.get(heading) or _searchable(heading) for heading in headings}
        self._texts = texts

        with_result = (n for n, game in enumerate(games) if not results or game.result in results.values())
        found = _matching({n: texts[headings[n]] for n in with_result}, rest)
        if re.fullmatch(r"\s*[0-9]{1,9}\s*", query):
            found += [n for n in range(len(games)) if number_of(n) == int(query)]
        return sorted(set(found))


def _matching(texts: dict[int, str], query: str) -> list[int]:
    """The keys of the texts that fit the closest reading of `query` that any text fits."""
    if not query:
        return list(texts)
    words = [word for word in _plain(query).split() if word != _AGAINST]
    if not words:
        return []
    whole = r"(?<!\w)(?:{})(?!\w)".format
    start = r"(?<!\w)(?:{})".format
    phrase = "|".join(_pattern(_plain(spelling)) for spelling in _spellings(query))
    parts = [_pattern(word) if len(word) > 2 else whole(_pattern(word)) for word in words]
    for reading in ([whole(phrase)], [start(phrase)], map(whole, map(_pattern, words)), parts):
        patterns = [re.compile(pattern) for pattern in reading]
        found = [n for n, text in texts.items() if all(pattern.search(text) for pattern in patterns)]
        if found:
            return found
    return []


def _pattern(plain: str) -> str:
    """A pattern for plain words. What looks like a number with a point may be a day and a month."""
    return re.escape(plain).replace("_", "[ _]")


def _searchable(heading: _Heading) -> str:
    """The text that is searched, a line a fact: the opening comment, the pairing, and the users' tags."""
    comment, tags = heading
    names = [str(player_in(tags, side)) for side in Side]
    users_tags = (text for name, text in tags if name not in BOARD_TAGS and not is_id_tag(name, text))
    facts = [str(comment), *map(str, users_tags)]
    facts += [spelling for name in names for spelling in _spellings(name)[1:]]
    facts += _dates_as_shown(str(dict(tags).get("Date", "")))
    pairing = f" {_AGAINST} ".join(map(_plain, names))
    return "\n".join([pairing, *map(_plain, facts)])


@lru_cache(10_000)
def _dates_as_shown(date: str) -> tuple[str, ...]:
    """The tag Date as the list shows it in each language."""
    return tuple(date_text(date, lang) for lang in LANGUAGES)


def _spellings(name: str) -> list[str]:
    """The name, and for "Last, First" also "First Last"."""
    last, comma, first = name.partition(", ")
    return [name, f"{first} {last}"] if comma else [name]


@lru_cache(10_000)  # games share their names and events
def _plain(text: str) -> str:
    """The words of a text, in lower case and without accents or punctuation."""
    text = unicodedata.normalize("NFKD", APOSTROPHES.sub("", text).casefold())
    text = _AGAINST_SPELLINGS.sub(f" {_AGAINST} ", _ACCENTS.sub("", text).translate(_PLAIN_LETTERS))
    text = _DECIMAL_OR_PUNCTUATION.sub(lambda found: "_".join(found.groups()) if found[1] else " ", text)
    return " ".join(text.split())
