"""Tables as spreadsheets and people save them."""

import csv
import io

import pytest

import stack5_widget as s5
from stack5_widget.importing import parse_games

MOVES = "e5-f5 e4-d4"
GAME = s5.Game(moves=MOVES.split(), tags={"Event": "Köln"})

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "text",
    [
        f"Event,Moves\nKöln,{MOVES}\n",
        f"Event;Züge\r\n;\r\nKöln;{MOVES}\r\n;;\r\n",
        f"Event\tZUEGE\rKöln\t{MOVES}",
        f'"Event","Zu\u0308ge"\n"Köln","{MOVES}"\n"",""',
        f" Event ,\u00a0moves: \n Köln , {MOVES} ",
        f"Move list;Event\n{MOVES};Köln",
        "Event,Moves (in order)\nKöln,1. e5–f5 1… e4–d4",
        f"sep=;\nEvent;Moves\nKöln;{MOVES}",
        f"sep=~\nEvent~Moves\nKöln~{MOVES}",
        f",,,\n,Event,Moves,,\n\n,Köln,{MOVES},,",
        f"| Event | Moves |\n|---|---|\n| Köln | {MOVES} |",
        f"Event,Site,Moves\nKöln,,{MOVES}",
        f"Event,Format,Tiles,Board,Moves\nKöln,1.0,45.00,9X9,{MOVES}",
        'Event,Moves\nKöln,"e5-f5,\n\ne4-d4"',
        "Event,Moves\nKöln,e5-f5, e4-d4",
        "Event;Moves;;\nKöln;e5-f5;e4-d4;",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_forms_of_the_same_table(text, encoding):
    assert list(s5.read_games(io.BytesIO(text.encode(encoding)))) == [GAME]


def test_one_column():
    assert [len(game) for game in parse_games(f'moves\n{MOVES}\n"e5-f5, e4-d4"\ne5-f5;e4-d4\n*')] == [
        2,
        2,
        2,
        0,
    ]


@pytest.mark.parametrize("title", ["Club games, 2026", "Moves", "1. Runde", "[Draft copy]"])
def test_a_title_is_kept_with_the_first_game(title):
    first, second = parse_games(f"{title};\n;\nEvent;Moves\nKöln;{MOVES}\nKöln;{MOVES}")
    assert (first.root.comment, first.moves, second) == (title, GAME.moves, GAME)


@pytest.mark.parametrize("name", ["a.csv", "a.tsv"])
def test_text_that_looks_like_a_heading(tmp_path, name):
    game = s5.Game(tags={";Moves;a;b;c;d;e;f;g": "Moves", "Note": "a;b;c;d;e;f;Moves;g"})
    game.save(tmp_path / name)
    assert list(s5.read_games(tmp_path / name)) == [game]


def test_joined_tables():
    text = f"Event,Moves\nKöln,{MOVES}\n\ufeffEvent,Moves\nKöln,{MOVES}\nMoves,Site,Event\n{MOVES},,Köln"
    assert parse_games(text) == [GAME] * 3


def test_german_columns_give_rules_result_and_players():
    (game,) = parse_games("Kreuz;Ring;Spielplan;Ergebnis;Züge\nTeam A;Team B;7x7;0:1;a1-a2")
    assert (game.rules, game.result, game.player("ring")) == (s5.Rules(7, 7), "0-1", "Team B")


def test_unnamed_and_repeated_columns_lose_nothing():
    with pytest.warns(s5.RecordWarning, match="no moves"):
        (game,) = parse_games(',Note,Note,Moves\n0,"Winter" Cup,"two\nlines",')
    assert game.tags == {"Column 1": "0", "Note": '"Winter" Cup', "Note (column 3)": "two\nlines"}


@pytest.mark.parametrize(
    "date", ["Jan-00", "Jan 00", "01.01.2000", "1/1/2000", "2000-01-01", "36526", "01:00"]
)
def test_a_result_that_became_a_date(date):
    with pytest.raises(s5.RecordError, match="turned into a date"):
        parse_games(f"Result,Moves\n{date},{MOVES}")
    with pytest.warns(s5.RecordWarning, match="1-0 was taken from the moves"):
        assert parse_games(f"Result,Moves\n{date},{MOVES} 1-0")[0].result == "1-0"


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        (f"Event,Moves\nA,{MOVES}\nB,e5-f5 f5-e5", (2, 3, 9), "f5-e5"),
        ('Event,Moves\nA,"e5-f5\n oops"', (1, 3, 2), "'oops'"),
        ('Event,Moves\nA,"e5-f5', (1, 2, 3), "never closed"),
        ("Event,Moves\nA,e5-f5 * 1. e5-f5", (1, 2, 11), "does not belong"),
        (f"No,Event,Moves\n1,A,{MOVES}\n2,B", (2, 3, 4), "'2' ends before"),
        (f"Moves,Event\n{MOVES},A,B", (1, 2, 15), "'B' has no heading"),
        ("Event,Moves\nA,33", (1, 2, 3), "33"),
        ("Moves,Züge\n2,e5-f5", (1, 1, 7), "two columns hold moves"),
        ("Result,Ergebnis,Moves\n", (1, 1, 8), "two columns give the Result"),
        ("Format,Moves\n2,e5-f5", (1, 2, 1), "upgrade"),
        (f"Event,Notation\nA,{MOVES}", (1, 1, 1), "column called Moves"),
        (f'"Event,Moves"\n"A,{MOVES}"', (1, 1, 1), "column called Moves"),
    ],
)
def test_errors_name_their_place_and_cause(text, place, cause):
    with pytest.raises(s5.RecordError) as caught:
        parse_games(text)
    assert cause in str(caught.value)
    assert (caught.value.game, caught.value.line, caught.value.column) == place


