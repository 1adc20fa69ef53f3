"""Messages that are worded later, in the reader's language, and the error that carries one."""

from typing import Any

from . import clipped, say


class Message:
    """A key of the catalogue with its fields. A field that can `explain` itself does so in the same language.

    >>> Message("play.tiles_left", count=1).explain("de")
    'Noch 1 Spielstein'
    """

    def __init__(self, key: str, /, **fields: Any) -> None:
        self.key = key
        self.fields = fields

    def explain(self, lang: str) -> str:
        """The message as text in `lang`."""
        worded = {
            name: field.explain(lang) if hasattr(field, "explain") else field
            for name, field in self.fields.items()
        }
        return say(lang, self.key, **worded)


class UserError(ValueError):
    """Something that a user gave and can mend. `explain(lang)` says what in any language, `str` in English.

    It is made of a catalogue's key and its fields, whose texts are cut to a readable length. `detail` is a
    technical cause, such as a library's error. It exists only in English, so other languages leave it out.
    """

    def __init__(self, key: str, detail: object = "", /, **fields: object) -> None:
        super().__init__(key)
        short = {name: clipped(text, 100) for name, text in fields.items() if isinstance(text, str)}
        self.message = Message(key, **(fields | short))
        self.detail = clipped(str(detail), 400)

    def explain(self, lang: str = "en") -> str:
        """What is wrong, in `lang`."""
        text = self.message.explain(lang)
        return f"{text} {self.detail}" if self.detail and lang == "en" else text

    def __str__(self) -> str:
        return self.explain("en")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


def quote(text: str) -> str:
    """A user's text for a message: short, and with nothing invisible in it."""
    return repr(text if len(text) <= 40 else text[:40] + "...")
