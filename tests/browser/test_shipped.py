"""The notebooks as `stack5 lab` hands them out, through a reload and a restart."""

import sys

import pytest
from playwright.sync_api import expect

import stack5_widget as s5
from tests.browser.driver import Board, Notebook
from tests.browser.hosts import Server, offline_page

FIRST, SECOND, *_ = s5.lessons()[0].exercises


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("shipped"))
    with server.running(sys.executable, "-m", "stack5_widget", "lab", ".", "--", *server.lab_arguments()):
        yield server


def board_in(notebook, index):
    return Board(notebook.page.locator(".jp-Notebook .jp-Cell").nth(index).locator(".stack5"))


def run(notebook, index):
    """Gives the new board, never the one from the run before."""
    notebook.page.evaluate("document.querySelectorAll('.stack5').forEach((old) => old.dataset.old = 1)")
    notebook.run_cell(index=index)
    board = board_in(notebook, index)
    expect(board.root.and_(notebook.page.locator(":not([data-old])"))).to_be_visible()
    board.settle()
    return board


def move(board):
    before = board.moves()
    board.lay(s5.Engine(2, seed=1)(s5.Position().play(*before)))
    if board.button("Trotzdem legen").count():  # the German notebook's coach sees further than level 2
        board.press("Trotzdem legen")
    assert len(board.moves()) > len(before)
    return board.moves()


@pytest.mark.parametrize(("name", "index"), [("01-play", 1), ("01-play", 5), ("03-die-regeln-lernen", 5)])
def test_a_game_outlives_a_reload_a_second_run_and_a_restart(browser, shipped, name, index):
    notebook = Notebook(offline_page(browser), shipped, f"{name}.ipynb")
    move(run(notebook, index))  # on the menu's board, that starts a game
    notebook.reload()
    board = board_in(notebook, index)
    board.settle()
    moves = move(board)
    assert run(notebook, index).moves() == moves
    notebook.restart_kernel(prelude="")
    board = run(notebook, index)
    assert board.moves() == moves
    move(board)
    notebook.close()


def test_a_lesson_outlives_a_reload_and_a_restart(browser, shipped):
    notebook = Notebook(offline_page(browser), shipped, "02-learn-the-rules.ipynb")
    run(notebook, 1).lay(FIRST.answers[0])
    board = notebook.reload()
    board.press("Next")
    notebook.restart_kernel(prelude="")
    expect(run(notebook, 1).root).to_contain_text(SECOND.question())
    notebook.close()
