"""Tables whose rows or cells are single moves."""

import io

import pytest

import stack5_widget as s5
from tests.records.helpers import FOUR, WON, quietly, read, summary

SHEETS = [
    "Move\ne5-f5\ne4-d4\ne5-e4\nf4-f3",
    "Nr.;Zug\n1.;e5-f5\n2.;e4-d4\n3.;e5-e4\n4.;f4-f3\n5.;\n6.;",
    "Moves,No\ne5-f5,1\ne4-d4,1\ne5-e4,2\nf4-f3,2",
    ",move\n0,e5-f5\n1,e4-d4\n2,e5-e4\n3,f4-f3",
    "ply,move\n0,e5-f5\n1,e4-d4\n2,e5-e4\n3,f4-f3",
    "Seite\tZüge\nKreuz\te5-f5\nRing\te4-d4\nKreuz\te5-e4\nRing\tf4-f3",
    "Turn,Player,Move\n1,X,e5-f5\n2,O,e4-d4\n3,X,e5-e4\n4,O,f4-f3",
    "Moves\n1. e5-f5 e4-d4\n2. e5-e4 f4-f3",
    "Nr;Züge\n1;e5-f5 e4-d4\n2;e5-e4 f4-f3",
    "Nr;Züge;\n1;e5-f5;e4-d4\n2;e5-e4;f4-f3",
    "No;Crosses;Rings\n1;e5-f5;e4-d4\n2;e5-e4;f4-f3\n3;;",
    "Zug;Ring;Kreuz\n1;e4-d4;e5-f5\n2;f4-f3;e5-e4",
    "White,Black\nE5-F5,e4d4\ne5–e4,f4-f3",
    "| # | X | O |\n|---|---|---|\n| 1 | e5-f5 | e4-d4 |\n| 2 | e5-e4 | f4-f3 |",
    "No;Move;Reply\n1;e5-f5;e4-d4\n2;e5-e4;f4-f3",
    "No;Crosses;Rings;;No;Crosses;Rings\n1;e5-f5;e4-d4;;2;e5-e4;f4-f3",
    "Nr;Zug;Nr;Zug\n1;e5-f5;3;e5-e4\n2;e4-d4;4;f4-f3",
    "cross,ring\ne5,f5\ne4,d4\ne5,e4\nf4,f3",
    "Zug;Feld Kreuz;Feld Ring\n1;e5;f5\n2;e4;d4\n3;e5;e4\n4;f4;f3",
    "Move 1,Move 2,Move 3,Move 4,Move 5\ne5-f5,e4-d4,e5-e4,f4-f3,",
    "1;2;3;4\ne5-f5;e4-d4;e5-e4;f4-f3",
    "1. Kreuz;1. Ring;2. Kreuz;2. Ring\ne5-f5;e4-d4;e5-e4;f4-f3",
    "Moves,2,3,4,Result\ne5-f5,e4-d4,e5-e4,f4-f3,*",
    "Move,Move,Move,Move\ne5-f5,e4-d4,e5-e4,f4-f3",
    "Moves,Unnamed: 1,Unnamed: 2,Unnamed: 3,Result\ne5-f5,e4-d4,e5-e4,f4-f3,",
]


@pytest.mark.parametrize("sheet", SHEETS)
def test_layouts(sheet):
    (game,) = quietly(sheet)
    assert summary([game]) == [(FOUR, "*")]
    assert summary(quietly(f"{sheet}\n\n{sheet}")) == [(FOUR, "*")] * 2


@pytest.mark.parametrize("sheet", SHEETS)
def test_rows_above_a_sheet_are_its_tags(sheet):
    separator = next((each for each in ";,\t|" if each in sheet), ";")
    above = "Spring cup;\nCrosses:;Team A;;Rings:;Team B\nBoard;7x7\n;\n".replace(";", separator)
    (game,) = quietly(above + sheet)
    assert summary([game]) == [(FOUR, "*")]
    assert (game.player("cross"), game.player("ring"), game.rules) == ("Team A", "Team B", s5.Rules(7, 7))
    assert game.root.comment.startswith("Spring cup")


def rows(form, *games):
    numbered = [
        (game, ply, move) for game, moves in enumerate(games, 1) for ply, move in enumerate(moves.split(), 1)
    ]
    return "".join(form.format(game=game, ply=ply, move=move) + "\n" for game, ply, move in numbered)


