"""The shipped notebooks in JupyterLite, as they are."""

import pytest
from playwright.sync_api import expect

import stack5_widget as s5
from tests.browser.driver import KERNEL, PANEL, Board, Notebook


class LiteNotebook(Notebook):
    def __init__(self, device, host, name):
        self.page = device(
            viewport={"width": 1280, "height": 1000}, has_touch=False, is_mobile=False
        ).new_page()
        self.page.goto(f"{host.url}lab/lab/index.html?path={name}.ipynb")
        self.wait_for_kernel()
        self.page.evaluate(
            f"{PANEL}.content.notebookConfig = {{...{PANEL}.content.notebookConfig, windowingMode: 'none'}}"
        )

    def run_all(self):
        """Gives the kinds of all outputs, with the text of errors."""
        self.command("notebook:run-all-cells")
        self.page.wait_for_function(f"{KERNEL}.status === 'idle'")
        cells = self.page.evaluate(f"{PANEL}.content.model.toJSON().cells")
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        errors = "\n".join(line for output in outputs for line in output.get("traceback", []))
        assert all(cell["execution_count"] for cell in cells if cell["cell_type"] == "code"), errors
        return outputs


@pytest.mark.parametrize(
    ("name", "boards"), [("02-learn-the-rules", 3), ("03-die-regeln-lernen", 3), ("05-write-your-own-bot", 4)]
)
def test_it_runs_with_its_boards(device, host, name, boards):
    notebook = LiteNotebook(device, host, name)
    outputs = notebook.run_all()
    assert [each for each in outputs if "data" not in each and each.get("name") != "stdout"] == []
    assert any("image/svg+xml" in each.get("data", {}) for each in outputs)
    expect(notebook.page.locator(".stack5")).to_have_count(boards)


def test_a_game_is_played_kept_and_linked_and_what_is_missing_is_named(device, host):
    notebook = LiteNotebook(device, host, "01-play")
    assert [each for each in notebook.run_all() if each["output_type"] == "error"] == []
    board = Board(notebook.page.locator(".stack5").first)
    board.lay("e5-f5")
    board.press("Hint")
    moves = board.moves()
    assert (len(moves), board.root.locator(".stack5-warning, .stack5-bad").count()) == (2, 0)
    board.press("Copy link")
    assert board.root.get_by_role("textbox").input_value().startswith(f"{host.url}#play?")
    notebook.restart_kernel(prelude="")
    board = notebook.show(index=1)
    board.settle()
    assert board.moves() == moves

    for call, missing in [("s5.plots.heights", "matplotlib"), ("s5.games_frame([])", "pandas")]:
        with pytest.raises(AssertionError, match=f"No module named '{missing}'"):
            notebook.run(call)
    # A cell that names a package would load it by itself, so these go by way of ours.
    notebook.run("from stack5_widget.storage import decoding, json_data")
    read = "json_data.typed(decoding.decode('Grüße aus Köln'.encode('cp1252')), str)"
    assert notebook.run(f"print({read})") == "Grüße aus Köln\n"
    assert notebook.run("print(s5.perft(s5.Position(), 2))") == f"{s5.perft(s5.Position(), 2)}\n"
