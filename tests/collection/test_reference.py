import json
from collections import Counter
from importlib.resources import files
from statistics import fmean

import pytest

import stack5_widget as s5
from scripts import study_openings as study
from stack5_widget.collection.reference import RESULTS, reference_games
from stack5_widget.records.facts import is_computer
from stack5_widget.rules.symmetry import twins

FILE = files("stack5_widget.analysis.collection").joinpath("reference.json")
SUMMARY = json.loads(FILE.read_bytes())
TINY = (
    study.Stage("rough", 3, 2, 20, chooses=True),
    study.Stage("last", 1, 2, 20, chooses=False),
)


def letters(stage, first):
    return "".join(stage["openings"][first].values())


def test_the_summary_is_small_and_has_the_scripts_method():
    assert len(FILE.read_bytes()) < 50_000
    assert (SUMMARY["format"], SUMMARY["seed"], SUMMARY["nodes"]) == (1, study.SEED, study.NODES)
    for stage, planned in zip(SUMMARY["stages"], study.STAGES, strict=True):
        assert study.Stage(*(stage[field] for field in planned._fields)) == planned
        assert [len(letters(stage, first)) for first in stage["openings"]] == [planned.games] * planned.moves
        assert stage["distinct"] > 0.95 * planned.games * planned.moves


def test_the_survey_has_every_first_move_once_up_to_symmetry():
    start = s5.Position()
    surveyed = [s5.Move.parse(first) for first in SUMMARY["stages"][0]["openings"]]
    assert sorted(twin for move in surveyed for twin in twins(start, move)) == sorted(start.legal_moves())


def test_only_the_choosing_stages_decide_which_moves_go_on():
    points = {"x": 1, "=": 0.5, "o": 0}
    for number, stage in enumerate(SUMMARY["stages"][1:], 1):
        before = [each for each in SUMMARY["stages"][:number] if each["chooses"]]
        scores = {
            first: fmean(points[letter] for each in before for letter in letters(each, first))
            for first in before[-1]["openings"]
        }
        kept = [scores.pop(first) for first in stage["openings"]]
        assert min(kept) >= max(scores.values())


@pytest.mark.parametrize("number", [0, 1, 2], ids=lambda number: study.STAGES[number].name)
def test_a_game_replayed_from_its_seed_has_the_shipped_opening_and_result(number):
    first, lines = list(SUMMARY["stages"][number]["openings"].items())[-1]
    replies, results = next(iter(lines.items()))
    moves, result = study.play(study.seed_of(study.STAGES[number], first, 0))
    assert (moves[: study.PLIES], result) == ([first, *replies.split()], RESULTS[results[0]]), study.__doc__
    assert s5.Game(moves=moves).result == result


def test_the_games_are_those_at_the_main_effort_and_say_that_the_computer_played():
    games = reference_games()
    assert Counter((game.tags["Stage"], str(game.moves[0]), game.result) for game in games) == Counter(
        (stage["name"], first, RESULTS[letter])
        for stage in SUMMARY["stages"][:3]
        for first in stage["openings"]
        for letter in letters(stage, first)
    )
    assert {len(game) for game in games} == {study.PLIES}
    assert all(is_computer(game, side) for game in games for side in s5.Side)
    assert len(s5.openings(games).at()) == 40


def test_changing_a_game_leaves_the_reference_alone():
    game = reference_games()[0]
    kept = game.copy()
    game.pop()
    game.tags["Crosses"] = "Team A"
    assert reference_games()[0] == kept


def test_mirrored_games_count_as_one():
    lines = ["e5-f5 e4-d4", "e5-d5 e4-f4", "e5-f5 d4-e4"]
    assert study.distinct([study.Played(line.split(), "1-0") for line in lines]) == 2


@pytest.mark.parametrize("cut", [0, 1, 30])
def test_a_stopped_run_goes_on_to_the_same_summary(tmp_path, cut):
    whole, stopped = tmp_path / "runs" / "whole.jsonl", tmp_path / "stopped.jsonl"
    summary = study.study(study.Log(whole), TINY)
    lines = whole.read_bytes().splitlines(keepends=True)
    stopped.write_bytes(b"".join(lines[:4]) + lines[4][:cut])
    assert study.study(study.Log(stopped), TINY) == summary
    assert stopped.read_bytes() == whole.read_bytes()
    assert len(lines) == 8


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('["1 rough 20 a1-a2 0", "a1-a2 b1-b2", "1-0"]\n', "another engine"),
        ("1. e5-f5 e4-d4 *\n", "not a file of this study"),
        ("notes with no line end", "not a file of this study"),
    ],
)
def test_a_file_that_the_study_cannot_go_on_from_is_refused_and_kept(tmp_path, text, problem):
    file = tmp_path / "games.jsonl"
    file.write_text(text)
    with pytest.raises(SystemExit, match=problem):
        study.Log(file)
    assert file.read_text() == text