@pytest.mark.parametrize(
    "text",
    [
        "Partie;Zug\n" + rows("{game};{move}", FOUR, WON, FOUR),
        "Game,Moves\n" + rows("Board {game},{move}", FOUR, WON, FOUR),
        "Nr;Züge\n" + rows("{ply};{move}", FOUR, WON, FOUR),
        "Round,Move\n" + rows("{game},{move}", FOUR, WON, FOUR),
        "Move\n" + rows("{move}", f"{FOUR} *", WON, FOUR),
        "Game,No,Move\n" + rows("{game},{ply},{move}", FOUR, WON, FOUR).replace("\n2,2", "\n,2"),
    ],
)
def test_many_games(text):
    assert summary(quietly(text)) == [(FOUR, "*"), (WON, "1-0"), (FOUR, "*")]


def test_results_names_and_notes_are_kept():
    first, second = quietly(
        "Event:;Cup\nNo;Crosses (Team A);Time;Rings (Team B);Comment\n"
        "1;e5-f5!;3;e4-d4;a {b}\n2;e5-e4;9;resigns;\n"
        "\nEvent:;Final\nNo;Crosses;Rings\n1;e5-f5;e4-d4\nResult:;0-1\nThanks to all;;"
    )
    assert first.tags == {"Event": "Cup", "Crosses": "Team A", "Rings": "Team B"}
    assert [node.comment for node in first.mainline()] == ["Time: 3", "a {b}", "resigns Time: 9"]
    assert (first.result, first.mainline()[0].mark) == ("1-0", "!")
    assert (second.tags, second.result, second.end.comment) == ({"Event": "Final"}, "0-1", "Thanks to all")


@pytest.mark.parametrize("options", [{}, {"index": False}, {"sep": ";"}])
def test_our_frames(options):
    first = s5.Game(moves=FOUR, tags={"Crosses": "Team A", "Rings": "Team, B", "Result": "0-1"})
    first.end.mark, first.end.comment = "?!", 'Two\nlines, "quoted" {and} e6-f6'
    first.mainline()[0].clock = 12
    games = [
        first,
        s5.Game(moves="e5-f5"),
        s5.Game(moves=WON),
        s5.Game(moves=FOUR, tags={"Result": "1/2-1/2"}),
    ]
    frame = s5.moves_frame(games)
    assert quietly(frame.to_csv(**options)) == games
    assert summary(quietly(frame.drop(columns="move").to_csv(**options))) == summary(games)
    with pytest.raises(s5.RecordError, match="ply 2, but ply 1 is due"):
        read(frame[frame.side == "ring"].to_csv(**options))
    with pytest.raises(s5.RecordError, match="not played on 9x9"):
        read(s5.moves_frame(s5.Game(s5.Rules(7, 7), FOUR)).to_csv(**options))
    assert quietly(frame[:0].to_csv(**options)) == []
    listed, (said,) = read(s5.games_frame(games).to_csv(**options))
    assert [(len(game), game.result) for game in listed] == [(0, game.result) for game in games]
    assert "does not hold them" in said


@pytest.mark.parametrize(
    ("text", "lengths", "doubt"),
    [
        ("Moves\ne5-f5\ne4-d4\ne5-e4", [3], "moves of one game"),
        ("Moves\ne5-f5\ne5-f5\ne4-d4", [1, 1, 1], "a game of its own"),
        ("No,Move\n1,e5-f5\n2,e4-d4\n5,a1-a2", [3], "numbered 5"),
        ("Moves,,,,Result\ne5-f5,e4-d4,,a1-a2,*", [3], "empty cell"),
        ("Crosses;Moves\nA;e5-f5\n;e4-d4\nB;e5-f5\n;e4-d4", [2, 2], "moves of one game"),
        ("Moves,Other\ne5-f5,e4-d4", [1], "not as a move"),
        ("No,Move,Theirs\n1,e5-f5,a1-a2\n2,e4-d4,b1-b2", [2], "not as a move"),
    ],
)
def test_a_table_that_could_mean_two_things_says_so(text, lengths, doubt):
    games, (said,) = read(text)
    assert [len(game) for game in games] == lengths
    assert doubt in said


