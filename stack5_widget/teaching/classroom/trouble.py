"""What a teacher or a learner is told about a file, a link or a name."""

from ...text import clipped, say


class Trouble(ValueError):
    """Raised, or listed among a gradebook's notes. `cause` is a technical detail, in English only."""

    def __init__(self, key: str, cause: object = "", /, **fields: object) -> None:
        self.key, self.fields, self._cause = key, fields, clipped(str(cause), 400)
        super().__init__(self.explain("en"))

    def explain(self, lang: str) -> str:
        fields = {k: clipped(v, 100) if isinstance(v, str) else v for k, v in self.fields.items()}
        return f"{say(lang, f'class.trouble.{self.key}', **fields)} {self._cause * (lang == 'en')}".strip()

    def __reduce__(self) -> tuple[object, ...]:
        return ValueError, self.args
