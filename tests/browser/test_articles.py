"""Pages that step with no kernel: a saved game, a review's report, and an exported notebook."""

import re
import subprocess
import sys

import pypdfium2
import pytest
from playwright.sync_api import expect

import stack5_widget as s5
from tests.articles.test_pages import HOSTILE
from tests.browser.driver import Board, Notebook
from tests.browser.hosts import offline_page, write_notebook

RECORD = """[Crosses "Team A"] [Rings "Team B"] {A short game.}
e5-f5 {The centre. [%cal Ra1c3]} e4-f4 (a1-a2 {Far away.} c1-c2) e5-e4?! {On top. [%csl Ge5]} a9-b9 1-0"""
CELLS = [
    f"import ipywidgets, stack5_widget as s5\ngame = s5.parse_game({RECORD!r})\ns5.view(game)",
    "boards = [s5.view(game, ply=ply, panel=False, size=200) for ply in (1, 2)]\n"
    "row = ipywidgets.HBox([*boards, boards[0].plot(s5.plots.heights)])\n"
    "ipywidgets.VBox([ipywidgets.Label('<Two>'), ipywidgets.IntSlider(), row])",
    "s5.learn(s5.Exercise(game.position, 'Which tile is $best$?', answers=['a1-a2']))",
]


def opened(browser, path, **options):
    """The file in a page with no network, which notes errors and requests."""
    page = offline_page(browser, **options)
    page.requests = []
    page.on("pageerror", lambda error: page.errors.append(error))
    page.on("request", lambda request: page.requests.append(request.url))
    page.goto(path.as_uri())
    return page


@pytest.fixture
def article(tmp_path):
    s5.parse_game(RECORD).save(tmp_path / "article.html")
    return tmp_path / "article.html"


def test_a_saved_game_steps_by_keys_buttons_and_moves(browser, article):
    page = opened(browser, article)
    board = Board(page.locator(".stack5"))
    board.cell("c5").click()
    for key, ply in [("End", 4), ("ArrowLeft", 3), ("Home", 0), ("ArrowLeft", 0), ("ArrowRight", 1)]:
        page.keyboard.press(key)
        board.expect_ply(ply)
    expect(board.root.locator(".stack5-arrow")).to_have_count(1)
    board.press("One move on")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("End")
    expect(board.cell("c1")).to_have_attribute("aria-label", re.compile("cross"))
    expect(board.root.get_by_text("Far away.")).to_be_visible()
    board.press("a9-b9")
    expect(board.notice).to_have_text("Rings gave up.")
    expect(board.cell("e5")).to_have_attribute("aria-label", re.compile("level 2"))
    board.press("3D")
    expect(board.root.locator(".stack5-tilted")).to_be_visible()
    assert (page.errors, page.requests) == ([], [article.as_uri()])


