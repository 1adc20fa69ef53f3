"""The words of a task: a teacher's own, in one language or several, and the pieces of ours."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from ...rules import Position
from ...text import LANGUAGES, check_language, say

Text: TypeAlias = str | Mapping[str, str]


def check_text(name: str, text: Text) -> Text:
    """Return `text` if it is a str or a dict by language. Else raise TypeError, calling it `name`."""
    if isinstance(text, str):
        return text
    worded = isinstance(text, Mapping) and all(isinstance(wording, str) for wording in text.values())
    if worded and text and set(text) <= set(LANGUAGES):
        return dict(text)
    raise TypeError(f"{name} must be text, or a dict like {{'en': ..., 'de': ...}}, not {text!r:.60}.")


def in_language(text: Text, lang: str) -> str:
    """The wording for `lang`, else the English one, else any."""
    check_language(lang)
    if isinstance(text, str):
        return text
    return text.get(lang) or text.get("en") or next(iter(text.values()))


def in_every_language(key: str) -> dict[str, str]:
    """A message of the catalogues as a dict by language."""
    return {lang: say(lang, key) for lang in LANGUAGES}


def side_names(position: Position, lang: str) -> dict[str, str]:
    """The fields that most messages need: the sides' names, the mover's symbol, and a winning line."""
    return {
        "you": say(lang, f"rules.side.{position.turn}"),
        "they": say(lang, f"rules.side.{position.turn.other}"),
        "symbol": say(lang, f"teaching.your.{position.turn}"),
        "line": say(lang, f"rules.line.{position.rules.line}"),
    }


def sentences(*parts: str) -> str:
    """Join the parts that are not empty with spaces."""
    return " ".join(filter(None, parts))


def listed(items: Iterable[object]) -> str:
    """Join the items with commas."""
    return ", ".join(map(str, items))


def plain_prompt(position: Position, kind: str) -> dict[str, str]:
    """The prompt, in every language, for a task whose author wrote none."""
    return {lang: say(lang, f"teaching.ask.{kind}", **side_names(position, lang)) for lang in LANGUAGES}
