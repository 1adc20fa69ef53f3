"""Laying tiles in a real JupyterLab."""

import random

import pytest
from playwright.sync_api import expect

import stack5_widget as s5
from stack5_widget.engine import solve_moves
from tests.browser.driver import PANEL, Board
from tests.widget.remote import FOUR_EACH

MARKUP = "<img src=x onerror='window.hacked=1'>"
# Real events, all within one task of the page, so that no answer can arrive between them.
BURST = """(root, steps) => steps.forEach(([kind, name]) => {
    const target = root.querySelector(kind === "cell" ? `[data-cell="${name}"]` : "[role=grid]");
    const options = {bubbles: true, isPrimary: true, button: 0, key: name};
    if (kind === "key") target.dispatchEvent(new KeyboardEvent("keydown", options));
    else for (const type of ["down", "up"]) target.dispatchEvent(new PointerEvent(`pointer${type}`, options));
})"""


def test_two_people_play_to_five_for_both(lab):
    board = lab.show("w = s5.play(opponent=None); w")
    board.lay(*FOUR_EACH, "e1-e2")
    expect(board.title).to_have_text("Rings win")
    expect(board.notice).to_contain_text("five in a row for both")
    expect(board.root.locator(".stack5-line")).to_have_count(2)
    expect(board.root.locator("[aria-live]")).to_contain_text("cross on e1, ring on e2")
    assert lab.value("[w.moves, w.game.result]") == [[*FOUR_EACH, "e1-e2"], "0-1"]


@pytest.mark.smoke
def test_a_whole_game_against_the_default_computer_and_its_review(lab):
    board = lab.show("w = s5.play(seed=2); w")
    assert board.play_to_the_end() == lab.position()
    board.press("Review the game")
    expect(board.notice).to_contain_text("accuracy")
    board.root.locator(".stack5-graph").click()
    board.settle()
    assert 0 < board.ply < lab.position().ply


def test_the_tile_in_hand(lab):
    board = lab.show("w = s5.play(opponent=None); w")
    dots = board.root.locator(".stack5-partner")
    for cancel in (lambda: board.pick("a1"), lambda: lab.page.keyboard.press("Escape")):
        board.pick("a1")
        expect(dots).to_have_count(2)
        cancel()
        expect(dots).to_have_count(0)
    board.pick("e5")
    board.cell("f5").hover()
    expect(board.root.locator(".stack5-ghost")).to_have_attribute("data-move", "e5-f5")
    board.pick("f5")
    board.settle()
    board.drag("a1", "a2")
    board.drag("e5", "e6")
    expect(board.notice).to_contain_text("wobble")
    expect(board.root.locator(".stack5-mark")).to_have_count(2)
    assert board.moves() == ["e5-f5", "a2-a1"]


def test_tilting_turning_and_peeling(lab):
    board = lab.show("w = s5.play(None, game=s5.Game(moves='e5-f5 e4-f4 e5-e4')); w")
    board.cell("e4").hover()
    expect(board.root.locator(".stack5-stack")).to_have_text("e42. e5-e41… e4-f4")
    board.root.get_by_role("slider").fill("1")
    expect(board.root.locator(".stack5-tile")).to_have_count(2)
    expect(board.cell("e4")).to_have_accessible_name("e4, cross, level 1, one tile with f4")
    board.press("3D")
    before = board.cell("a1").bounding_box()
    board.drag("c7", "g7")
    assert board.cell("a1").bounding_box() != before
    board.lay("a1-a2")
    expect(board.root.locator(".stack5-tile")).to_have_count(4)


def test_the_new_game_panel_undo_and_the_move_list(lab):
    board = lab.show("w = s5.play(opponent=None); w")
    board.press("New game")
    for label, choice in (("Opponent", "1"), ("Your side", "ring"), ("Board", "7x7")):
        board.root.get_by_role("combobox", name=label).select_option(choice)
    board.press("Start")
    board.expect_ply(1)
    expect(board.root.get_by_role("gridcell")).to_have_count(49)
    board.lay(lab.position().legal_moves()[0])
    board.root.locator(".stack5-move").nth(1).click()
    board.expect_ply(2)
    board.press("Undo")
    board.expect_ply(1)


def test_no_key_and_no_right_click_reaches_the_notebook(lab):
    board = lab.show("w = s5.play(opponent=None); w")
    cells = lab.cell_count()
    board.pick("e5")
    lab.page.keyboard.type("ddabxm")
    for control in board.root.locator("button, input, [tabindex]").all():
        control.focus()
        lab.page.keyboard.type("ddab")
    for label in ("New game", "Cancel"):  # each removes itself while it has the focus
        board.press(label)
        lab.page.keyboard.type("ddab")
    board.cell("a1").click(button="right")
    assert lab.page.locator(".lm-Menu").count() == 0
    assert lab.cell_count() == cells
    expect(board.root).to_be_visible()


def test_fast_clicks_lose_and_double_no_move(lab):
    board = lab.show("w = s5.play(opponent=None); w")
    halves = [move.split("-")[:: -1 if ply % 2 else 1] for ply, move in enumerate(FOUR_EACH)]
    board.root.evaluate(BURST, [["cell", cell] for pair in halves for cell in pair])
    board.settle()
    assert board.moves() == lab.value("w.moves") == FOUR_EACH


