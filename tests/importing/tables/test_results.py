import pytest

import stack5_widget as s5
from stack5_widget.importing import parse_games
from stack5_widget.importing.tables.results import is_nobody
from stack5_widget.records.facts import score_of
from tests.records.helpers import FOUR, WON, quietly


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


def facts_of(text):
    frame = s5.games_frame(quietly(text))
    return frame[["crosses", "rings", "result"]].to_numpy().tolist()


@pytest.mark.parametrize("moves", [("", ""), (",Moves", f",{FOUR}")])
@pytest.mark.parametrize(
    "players",
    [
        "Player 1,Player 2",
        "player1,player2",
        "White,Black",
        "Weiß,Schwarz",
        "X,O",
        "× Crosses,○ Rings",
        "Heim,Gast",
    ],
)
def test_players_under_other_headings(players, moves):
    assert facts_of(f"{players},Result{moves[0]}\nA,B,0-1{moves[1]}") == [["A", "B", "0-1"]]


@pytest.mark.parametrize("moves", [("", ""), (",Moves", f",{FOUR}")])
@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("Score", "1-0|0:1|½–½|"),
        ("Outcome", "Team A wins|Crosses resign|draw|*"),
        ("Winner", "Team A|team b|Draw|"),
        ("Sieger", "Kreuz|O|Remis|-"),
        ("winner", "white|black|tie|"),
        ("Loser", "B|Player 1|draw|"),
    ],
)
def test_results_under_other_headings(column, cells, moves):
    rows = "".join(f"Team A,Team B,{cell}{moves[1]}\n" for cell in cells.split("|"))
    games = quietly(f"Crosses,Rings,{column}{moves[0]}\n{rows}")
    assert [game.result for game in games] == ["1-0", "0-1", "1/2-1/2", "*"]


def test_forfeits_and_byes_under_score():
    games = quietly("Crosses,Rings,Score,Moves\nA,B,+/-,\nA,B,0-0,\nA,,1,")
    assert list(map(score_of, games)) == ["+/-", "0-0", "*"]


@pytest.mark.parametrize(
    ("columns", "cells", "cause"),
    [
        ("Winner", "Team C", "does not say clearly who won"),
        ("Winner", "Team", "does not say clearly who won"),
        ("Winner", "1", "does not say clearly who won"),
        ("Score", "1", "does not say clearly who won"),
        ("Score", "0.5", "does not say clearly who won"),
        ("Outcome", "Team B", "If it holds the winner's name, call it Winner"),
        ("Points", "1", "'Points' seems to hold results"),
        ("Result,Colour", "1-0,rings", "Put whoever began"),
        ("Score 1,Score 2", "0,1", "does not say clearly who won"),
        ("Points Crosses,Points Rings", "0,1", "does not say clearly who won"),
        ("White score,Black score", "0,1", "does not say clearly who won"),
        ("Score", "Jan-00", "turned into a date"),
        ("Winner,Result", "Team B,1-0", "'Team B', but the result is 1-0"),
        ("Winner,Score", "Team B,1-0", "'1-0', but the result is 0-1"),
        ("Tally", "1:0", "'Tally' seems to hold results"),
        ("Result,Who started", "1-0,Team B", "Put whoever began"),
    ],
)
def test_a_column_that_could_give_the_wrong_winner(columns, cells, cause):
    with pytest.raises(s5.RecordError, match=cause):
        parse_games(f"Player 1,Player 2,{columns},Moves\nTeam A,Team B,{cells},{FOUR}")


def test_an_unclear_column_does_no_harm_where_the_result_is_known():
    text = f"Winner,Score,Result,Moves\nTeam C,1,0-1,{FOUR}\nTeam C,1,,{WON}\n,87,,{FOUR}"
    assert [game.result for game in quietly(text)] == ["0-1", "1-0", "*"]
    with pytest.raises(s5.RecordError, match="contradicts the board"):
        parse_games(f"Winner,Moves\nrings,{WON}")


def test_a_cause_in_a_column_of_its_own():
    games = quietly(f"white,black,victory_status,winner,moves\nA,B,outoftime,black,{FOUR}")
    assert s5.games_frame(games).loc[0, ["result", "ending"]].tolist() == ["0-1", "time"]


@pytest.mark.parametrize(
    ("title", "heading", "bye"),
    [
        ("Round", "Board,Crosses,Result,Rings", "bye"),
        ("Round", "Board\t× Crosses\tResult\t○ Rings", "no game"),
        ("Runde", "Brett;× Kreuz;Ergebnis;○ Ring", "Freilos"),
    ],
)
def test_our_pairing_sheet(title, heading, bye):
    rows = f"7,A,1–0,B\n8,C,−/+,D\n9,E,,F\n,G,1,({bye})\n".replace(",", heading[5])
    games = quietly(f"{title} 1\n{heading}\n{rows}\n{title} 2\n{heading}\n{rows}")
    assert list(map(score_of, games)) == ["1-0", "-/+", "*", "*"] * 2
    assert [game.player("cross") for game in games] == list("ACEG") * 2
    assert [game.tags["Round"] for game in games] == list("11112222")
    assert (games[0].tags[heading[:5]], games[0].rules) == ("7", s5.Rules())
    assert is_nobody(games[3].player("ring"))


def test_beside_moves_a_boards_number_must_not_pass_for_its_size():
    games = quietly(f"Board,Moves\n1,{FOUR}\n7,{FOUR}\n7x7,{FOUR}")
    assert [(game.tags.get("Board"), game.rules.width) for game in games] == [("1", 9), ("7", 9), (None, 7)]
    with pytest.raises(s5.RecordError, match="must be a size like 9x9"):
        parse_games(f"Board,Moves\n7,{FOUR}")
