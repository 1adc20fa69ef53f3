"""Every message that a player reads. A language is one JSON file here, named by its code.

A message that takes a `count` has a wording for each of its language's plural forms, under keys that end as
in i18next: `_one`, `_few`, `_other` and so on. Whatever a language lacks is said in English.
"""

import json
import re
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent
LANGUAGES = ("en", *sorted(file.stem for file in _FOLDER.glob("*.json") if file.stem != "en"))
CODE_FENCE = re.compile(r"```\w*\s*")  # a line that comes along when text is copied from a chat
_APOSTROPHES = str.maketrans("’‘ʼ´`", "'" * 5)  # tablets curl them, and keyboards offer accents


@cache
def catalogue(lang: str) -> dict[str, str]:
    """A language's wordings by key. Empty ones, which translators' tools write, are left out."""
    file = _FOLDER / f"{check_language(lang)}.json"
    try:
        stored = json.loads(file.read_text("utf-8-sig"))
    except ValueError as error:
        raise ValueError(f"The catalogue {file} is not JSON: {error}") from None
    return {key: wording for key, wording in stored.items() if wording}


def check_language(lang: str) -> str:
    """`lang` if it is one of LANGUAGES, or else a ValueError that names them."""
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
        plural = wordings.get(f"{key}_other")
        if plural:
            form = _plural_rule(language)(fields["count"])
            return wordings.get(f"{key}_{form}", plural).format(**fields)
        if key in wordings:
            return wordings[key].format(**fields)
    raise KeyError(key)


def clipped(text: str, longest: int) -> str:
    """A user's text cut to `longest` characters. Half an emoji, which nothing can draw, becomes '?'."""
    text = text if len(text) <= longest else text[: longest - 1] + "…"
    return text.encode(errors="replace").decode()


def as_sentence(cause: object) -> str:
    """`cause` as text with a capital letter, so that what would follow a file's name can stand alone."""
    text = str(cause)
    return text[:1].upper() + text[1:]


def name_key(name: str) -> str:
    """A key to compare names by, equal for those that differ only in case, spacing or apostrophes."""
    return " ".join(unicodedata.normalize("NFKC", name.translate(_APOSTROPHES)).casefold().split())


def points_text(points: float) -> str:
    """Points as a table of standings shows them, with quarters as fractions.

    >>> [points_text(points) for points in (0, 0.5, 2.5, 1.25)]
    ['0', '½', '2½', '1¼']
    """
    whole = int(points)
    fraction = ("", "¼", "½", "¾")[int(4 * points) % 4]
    return f"{whole}{fraction}" if whole else fraction or "0"


@cache
def labels(lang: str, part: str) -> dict[str, str]:
    """The wordings that JavaScript needs for a `part`, "view" or "page", with their fields not filled in."""
    wordings = catalogue("en") | catalogue(lang)
    start = f"{part}."
    return {key.removeprefix(start): text for key, text in wordings.items() if key.startswith(start)}


@cache
def _plural_rule(lang: str) -> Callable[[int], str]:
    """A function from a count to the name of its plural form in `lang`, such as "one" or "few"."""
    from babel import Locale

    return Locale.parse(lang.replace("-", "_")).plural_form
