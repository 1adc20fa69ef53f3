"""The analyst's notebook on a club's own games, which are less tidy than the samples."""

from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest

import stack5_widget as s5

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "06-analyse-games.ipynb"
SMALL = s5.Rules(5, 4, 12, 4)


@pytest.mark.thorough
def test_it_runs_on_games_with_no_names_and_a_first_one_with_no_moves(monkeypatch):
    lines = ["", "a1-a2 e4-e3 b1-b2 d4-d3 c1-c2 d2-d1", "c2-c3 b2-b3"]
    monkeypatch.setattr(s5, "sample_games", lambda: [s5.Game(SMALL, line) for line in lines])
    names = {}
    for cell in nbformat.read(NOTEBOOK, 4).cells:
        if cell.cell_type == "code" and "s5.match(" not in cell.source:
            exec(cell.source, names)
            plt.close("all")
    assert (names["player"], len(names["found"].to_frame("move"))) == (None, 8)
