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


@pytest.mark.parametrize("moves", ["e5-f5", "e5-f5 e4-f4"])
def test_each_row_of_a_table_is_an_exercise(moves):
    table = f"Moves,Prompt,Answer\n{moves},First,e5\nc3-c4,Second,c4\n"
    assert [each.question() for each in s5.load_exercises(io.StringIO(table))] == ["First", "Second"]


@pytest.mark.parametrize("rule", ["4", "4.0", "4E+00", "\uff14"])
def test_cells_as_programs_export_them(rule):
    table = f"Moves,Prompt,Answer,Rule\ne5-f5 e4-f4 a1-a2,\x1b[32mBridge\x1b[0m,e5-e4,{rule}\n"
    (exercise,) = s5.load_exercises(io.StringIO(table))
    assert (exercise.question(), exercise.rule) == ("Bridge", 4)
