"""What is left of a page on a printer with no colour, or after a photocopier that knows no grey."""

import io
import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pypdfium2
import pytest

import stack5_widget as s5
from stack5_widget.classroom.printing import kit
from stack5_widget.classroom.printing.paper import Page, write_pdf
from stack5_widget.picture.scene import COLOURS
from stack5_widget.picture.shapes import Label, shapes
from stack5_widget.text import LANGUAGES, catalogue

DOTS = 8  # a millimetre
SIDE = 54  # mm, of an answer's board
TASKS = {task.id: task for lesson in s5.lessons() for task in lesson.exercises}
POSITION = s5.Position(s5.Rules(6, 6)).play("b2-b3", "c2-c3")


def black_on(page):
    return np.asarray(page.render(scale=DOTS * 25.4 / 72).to_pil().convert("L")) < 150


def printed(scene):
    """Where a board is black when it is copied from paper."""

    def pages():
        page = Page((SIDE, SIDE))
        page.scene(scene, 0, 0, (SIDE, SIDE))
        yield page

    write_pdf(file := io.BytesIO(), "", pages())
    return black_on(pypdfium2.PdfDocument(file.getvalue())[0])


def added_ink(scene, without):
    """The square millimetres of black that a scene has more than another."""
    return (printed(scene) & ~printed(without)).sum() / DOTS**2


@pytest.mark.parametrize("id", [id for id, task in TASKS.items() if task.diagram().marks])
def test_each_mark_of_a_task_survives(id):
    scene = TASKS[id].diagram()
    for mark in scene.marks:
        assert added_ink(scene, replace(scene, marks=tuple(set(scene.marks) - {mark}))) > 6


@pytest.mark.thorough
@pytest.mark.parametrize("id", [id for id, task in TASKS.items() if task.kind != "judge"])
def test_each_answer_shows(id):
    assert added_ink(TASKS[id].answer_key(), TASKS[id].diagram()) > 4


@pytest.mark.parametrize("cell", ["b2", "e5"])
def test_marks_differ_in_shape(cell):
    """Each is drawn in the same ink, so that only its outline can tell it from the others."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("stack5_widget.picture.palette.ANNOTATIONS", dict.fromkeys(COLOURS, "#000000"))
        prints = [printed(POSITION.diagram(marks=[f"{colour} {cell}"])) for colour in COLOURS]
    assert min((one ^ other).sum() for one, other in combinations(prints, 2)) / DOTS**2 > 0.8


@pytest.mark.parametrize("colour", COLOURS)
def test_an_arrow_survives(colour):
    assert added_ink(POSITION.diagram(arrows=[f"{colour} a5-e5"]), POSITION.diagram()) > 6


def test_the_empty_cells_survive():
    across = printed(s5.Position(s5.Rules(6, 6)).diagram())[SIDE * DOTS // 10, SIDE * DOTS // 14 :]
    assert (np.diff(across.astype(int)) > 0).sum() >= 6 + 1


def test_what_the_rules_card_points_at_survives():
    pictures = kit._pictures()
    (five,), (both,) = pictures["five"], pictures["both"]
    assert added_ink(five, replace(five, lines=())) > 6
    assert added_ink(both, replace(both, marks=())) > 6


def test_the_kits_tiles_are_black_enough_to_copy():
    s5.print_kit(file := io.BytesIO())
    tiles = black_on(pypdfium2.PdfDocument(file.getvalue())[1])
    through_first_row = tiles[int((30 + 19 / 2) * DOTS)]
    strokes = (np.diff(through_first_row.astype(int)) > 0).sum()
    assert strokes >= 5 * (2 + 1 + 2)  # of each tile: the frame's sides, the cross, and the ring's sides


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_task_names_a_mark_by_its_colour_alone(lang):
    colour = re.compile(
        r"\b(?:yellow|green|red|blue|gr[ae]y|(?:gelb|grün|rot|blau|grau)(?:e[nmrs]?)?)\b", re.I
    )
    shape = re.compile("star|triangle|dot|diamond|stern|dreieck|punkt|raute", re.I)
    wordings = [
        text for key, text in catalogue(lang).items() if key.startswith(("lessons.", "teaching.", "kit."))
    ]
    assert [text for text in wordings if colour.search(text) and not shape.search(text)] == []


@pytest.mark.parametrize(("id", "level"), [("flat.climb", "2"), ("bridge.tower", "3")])
def test_an_answer_shows_the_level_that_it_speaks_of(id, level):
    scene = TASKS[id].answer_key()
    labels = [shape for shape in shapes(scene) if isinstance(shape, Label) and min(shape.x, shape.y) > -0.5]
    assert [label.text for label in labels[-2:]] == [level, level]
