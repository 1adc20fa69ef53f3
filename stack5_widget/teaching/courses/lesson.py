"""A lesson, and the rule of thumb that it may teach."""

from collections.abc import Iterable
from typing import NamedTuple

from ...text import say
from ..exercises.exercise import Exercise
from ..tasks.words import Text, check_text, in_language


class RuleOfThumb(NamedTuple):
    """Advice, and how a computer that kept to it did in the match of that `name` in notebook 10."""

    name: str
    won: int
    drawn: int
    lost: int

    def text(self, lang: str = "en") -> str:
        """The advice in one language."""
        return say(lang, f"strategy.{self.name}.rule")

    def evidence(self, lang: str = "en") -> str:
        """The match's result in words for a child."""
        games = self.won + self.drawn + self.lost
        return say(lang, "strategy.evidence", games=games, won=self.won, lost=self.lost, drawn=self.drawn)


class Lesson:
    """A few exercises under one title. Those of the strategy course practise a `rule_of_thumb`."""

    def __init__(
        self, id: str, title: Text, exercises: Iterable[Exercise], rule_of_thumb: RuleOfThumb | None = None
    ) -> None:
        self.id = id
        self._title = check_text("title", title)
        self.exercises = tuple(exercises)
        self.rule_of_thumb = rule_of_thumb
        if not self.exercises:
            raise ValueError("A lesson needs at least one exercise.")

    def title(self, lang: str = "en") -> str:
        """The title in one language."""
        return in_language(self._title, lang)

    def __repr__(self) -> str:
        return f"<Lesson {self.id}: {self.title()}, {len(self.exercises)} tasks>"
