import pytest

import stack5_widget as s5
from stack5_widget.importing import parse_games


@pytest.mark.parametrize(
    "heading",
    ["Crosses,Rings,Result", "kreuz,ring,Ergebnis", "White,Black,Result", "Crosses,Rings,Result,Moves"],
)
def test_results_need_no_moves_and_a_win_is_no_resignation(heading, tmp_path):
    scores = ["1-0", "0:1", "½-½", "+/-", "- +", "0-0", "*"]
    games = parse_games(
        "\n".join([heading, *(f"A,B,{score}" + "," * ("Moves" in heading) for score in scores)])
    )
    frame = s5.games_frame(games)
    assert frame["result"].tolist() == ["1-0", "0-1", "1/2-1/2", "1-0", "0-1", "*", "*"]
    assert frame["ending"].tolist() == ["reported"] * 3 + ["forfeit"] * 2 + ["unfinished"] * 2
    assert {game.player("ring") for game in games} == {"B"}
    s5.write_games(tmp_path / "again.csv", games)
    assert list(s5.read_games(tmp_path / "again.csv")) == games


def test_moves_under_another_heading_are_not_passed_over():
    with pytest.raises(s5.RecordError, match=r"column .Notation. seems to hold moves"):
        parse_games("Crosses,Rings,Result,Notation\nA,B,1-0,1. e5-f5 e4-d4")


def test_a_bye_is_no_error():
    games = parse_games("Crosses,Rings,Result\nA,,1\nB,Bye,bye")
    assert [(game.result, game.tags["Bye"]) for game in games] == [("*", "1"), ("*", "bye")]


def test_a_result_that_became_a_date_is_named():
    with pytest.raises(s5.RecordError, match="turned into a date"):
        parse_games("Crosses,Rings,Result\nA,B,Jan-00")
