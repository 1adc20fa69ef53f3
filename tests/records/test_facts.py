import pytest

import stack5_widget as s5
from stack5_widget.records import facts
from tests.widget.remote import FOUR_EACH

CROSS, RING = s5.Side


@pytest.mark.parametrize(
    ("ending", "words"), [("resignation", "gave up"), ("forfeit", "forfeit"), ("time", "time")]
)
def test_a_loss_off_the_board_keeps_its_cause_in_the_record(ending, words):
    game = s5.Game(moves=["e5-f5"], tags={"Termination": "forfeit"})
    facts.set_loss(game, RING, ending)
    game = s5.parse_game(str(game))
    assert (facts.winner_of(game), facts.ending_of(game)) == (CROSS, ending)
    assert facts.explain_ending(game, "en").startswith("Rings")
    assert words in facts.explain_ending(game, "en")
    assert s5.games_frame([game])["ending"].tolist() == [ending]


def test_the_board_outranks_the_tags():
    game = s5.Game(moves=[*FOUR_EACH, "e1-e2"], tags={"Termination": "forfeit"})
    assert (facts.winner_of(game), facts.ending_of(game)) == (RING, str(game.position.outcome().reason))


@pytest.mark.parametrize(("result", "ending"), [("*", "unfinished"), ("1/2-1/2", "agreed_draw")])
def test_games_without_a_winner(result, ending):
    game = s5.parse_game(f"e5-f5 {result}")
    assert (facts.winner_of(game), facts.ending_of(game)) == (None, ending)


def test_players_in_any_spelling():
    game = s5.Game(tags={"Kreuz": "Team A"})
    assert facts.players_line(game) == "Team A – ?"
    assert [facts.name_of(game, side, "de") for side in s5.Side] == ["Team A", "Ring"]


@pytest.mark.parametrize(
    ("tags", "computers"),
    [
        ({"Crosses": "Level 3", "Rings": "Ordinateur", "Seating": "against level 3 as cross"}, [RING]),
        ({"Crosses": "Computer", "Seating": "against friend as cross"}, []),
        ({"Crosses": "Level 3", "Rings": "Team A"}, [CROSS]),
    ],
)
def test_the_seating_tells_the_computer_whatever_its_name(tags, computers):
    assert [side for side in s5.Side if facts.is_computer(s5.Game(tags=tags), side)] == computers


@pytest.mark.parametrize(
    ("tags", "names"),
    [
        ({"White": "A", "Black": "B", "WhiteElo": "900"}, ["A", "B"]),
        ({"Player 2": "B", "Player 1": "A"}, ["A", "B"]),
        ({"Player X": "A", "Player O": "B"}, ["A", "B"]),
        ({"White": "B", "Black": "A", "Crosses": "A", "Rings": "B"}, ["A", "B"]),
        ({"Player 1": "A", "Player 2": "B", "Crosses": "B"}, ["B", ""]),
        ({"StartCrosses": "A", "RingsType": "computer", "Player": "A"}, ["", ""]),
    ],
)
def test_players_as_other_programs_name_them(tags, names):
    game = s5.parse_game(str(s5.Game(tags=tags)))
    assert ([game.player(side) for side in s5.Side], game.tags) == (names, tags)


def test_naming_one_player_keeps_the_other():
    game = s5.Game(tags={"White": "A", "Black": "B"})
    facts.set_players(game, {CROSS: "C"})
    assert facts.players_line(game) == "C – B"


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("Team A won on time", "time"),
        ("Team A won on\u00a0time", "time"),
        ("Time forfeit", "time"),
        ("Zeitüberschreitung", "time"),
        ("Team A won - game abandoned", "forfeit"),
        ("Team Time won by resignation", "resignation"),
        ("Normal", "resignation"),
        ("cut short", "cut_short"),
    ],
)
def test_a_termination_as_other_programs_word_it(text, ending):
    game = s5.Game(moves="e5-f5", tags={"Termination": text, "Result": "1-0"})
    assert facts.ending_of(game) == ending
    assert facts.explain_ending(game, "de") != facts.explain_ending(game, "en")


def test_a_new_result_drops_the_cause_of_the_old():
    game = s5.Game(moves="e5-f5", tags={"termination": "Team A won on time", "Result": "1-0"})
    facts.set_loss(game, CROSS, "resignation")
    assert (facts.ending_of(game), game.tags) == ("resignation", {})