def test_five_hundred_random_clicks_and_keys(lab):
    board, chance = lab.show("w = s5.play(1, rules=s5.Rules(6, 6, 99), seed=1); w"), random.Random(1)
    keys = [
        "ArrowLeft",
        "ArrowRight",
        "ArrowUp",
        "ArrowDown",
        "Enter",
        "Enter",
        "Escape",
        "PageUp",
        "PageDown",
    ]
    for _ in range(25):
        cells = [["cell", f"{chance.choice('bcd')}{chance.randint(2, 4)}"] for _ in range(10)]
        steps = cells + [["key", chance.choice(keys)] for _ in range(9)]
        board.root.evaluate(BURST, chance.sample(steps, len(steps)))
        board.button(chance.choice(["Undo", "One move back", *["To the end"] * 4])).click(force=True)
        lab.page.wait_for_timeout(chance.choice([0, 0, 300]))
    board.settle()
    board.button("To the end").click(force=True)
    board.settle()
    position = lab.position()
    assert (board.moves(), board.ply) == (list(map(str, position.moves)), position.ply)
    assert lab.value("w._snapshot['revision']") > 3


def test_two_views_in_a_box_agree_and_names_stay_text(lab):
    board = lab.show(
        f"import ipywidgets\nw = s5.play(None, names=[{MARKUP!r}, 'B']); ipywidgets.HBox([w, w])"
    )
    other = Board(lab.page.locator(".stack5").nth(1))
    board.lay("e5-f5")
    other.lay("a1-a2")
    lab.run("w.game.push('i9-i8')")
    for view in (board, other):
        view.expect_ply(3)
        expect(view.root).to_contain_text(MARKUP)
        assert view.root.bounding_box()["width"] > 300
    assert lab.page.evaluate("window.hacked") is None


def test_reduced_motion_stops_the_drop(lab):
    board = lab.show("w = s5.play(opponent=None); w")
    board.lay("e5-f5")
    tile = board.root.locator(".stack5-tile")
    expect(tile).to_have_css("animation-name", "stack5-drop")
    lab.page.emulate_media(reduced_motion="reduce")
    expect(tile).to_have_css("animation-name", "none")


def test_a_lesson_and_a_three_move_puzzle_with_wrong_tries(lab):
    board = lab.show("w = s5.learn(); w")
    board.lay("a1-b2")
    expect(board.notice).to_contain_text("side by side")
    board.finish_lesson(s5.lessons()[0])

    board = lab.show("w = s5.puzzles(plies=5, seed=1); w")
    start = lab.position()
    board.lay(next(move for move, plies in solve_moves(start, 5).items() if plies <= 0))
    assert board.ply > start.ply
    board.press("Try again")
    for plies in (5, 3, 1):
        if not lab.value("w.attempts[-1].solved"):
            board.lay(s5.solve(lab.position(), plies).moves[0])
    expect(board.button("Next")).to_be_visible()
    assert lab.value("[a.correct for a in w.attempts]") == [False, True, True, True]


def test_a_double_click_lays_one_tile_and_starts_no_other(lab):
    board = lab.show("w = s5.play(None, rules=s5.Rules(12, 12)); w")
    board.pick("e5")
    board.cell("f5").dblclick()
    board.settle()
    board.lay("a1-a2")
    board.by = "keys"
    board.lay("c11-c12")
    assert board.moves() == ["e5-f5", "a1-a2", "c11-c12"]


def test_a_button_empties_the_hand_and_escape_closes_the_form(lab):
    board = lab.show("w = s5.play(opponent=None); w")
    board.lay("e5-f5")
    for label in ("Undo", "New game"):
        board.pick("a1")
        board.press(label)
        expect(board.root.locator(".stack5-half")).to_have_count(0)
    lab.page.keyboard.press("Escape")
    expect(board.button("Start")).to_have_count(0)
    board.grid.focus()
    for key in ("C", "3", "Enter", "D", "Enter"):
        lab.page.keyboard.press(key)
    board.expect_ply(1)
    assert board.moves() == ["c3-d3"]


@pytest.mark.parametrize(
    ("cell", "right", "down"), [("a5", -1, 0), ("i5", 3, 0), ("e1", 0, 1), ("e9", 0, -1)]
)
def test_a_tile_dragged_off_the_edge_gets_the_rule(lab, cell, right, down):
    board = lab.show("s5.play(opponent=None)")
    board.cell(cell).hover()
    box = board.cell(cell).bounding_box()
    lab.page.mouse.down()
    lab.page.mouse.move(
        box["x"] + (right + 0.5) * box["width"], box["y"] + (down + 0.5) * box["height"], steps=3
    )
    lab.page.mouse.up()
    expect(board.notice).to_contain_text("must lie on the board")


def test_after_a_wrong_try_two_clicks_are_a_tile_and_a_double_click_skips_nothing(lab):
    board = lab.show("w = s5.learn(lesson=5); w")
    board.lay("a1-a2")
    expect(board.button("Try again")).to_be_visible()
    board.pick("a3", "a4")
    board.button("Next").dblclick(delay=100)
    board.settle()
    expect(board.root.locator(".stack5-dot[aria-current=true]")).to_have_text("2")


def test_ctrl_s_on_the_board_saves_the_notebook(lab):
    board = lab.show("s5.play(opponent=None)  # saved from the board")
    board.grid.focus()
    lab.page.keyboard.press("Control+s")
    lab.page.wait_for_function(f"!{PANEL}.context.model.dirty")
    assert "saved from the board" in (lab.server.folder / lab.name).read_text()
