"""How the answers to a question are shown, to the host and later to the class."""

from dataclasses import replace

from ...picture import Scene
from ...rules import Move
from ...text import clipped, say
from ..view import blocks
from ..view.blocks import action
from ..view.screen import tiles_of
from ..view.snapshot import Block
from .state.questions import VERDICTS, Asked, ClassQuestion

_MOST_LISTED = 8
MARKS = {True: "✓", False: "✗", None: ""}


def answer_text(asked: Asked, answer: str, lang: str) -> str:
    """An answer in the reader's language."""
    if asked.kind == "judge":
        return say(lang, "learn.judge.True" if answer == VERDICTS[True] else "learn.judge.False")
    return clipped(answer, 80)


def tally(question: ClassQuestion, lang: str) -> list[Block]:
    """The commonest answers with their counts, and no names. Pointing at a tile shows it on the board."""
    asked = question.asked
    rows = [
        blocks.row(
            (f"{count} ×", answer_text(asked, answer, lang), MARKS[asked.is_right(answer)]),
            action("poll") | {"answer": answer},  # it does nothing, but tells the rows apart
            preview=tiles_of(asked.position, [Move.parse(answer)]) if asked.kind == "lay" else (),
        )
        for answer, count in question.counts()[:_MOST_LISTED]
    ]
    return [blocks.rows("answers", say(lang, "room.question.answers"), rows, grow=False)] if rows else []


def solution(asked: Asked, lang: str) -> tuple[Scene, str]:
    """The board with a right answer on it, and the answer in words. With no task, the plain board."""
    key = asked.task.answer_key(lang) if asked.task else asked.diagram()
    return replace(key, caption=""), key.caption
