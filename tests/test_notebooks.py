import json
import re

import nbformat
import pytest

from scripts.run_notebooks import NOTEBOOKS, run
from stack5_widget import Stack5Widget
from stack5_widget.cli.notebooks import edition_of

pytestmark = pytest.mark.thorough


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def pictures(notebook):
    return sum("image/png" in output.get("data", {}) for output in outputs(notebook))


def test_they_are_numbered_in_order():
    assert [path.name[:3] for path in NOTEBOOKS] == [f"{n:02}-" for n in range(1, len(NOTEBOOKS) + 1)]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_each_runs_cleanly_and_is_stored_with_its_pictures(path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND")
    stored, fresh = nbformat.read(path, as_version=4), run(path)
    assert [output.text for output in outputs(fresh) if output.get("name") == "stderr"] == []
    assert pictures(stored) == pictures(fresh) > 0
    assert "widgets" not in stored.metadata
    if "strategy" in path.name:
        for notebook in (stored, fresh):
            assert "The course cites these very matches: True\n" in [o.get("text") for o in outputs(notebook)]
    assert stored.metadata.stack5 == edition_of(json.loads(path.read_bytes())["cells"]), "Run make notebooks."


def code_of(path):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


@pytest.mark.parametrize("path", NOTEBOOKS[:6], ids=lambda path: path.stem)
def test_every_board_cell_runs_on_its_own(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    boards = [
        code for code in code_of(path) if re.search(r"s5\.(home|play|view|learn|puzzles|editor)\(", code)
    ]
    assert boards
    for code in boards:
        exec(code, {})
        assert "s5.play(" not in code or "autosave=" in code
    Stack5Widget.close_all()


def test_the_simulated_class_stays_out_of_a_teachers_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, *rest = code_of(NOTEBOOKS[3])
    exec(first, names := {})
    exec(next(code for code in rest if "def guess" in code), names)
    made = [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.*")]
    assert (made, len(list(names["simulated"].iterdir()))) == (["club-handouts/kit.pdf"], 8)
