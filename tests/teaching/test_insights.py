import io
import pickle
from random import Random

import pytest

import stack5_widget as s5
from stack5_widget.analysis.reviews import reviewing
from stack5_widget.records.facts import hand_over, set_start_ply

SMALL = s5.Rules(5, 5, 16, 4)
NAMES = ["Team A", "Team B", "<b>$x$"]
QUICK = {"nodes": 200, "progress": False}


def careless(number):
    chance, names = Random(number), [NAMES[number % 3], NAMES[(number + 1) % 3]]
    game = s5.Game(SMALL, tags={"Crosses": names[0], "Rings": names[1], "Date": f"{20 - number}.3.2025"})
    while not game.position.outcome():
        game.push(chance.choice(game.position.legal_moves()))
    return game


GAMES = [careless(number) for number in range(9)]


@pytest.fixture(scope="module")
def reviews():
    return s5.review_games(GAMES, **QUICK)


@pytest.fixture(scope="module")
def found(reviews):
    return s5.insights(reviews, player="Team A")


def test_the_figures_are_those_of_the_review_frame(reviews, found):
    plies = reviews.to_frame().query("player == 'Team A'")
    plies = plies.merge(s5.moves_frame(GAMES)[["game", "ply", "level"]])
    plies["wrong"] = (plies.loss >= 10) | plies.reason_kinds.str.contains("missed_win")
    groups = {
        "side": plies.side,
        "height": plies.level.map(lambda level: "3+" if level > 2 else str(level)),
        "phase": plies.ply.map(
            lambda ply: "opening" if ply <= 3 else "middlegame" if ply <= 8 else "endgame"
        ),
    }
    for by, keys in groups.items():
        table, grouped = found.to_frame(by).set_index("group"), plies.groupby(keys)
        assert table.mistakes.to_dict() == grouped.wrong.sum().to_dict()
        assert table.games.to_dict() == grouped.game.nunique().to_dict()
        assert table.rate.to_dict() == pytest.approx(grouped.wrong.mean().to_dict())
        assert table.loss.to_dict() == pytest.approx(grouped.loss.mean().to_dict())
    frame = found.to_frame()
    assert set(frame.groupby("by").mistakes.sum()) == {plies.wrong.sum()} != {0}
    assert frame.eval("low <= rate <= high and loss_low <= loss <= loss_high").all()
    moves = found.to_frame("move")
    assert (list(moves.mistake), list(moves.game)) == (list(plies.wrong), list(plies.game))
    assert list(found.to_frame("time").group) == ["2025-03-12 – 2025-03-15", "2025-03-17 – 2025-03-20"]


def test_only_the_players_games_are_reviewed_and_in_one_pass(found, tmp_path):
    again = s5.insights(iter(GAMES), " teamA ", file=tmp_path / "kept.jsonl", **QUICK)
    assert (again.player, again.reviews.numbers) == ("Team A", [1, 3, 4, 6, 7, 9])
    assert len((tmp_path / "kept.jsonl").read_text().splitlines()) == 1 + 6
    assert again.to_frame().equals(found.to_frame())
    record = io.StringIO("\n".join(map(str, GAMES)))
    assert s5.insights(record, "Team A", file=tmp_path / "kept.jsonl", **QUICK).headline == found.headline


def test_finished_reviews_cost_no_search(reviews, monkeypatch):
    monkeypatch.setattr(reviewing, "Judge", None)
    for given in (reviews, list(reviews), iter(reviews)):
        assert s5.insights(given).to_frame("all").moves.item() == sum(map(len, GAMES))
    assert "One game cannot show a pattern" in s5.insights(reviews[0]).headline
    assert "Incomplete" in s5.insights(s5.analysis.Reviews(reviews[:2], [1, 2], False)).headline


def test_moves_before_a_takeover_do_not_count():
    game = s5.Game(SMALL, GAMES[0].moves[:4], {"Crosses": "Team A", "Rings": "Team C"})
    hand_over(game, GAMES[0])
    set_start_ply(game, 4)
    game.push(*GAMES[0].moves[4:7])
    assert list(s5.insights(game, "Team A", **QUICK).to_frame("move").ply) == [5, 7]
    assert list(s5.insights(game, **QUICK).to_frame("move").ply) == [5, 6, 7]


