import io

import pytest

import stack5_widget as s5
from stack5_widget.teaching.exercises import loading


def test_a_file_of_too_many_exercises_is_refused_and_never_cut(monkeypatch):
    monkeypatch.setattr(loading, "MOST_EXERCISES", 2)
    task = '[Answer "e5"]\n1. e5-f5 *\n\n'
    assert len(s5.load_exercises(io.StringIO(task * 2))) == 2
    with pytest.raises(ValueError, match="limit of 2 exercises"):
        s5.load_exercises(io.StringIO(task * 3))