@pytest.mark.parametrize(
    ("text", "line", "cure"),
    [
        ("Move\ne5-f5\ne4-d4\n\na1-a2", 5, "delete the empty row"),
        ("Crosses;Moves\nA;e5-f5 e4-d4 a1-a2\n;b1-b2", 3, "into one cell"),
        ("game,move\n1,e5-f5\n2,a1-a2\n1,e4-d4", 4, "Sort the rows by game"),
        ("Moves\ne5-f5 e4-d4\na1-a2 b1-b2", 1, "end each with a result"),
        ("No,Move\n1,e5-f5\n10,a1-a2\n2,e4-d4", 4, "Sort the rows by their numbers"),
        ("Move 1,Move 10,Move 2\ne5-f5,b1-b2,a1-a2", 1, "in the order of the moves"),
        ("Moves,Time,Moves 2\ne5-f5 e4-d4 h1-h2,3,a1-a2 b1-b2", 2, "into one cell"),
        ("No,Game 1,Game 2,Notes\n1,e5-f5,a1-a2,checked", 2, "only one may number or name"),
        ("Result:;1-0\nEvent;Moves\nA;e5-f5\nB;e5-f5", 1, "a column called Result"),
    ],
)
def test_rows_that_could_belong_to_either_of_two_games_are_refused(text, line, cure):
    with pytest.raises(s5.RecordError, match=cure) as caught:
        read(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("Move\ne5-f5\ne4-d4\n\ne5-f5", [2, 1]),
        ("Move\ne5-f5\ne4-d4\n*\n\na1-a2", [2, 1]),
        ("Crosses;Rings\ne5-f5;\n\na1-a2;b1-b2", [1, 2]),
        ("Crosses;Moves\nA;e5-f5 e4-d4 a1-a2\n;e5-f5", [3, 1]),
        ("Game 2,Game 1,No\na1-a2,e5-f5,1\nb1-b2,,2\n2,1,Total", [2, 1]),
        ("No,Game 1,Game 2,Notes\n1,e5-f5,a1-a2,\n2,e4-d4,,", [2, 1]),
        ("Round,game,move\n1,1,e5-f5\n1,2,a1-a2\n2,1,e4-d4", [1, 1, 1]),
        ("No;Crosses;Rings\n(no);(move);(move)\n1;e5-f5;e4-d4\nTotal;1;1", [2]),
    ],
)
def test_rows_that_can_belong_to_one_game_only(text, lengths):
    assert list(map(len, quietly(text))) == lengths


@pytest.mark.parametrize(
    "text",
    [
        "No;Crosses;Rings\n1;e5-f5;e4-d4\n2;;resigns",
        "Side;Move\nX;e5-f5\nO;e4-d4\nO;resigns",
        "No;Crosses (Team A);Rings (Team B)\n1;e5-f5;e4-d4\n2;Team B resigns;",
        "Player;Move\nTeam A;e5-f5\nTeam B;e4-d4\nTeam B;resigns",
        "Crosses:;Team A\nRings:;Team B\nNo;Crosses;Rings\n1;e5-f5;e4-d4\nWinner:;Team A",
        "Winner;X\nNo;Crosses;Rings\n1;e5-f5;e4-d4",
        "No;Move;Score\n1;e5-f5;\n2;e4-d4;1-0",
        "No;Move;Winner\n1;e5-f5;crosses\n2;e4-d4;crosses",
        "No;Game 1;Game 2\nWhite;Team A;\nBlack;Team B;\n1;e5-f5;\n2;e4-d4;\nWinner;Team A;",
    ],
)
def test_who_won_need_not_be_the_side_that_moved_last(text):
    assert summary(quietly(text)) == [("e5-f5 e4-d4", "1-0")]


def test_games_that_only_look_like_a_sheet():
    assert len(quietly("No,Crosses,Rings,Moves\n1,A,B,e5-f5\n2,C,D,e4-d4")) == 2
    assert summary(quietly("Crosses,Rings,Result\nA1,A2,1-0\nB1,B2,1-0")) == [("", "1-0")] * 2
    games = [
        s5.Game(moves=[move], tags={"No": n, "Move": "a1-a2"}) for n, move in enumerate(["e5-f5", "e4-d4"], 1)
    ]
    file = io.BytesIO()
    file.name = "a.csv"
    s5.write_games(file, games)
    assert quietly(file.getvalue()) == games


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("No;Crosses;Rings\n1;e5-f5;\n2;e4-d4;a1-a2", 3, "not to move"),
        ("Side,Move\nX,e5-f5\nX,e4-d4", 3, "not to move"),
        ("Move\ne5-f5\noops\ne4-d4", 3, "'oops'"),
        ("Move\ne5-f5\ne4-d", 3, "'e4-d'"),
        ("No,Move\n1,e5-f5\n2,f5-e5", 3, "squarely"),
        ("cross,ring\ne5,f5\ne4,d4\na1,", 4, "'a1'"),
        ("move,cross,ring\ne5-f5,f5,e5", 2, "two cells"),
        ("Moves,,,Result\ne5-f5,e4-d,,1-0", 2, "'e4-d'"),
    ],
)
def test_errors(text, line, cause):
    with pytest.raises(s5.RecordError, match=cause) as caught:
        read(text)
    assert caught.value.line == line


