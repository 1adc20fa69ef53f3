"""The catalogue: every message a player reads, in English and German. One module a topic."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

LANGUAGES = ("en", "de")


@cache
def catalogue() -> dict[str, tuple[str, str]]:
    """Each key with its English and German wording. A key starts with the name of its module."""
    return {
        f"{topic.name}.{key}": wordings
        for topic in iter_modules(__path__)
        for key, wordings in import_module(f".{topic.name}", __name__).MESSAGES.items()
    }


def check_language(lang: str) -> str:
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be 'en' or 'de', not {lang!r}.")
    return lang


def say(lang: str, key: str, /, **fields: object) -> str:
    """The message `key` with its fields filled in. With `count=1`, `key.one` is used if there is one.

    >>> say("de", "rules.ring")
    'Ring'
    """
    messages = catalogue()
    if fields.get("count") == 1 and f"{key}.one" in messages:
        key += ".one"
    return messages[key][LANGUAGES.index(check_language(lang))].format(**fields)
