import nbformat
import pytest

from scripts.run_notebooks import NOTEBOOKS, run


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
