"""Text typed into a form and not yet taken. It outlives a change of tab or mode, and a reload."""

from collections import Counter

from . import blocks
from .limits import LETTERS
from .snapshot import Action, Block, Button, Field


class Drafts:
    """A form gets a new key once its text is taken. Text too long for a snapshot stays in the view."""

    def __init__(self) -> None:
        self._taken: Counter[str] = Counter()
        self._texts: dict[str, dict[str, str]] = {}  # by the form's key, then the field's name
        self._errors: dict[str, tuple[int, int, int]] = {}
        self._refusals = 0

    def form(
        self, name: str, fields: list[Field], does: Action, submit: str, cancel: Button | None = None
    ) -> Block:
        key = self._key(name)
        texts = self._texts.setdefault(key, dict.fromkeys((field["name"] for field in fields), ""))
        filled: list[Field] = [
            {**field, "value": texts[field["name"]], "caret": self._errors.get(key)} for field in fields
        ]
        return blocks.form(key.removeprefix("form "), filled, does, submit, cancel)

    def on_draft(self, form: str, name: str, value: str) -> None:
        if name in self._texts.get(form, ()):
            self._texts[form][name] = value if len(value) <= LETTERS else ""
            self._errors.pop(form, None)

    def refuse(self, name: str, field: str, text: str, line: int, column: int) -> None:
        self._refusals += 1
        self._texts[key := self._key(name)] = {field: text if len(text) <= LETTERS else ""}
        self._errors[key] = line, column, self._refusals

    def take(self, name: str) -> None:
        self._texts.pop(self._key(name), None)
        self._taken[name] += 1

    def _key(self, name: str) -> str:
        return f"form {name} {self._taken[name]}"