@pytest.mark.parametrize(
    ("games", "options", "error", "words"),
    [
        (GAMES, {"player": "Taem A"}, ValueError, "Did you mean 'Team A'"),
        (GAMES, {"player": "Visitors"}, ValueError, "The players are .*'Team A', 'Team B'"),
        (s5.Game(), {"player": "Team A"}, ValueError, "name no players"),
        ([], {"player": "Team A"}, ValueError, "There are none"),
        (GAMES, {"player": 3}, TypeError, "must be a name"),
        (GAMES, {"lang": "fr"}, ValueError, "lang"),
        (42, {}, TypeError, "42"),
    ],
)
def test_bad_input_is_named(games, options, error, words):
    with pytest.raises(error, match=words):
        s5.insights(games, **options)


def test_bad_questions_are_named(found, reviews):
    with pytest.raises(ValueError, match="'phase'"):
        found.to_frame("colour")
    with pytest.raises(ValueError, match="'endgame'"):
        found.examples(phase="late")
    with pytest.raises(TypeError, match="not by colour"):
        found.puzzles(colour="red")
    with pytest.raises(ValueError, match="reviewed already"):
        s5.insights(reviews, file="reviews.jsonl")
    with pytest.raises(TypeError, match="some of each"):
        s5.insights([reviews[0], GAMES[0]])


def test_nothing_to_judge_is_no_error():
    for games in ([], s5.Game(tags={"Result": "1-0"})):
        empty = s5.insights(games)
        assert "no moves" in empty._repr_html_()
        assert (empty.to_frame().empty, empty.examples(), empty.puzzles()) == (True, [], [])


def test_examples_are_the_players_own_and_of_each_kind(found):
    kinds = found.to_frame("kind").query("mistakes > 0").group
    assert {each.kind for each in found.examples(len(kinds))} == set(kinds)
    assert found.examples(1)[0].verdict.loss == found.to_frame("move").loss.max()
    late = found.examples(99, phase="endgame", side=s5.Side.RING)
    assert (
        len(late)
        == len(found.to_frame("move").query("mistake and phase == 'endgame' and side == 'ring'"))
        > 0
    )
    for each in late:
        game = GAMES[each.game - 1]
        assert game.player("ring") == "Team A"
        assert each.position.play(each.verdict.move) == game.positions()[each.verdict.ply]


def test_it_shows_itself_with_names_as_text(reviews):
    found = s5.insights(reviews, NAMES[2], lang="de")
    page = found._repr_html_()
    assert ("&lt;b&gt;$x$: Fehler in 6 Partien" in page, "<b>" in page, page.count("<img")) == (
        True,
        False,
        3,
    )
    assert "Partie" in repr(found.examples()[0])
    assert "Blunder" not in page
    assert repr(pickle.loads(pickle.dumps(found))) == repr(found)


def test_puzzles_have_exactly_the_sound_answers(reviews):
    found = s5.insights(reviews)
    puzzles = [*found.puzzles(3, kind="missed_win"), *found.puzzles(3, kind="left_threat")]
    assert {puzzle.defence for puzzle in puzzles} == {True, False}
    played = {each.position: each.verdict.move for each in found.examples(999)}
    for puzzle in puzzles:
        lengths = s5.engine.solve_moves(puzzle.position, 6)
        right = [m for m, n in lengths.items() if (n >= 0 if puzzle.defence else 0 < n <= puzzle.plies)]
        assert sorted(puzzle.solutions) == sorted(right)
        assert played[puzzle.position] not in right
        assert all(puzzle.start().answer(move).correct for move in right[:3])
        if puzzle.defence:
            assert not puzzle.start().answer(played[puzzle.position]).correct
            assert ("only move" in puzzle.question()) == (len(right) == 1)
    board = s5.learn(puzzles)
    assert puzzles[0].question() in str(board._snapshot)
    board.close()
