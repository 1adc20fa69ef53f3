import io
import pickle
from pathlib import Path

import pandas as pd
import pytest

import stack5_widget as s5
from stack5_widget.rules import Rule

SAMPLES = Path(__file__).parents[1] / "samples"
BOARD = s5.Position(s5.Rules(5, 5)).play("b2-b3", "c2-c3")
OVER = s5.Position(s5.Rules(5, 5, tiles=1)).play("a1-b1")


def written(exercise):
    return " ".join(map(str, exercise.answers))


@pytest.mark.parametrize(
    ("answers", "kind", "expected"),
    [
        ("b2-c2", "lay", "b2-c2"),
        ("B2 – C2, c3b3; b2-c2", "lay", "b2-c2 c3-b3"),
        (s5.Move.parse("b2-c2"), "lay", "b2-c2"),
        ([("b2", "c2")], "lay", "b2-c2"),
        ("c2 b2", "pick", "b2 c2"),
        (s5.Cell(0, 0), "pick", "a1"),
        ({"a1", (4, 4)}, "pick", "a1 e5"),
    ],
)
def test_the_answers_decide_the_kind(answers, kind, expected):
    exercise = s5.Exercise(BOARD, "Go.", answers)
    assert (exercise.kind, written(exercise)) == (kind, expected)


def test_a_check_is_asked_once_so_that_the_exercise_can_be_pickled():
    exercise = s5.Exercise(BOARD, "Climb.", check=lambda position, move: position.height_at(move.cross))
    copy = pickle.loads(pickle.dumps(exercise))
    assert written(copy) == "b2-c2 c2-b2 b3-c3 c3-b3"
    assert copy.start().answer("c3-b3").correct


@pytest.mark.parametrize(
    ("position", "given", "error", "words"),
    [
        (BOARD, {"answers": "b2-b3"}, ValueError, "cannot be solved.*squarely"),
        (BOARD, {"answers": []}, ValueError, "cannot be solved"),
        (BOARD, {"answers": "f1"}, ValueError, "f1 is off the board"),
        (BOARD, {"answers": "hello"}, s5.InvalidMoveError, "not a move"),
        (BOARD, {"answers": True}, TypeError, "Expected moves"),
        (BOARD, {"check": lambda position, move: False}, ValueError, "no legal move passes"),
        (BOARD, {"check": lambda position, cell: False, "kind": "pick"}, ValueError, "no cell passes"),
        (BOARD, {"check": lambda move: True}, TypeError, "function of two things"),
        (BOARD, {}, ValueError, "exactly one of"),
        (BOARD, {"answers": "a1", "shown": "a1-a2"}, ValueError, "exactly one of"),
        (BOARD, {"answers": "a1", "kind": "judge"}, ValueError, "shown="),
        (BOARD, {"answers": "a1", "kind": "guess"}, ValueError, "kind is"),
        (BOARD, {"answers": "a1", "rule": 10}, ValueError, "from 1 to 9"),
        (BOARD, {"answers": "a1", "hints": {"fr": "Non"}}, TypeError, "must be text"),
        (BOARD, {"shown": "y1-z1"}, ValueError, "cannot be shown"),
        (OVER, {"answers": "c1-d1"}, ValueError, "the game is over"),
        ("e5-f5", {"answers": "a1"}, TypeError, "takes a Position"),
    ],
)
def test_a_bad_exercise_is_refused_when_it_is_made(position, given, error, words):
    with pytest.raises(error, match=words):
        s5.Exercise(position, "Go.", **given)


def test_an_id_follows_the_task_and_not_its_wording():
    exercise = s5.Exercise(BOARD, "Go.", ["c2-b2", "b2-c2"])
    assert exercise.id == "exercise-4370ad5f43"  # saved progress holds it
    assert s5.Exercise(BOARD, "Other words.", "b2-c2 c2-b2").id == exercise.id
    assert s5.Exercise(BOARD, "Go.", "b2-c2").id != exercise.id


