import nbformat
from nbclient import NotebookClient

from stack5_widget.runtime import progress_bar

WORK = """
from stack5_widget.runtime import progress_bar
progress_bar._DELAY_SECONDS = 0
with progress_bar.progress_bar("Working", 3, "ply", True) as advance:
    advance(3)
"""


def test_a_terminal_gets_a_bar_unless_it_is_turned_off(capsys, monkeypatch):
    monkeypatch.setattr(progress_bar, "_DELAY_SECONDS", 0)
    for shown in (True, False):
        with progress_bar.progress_bar("Working", 3, "ply", shown) as advance:
            advance(3)
        printed = capsys.readouterr()
        assert (printed.out, "Working" in printed.err) == ("", shown)


def test_a_notebook_keeps_no_trace_of_the_bar():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(WORK)])
    NotebookClient(notebook, kernel_name="python3").execute()
    assert [output.data for output in notebook.cells[0].outputs] == [{"text/plain": ""}]
    assert "widgets" not in notebook.metadata
