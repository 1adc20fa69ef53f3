"""Exercises kept in a record file, one to a game."""

import re
from typing import Any

from ... import importing, records
from ...records.times import without_times
from ...rules import Move, Position
from ...rules.tactics import forces_win, wins
from ...storage.decoding import without_invisibles
from ...storage.files import File
from ..tasks.words import Text, plain_prompt
from .exercise import Exercise, content_id, distinct_copies

MOST_EXERCISES = 10_000
_GOOD = ("!", "!!")
# Exercise's argument -> its tags. The second holds the German wording.
_WORDS = {
    "prompt": ("prompt", "aufgabe"),
    "hints": ("hint", "tipp"),
    "reason": ("reason", "grund"),
    "explanation": ("explanation", "erklärung"),
}
# Exercise's argument -> the tags that may give it.
_VALUES = {
    "answers": ("answer", "answers", "lösung", "lösungen"),
    "shown": ("shown", "gezeigt"),
    "topic": ("topic", "thema"),
    "rule": ("rule", "regel"),
    "id": ("id",),
}


def load_exercises(file: File, *, encoding: str | None = None) -> list[Exercise]:
    """An exercise from each game of a record file, or each row of a table.

    With an `Answer` tag (moves or cells) or a `Shown` tag (a move to judge), the task is set at the end of
    the game. Otherwise it is to find the first move marked `!`, or a variation there that is also marked `!`.
    If that move wins at once or with the next tile, any move that wins as quickly is right too.
    The prompt is the `Prompt` tag, or else the comment on the task's position.
    """
    name = getattr(file, "name", "The file") if hasattr(file, "read") else file
    exercises: list[Exercise] = []
    tasks: dict[str, object] = {}
    for number, game in enumerate(importing.read_games(file, encoding=encoding), 1):
        if number > MOST_EXERCISES:
            raise ValueError(f"{name} is past the limit of {MOST_EXERCISES:,} exercises. Split it.")
        try:
            exercise = _exercise(game)
            task = exercise.position, set(exercise.answers)
            if tasks.setdefault(exercise.id, task) != task:
                raise ValueError(f"An earlier exercise has the same Id, {exercise.id!r}.")
            exercises.append(exercise)
        except ValueError as error:
            raise ValueError(f"{name}, game {number}: {error}") from None
    if not exercises:
        raise ValueError(f"{name} holds no exercises.")
    renamed = distinct_copies(exercises)
    return [renamed.get(exercise, exercise) for exercise in exercises]


def _exercise(game: records.Game) -> Exercise:
    """The exercise that one game sets, by its tags or by a move marked `!`."""
    given = _arguments_in_tags(game)
    node = game.end
    if "answers" not in given and "shown" not in given:
        node = _before_good_move(game)
        good = [child for child in node.children if child.mark in _GOOD]
        marked = [child.move for child in good if child.move]
        given["answers"] = [*marked, *_as_quick(node.position, marked)]
        given.setdefault("id", content_id("exercise", node.position, None, *sorted(marked)))
        given.setdefault("explanation", without_times(good[0].comment))
    if "prompt" not in given:
        given["prompt"] = without_times(node.comment) or _plain_prompt(node.position, given)
    return Exercise(node.position, marks=node.marks, arrows=node.arrows, **given)


def _arguments_in_tags(game: records.Game) -> dict[str, Any]:
    """The arguments of Exercise that a game's tags give."""
    values = {tag.strip().lower(): without_invisibles(value).strip() for tag, value in game.tags.items()}
    tags = {tag: value for tag, value in values.items() if value}
    given: dict[str, Any] = {}
    for argument, own_tags in _VALUES.items():
        for tag in own_tags:
            if tag in tags:
                given[argument] = tags[tag]
    for argument, own_tags in _WORDS.items():
        wordings = {lang: tags[tag] for lang, tag in zip(("en", "de"), own_tags, strict=True) if tag in tags}
        if wordings:
            given[argument] = wordings
    given["rule"] = _rule(given.get("rule", ""))
    return given


def _as_quick(position: Position, marked: list[Move]) -> list[Move]:
    """All moves that win as quickly as the marked ones, if those win at once or with the next tile."""
    if all(wins(position, move) for move in marked):
        return position.winning_moves()
    if all(forces_win(position, move) for move in marked):
        return [move for move in position.legal_moves() if forces_win(position, move)]
    return []


def _rule(text: str) -> int | str | None:
    """The number in a Rule tag, or None for a gap. Other text is passed on, for Exercise to refuse.

    A column of numbers with gaps comes back from pandas as 4.0 and NaN, and from a spreadsheet as 4E+00.
    """
    found = re.fullmatch(r"(\d{1,3})(?:[.,]0*)?(?:[eE]\+?0+)?", text)
    if found:
        return int(found[1])
    return None if text.lower() in ("", "-", "nan", "na", "n/a") else text


def _before_good_move(game: records.Game) -> records.Node:
    """The first node of the main line from which a move marked `!` leads on."""
    for node in (game.root, *game.mainline()):
        if any(child.mark in _GOOD for child in node.children):
            return node
    raise ValueError("It has no answer. Add an Answer or a Shown tag, or mark the right move with '!'.")


def _plain_prompt(position: Position, given: dict[str, Any]) -> Text:
    return plain_prompt(position, Exercise(position, "", **given).kind)
