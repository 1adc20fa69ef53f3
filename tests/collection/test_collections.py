import math

import pytest

import stack5_widget as s5
from stack5_widget.rules.symmetry import symmetries

WON = "a5-a6 i9-i8 b5-b4 g9-g8 c5-c6 i1-i2 d5-d4 g1-g2 e5-e6"


def played(moves, result="*", crosses="Team A", rings="Team B", rules=None, **tags):
    return s5.Game(rules or s5.Rules(), moves, {"Crosses": crosses, "Rings": rings, "Result": result, **tags})


CLUB = [
    played(WON, Event="Cup", game="first"),
    played("e5-f5 e4-f4 e5-e4", "1-0", "Team B", "Team A"),
    played("e5-f5", "1/2-1/2", rings=""),
    played("a1-b1", rules=s5.Rules(6, 5, 20, 4)),
]


def test_a_row_a_game(tmp_path):
    frame = s5.games_frame(CLUB)
    assert list(frame["ending"]) == ["line", "resignation", "agreed_draw", "unfinished"]
    assert list(frame["winner"].fillna("")) == ["cross", "cross", "", ""]
    assert frame[["game", "plies", "max_height"]].values.tolist() == [
        [1, 9, 1],
        [2, 3, 2],
        [3, 1, 1],
        [4, 1, 1],
    ]
    assert (frame["board"][3], frame["Event"][0], frame["tag_game"][0]) == ("6x5", "Cup", "first")
    s5.write_games(tmp_path / "club.s5", CLUB)
    assert s5.games_frame(tmp_path / "club.s5").equals(frame)


def test_a_row_a_move():
    frame = s5.moves_frame(iter(CLUB)).set_index(["game", "ply"])
    assert len(frame) == 14
    assert list(frame.loc[2, 3][["side", "player", "move", "ring", "level"]]) == [
        "cross",
        "Team B",
        "e5-e4",
        "e4",
        2,
    ]
    assert list(frame["choices"][:2]) == [288, len(s5.Position().play("a5-a6").legal_moves())]


def test_results_by_player_count_both_chairs():
    table = s5.results(CLUB)
    assert table.loc["Team A"].round(4).to_dict() == {
        "games": 4, "wins": 1, "draws": 1, "losses": 1, "unfinished": 1, "score": 0.5,
        "points": 1.5, "low": 0.1253, "high": 0.8747,
    }  # fmt: skip
    assert list(table.loc["Team B"].round(4)) == [3, 1, 0, 1, 1, 0.5, 1, 0.0945, 0.9055]
    assert table.loc["?", "draws"] == 1


def test_a_players_games_are_as_many_in_the_table_as_in_a_search():
    games = s5.sample_games()
    table = s5.results(games)
    assert table["games"].to_dict() == {name: len(s5.find(games, player=name)) for name in table.index}
    assert (
        table["against_itself"].sum()
        == sum(game.player("cross") == game.player("ring") for game in games)
        > 0
    )
    parts = ["wins", "draws", "losses", "unfinished", "against_itself"]
    assert table[parts].sum(axis=1).equals(table["games"])


def test_a_game_against_itself_is_not_scored_and_spellings_share_a_row():
    pairs = [("O'Team", "Team B"), ("O'Team", "o\u2019team "), ("Team B", "O'TEAM"), ("O'Team", "team b")]
    games = [played("e5-f5", "1-0", *pair) for pair in pairs]
    row = s5.results(games).loc["O'Team"]
    assert list(row[["games", "wins", "losses", "against_itself", "score"]]) == [4, 2, 1, 1, 2 / 3]
    assert len(s5.find(games, player="O\u2019Team")) == 4


def test_a_game_with_no_names_is_scored_for_both_sides():
    table = s5.results([played("e5-f5", "1-0", *pair) for pair in [("", ""), ("?", ""), ("Team A", "")]])
    assert "against_itself" not in table
    assert list(table.loc["?", ["games", "wins", "losses", "score"]]) == [5, 2, 3, 0.4]


@pytest.mark.parametrize(("typed", "column"), [("event", "Event"), ("Result", "result"), ("Board", "board")])
def test_results_are_split_by_a_tag_in_any_case(typed, column):
    assert s5.results(CLUB, by=typed).equals(s5.results(CLUB, by=column))


