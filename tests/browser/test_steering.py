"""A board among other widgets: sliders, overlays, plots and bots, in JupyterLab, Voilà and marimo."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Board
from tests.browser.hosts import Server, offline_page, write_notebook

LAB = """
import ipywidgets, traitlets, stack5_widget as s5
w = s5.view(s5.sample_games()[97], size=360)
w.overlay = lambda position: {"a1": position.ply}
slider = ipywidgets.IntSlider(max=45)
ipywidgets.LINK((slider, "value"), (w, "ply"))
plot = w.plot(lambda position, ax: ax.bar(0, 1 / (position.ply - 3)))
label = ipywidgets.Label()
traitlets.dlink((plot, "position"), (label, "value"), lambda position: f"drawn {position.ply}.")
ipywidgets.VBox([slider, label, ipywidgets.HBox([w, plot])])
"""
MARIMO_APP = """
import marimo

app = marimo.App()

@app.cell
def _():
    import time, marimo as mo, stack5_widget as s5

    def slow(position):
        time.sleep(1.2)
        return position.legal_moves()[0]

    game = mo.ui.anywidget(s5.play(slow, "cross", size=300))
    raw = s5.view(s5.sample_games()[97], panel=False, size=300)
    replay = mo.ui.anywidget(raw)
    slider = mo.ui.slider(0, 21)
    mo.vstack([game, slider, mo.hstack([replay, raw.plot(s5.plots.heights)])])
    return game, mo, raw, replay, slider

@app.cell
def _(raw, slider):
    raw.ply = slider.value
    return

@app.cell
def _(game, mo):
    mo.md(f"Game: {game.value['ply']} {len(game.moves)} {game.position.ply} {game.selected}.")
    return

@app.cell
def _(mo, replay):
    mo.md(f"Replay: {replay.ply}.")
    return