def test_it_steps_by_touch_and_fits_a_phone(browser, article):
    page = opened(browser, article, viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    board = Board(page.locator(".stack5"), by="touch")
    board.press("One move on")
    board.expect_ply(1)
    touch = page.context.new_cdp_session(page)
    y = board.cell("e5").bounding_box()["y"]
    for xs, ply in [((280, 200, 120), 2), ((120, 200, 280), 1)]:
        for kind, x in zip(("touchStart", "touchMove", "touchMove"), xs, strict=True):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        board.expect_ply(ply)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_paper_and_a_page_without_scripts_have_the_whole_game(browser, article):
    printed = pypdfium2.PdfDocument(opened(browser, article).pdf())
    words = printed[0].get_textpage().get_text_range()
    assert (len(printed), words.count("Far away."), words.count("On top."), "Levels" in words) == (
        1,
        1,
        2,
        False,
    )
    page = opened(browser, article, java_script_enabled=False)
    expect(page.get_by_role("img")).to_be_visible()
    expect(page.get_by_text("Far away.")).to_be_visible()


def test_users_text_stays_text(browser, tmp_path):
    text = HOSTILE[:-2]
    game = s5.Game(moves="e5-f5", tags={"Crosses": text})
    game.end.comment = text
    game.save(tmp_path / "a.html")
    page = opened(browser, tmp_path / "a.html")
    expect(page.locator(".stack5-comment")).to_have_text(text)
    assert (page.evaluate("window.hit"), page.errors) == (None, [])


def test_a_reviews_report_steps_too(browser, tmp_path):
    review = s5.review(s5.sample_games()[97], nodes=200, progress=False)
    review.save(tmp_path / "review.html")
    page = opened(browser, tmp_path / "review.html")
    board = Board(page.locator(".stack5"))
    board.cell("e5").click()
    for _ in range(review.turning_point.ply):
        page.keyboard.press("ArrowRight")
    expect(board.root.locator(".stack5-ghost")).to_have_attribute("data-move", str(review.turning_point.best))
    expect(board.root.locator(".stack5-graph")).to_have_attribute("aria-valuenow", str(board.ply))
    assert not page.errors


def exported(path, *options):
    subprocess.run(
        [sys.executable, "-m", "nbconvert", "--to", "html", *options, path], check=True, timeout=300
    )
    return path.with_suffix(".html")


def check_export(browser, path):
    page = opened(browser, path)
    boards = page.locator(".stack5")
    expect(boards).to_have_count(4)
    assert [board.get_attribute("data-ply") for board in boards.all()] == ["0", "1", "2", "4"]
    assert boards.nth(1).bounding_box()["y"] == boards.nth(2).bounding_box()["y"]
    for board in map(Board, boards.all()[:3]):
        board.cell("e5").click()
        page.keyboard.press("End")
        board.expect_ply(4)
    expect(boards.nth(3).locator(".stack5-detail")).to_have_text("Which tile is $best$?")
    expect(page.locator(".jp-OutputArea").get_by_text("<Two>")).to_be_visible()
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(1)  # the plot

    stripped = path.with_name("stripped.html")
    stripped.write_text(re.sub(r"(?s)<script\b.*?</script>", "", path.read_text("utf-8")), "utf-8")
    for page in (opened(browser, stripped), opened(browser, path, java_script_enabled=False)):
        expect(page.locator(".jp-OutputArea img:visible")).to_have_count(5)
        expect(page.locator(".jp-OutputArea").get_by_text("Which tile is $best$?").first).to_be_visible()


@pytest.mark.parametrize("options", [[], ["--ExecutePreprocessor.store_widget_state=False"]])
def test_a_notebook_that_nbconvert_runs_shows_its_boards_offline(browser, tmp_path, options):
    write_notebook(tmp_path / "lecture.ipynb", *CELLS)
    check_export(browser, exported(tmp_path / "lecture.ipynb", "--execute", *options))


def test_it_shows_each_board_as_the_last_cell_has_left_it(browser, tmp_path):
    first = "import stack5_widget as s5\nboard = s5.play(None)\nboard"
    write_notebook(tmp_path / "game.ipynb", first, "board.push('e5-f5', 'a1-a2')")
    Board(opened(browser, exported(tmp_path / "game.ipynb", "--execute")).locator(".stack5")).expect_ply(2)


def test_it_shows_a_board_from_interact(browser, tmp_path):
    cell = "_ = ipywidgets.interact(lambda ply: s5.view(game, ply=ply), ply=(0, 4))"
    # nbclient can miss the end of a cell that ends while it updates an Output (jupyter/nbconvert 2029).
    write_notebook(tmp_path / "game.ipynb", f"{CELLS[0]};", f"{cell}\nimport time; time.sleep(2)")
    page = opened(browser, exported(tmp_path / "game.ipynb", "--execute"))
    expect(page.locator(".stack5")).to_be_visible()
    Board(page.locator(".stack5")).expect_ply(2)


def test_the_same_of_one_that_was_run_and_saved_in_jupyterlab(browser, server):
    write_notebook(server.folder / "lecture.ipynb", *CELLS)
    lab = Notebook(offline_page(browser), server, "lecture.ipynb")
    lab.command("notebook:run-all-cells")
    expect(lab.page.locator(".stack5")).to_have_count(4)
    expect(lab.page.locator(".jp-OutputArea-child")).to_have_count(3)
    lab.command("docmanager:save")
    lab.close()
    check_export(browser, exported(server.folder / "lecture.ipynb"))
