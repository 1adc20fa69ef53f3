"""Plots that follow a board."""

import threading
import time

import matplotlib.pyplot as plt
import pytest

import stack5_widget as s5
from tests.widget.remote import FOUR_EACH, Remote, let_work_run


def settled(plot):
    deadline = time.monotonic() + 120
    while plot._busy:
        assert time.monotonic() < deadline
        let_work_run()
    return plot


def recording(drawn):
    def draw(position, ax):
        drawn.append(position.ply)
        ax.set_title(str(position.ply))

    return draw


@pytest.mark.parametrize("name", ["heights", "stacks", "growth", "branching", "nodes", "outcomes", "lengths"])
def test_our_plots_follow_from_the_empty_board_to_the_end(name):
    open_figures = plt.get_fignums()
    board = s5.view(s5.Game(moves=[*FOUR_EACH, "e1-e2"]))
    plot = board.plot(getattr(s5.plots, name))
    pictures = [plot.value]
    for ply in (8, 9):
        board.ply = ply
        pictures.append(settled(plot).value)
        assert (plot.error, plot.position) == ("", board.position)
    assert len(set(pictures)) == 3
    assert all(picture.startswith(b"\x89PNG") for picture in pictures)
    assert plt.get_fignums() == open_figures


def test_it_follows_the_computers_move():
    board = s5.play(1, "cross", seed=1)
    plot = board.plot(recording([]))
    Remote(board).lay("e5-f5")
    assert settled(plot).position == board.position == board.game.position
    assert board.ply == 2


def test_it_skips_what_it_has_no_time_for_and_ends_on_the_newest(board_scheduling):
    drawn, gate = [], threading.Event()

    def slow(position, ax):
        drawn.append(position.ply)
        assert not position.ply or board_scheduling == "turns" or gate.wait(60)

    board = s5.view(s5.Game(moves=FOUR_EACH))
    plot = board.plot(slow)
    for ply in (*range(1, 9), 5):
        board.ply = ply
    gate.set()
    assert settled(plot).position.ply == drawn[-1] == 5
    assert len(drawn) <= 3


def test_a_failure_takes_the_pictures_place_until_it_works_again():
    board = s5.view(s5.Game(moves=FOUR_EACH), ply=1)
    plot = board.plot(lambda position, ax: ax.bar(0, 1 / position.ply))
    board.ply = 0
    assert settled(plot).value == b""
    assert plot.error == "The plot failed at ply 0. ZeroDivisionError: division by zero"
    board.ply = 2
    assert (settled(plot).error, plot.value[:4]) == ("", b"\x89PNG")


@pytest.mark.parametrize("draw", [lambda position: None, "heights", None])
def test_a_function_without_ax_is_refused_with_the_form(draw):
    with pytest.raises(TypeError, match="lambda position, ax"):
        s5.view().plot(draw)


def test_a_plot_that_nobody_sees_rests_and_catches_up_when_shown_again():
    drawn = []
    board = s5.view(s5.Game(moves=FOUR_EACH))
    plot = board.plot(recording(drawn))
    for message in ("opened", "closed"):
        plot._handle_custom_msg(message, [])
    board.ply = 3
    board.ply = 4
    assert (settled(plot).position.ply, drawn) == (0, [0])
    plot._handle_custom_msg("opened", [])
    assert settled(plot).position.ply == 4
    plot.close()
    board.ply = 5
    assert (settled(plot).position.ply, drawn) == (4, [0, 4])


def test_branching_shows_the_way_so_far_and_the_tree_ahead():
    position = s5.Position().play(*FOUR_EACH[:2])
    ax = s5.plots.branching(position)
    so_far, _, ahead = (line.get_ydata() for line in ax.lines)
    now = len(position.legal_moves())
    assert (so_far[0], so_far[2], len(so_far), ahead[2]) == (288, now, 3, pytest.approx(now))
    assert ax.get_xlim() == (0, 45)
    plt.close(ax.figure)
