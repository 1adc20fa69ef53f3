"""A user's numbers on the board, and in stills."""

import io
import threading

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from PIL import Image, ImageColor

import stack5_widget as s5
from stack5_widget.picture import palette
from stack5_widget.picture.heat import SCALE, heat_map
from tests.widget.remote import FOUR_EACH, Remote


def texts(view):
    view.settle()
    heat = view.snapshot["heat"] or {"cells": []}
    return {str(s5.Cell(*spot)): text for spot, text, _, _ in heat["cells"]}


def array():
    values = np.full((9, 9), np.nan)
    values[0, 2], values[4, 1] = 1.5, -2
    return values


@pytest.mark.parametrize(
    "values",
    [
        array(),
        array().tolist(),
        np.ma.masked_invalid(array()),
        pd.DataFrame(array()),
        {"c1": 1.5, (1, 4): -2, "a1": None, "a2": float("nan")},
        pd.Series({"C1": 1.5, "b5": -2}),
        lambda position: array(),
    ],
)
def test_each_form_gives_the_same_map_and_stays_out_of_the_record(values):
    board = s5.view(s5.Game(moves=FOUR_EACH))
    view, record = Remote(board), str(board.game)
    board.overlay = values
    board.ply = 3
    assert texts(view) == {"c1": "1.50", "b5": "-2.00"}
    assert (view.snapshot["heat"]["low"], view.snapshot["heat"]["high"]) == ("-2.00", "1.50")
    assert view.download("s5").decode() == str(board.game) == record
    assert b">1.50<" in view.download("svg")
    board.overlay = None
    assert view.snapshot["heat"] is None


@pytest.mark.parametrize(
    ("values", "words"),
    [
        (np.zeros((8, 9)), r"shape \(9, 9\).*shape \(8, 9\)"),
        (np.zeros(288), r"shape \(288,\)"),
        ([[1, 2], [3]], "no array of numbers"),
        ("hot", "no array of numbers"),
        ({"z9": 1}, "z9 is off the board"),
        ({"e5-f5": 1}, "not a cell"),
        ({"e5": "hot"}, "e5 must be a number"),
    ],
)
def test_values_that_do_not_fit_are_refused_and_the_old_ones_stay(values, words):
    board = s5.view()
    board.overlay = {"a1": 1}
    with pytest.raises(ValueError, match=words):
        board.overlay = values
    assert (texts(Remote(board)), board.overlay) == ({"a1": "1"}, {"a1": 1})


def test_a_function_that_fails_is_explained_there_and_works_elsewhere():
    board = s5.view(s5.Game(moves=FOUR_EACH))
    view = Remote(board)
    board.overlay = lambda p: {p.moves[-1].cross: p.ply} if p.ply < 5 else [1]
    assert "IndexError" in view.notice
    board.ply = 3
    assert (texts(view), view.notice) == ({"b1": "3"}, "")
    board.ply = 6
    assert texts(view) == {}
    assert "shape (1,)" in view.notice


def test_an_array_is_explained_on_a_board_of_another_size():
    board = s5.view()
    board.overlay = array()
    board.game = s5.Game(s5.Rules(7, 7))
    assert texts(Remote(board)) == {}
    assert "shape (7, 7)" in Remote(board).notice


def test_a_slow_function_holds_up_no_step_and_skips_to_the_newest(board_scheduling):
    asked, gate = [], threading.Event()

    def slow(position):
        asked.append(position.ply)
        assert not position.ply or board_scheduling == "turns" or gate.wait(60)
        return {"a1": position.ply}

    board = s5.view(s5.Game(moves=FOUR_EACH))
    view = Remote(board)
    board.overlay = slow
    for ply in range(1, 9):
        board.ply = ply
    assert (view.ply, view.snapshot["heat"]["stale"]) == (8, True)
    gate.set()
    assert (texts(view), asked, view.snapshot["heat"]["stale"]) == ({"a1": "8"}, [0, 1, 8], False)


@pytest.mark.parametrize(
    ("numbers", "shown"),
    [
        ([0, 7, 12345], ["0", "7", "12345"]),
        ([123.4, -0.3], ["123", "0"]),
        ([12.34, -1], ["12.3", "-1.0"]),
        ([0.012, 0.05], ["0.012", "0.050"]),
        ([2e-5, 3e-4], ["2.0e-5", "3.0e-4"]),
        ([1.2e9, -np.inf], ["1.2e9", "-∞"]),
        ([1e308, -1e308], ["1.0e308", "-1.0e308"]),
    ],
)
def test_values_are_short_enough_for_a_cell(numbers, shown):
    assert [cell.text for cell in heat_map(((n, 0), v) for n, v in enumerate(numbers)).cells] == shown


def test_the_legend_tells_close_values_apart():
    assert heat_map([((0, 0), 1.00001), ((1, 0), 1.00009)])[1:] == ("1.00001", "1.00009")


def test_stills_have_the_boards_colours_and_values():
    values = {"a1": 0, "b1": 0.5, "e5": 2}
    position = s5.Position().play("e5-f5")
    board = s5.view(position)
    board.overlay = values
    colours = [colour for _, _, colour, _ in Remote(board).snapshot["heat"]["cells"]]
    assert colours == [SCALE[0], SCALE[1], SCALE[-1]]

    image = Image.open(io.BytesIO(position.diagram(heat=values).to_png(100))).convert("RGB")
    assert image.getpixel((200, 880 + 30)) == ImageColor.getrgb(colours[1])
    assert image.getpixel((300, 880 + 30)) == ImageColor.getrgb(palette.CELL)

    ax = s5.plots.cells(values, Figure().add_subplot(), position=position, lang="de")
    (drawn,) = ax.images
    assert to_hex(drawn.to_rgba(drawn.get_array())[4, 4]) == colours[2]
    assert drawn.get_array().count() == 3
    assert [text.get_text() for text in ax.texts] == ["0", "0,50", "2,00", "1", "1"]


def test_the_plot_takes_its_board_from_an_array():
    ax = s5.plots.cells(np.ones((4, 6)), Figure().add_subplot())
    assert [label.get_text() for label in ax.get_xticklabels()] == list("abcdef")
    with pytest.raises(ValueError, match=r"shape \(20, 20\)"):
        s5.plots.cells(np.ones((20, 20)))
