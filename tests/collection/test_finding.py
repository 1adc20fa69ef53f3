import random
from itertools import product

import pytest

import stack5_widget as s5
from stack5_widget.rules.symmetry import symmetries

SMALL = s5.Rules(3, 3, 9, 3), s5.Rules(4, 3, 9, 4)


def found(hits):
    return list(hits.to_frame()[["game", "ply"]].itertuples(index=False, name=None))


def test_positions_are_found_as_by_comparing_every_one(make_game):
    rng = random.Random(1)
    games = [make_game(rng, rng.choice(SMALL), rng.choice([0, 4, 9, 9])) for _ in range(400)]
    boards, collection, shared = [game.positions() for game in games], s5.games_frame(iter(games)), 0
    for _ in range(120):
        position = rng.choice(rng.choice(boards))
        images, ply = position.symmetries(), position.ply
        expected = [(n, ply) for n, each in enumerate(boards, 1) if len(each) > ply and each[ply] in images]
        assert found(s5.find(collection, rng.choice(images))) == expected
        shared += ply > 1 and len(expected) > 1
    assert shared > 10


def test_the_same_look_with_other_tiles_is_another_position():
    across, up = s5.Game(moves="a1-a2 d4-e4 e5-d5"), s5.Game(moves="a1-a2 d4-d5 e5-e4")
    buried = s5.Game(moves="d4-e4 d5-e5 d4-d5 e5-e4"), s5.Game(moves="e4-d4 e5-d5 e5-e4 d4-d5")
    assert found(s5.find([across, up], across)) == [(1, 3)]
    assert found(s5.find(buried, "d4-e4 d5-e5 d4-d5 e5-e4")) == [(1, 4), (2, 4)]


def shows(position, rows):
    def fits(board, cell, sign):
        symbol, height = board.symbol_at(cell), board.height_at(cell)
        letter = {None: ".", s5.Side.CROSS: "X", s5.Side.RING: "O"}[symbol]
        return sign in ("?", letter, f"{letter}{height}", str(height))

    signs = [(file, rank, sign) for rank, row in enumerate(rows[::-1]) for file, sign in enumerate(row)]
    boards = [each.position(position) for each in symmetries(position.rules)]
    return any(
        all(fits(board, (left + file, bottom + rank), sign) for file, rank, sign in signs)
        for board, left, bottom in product(boards, range(6 - len(rows[0])), range(6 - len(rows)))
    )


@pytest.mark.parametrize("pattern", ["X X X", "X2 O1 / ? .", "3 2", "X ? O / ? X2 ?", ". . . / . . .", "O3"])
def test_patterns_are_found_as_by_trying_every_place(pattern, make_game):
    rng = random.Random(2)
    games = [make_game(rng, s5.Rules(5, 5, 20), rng.choice([3, 20])) for _ in range(21)]
    rows = [row.split() for row in pattern.split("/")]
    firsts = (next((p.ply for p in game.positions() if shows(p, rows)), None) for game in games)
    expected = [(n, ply) for n, ply in enumerate(firsts, 1) if ply is not None]
    assert found(s5.find(games, pattern=pattern)) == expected != []


def test_a_pattern_turns_on_a_narrow_board_and_may_be_a_position():
    games = [s5.Game(s5.Rules(3, 12), "c9-b9 a1-a2 c10-b10 c11-b11 c12-b12"), s5.Game(moves="e5-f5")]
    assert found(s5.find(games, pattern="xxxx")) == [(1, 5)]
    assert found(s5.find(games, pattern=s5.Position().play("a1-a2", "b1-b2"))) == [(1, 3)]
    assert not s5.find(games, pattern="X" * 13)


def test_players_and_tags_narrow_a_search(club):
    hits = s5.find(club, player=" team  b", tags={"result": "1:0", "Round": lambda text: int(text) > 100})
    assert hits == [g for g in club[100:] if g.player("cross") == "Team B" and g.result == "1-0"] != []
    assert len(s5.find(club, player="Team D", tags={"Board": "9x9"})) == 300
    assert found(s5.find(club, tags={"round": 7, "Kreuz": "TEAM B"})) == [(7, 0)]
    assert not s5.find(club, player="Team")


def test_hits_go_wherever_games_do_and_keep_their_numbers(path, club, tmp_path):
    hits = s5.find(s5.find(path, club[40].positions()[9]), player="Team D")
    assert found(hits) == found(s5.find(hits.to_frame(), player="Team D")) == [(41, 9)]
    assert set(s5.moves_frame(hits).game) == {41}
    s5.write_games(tmp_path / "hits.s5", hits)
    assert list(s5.read_games(tmp_path / "hits.s5")) == [club[40]]
    assert "1 game found" in hits._repr_html_()
    assert found(s5.find([], pattern="X")) == found(s5.find([s5.Game()], "e5-f5")) == []


def test_an_edit_is_searched_at_once(path):
    games = s5.open_games(path)
    before = games[0].position
    assert len(s5.find(games, before)) == 1
    games[0].pop()
    assert not s5.find(games, before)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({}, "Say what to find"),
        ({"pattern": "X Y"}, "'Y' means nothing"),
        ({"pattern": "? ?"}, "asks for nothing"),
        ({"pattern": 5}, "text or a Position"),
        ({"position": 5}, "Give a Position"),
        ({"tags": {"Result": "won"}}, "A result is"),
        ({"tags": "Event"}, "tags a dict"),
    ],
)
def test_a_bad_question_names_its_fault(asked, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        s5.find([s5.Game()], **asked)


def test_each_explorer_row_lists_the_games_that_it_counts(club):
    explorer = s5.openings(s5.find(club, player="Team A"))
    for position in (s5.Position(), club[2].positions()[1]):
        for row in explorer.at(position):
            games = explorer.games_with(row.move, position)
            assert (len(games), {g.player("cross") for g in games}) == (row.games, {"Team A"})
            assert row.score.value == s5.results(games, by="board").score.item()
    assert explorer.to_frame().games.sum() == explorer.games == 100


def test_with_no_games_the_explorer_shows_computer_play():
    explorer = s5.openings()
    assert "computer play" in repr(explorer)
    assert "against itself" in explorer._repr_html_()
    assert (len(explorer.at()), s5.openings([]).at()) == (40, [])