@pytest.mark.parametrize("bad", ["oops e4-d4", "e5-f5 f5-e5 a1-a2"])
@pytest.mark.parametrize(("heading", "form"), [("game,move", "{game},{move}"), ("No,Move", "{ply},{move}")])
def test_skipping_loses_only_the_bad_game(heading, form, bad):
    games, (said,) = read(f"{heading}\n" + rows(form, FOUR, bad, WON), on_error="skip")
    assert summary(games) == [(FOUR, "*"), (WON, "1-0")]
    assert said.startswith("game 2")


@pytest.mark.filterwarnings("error")
def test_a_game_a_column():
    text = (
        "Cup\nNr;Partie 1;Partie 2;Partie 3\nKreuz:;Team A;Team B;\n1;e5-f5;a1-a2;\n2;e4-d4;;\nErgebnis;0:1;;"
    )
    first, second = s5.read_games(io.StringIO(text))
    assert (first.player("cross"), first.result, first.root.comment) == ("Team A", "0-1", "Cup")
    assert [" ".join(map(str, game.moves)) for game in (first, second)] == ["e5-f5 e4-d4", "a1-a2"]
    bare = s5.read_games(io.StringIO("Game 1,Game 2\ne5-f5,a1-a2\ne4-d4,1-0"))
    assert [(len(game), game.result, game.tags) for game in bare] == [
        (2, "*", {"Game": "Game 1"}),
        (1, "1-0", {"Game": "Game 2"}),
    ]


@pytest.mark.parametrize("heading", ["No;1;2", "Move;1;2", ";1;2", "Side;Move 1;Move 2"])
@pytest.mark.parametrize("sides", [("Crosses", "Rings"), ("Kreuz:", "Ring:"), ("X", "O")])
def test_a_row_for_each_side_is_not_two_games(heading, sides):
    text = f"{heading}\n{sides[0]};e5-f5;a1-a2\n{sides[1]};e4-d4;h1-h2\n"
    with pytest.raises(s5.RecordError, match="a row for each side"):
        list(s5.read_games(io.StringIO(text)))


def test_a_game_a_column_beside_a_column_called_move():
    games = s5.read_games(io.StringIO("Move;Game 1;Game 2\n1;e5-f5;a1-a2\n2;e4-d4;b1-b2\n"))
    assert [" ".join(map(str, game.moves)) for game in games] == ["e5-f5 e4-d4", "a1-a2 b1-b2"]


@pytest.mark.parametrize("grid", ["", "No;Crosses;Rings\n1;;\n2;;\n"])
@pytest.mark.parametrize("order", ["fp", "pfp", "pf", "ffp", "pff"])
def test_a_sheet_with_no_moves_is_a_game_of_its_own(grid, order):
    sheets = {
        "f": f"Crosses:;A\nRings:;B\nResult:;0-1\n{grid}",
        "p": "Crosses:;C\nRings:;D\nNo;Crosses;Rings\n1;e5-f5;e4-d4\n",
    }
    games = s5.read_games(io.StringIO(";;\n".join(map(sheets.get, order))))
    expected = {"f": ("B", 0, "0-1"), "p": ("D", 2, "*")}
    assert [(game.player("ring"), len(game), game.result) for game in games] == [*map(expected.get, order)]


@pytest.mark.parametrize(
    "top",
    [
        "No;Crosses;Rings\n;Team A;Team B",
        "Crosses:;Team A;;;Crosses:;Team B\nNo;Crosses;Rings;;No;Crosses;Rings",
    ],
)
def test_names_that_end_up_in_a_comment_are_doubted(top):
    with pytest.warns(s5.RecordWarning, match="Team A.* kept as a comment"):
        (game,) = s5.read_games(io.StringIO(f"{top}\n1;e5-f5;e4-d4\n"))
    assert "Team B" in game.root.comment


def test_a_blank_form_among_others_is_no_game():
    played = "Crosses:;A\nRings:;B\nNo;Crosses;Rings\n1;e5-f5;e4-d4\n"
    blank = "No;Crosses;Rings\n1;;\n2;;\n"
    assert list(map(len, s5.read_games(io.StringIO((played + blank) * 2)))) == [2, 2]
