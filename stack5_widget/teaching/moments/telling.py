"""A moment in words, and the board that shows what they say.

As with the coach, a green dot is where the player wins, and a red triangle where the opponent does. Arrows
run along the rows that lead there. Blue diamonds are the tile from the game, and a star is a better place.
"""

from dataclasses import replace
from typing import NamedTuple

from ...picture import Arrow, Mark, Scene
from ...rules import Position, Side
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
        return Story(
            title, text, moment.after, _scene(moment, moment.after, moment.after.diagram(marks=[star]))
        )
    position, drawn = _picture(moment)
    scene = _scene(moment, position, drawn)
    colours = [mark.colour for mark in scene.marks]
    ways = colours.count("green") + colours.count("red")
    diamonds = colours.count("blue")  # another mark may have taken a cell
    text = sentences(
        say(lang, "moments.your_tile", count=diamonds) if diamonds else "",
        say(lang, f"moments.story.{moment.kind}", count=ways, **names),
        say(lang, "moments.both_lines", **names) if scene.losing_lines else "",
    )
    return Story(title, text, position, scene)


def _is_half_right(moment: Moment) -> bool:
    """Whether a chance was missed although the player's own symbol lay where it belongs."""
    player = moment.position.turn
    right = moment.position.winning_moves() or [moment.verdict.best]
    is_missed = moment.kind.startswith("missed_") or moment.kind == "weaker"
    return is_missed and moment.verdict.move.cell_of(player) in (move.cell_of(player) for move in right)


def _scene(moment: Moment, position: Position, drawn: Scene) -> Scene:
    """The position with diamonds for the tile from the game, under all that is `drawn`."""
    scene = with_marks(position.diagram(marks=marked(moment.verdict.move, "blue")), drawn.marks)
    return replace(scene, arrows=drawn.arrows, ghosts=drawn.ghosts, show_last=False)


def _picture(moment: Moment) -> tuple[Position, Scene]:
    """The position to show, and a scene with what is to be drawn over it.

    A chance that was missed shows before the move, and all else after it.
    """
    before, after = moment.position, moment.after
    player = before.turn
    opponent = player.other
    better = moment.verdict.best
    star = Mark(better.cell_of(player), "yellow")
    match moment.kind:
        case "missed_win" | "missed_climb":
            return before, _ways_to_win(before, player, "green")
        case "missed_trap":
            return before, with_marks(_ways_to_win(before.play(better), player, "green"), [star])
        case "missed_plan" | "weaker":
            return before, before.diagram(marks=[star])
        case "gave_line":
            return after, after.diagram(marks=marked([moment.verdict.move.cell_of(opponent)], "red"))
        case "left_row" | "fed_row" | "gave_step":
            return after, _ways_to_win(after, opponent, "red")
        case "allowed_trap":
            reply = moment.played.line[1]
            ways = _ways_to_win(after.play(reply), opponent, "red")
            return after, replace(ways, ghosts=ways.tiles[-1:])
        case "allowed_plan":
            return after, after.diagram(ghosts=[moment.played.line[1]])
        case "made_trap":
            return after, _ways_to_win(after, player, "green")
        case "built_row":
            row = longest_row(after, moment.verdict.move.cell_of(player))
            return after, after.diagram(arrows=[Arrow(min(row), max(row), "green")])
        case "stopped" | "made_hole":
            return after, _ways_to_win(before, opponent, "red")
    return after, after.diagram()


def _ways_to_win(position: Position, side: Side, colour: str) -> Scene:
    """The board with a mark on each cell where `side` can win, and arrows to it from the ends of its row."""
    cells = winning_cells(position, side)
    arrows = []
    for cell in cells:
        row = longest_row(position, cell, side)
        arrows += [Arrow(end, cell, colour) for end in (min(row), max(row)) if end != cell]
    return position.diagram(arrows=arrows, marks=marked(cells, colour))
