import pickle

import pytest

import stack5_widget as s5
from tests.widget.remote import FOUR_EACH, Remote

TINY = s5.Position(s5.Rules(4, 4, line=3))


def said(board):
    """The comment at the position on show."""
    return board.widget.game.root.along(board.widget.position.moves).comment


def test_a_win_opens_at_its_position_and_steps_through_best_play():
    start = TINY.play(*s5.solve(TINY).line[:2])
    solution = s5.solve(start)
    board = Remote(s5.view(solution))
    assert board.widget.position == start
    assert "Crosses win in 5 plies" in board.detail
    assert all(str(move) in said(board) for move in solution.moves)
    for played in range(1, 6):
        board.do("step", by=1)
        assert board.widget.position == start.play(*solution.line[:played])
    assert board.widget.game.result == "1-0"


def test_the_other_winning_moves_are_variations_and_arrows():
    solution = s5.solve(TINY)
    board = Remote(s5.view(solution))
    game = board.widget.game
    assert tuple(child.move for child in game.root.children) == solution.moves
    assert [arrow[:2] for arrow in game.root.arrows] == list(solution.moves)
    assert "8 moves win that quickly" in said(board)
    board.do("step", by=1)
    board.do("sibling", by=1)
    assert board.widget.position == TINY.play(solution.moves[1])
    assert s5.parse_game(str(game)) == game


@pytest.mark.parametrize(
    ("position", "plies", "english", "german"),
    [
        (s5.Position().play(*FOUR_EACH), 1, "Crosses win with the next tile", "Kreuz gewinnt mit dem"),
        (s5.Position().play(*FOUR_EACH, "a9-a8"), 1, "Rings win with the next tile", "Ring gewinnt mit dem"),
        (s5.Position(s5.Rules(3, 3, 2, 3)), None, "Drawn with best play", "Unentschieden bei"),
        (s5.Position().play("e5-f5"), 3, "Nothing is forced within 3 plies", "In 3 Halbzügen ist nichts"),
    ],
)
def test_the_verdict_is_said(position, plies, english, german):
    solution = pickle.loads(pickle.dumps(s5.solve(position, plies)))
    for lang, words in (("en", english), ("de", german)):
        board = Remote(s5.view(solution, lang))
        assert said(board).startswith(words)
        assert board.widget.position == position
        assert board.widget.game.moves == [*position.moves, *solution.line]


def test_a_loss_names_the_other_side_as_the_winner():
    solution = s5.solve(TINY.play(s5.solve(TINY).moves[0]))
    assert solution.result == "loss"
    assert Remote(s5.view(solution, panel=False)).notice.startswith("Crosses win in 6 plies. Rings cannot")


def test_the_options_of_view_hold():
    assert s5.view(s5.solve(TINY), ply=3, panel=False).ply == 3


def test_a_solution_made_by_hand_is_refused():
    with pytest.raises(ValueError, match="position"):
        s5.view(s5.engine.Solution(None))