def test_a_teachers_words_stay_as_written_in_the_nearest_language():
    words = {"hints": ["{one}", {"de": "zwei"}], "reason": "$no$", "explanation": {"en": "Yes", "de": "Ja"}}
    exercise = s5.Exercise(BOARD, {"de": "Los {x}"}, "b2-c2", **words)
    trial = exercise.start("en")
    assert [trial.prompt, trial.hint(), trial.hint()] == ["Los {x}", "{one}", "zwei"]
    assert trial.answer("a5-b5").text == "$no$"
    assert "turn the tile round" in trial.answer("c2-b2").text
    assert trial.answer("b2-c2").text == "Well done! Yes"
    assert exercise._repr_png_()[0].startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("move", "rule"),
    [("y9-z9", Rule.OFF_BOARD), ("a1-a1", Rule.NOT_NEIGHBOURS), ("a1-e5", Rule.NOT_NEIGHBOURS)],
)
def test_any_forbidden_tile_is_a_wrong_try_that_can_be_drawn(move, rule):
    feedback = s5.Exercise(BOARD, "Go.", "b2-c2").start().answer(move)
    assert (feedback.correct, feedback.broken) == (False, rule)
    assert feedback.frames[0].to_svg().startswith("<svg")


def test_an_answer_of_the_wrong_kind_is_an_error_and_so_is_one_too_many():
    trial = s5.Exercise(BOARD, "Go.", shown="b2-c2").start()
    with pytest.raises(TypeError, match="True if the move is allowed"):
        trial.answer("no")
    assert trial.answer(True).correct
    with pytest.raises(ValueError, match="is solved"):
        trial.answer(True)


def test_exercises_load_from_a_record():
    bridge, cells, judged, found = s5.load_exercises(SAMPLES / "exercises.s5")
    assert (bridge.question("de"), bridge.rule, bridge.topic) == ("Baue eine Brücke.", 4, "stacking")
    assert (bridge.position, written(bridge)) == (BOARD, "b2-c2 c2-b2")
    assert bridge.start().hint() == "Use both tiles."
    assert (cells.kind, written(cells), cells.question()) == ("pick", "b3 c3", "Pick the rings.")
    assert (judged.answers, judged.question("de")) == ((False,), "Ist dieser Zug erlaubt?")
    assert (found.position.ply, written(found), found.question()) == (
        4,
        "e2-e1",
        "Win, but only for Crosses.",
    )
    assert found.diagram().marks[0].cell == (4, 2)
    assert found.start().answer("e2-e1").text.endswith("The ring stays out of its row.")


def test_exercises_load_from_a_spreadsheet():
    first, second = s5.load_exercises(SAMPLES / "exercises.csv")
    assert (first.position, written(first), first.rule) == (BOARD, "b2-c2 c2-b2", 4)
    assert (second.kind, second.rule) == ("pick", None)
    resaved = pd.read_csv(SAMPLES / "exercises.csv").to_csv(index=False, na_rep="NaN")
    assert [exercise.rule for exercise in s5.load_exercises(io.StringIO(resaved))] == [4, None]


def test_good_moves_in_variations_are_answers_too():
    (exercise,) = s5.load_exercises(io.StringIO("1. e5-f5 e4-f4 2. a1-a2? (2. e5-e4!) (2. e4-e5!!) *"))
    assert (written(exercise), exercise.question()) == ("e5-e4 e4-e5", "Find the best move for Crosses.")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "holds no exercises"),
        ('[Answer "a1"]\ne5-f5 *\n\n[Event "x"]\ne5-f5 *', "game 2: It has no answer"),
        ('[Answer "e5-f5"]\ne5-f5 *', "game 1: This exercise cannot be solved"),
        ('[Answer "a1"]\n[Rule "four"]\ne5-f5 *', "game 1: rule must be a whole number"),
        ('[Answer "a1"]\n[Id "x"]\ne5-f5 *\n\n[Answer "a2"]\n[Id "x"]\ne5-f5 *', "game 2: .* same Id"),
    ],
)
def test_a_bad_file_of_exercises_names_the_game_and_the_cause(text, words):
    with pytest.raises(ValueError, match=words):
        s5.load_exercises(io.StringIO(text))
