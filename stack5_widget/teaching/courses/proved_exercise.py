"""An exercise that is played out against the solver."""

from dataclasses import replace

from ...picture import Scene
from ..exercises.exercise import Exercise
from ..puzzles.grading import Wording
from ..puzzles.puzzle import Puzzle
from ..tasks.trial import Trial
from ..tasks.words import Text, in_language, sentences
from .lesson import RuleOfThumb


class ProvedExercise(Exercise):
    """A `puzzle` in the words of a lesson, which practises a `rule_of_thumb`.

    Its `answers` are the first moves that the solver has proved best.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        rule_of_thumb: RuleOfThumb,
        prompt: Text,
        *,
        hint: Text,
        explanation: Text,
        topic: str,
        id: str,
    ) -> None:
        super().__init__(
            puzzle.position, prompt, puzzle.solutions, hints=hint, explanation=explanation, topic=topic, id=id
        )
        self.puzzle = puzzle
        self.rule_of_thumb = rule_of_thumb

    def start(self, lang: str = "en", seed: int | None = None) -> Trial:
        """Begin a trial. `seed` fixes the choice among the toughest defences."""
        texts = (self.prompt, self.hints[0], self.explanation)
        return self.puzzle.start(lang, seed, Wording(*(in_language(text, lang) for text in texts)))

    def diagram(self) -> Scene:
        """The board as the learner first sees it, with the opponent's last tile marked."""
        return self.puzzle.diagram()

    def answer_key(self, lang: str = "en") -> Scene:
        """The board with a right answer on it. The caption has all of them, and the reason."""
        scene = self.puzzle.answer_key(lang)
        return replace(scene, caption=sentences(scene.caption, in_language(self.explanation, lang)))
