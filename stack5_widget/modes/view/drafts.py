"""Text typed into a form and not yet taken. It outlives a change of tab or mode, and a reload."""

from collections import Counter

from . import blocks
from .cursor import LETTERS
from .snapshot import Action, Block, Button, Field


class Drafts:
    """The unsent text of a board's forms.

    A form gets a new key once its text is taken, which empties it in the view. Text too long for a snapshot
    stays in the view.
    """

    def __init__(self) -> None:
        self._taken: Counter[str] = Counter()  # how often, by the form's name
        self._texts: dict[str, dict[str, str]] = {}  # by the form's key, then the field's name
        self._errors: dict[str, tuple[int, int, int]] = {}  # line, column and a serial number, by key
        self._refusals = 0

    def form(
        self, name: str, fields: list[Field], does: Action, submit: str, cancel: Button | None = None
    ) -> Block:
        """A form whose fields hold what has been typed into them so far."""
        key = self._key(name)
        texts = self._texts.setdefault(key, dict.fromkeys((field["name"] for field in fields), ""))
        filled: list[Field] = [
            {**field, "value": texts[field["name"]], "caret": self._errors.get(key)} for field in fields
        ]
        return blocks.form(key.removeprefix("form "), filled, does, submit, cancel)

    def on_draft(self, form: str, name: str, value: str) -> None:
        """Remember what has been typed into a field."""
        if name in self._texts.get(form, ()):
            self._texts[form][name] = value if len(value) <= LETTERS else ""
            self._errors.pop(form, None)

    def refuse(self, name: str, field: str, text: str, line: int, column: int) -> None:
        """Hand a form's text back, with the caret where it is wrong."""
        self._refusals += 1
        key = self._key(name)
        self._texts[key] = {field: text if len(text) <= LETTERS else ""}
        self._errors[key] = line, column, self._refusals

    def take(self, name: str) -> None:
        """Empty a form, since its text has been used."""
        self._texts.pop(self._key(name), None)
        self._taken[name] += 1

    def _key(self, name: str) -> str:
        return f"form {name} {self._taken[name]}"