@pytest.mark.parametrize(
    "row",
    [
        "Total,,,",
        "Total: 2",
        "Summe,2,,4",
        "2,,,4",
        "7,,,",
        ",Grand Total,1-0,",
        "Average,,0.5,2.0",
        "Ergebnis,,2,",
    ],
)
def test_a_total_is_no_game(row):
    game = f"1,Köln,,{MOVES} *"
    games = parse_games(f"No,Event,Result,Moves\n{game}\n{row}\n{game}\n{row}")
    assert list(map(len, games)) == [2, 2]


@pytest.mark.parametrize("row", ["(text),(e5-f5 …)", "[name],", "text,-", "yyyy-mm-dd,"])
def test_units_are_no_game(row):
    assert parse_games(f"Event,Moves\n{row}\nKöln,{MOVES}") == [GAME]


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("heading", ["Crosses,Rings,Result,Moves", "Crosses,Elo,Rings,Moves"])
@pytest.mark.parametrize("below", ["Kreuz,{},Züge", "name,name,result,moves", "Name,Name,Ergebnis,Züge"])
def test_a_heading_with_its_translation_or_units_below_keeps_the_players(heading, below, separator):
    has_elo = "Elo" in heading
    row = "Team A,900,Team B" if has_elo else "Team A,Team B,*"
    text = "\n".join([heading, below.format("Elo,Ring" if has_elo else "Ring,Ergebnis"), f"{row},{MOVES}"])
    (game,) = parse_games(text.replace(",", separator))
    assert (game.player("cross"), game.player("ring"), len(game)) == ("Team A", "Team B", 2)


def test_a_footnote_is_passed_over_and_named():
    with pytest.warns(s5.RecordWarning, match="line 3.*'Kept by the club' holds no game"):
        assert parse_games(f"Event,Moves\nKöln,{MOVES}\nKept by the club,") == [GAME]


def test_a_player_called_total_still_plays():
    (game,) = parse_games("Crosses,Rings,Result\nTotal,Team B,1-0\nTotal,1,1-0")
    assert (game.player("cross"), game.result) == ("Total", "1-0")


@pytest.mark.parametrize("title", ["Club games, 2026", "Event:,Cup\n,", "Round 2"])
def test_our_table_reads_the_same_with_a_title_and_a_total(tmp_path, title):
    games = [s5.Game(moves=MOVES, tags={"Winner": "X", "White": "A", "Board ": "3"}), s5.Game(), GAME]
    s5.write_games(tmp_path / "a.csv", games)
    text = (tmp_path / "a.csv").read_text("utf-8-sig")
    assert parse_games(f"{title}\n{text}Total,3\n") == games


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_ids_survive_though_they_look_like_moves_or_numbers(tmp_path, name):
    ids = ["a1b2c3d4e5f6", "e5f5e4d4a1a2", "000000000012", "123456789012", "1234e5678901"]
    games = [s5.Game(moves=moves, tags={"GameId": id}) for id in ids for moves in ("", "e5-f5")]
    s5.write_games(tmp_path / name, games)
    assert list(s5.read_games(tmp_path / name)) == games
    for text in (
        "Crosses,Rings,Result,GameId\nA,B,1-0,{}",
        "GameId,No,Move\n{},1,e5-f5",
        "GameId: {}\ne5-f5",
    ):
        assert [s5.parse_game(text.format(id)).tags["GameId"] for id in ids] == ids


def test_skipping_a_row():
    text = f"Event,Moves\nKöln,{MOVES}\nB,oops\nKöln,{MOVES}"
    with pytest.warns(s5.RecordWarning, match="game 2, line 3"):
        assert list(s5.read_games(io.StringIO(text), on_error="skip")) == [GAME, GAME]


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@A1", "\t=1", "\r=1", " =1", "'=1", "a;=1", 'a,"=1', "\n=1"]
)
@pytest.mark.parametrize("name", ["a.csv", "a.tsv"])
def test_no_cell_runs_as_a_formula_whatever_the_separator(tmp_path, text, name):
    game = s5.Game(moves=["e5-f5"], tags={text: text})
    game.root.comment = text
    game.save(tmp_path / name)
    for separator in ",;\t":
        with (tmp_path / name).open(encoding="utf-8-sig", newline="") as file:
            cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
        assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)
    assert list(s5.read_games(tmp_path / name)) == [game]


def test_what_a_spreadsheet_sees(tmp_path):
    game = s5.Game(moves=["e5-f5"], tags={"Round": "1-2", "Code": "007", "Result": "1-0"})
    s5.write_games(tmp_path / "a.csv", [game, s5.Game(s5.Rules(7, 7, line=4), tags={"Site": ""})])
    assert (tmp_path / "a.csv").read_text("utf-8-sig").splitlines() == [
        "Format,Round,Code,Site,Board,Line,Result,Moves",
        "1,'1-2,'007,,9x9,,1–0,1. e5-f5 1-0",
        "1,,,',7x7,4,*,*",
    ]


def test_a_table_of_ours_cut_within_a_row_is_refused(tmp_path):
    GAME.save(tmp_path / "a.csv")
    text = (tmp_path / "a.csv").read_text("utf-8").rstrip()
    for cut in range(text.index("\n") + 2, len(text)):
        with pytest.raises(s5.RecordError):
            parse_games(text[:cut])


def test_no_games(tmp_path):
    s5.write_games(tmp_path / "a.csv", [])
    assert list(s5.read_games(tmp_path / "a.csv")) == []
