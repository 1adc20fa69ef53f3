"""Every message that a player reads. A language is one JSON file here, named by its code.

A message that takes a `count` has a wording for each of its language's plural forms, under keys that end as
in i18next: `_one`, `_few`, `_other` and so on. Whatever a language lacks is said in English.
"""

import json
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent
LANGUAGES = ("en", *sorted(file.stem for file in _FOLDER.glob("*.json") if file.stem != "en"))


@cache
def catalogue(lang: str) -> dict[str, str]:
    """The wordings that a language has. Translators' tools write the others as empty text."""
    file = _FOLDER / f"{check_language(lang)}.json"
    try:
        stored = json.loads(file.read_text("utf-8-sig"))
    except ValueError as error:
        raise ValueError(f"The catalogue {file} is not JSON: {error}") from None
    return {key: wording for key, wording in stored.items() if wording}


def check_language(lang: str) -> str:
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be {' or '.join(map(repr, LANGUAGES))}, not {lang!r}.")
    return lang


def say(lang: str, key: str, /, **fields: Any) -> str:
    """The message `key` with its fields filled in.

    >>> say("de", "play.tiles_left", count=1)
    'Noch 1 Spielstein'
    """
    for language in (check_language(lang), "en"):
        wordings = catalogue(language)
        if usual := wordings.get(f"{key}_other"):
            return wordings.get(f"{key}_{_plural_rule(language)(fields['count'])}", usual).format(**fields)
        if key in wordings:
            return wordings[key].format(**fields)
    raise KeyError(key)


def clipped(text: str, longest: int) -> str:
    """A user's text for a place with little room. Half an emoji, which nothing can draw, becomes '?'."""
    text = text if len(text) <= longest else text[: longest - 1] + "…"
    return text.encode(errors="replace").decode()


def as_sentence(cause: object) -> str:
    """A message that would go on from a file's name, with a capital letter so that it can stand alone."""
    text = str(cause)
    return text[:1].upper() + text[1:]


def name_key(name: str) -> str:
    """Equal for names that differ only in case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def points_text(points: float) -> str:
    """
    >>> [points_text(points) for points in (0, 0.5, 2.5, 1.25)]
    ['0', '½', '2½', '1¼']
    """
    return f"{int(points) or ''}{('', '¼', '½', '¾')[int(4 * points) % 4]}" or "0"


@cache
def labels(lang: str, part: str) -> dict[str, str]:
    """The own words of the "view" or the "page", with their fields still to be filled in."""
    wordings = catalogue("en") | catalogue(lang)
    start = f"{part}."
    return {key.removeprefix(start): text for key, text in wordings.items() if key.startswith(start)}


@cache
def _plural_rule(lang: str) -> Callable[[int], str]:
    from babel import Locale

    return Locale.parse(lang.replace("-", "_")).plural_form
