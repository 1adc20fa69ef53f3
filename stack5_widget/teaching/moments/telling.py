"""A moment in words, and the board that shows what they say.

As with the coach, a green dot is where the player wins, and a red triangle where the opponent does. A dashed
line goes round each such row. Blue diamonds are the tile from the game, and a star is a better place.
"""

from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ...picture import Mark, Scene
from ...rules import Cell, Ending, Move, Position, Side
from ...rules.tactics import longest_row, winning_cells
from ...text import say
from ..tasks.feedback import marked, with_marks
from ..tasks.words import sentences, side_names
from .moment import Moment


class Story(NamedTuple):
    """What a child is told of a moment, and the `position` that the `scene` shows."""

    title: str
    text: str
    position: Position
    scene: Scene


def story_of(moment: Moment, lang: str) -> Story:
    """The moment in a few short sentences that name no cell, with its board."""
    names = side_names(moment.position, lang)
    title = say(lang, f"moments.title.{moment.kind}", **names)
    if _is_half_right(moment):
        text = say(lang, "moments.half.weaker" if moment.kind == "weaker" else "moments.half", **names)
        star = Mark(moment.verdict.move.cell_of(moment.position.turn), "yellow")
        return Story(title, text, moment.after, _scene(moment, _Drawing(moment.after, (star,))))
    drawing = _drawing(moment)
    scene = _scene(moment, drawing)
    colours = [mark.colour for mark in scene.marks]
    ways = colours.count("green") + colours.count("red")
    diamonds = colours.count("blue")  # another mark may have taken a cell
    outcome = drawing.position.outcome()
    text = sentences(
        say(lang, "moments.your_tile", count=diamonds) if diamonds else "",
        say(lang, f"moments.story.{moment.kind}", count=ways, **names),
        say(lang, "moments.both_lines", **names) if outcome and outcome.reason is Ending.BOTH_LINES else "",
    )
    return Story(title, text, drawing.position, scene)


def _is_half_right(moment: Moment) -> bool:
    """Whether a chance was missed although the player's own symbol lay where it belongs."""
    player = moment.position.turn
    right = moment.position.winning_moves() or [moment.verdict.best]
    is_missed = moment.kind.startswith("missed_") or moment.kind == "weaker"
    return is_missed and moment.verdict.move.cell_of(player) in (move.cell_of(player) for move in right)


class _Drawing(NamedTuple):
    """A position to show, with marks, rows to go round, and see-through tiles."""

    position: Position
    marks: tuple[Mark, ...] = ()
    rows: tuple[tuple[Cell, ...], ...] = ()
    ghosts: tuple[Move, ...] = ()


def _scene(moment: Moment, drawing: _Drawing) -> Scene:
    """The drawing, over diamonds for the tile from the game."""
    scene = drawing.position.diagram(marks=marked(moment.verdict.move, "blue"), ghosts=drawing.ghosts)
    rows = drawing.rows or scene.losing_lines  # a line that has not won is drawn dashed
    return replace(with_marks(scene, drawing.marks), losing_lines=rows, show_last=False)


def _drawing(moment: Moment) -> _Drawing:
    """What shows a moment. A chance that was missed shows before the move, and all else after it."""
    before, after = moment.position, moment.after
    player = before.turn
    opponent = player.other
    move, better = moment.verdict.move, moment.verdict.best
    star = Mark(better.cell_of(player), "yellow")
    match moment.kind:
        case "missed_win" | "missed_climb":
            return _ways_to_win(before, player, "green", shown=before)
        case "missed_trap":
            ways = _ways_to_win(before.play(better), player, "green", shown=before)
            return ways._replace(marks=(*ways.marks, star))
        case "missed_plan" | "weaker":
            return _Drawing(before, (star,))
        case "gave_line":
            return _Drawing(after, marked([move.cell_of(opponent)], "red"))
        case "left_row" | "fed_row" | "gave_step":
            return _ways_to_win(after, opponent, "red", shown=after)
        case "allowed_trap":
            reply = moment.played.line[1]
            return _ways_to_win(after.play(reply), opponent, "red", shown=after)._replace(ghosts=(reply,))
        case "allowed_plan":
            return _Drawing(after, ghosts=(moment.played.line[1],))
        case "made_trap":
            return _ways_to_win(after, player, "green", shown=after)
        case "built_row":
            return _Drawing(after, rows=(tuple(sorted(longest_row(after, move.cell_of(player)))),))
        case "stopped" | "made_hole":
            return _ways_to_win(before, opponent, "red", shown=after)
    return _Drawing(after)


def _ways_to_win(position: Position, side: Side, colour: str, *, shown: Position) -> _Drawing:
    """A mark on each cell where `side` can win in `position`, and the parts of its row that `shown` has.

    A line stops at a gap, since the view draws one symbol on all of its cells.
    """
    cells = winning_cells(position, side)
    parts = []
    for cell in cells:
        row = sorted(longest_row(position, cell, side))
        parts += [tuple(part) for symbol, part in groupby(row, shown.symbol_at) if symbol is side]
    return _Drawing(shown, marked(cells, colour), tuple(dict.fromkeys(parts)))