def test_a_games_id_is_no_column():
    games = [played("e5-f5", GameId="0123456789ab")]
    with pytest.raises(ValueError, match=r"tiles, line\.$"):
        s5.results(games, by="GameId")
    assert s5.games_frame([played("e5-f5", GameId="G-17")])["GameId"].tolist() == ["G-17"]


@pytest.mark.parametrize("by", ["ending", "length"])
def test_the_studys_games_are_known_to_be_cut_short(by):
    games = s5.openings().games_with("c5-b5")
    assert s5.results(games, by=by)["games"].to_dict() == {"cut_short": len(games)}


def test_results_by_anything_else():
    assert s5.results(CLUB, by="length")["games"].to_dict() == {1: 2, 3: 1, 9: 1}
    assert s5.results(CLUB, by="Event")["games"].to_dict() == {"?": 3, "Cup": 1}
    assert math.isnan(s5.results(CLUB, by="ending").loc["unfinished", "score"])
    with pytest.raises(ValueError, match="Choose from: player, length"):
        s5.results(CLUB, by="weather")


def test_empty_collections_have_the_usual_columns():
    assert list(s5.games_frame([]).columns) == list(s5.games_frame(CLUB[1:]).columns)
    assert list(s5.moves_frame([]).columns) == list(s5.moves_frame(CLUB).columns)
    for by in ("player", "length", "ending", "Event"):
        empty = s5.results([], by=by)
        assert (len(empty), list(empty.columns)) == (0, list(s5.results(CLUB, by=by).columns))
    assert s5.openings([]).to_frame().empty
    assert "0 games" in s5.openings([])._repr_html_()


def test_openings_merge_transpositions():
    explorer = s5.openings([played("a1-a2 c3-d3 h7-h6", "1-0"), played("c3-d3 a1-a2 h7-h6", "0-1")])
    assert explorer.at("a1-a2 c3-d3") == [(s5.Move.parse("h7-h6"), 2, 1, 0, 1)]


@pytest.mark.parametrize("rules", [s5.Rules(), s5.Rules(8, 6)])
def test_openings_merge_symmetries_and_answer_in_the_askers_orientation(rules):
    moves = [s5.Move.parse(move) for move in ("b1-b2", "c3-d3", "f5-f4")]
    twins = [played(map(symmetry.move, moves), "1/2-1/2", rules=rules) for symmetry in symmetries(rules)]
    everything, one = s5.openings(twins), s5.openings(twins[-1])
    assert [row.games for row in everything.at()] == [len(twins)]
    for twin in twins:
        for position, move in zip(twin.positions()[1:], twin.moves[1:], strict=False):
            assert everything.at(position) == [(move, len(twins), 0, len(twins), 0)]
            assert one.at(position) == [(move, 1, 0, 1, 0)]


def test_twin_moves_in_a_symmetric_position_share_a_row():
    games = [played(f"e5-e6 {reply}") for reply in ("a1-a2", "i1-i2", "i1-i2", "a9-a8")]
    frame = s5.openings(games).to_frame(["e5-e6"])
    assert frame[["move", "games"]].values.tolist() == [["i1-i2", 3], ["a9-a8", 1]]


def test_openings_keep_rules_apart_and_can_stop_early():
    explorer = s5.openings(CLUB, plies=1)
    assert [row.games for row in explorer.at()] == [2, 1]
    assert [str(row.move) for row in explorer.at(s5.Position(CLUB[3].rules))] == ["a1-b1"]
    assert explorer.at("e5-f5") == []


def test_the_samples_are_200_different_finished_computer_games():
    games = s5.sample_games()
    assert len({tuple(game.moves) for game in games}) == len(games) == 200
    assert all(game.position.outcome() for game in games)
    assert {game.tags[tag] for game in games for tag in ("CrossesType", "RingsType")} == {"computer"}
    assert len(s5.results(games)) == 7
    assert sum(row.games for row in s5.openings(games).at()) == 200
    games[0].pop()
    assert s5.sample_games()[0] != games[0]
