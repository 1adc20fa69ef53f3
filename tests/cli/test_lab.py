import json

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from stack5_widget.cli import notebooks


@pytest.fixture(autouse=True)
def own_signatures(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook)
    nbformat.write(notebook, path)


def test_copies_are_trusted_and_never_replace_edits(tmp_path):
    first, second, third, *_ = copies = notebooks.copy_notebooks(folder := tmp_path / "mine")
    assert first.name == "01-play.ipynb"
    assert all(NotebookNotary().check_signature(nbformat.read(copy, 4)) for copy in copies)
    edit(first, lambda notebook: notebook.cells.pop())
    edited = first.read_bytes()
    second.unlink()
    third.write_text("not even a notebook")
    notebooks.copy_notebooks(folder)
    assert (first.read_bytes(), third.read_text()) == (edited, "not even a notebook")
    assert second.read_bytes() == notebooks.shipped_notebooks()[1].read_bytes()
    assert not NotebookNotary().check_signature(nbformat.read(first, 4))
    assert [path.name for path in folder.glob("*-new*")] == ["03-die-regeln-lernen-new.ipynb"]


def test_a_newer_notebook_replaces_an_unused_copy_and_goes_beside_a_used_one(tmp_path, capsys):
    def make_older(notebook):
        notebook.cells[0].source = "An older title"
        notebook.metadata.stack5 = notebooks.edition_of(json.loads(nbformat.writes(notebook))["cells"])

    used, unused, *_ = notebooks.copy_notebooks(folder := tmp_path / "mine")
    for copy in (used, unused):
        edit(copy, make_older)
    edit(used, lambda notebook: notebook.cells[1].outputs.clear())
    before = used.read_bytes()
    for _ in range(2):
        first, second, *_ = notebooks.copy_notebooks(folder)
    assert (first.name, second, used.read_bytes()) == ("01-play-new.ipynb", unused, before)
    assert [first.read_bytes(), second.read_bytes()] == [
        n.read_bytes() for n in notebooks.shipped_notebooks()[:2]
    ]
    assert capsys.readouterr().out.count("There is a newer 01-play.ipynb") == 1


def test_a_missing_jupyterlab_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setattr(notebooks, "find_spec", lambda name: None)
    with pytest.raises(RuntimeError, match=r"\[lab\]"):
        notebooks.launch(tmp_path, [])


def test_a_notebook_that_names_no_edition_is_kept(tmp_path):
    def make_unknown(notebook):
        notebook.cells[0].source = "An older title"
        del notebook.metadata["stack5"]

    old, *_ = notebooks.copy_notebooks(folder := tmp_path / "mine")
    edit(old, make_unknown)
    before = old.read_bytes()
    assert (notebooks.copy_notebooks(folder)[0].name, old.read_bytes()) == ("01-play-new.ipynb", before)
