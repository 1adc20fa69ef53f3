"""A game against the computer in each other host, and the picture that stands in where there is no kernel."""

import sys

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import expect

import stack5_widget as s5
from tests.browser.driver import Board, Notebook
from tests.browser.hosts import Server, offline_page, write_notebook

RULES = s5.Rules(6, 6, 14, 4)
PLAY = f"s5.play(3, rules={RULES!r}, seed=1)"
MARIMO_APP = f"""
import marimo

app = marimo.App()

@app.cell
def _():
    import stack5_widget as s5
    {PLAY}
    return (s5,)

@app.cell
def _(s5):
    s5.view()
    return
"""


def move_files(page):
    """A record goes into the page's last board, a replay, and comes out again."""
    board = Board(page.locator(".stack5[data-mode=replay]"))
    board.press("File")
    board.upload('[Event "Köln"] e5-f5 *'.encode())
    expect(board.notice).to_contain_text("Added 1 game")
    board.press("File")
    assert list(s5.read_games(board.download("This game"))) == [
        s5.Game(moves="e5-f5", tags={"Event": "Köln"})
    ]


def play_at(browser, url):
    page = offline_page(browser)
    page.goto(url)
    assert Board(page.locator(".stack5[data-mode=play]")).play_to_the_end(RULES).ply >= 7
    move_files(page)
    assert not page.errors
    page.context.close()


def test_notebook_7(browser, server):
    notebook = Notebook(offline_page(browser), server, app="notebooks")
    board = notebook.show(f"w = {PLAY}; w")
    assert board.play_to_the_end(RULES) == notebook.position()
    notebook.page.keyboard.type("ddab")
    assert notebook.cell_count() == 2
    notebook.show("s5.view()")
    move_files(notebook.page)
    notebook.close()


def test_voila(browser, tmp_path):
    server = Server(tmp_path)
    write_notebook(server.folder / "game.ipynb", f"import stack5_widget as s5\n{PLAY}", "s5.view()")
    options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={server.port}"]
    with server.running(sys.executable, "-m", "voila", "game.ipynb", *options):
        play_at(browser, server.url)


def test_marimo(browser, tmp_path):
    server = Server(tmp_path)
    (server.folder / "game.py").write_text(MARIMO_APP)
    options = ["--headless", "--host=127.0.0.1", f"--port={server.port}"]
    with server.running(sys.executable, "-m", "marimo", "run", "game.py", *options):
        play_at(browser, server.url)


def test_an_untrusted_notebook_shows_pictures_and_a_tasks_question(browser, server):
    path = server.folder / "stored.ipynb"
    play = "import stack5_widget as s5\ns5.play(None, game=s5.Game(moves='e5-f5'))"
    write_notebook(path, play, "import ipywidgets\nipywidgets.HBox([s5.learn()])")
    nbformat.write(NotebookClient(nbformat.read(path, 4), store_widget_state=False).execute(), path)
    untrusted = Notebook(offline_page(browser), server, path.name)
    outputs = untrusted.page.locator(".jp-OutputArea")
    expect(outputs.locator('img[src^="data:image/png"]:visible')).to_have_count(2)
    expect(outputs.get_by_text(s5.lessons()[0].exercises[0].start().prompt).first).to_be_visible()
    assert "function" not in "".join(outputs.all_inner_texts())
    untrusted.close()
