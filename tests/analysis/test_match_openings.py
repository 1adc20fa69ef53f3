import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace

import pytest

import stack5_widget as s5

SMALL = s5.Rules(6, 6, 20, 4)
QUICK = {"seed": 7, "nodes": 500, "progress": False}
CENTRE = s5.Position(SMALL).play("c3-d3")
RIM = s5.Position(SMALL).play("a1-a2", "f6-f5")
CROSSES_WIN = s5.Position(SMALL).play("a1-a2", "f6-f5", "b1-b2", "d6-d5", "c1-c2", "f3-e3")


def greedy(position):
    return (position.winning_moves() or position.legal_moves())[0]


def test_each_opening_is_played_once_with_each_side():
    match = s5.match(1, greedy, openings=[CENTRE, RIM], **QUICK)
    assert [game.player("cross") for game in match] == ["Level 1", "greedy"] * 2
    for game, start in zip(match, [CENTRE, CENTRE, RIM, RIM], strict=True):
        assert game.positions()[start.ply] == start
        assert game.position.outcome()
    assert match.games[0].moves[1] == greedy(CENTRE)  # no random move comes between
    assert match.complete


@pytest.mark.parametrize(
    "given",
    [
        ["a1-a2 f6-f5"],
        "a1-a2 f6-f5",
        [["a1-a2", "f6-f5"]],
        [RIM.moves],
        RIM,
        iter([RIM]),
        s5.Game(SMALL, RIM.moves, {"Result": "1-0", "Crosses": "Somebody"}),
        [s5.Game(SMALL, RIM.moves).end],
        s5.games_frame([s5.Game(SMALL, RIM.moves)]),
    ],
    ids=lambda given: type(given).__name__,
)
def test_the_ways_to_give_an_opening(given):
    assert s5.match(1, 1, openings=given, rules=SMALL, **QUICK) == s5.match(1, 1, openings=[RIM], **QUICK)


def test_a_file_of_openings_and_a_list_of_moves(tmp_path):
    s5.write_games(tmp_path / "book.s5", [CENTRE, RIM])
    assert s5.match(1, 1, openings=tmp_path / "book.s5", **QUICK).openings == ("c3-d3", "a1-a2 f6-f5")
    moves = s5.Position(SMALL).legal_moves()[:2]
    assert s5.match(1, 1, openings=moves, rules=SMALL, **QUICK).openings == tuple(map(str, moves))


def test_text_takes_the_rules_of_the_other_openings():
    match = s5.match(1, 1, openings=["", CENTRE], **QUICK)
    assert {game.rules for game in match} == {SMALL}
    assert match.openings == ("-", "c3-d3")


def test_more_games_take_the_openings_in_turn_and_random_plies_follow():
    match = s5.match(greedy, greedy, 11, openings=[CENTRE, RIM], opening_plies=2, **QUICK)
    assert [game.tags["Opening"] for game in match] == (["c3-d3"] * 2 + ["a1-a2 f6-f5"] * 2) * 2 + [
        *["c3-d3"] * 2,
        "a1-a2 f6-f5",
    ]
    lines = [tuple(game.moves) for game in match]
    assert lines[0:10:2] == lines[1::2]
    assert len(set(lines)) == 6
    assert "repeat" not in str(match)


def test_too_few_games_get_a_warning():
    with pytest.warns(UserWarning, match="takes 4"):
        assert len(s5.match(1, 1, 3, openings=[CENTRE, RIM], **QUICK)) == 3


def test_repeated_games_narrow_no_interval():
    once, often = (s5.match(greedy, greedy, games, openings=[CENTRE, RIM], **QUICK) for games in (4, 40))
    assert often.score == pytest.approx(once.score)
    assert often.to_frame("opening").crosses_low.tolist() == pytest.approx(
        once.to_frame("opening").crosses_low
    )
    assert "18 pairs of games repeat" in str(often)


def test_the_result_by_opening_tells_the_player_from_the_side():
    match = s5.match(2, greedy, 12, openings={"<b>won</b>": CROSSES_WIN, "open": CENTRE}, **QUICK)
    frame = match.to_frame("opening")
    won = frame.loc["<b>won</b>"]
    assert (won.games, won.wins, won.losses, won.score, won.crosses_score) == (6, 3, 3, 0.5, 1)
    assert frame[["wins", "draws", "losses"]].sum().tolist() == [match.wins, match.draws, match.losses]
    assert s5.results(match, by="Opening").score.to_dict() == frame.crosses_score.to_dict()
    assert "&lt;b&gt;won" in match._repr_html_()
    assert "Eröffnung" in str(replace(match, lang="de"))


def test_an_interrupted_match_keeps_each_game_with_its_opening():
    match = s5.match(1, 1, 8, openings=[CENTRE, RIM], **QUICK)
    part = replace(match, games=match.games[3:6], rounds=match.rounds[3:6], complete=False)
    assert part.to_frame("opening").games.to_dict() == {"c3-d3": 2, "a1-a2 f6-f5": 1}


def test_saved_games_name_their_opening_and_charge_nobody_with_it(tmp_path):
    match = s5.match(1, greedy, openings={'Rim "A"\n': RIM}, **QUICK)
    match.save(tmp_path / "match.s5")
    games = list(s5.read_games(tmp_path / "match.s5"))
    assert games == match.games
    assert games[0].tags["Opening"] == 'Rim "A"'
    assert s5.moves_frame(games[0]).player[:4].tolist() == ["?", "?", "Level 1", "greedy"]


def test_any_executor_gives_the_same_games():
    options = {"openings": [CENTRE, RIM], "opening_plies": 1, **QUICK}
    expected = s5.match(2, 1, 6, **options)
    with (
        ThreadPoolExecutor(1) as thread,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
    ):
        assert s5.match(2, 1, 6, thread, **options) == s5.match(2, 1, 6, pool, **options) == expected


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"openings": []}, ValueError, "empty"),
        ({"openings": 4}, TypeError, "openings takes"),
        ({"openings": [RIM, 4]}, TypeError, "Opening 2: Give a Position"),
        ({"openings": ["e5-f5", "e5-f5 e5-f5"]}, ValueError, "Opening 2: e5-f5"),
        ({"openings": {"mine": "centre"}}, ValueError, "Opening 'mine': 'centre'"),
        ({"openings": [RIM, s5.Position()]}, ValueError, "Opening 2 has s5.Rules"),
        ({"openings": [RIM], "rules": s5.Rules()}, ValueError, "Opening 1 has s5.Rules"),
        ({"openings": [CROSSES_WIN.play(greedy(CROSSES_WIN))]}, ValueError, "finished game"),
        ({"rules": RIM}, TypeError, "openings="),
    ],
)
def test_bad_openings_are_named(options, error, words):
    with pytest.raises(error, match=words):
        s5.match(1, 1, **options)


def test_random_openings_have_no_table():
    match = s5.match(1, 1, 2, rules=SMALL, **QUICK)
    assert "Opening" not in match._repr_html_() + str(match.games[0])
    for by in ("opening", "player"):
        with pytest.raises(ValueError, match="opening"):
            match.to_frame(by)
