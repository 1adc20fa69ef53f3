import pytest

from stack5_widget.cli import lab


def test_copies_never_replace_edits(tmp_path):
    first, second, *_ = lab.copy_notebooks(tmp_path / "mine")
    assert first.name == "01-play.ipynb"
    first.write_text("edited")
    second.unlink()
    lab.copy_notebooks(tmp_path / "mine")
    assert first.read_text() == "edited"
    assert second.read_bytes() == lab.shipped_notebooks()[1].read_bytes()


def test_a_missing_jupyterlab_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setattr(lab, "find_spec", lambda name: None)
    with pytest.raises(RuntimeError, match=r"\[lab\]"):
        lab.launch(tmp_path, [])
