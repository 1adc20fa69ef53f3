import pickle
import random
import sys
from contextlib import contextmanager

import pytest
from PIL import Image

import stack5_widget as s5

WON = "a1-a2 i9-i8 b1-b2 g9-g8 c1-c2 i6-i5 d1-d2 g6-g5 e1-f1"


def line(game):
    return " ".join(map(str, game.moves))


@pytest.fixture
def game():
    return s5.Game(moves=["e5-f5", "e4-d4"], tags={"Crosses": "Team A"})


def test_a_game_with_no_moves_is_true():
    game = s5.Game()
    assert (bool(game), len(game), game.end, game.result) == (True, 0, game.root, "*")
    with pytest.raises(IndexError, match="no move"):
        game.pop()


def test_push_is_all_or_nothing(game):
    with pytest.raises(s5.IllegalMoveError):
        game.push("a1-a2", "a2-a1")
    assert line(game) == "e5-f5 e4-d4"
    assert [position.ply for position in game.positions()] == [0, 1, 2]


def test_a_resignation_ends_the_game_and_belongs_to_its_last_move(game):
    game.result = "0-1"
    with pytest.raises(s5.IllegalMoveError, match="game is over"):
        game.push("a1-a2")
    variation = game.root.add("a1-a2")
    assert game.result == "0-1"
    variation.promote()
    assert game.result == "*"
    variation.remove()
    assert game.result == "0-1"
    game.push(game.pop())
    assert game.result == "*"


@pytest.mark.parametrize("result", ["0-1", "1/2-1/2", "*", "won"])
def test_a_result_cannot_contradict_the_board(result):
    game = s5.Game(moves=WON.split())
    with pytest.raises(ValueError, match="1-0"):
        game.result = result
    assert game.result == "1-0"


def test_variations(game):
    first = game.mainline()[0]
    assert first.add("E4 D4") is game.end
    deep = first.add("a1-a2").add("b1-b2")
    deep.promote()
    assert line(game) == "e5-f5 a1-a2 b1-b2"
    deep.parent.remove()
    assert line(game) == "e5-f5 e4-d4"
    with pytest.raises(ValueError, match="removed"):
        deep.promote()
    with pytest.raises(ValueError, match="root"):
        game.root.remove()


def test_pop_shortens_the_game_by_one_even_past_a_variation(game):
    game.end.parent.add("a1-a2").add("b1-b2")
    assert (str(game.pop()), line(game)) == ("e4-d4", "e5-f5")


def test_each_change_runs_inside_one_watcher(game):
    seen = []

    @contextmanager
    def watcher():
        before = len(game)
        yield
        seen.append((before, len(game)))

    game.watcher = watcher
    game.push("a1-a2", "b1-b2")
    game.pop()
    game.result = "1-0"
    node = game.root.add("c1-c2")
    node.promote()
    node.remove()
    assert seen == [(2, 4), (4, 3), (3, 3), (3, 3), (3, 1), (1, 3)]
    assert game.copy().watcher is pickle.loads(pickle.dumps(game)).watcher is None


def test_a_copy_shares_nothing(game):
    game.end.arrows = ["red a1-c3"]
    for change in (
        lambda other: other.tags.clear(),
        lambda other: other.end.arrows.clear(),
        lambda other: other.root.add("a1-a2"),
        lambda other: setattr(other, "result", "1-0"),
        lambda other: setattr(other.end, "comment_before", "x"),
    ):
        other = game.copy()
        assert other == game
        change(other)
        assert other != game


def test_the_deepest_tree_needs_no_recursion():
    rng = random.Random(0)
    game = s5.Game(s5.Rules(12, 12, 99))
    node = game.root
    while moves := node.position.legal_moves():
        rng.shuffle(moves)
        node.add(moves.pop())
        node = node.add(next((move for move in moves if not node.position.play(move).outcome()), moves[0]))
    assert node.position.ply == 99
    limit, depth, frame = sys.getrecursionlimit(), 0, sys._getframe()
    while frame := frame.f_back:
        depth += 1
    s5.parse_game(str(game))  # imports recurse
    sys.setrecursionlimit(depth + 70)
    try:
        same = s5.parse_game(str(game)) == game.copy() == pickle.loads(pickle.dumps(game)) == game
        twin = pickle.loads(pickle.dumps(node))
    finally:
        sys.setrecursionlimit(limit)
    assert same
    assert twin.position == node.position


def test_pictures(game, tmp_path):
    game.end.marks = ["red e5"]
    assert game.end.diagram().marks == (((4, 4), "red"),)
    assert game._repr_png_()[0].startswith(b"\x89PNG")
    game.save_gif(tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 3
    assert repr(game) == "<Game Team A - ?, 2 plies, *>"