"""


def drag(page, handle, pixels):
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + pixels, y, steps=40)
    page.mouse.up()


def use_the_lab(board):
    page = board.page
    handle = page.locator(".noUi-handle")
    drag(page, handle, 400)
    board.expect_ply(21)
    expect(page.get_by_text("drawn 21.")).to_be_visible()
    expect(board.root.locator(".stack5-heat > g > text")).to_have_text("21")
    board.press("To the start")
    for _ in range(3):
        board.press("One move on")
    expect(page.locator(".widget-readout")).to_have_text("3")
    expect(page.get_by_role("alert").get_by_text("failed at ply 3. ZeroDivisionError")).to_be_visible()
    handle.press("ArrowRight")
    board.expect_ply(4)
    expect(page.get_by_text("drawn 4.")).to_be_visible()
    page.wait_for_function("document.querySelector('.stack5-plot')?.naturalWidth > 0")


@pytest.mark.parametrize("link", ["link", "jslink"])
def test_a_slider_steers_the_board_its_overlay_and_its_plot(lab, link):
    use_the_lab(lab.show(LAB.replace("LINK", link)))
    assert lab.value("[w.ply, plot.position.ply]") == [4, 4]


def test_the_same_in_voila(browser, tmp_path):
    server = Server(tmp_path)
    write_notebook(server.folder / "lab.ipynb", LAB.replace("LINK", "link"))
    options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={server.port}"]
    with server.running(sys.executable, "-m", "voila", "lab.ipynb", *options):
        page = offline_page(browser)
        page.goto(server.url)
        use_the_lab(Board(page.locator(".stack5")))
        assert not page.errors
        page.context.close()


def test_marimos_cells_react_to_steps_to_the_hand_and_to_the_computers_move(browser, tmp_path):
    server = Server(tmp_path)
    (server.folder / "lab.py").write_text(MARIMO_APP)
    options = ["--headless", "--host=127.0.0.1", f"--port={server.port}"]
    with server.running(sys.executable, "-m", "marimo", "run", "lab.py", *options):
        page = offline_page(browser)
        page.goto(server.url)
        game, replay = (Board(page.locator(f".stack5[data-mode={mode}]")) for mode in ("play", "replay"))
        game.pick("e5")
        expect(page.get_by_text("Game: 0 0 0 e5.")).to_be_visible()
        game.pick("f5")
        expect(page.get_by_text("Game: 2 2 2 None.")).to_be_visible()

        plot = page.locator(".stack5-plot")
        first = plot.get_attribute("src")
        replay.grid.press("End")
        expect(page.get_by_text("Replay: 21.")).to_be_visible()
        expect(plot).not_to_have_attribute("src", first)
        page.locator("marimo-slider").get_by_role("slider").press("ArrowRight")
        replay.expect_ply(1)
        expect(page.get_by_text("Replay: 1.")).to_be_visible()
        assert not page.errors
        page.context.close()


def test_the_cell_in_hand_goes_both_ways(lab):
    board = lab.show(
        "import ipywidgets; w = s5.play(None); label = ipywidgets.Label()\n"
        "ipywidgets.dlink((w, 'selected'), (label, 'value'), 'Hand: {}'.format); ipywidgets.VBox([w, label])"
    )
    label = lab.page.locator(".widget-label")
    board.pick("c3")
    expect(label).to_have_text("Hand: c3")
    lab.run("w.selected = 'e5'")
    expect(board.cell("e5")).to_have_attribute("aria-selected", "true")
    board.grid.press("Escape")
    expect(label).to_have_text("Hand: None")
    lab.run("w.selected = 'e5'")
    expect(board.cell("e5")).to_have_attribute("aria-selected", "true")
    board.pick("f5")
    board.expect_ply(1)
    expect(label).to_have_text("Hand: None")
    assert lab.value("w.moves") == ["e5-f5"]


@pytest.mark.parametrize("size", [200, 320])
def test_four_bare_boards_fit_side_by_side(lab, size):
    first = lab.show(
        "import ipywidgets; game = s5.sample_games()[97]\n"
        f"ipywidgets.HBox([s5.view(game, ply=ply, panel=False, size={size}) for ply in (0, 5, 10, 15)])"
    )
    boards = lab.page.locator(".stack5-board")
    expect(boards).to_have_count(4)
    boxes = [board.bounding_box() for board in boards.all()]
    assert len({box["y"] for box in boxes}) == 1
    assert all(200 <= box["width"] <= size for box in boxes)
    assert boxes[-1]["x"] + boxes[-1]["width"] <= lab.page.viewport_size["width"]
    expect(lab.page.locator(".stack5 button")).to_have_count(0)
    first.grid.press("ArrowRight")
    first.expect_ply(1)


def test_an_overlay_lies_on_its_cells_from_above_and_tilted(lab):
    board = lab.show("w = s5.view(s5.Position().play('e5-f5', 'e4-f4', 'e5-e4')); w")
    lab.run("w.overlay = {'e5': 2.5, 'a1': -1, 'b1': float('nan')}")
    squares = board.root.locator(".stack5-heat")
    expect(squares).to_have_text(["-1.00", "2.502"])  # the value, and then the height
    expect(board.root.locator(".stack5-legend")).to_have_text("-1.002.50")
    assert "2.50" in board.cell("e5").get_attribute("aria-label")
    for _ in range(2):
        for square, cell in zip(squares.all(), ("a1", "e5"), strict=True):
            drawn, target = square.locator("rect").bounding_box(), board.cell(cell).bounding_box()
            assert abs(drawn["x"] + drawn["width"] / 2 - target["x"] - target["width"] / 2) < 1
            assert abs(drawn["y"] + drawn["height"] / 2 - target["y"] - target["height"] / 2) < 6
        board.press("3D")


def test_a_watched_game_leaves_the_kernel_free_and_can_be_paused(lab):
    board = lab.show("w = s5.watch(1, lambda p: p.legal_moves()[0], delay=600, seed=1); w")
    assert lab.value("w.ply") == 0
    board.press("Step")
    board.expect_ply(1)
    expect(board.title).to_have_text("Bot to move")
    for _ in range(7):
        board.press("Faster")
    board.press("Go on")
    expect(board.button("Rematch")).to_be_visible()
    assert board.ply == lab.value("len(w.game)")
