import re

import pytest

import stack5_widget as s5
from stack5_widget.picture.scene import spot_name
from stack5_widget.teaching.moments.moment import LESSONS
from stack5_widget.teaching.moments.telling import story_of
from stack5_widget.text import LANGUAGES
from tests.teaching.moments.examples import TWIN_ROWS, example, last_moment

SHAPES = {
    "en": {"blue": "diamond", "green": "dot", "red": "triangle", "yellow": "star\\b", "ghost": "see-through"},
    "de": {"blue": "Raute", "green": "Punkt", "red": "Dreieck", "yellow": "Stern", "ghost": "durchsichtig"},
}


def marks(story):
    return sorted(f"{colour} {spot_name(cell)}" for cell, colour in story.scene.marks)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("kind", LESSONS)
def test_the_words_name_the_shapes_on_the_board_and_no_cell(kind, lang):
    story = story_of(example(kind), lang)
    drawn = {mark.colour for mark in story.scene.marks} | ({"ghost"} if story.scene.ghosts else set())
    assert {name for name, shape in SHAPES[lang].items() if re.search(shape, story.text)} == drawn
    assert not re.search(r"\b[a-l]\d|%|\?|[{}]", story.title + story.text)
    assert story.scene.tiles == story.position.diagram().tiles
    for row in story.scene.losing_lines:
        assert {story.position.symbol_at(cell) for cell in row} in ({s5.Side.CROSS}, {s5.Side.RING})
    assert story.scene.to_svg()


@pytest.mark.parametrize(
    ("kind", "marked", "rows"),
    [
        ("missed_win", ["blue a5", "blue b5", "green e2"], ["a2 d2"]),
        ("left_row", ["blue a6", "blue b6", "red a3", "red f3"], ["b3 e3"]),
        ("gave_step", ["blue a4", "red b4"], ["a5 a5", "c3 e1"]),
        ("allowed_trap", ["blue a1", "blue b1", "red e2", "red f5"], ["a6 c4", "b1 c2", "e4 e4"]),
        (
            "missed_trap",
            ["blue e6", "blue f6", "green e2", "green f5", "yellow d3"],
            ["a6 c4", "b1 c2", "e4 e4"],
        ),
    ],
)
def test_the_marks_and_rows_are_where_the_game_is_won(kind, marked, rows):
    story = story_of(example(kind), "en")
    assert marks(story) == marked
    assert [f"{row[0]} {row[-1]}" for row in story.scene.losing_lines] == rows


def test_a_line_for_both_is_explained():
    story = story_of(last_moment(5, 5, 2, f"{TWIN_ROWS} e2-e3"), "en")
    assert story.text.endswith("You had five too. But the other player's row counts first.")


def test_a_child_who_had_the_right_cell_is_told_so():
    story = story_of(last_moment(5, 4, 2, "b2-c2 c4-d4 e2-e3 b3-c3 b5-b4"), "en")
    assert story.text.startswith("The star was the right cell for your cross.")
    assert marks(story) == ["blue b4", "yellow b5"]


def test_a_shorter_line_is_called_by_its_length():
    assert "three in a row" in story_of(last_moment(4, 3, 1, "a1-a2 d4-d3 b1-b2 c1-c2"), "en").text
