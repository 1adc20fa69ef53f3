import io

import numpy as np
import pytest
from matplotlib.figure import Figure

import stack5_widget as s5
from stack5_widget import plots

GAMES = [
    s5.Game(s5.Rules(7, 7), moves, {"Result": result})
    for moves, result in [
        ("a1-a2 d4-d5", "1-0"),
        ("g7-f7", "1-0"),
        ("a1-a2 d4-d5", "1-0"),
        ("a1-a2 c3-c4", "0-1"),
        ("d4-d5", "0-1"),
        ("b2-c2", "*"),
    ]
]


def drawn(plot, *arguments, **options):
    ax = plot(*arguments, ax=Figure().add_subplot(), **options)
    ax.figure.savefig(io.BytesIO(), format="png", dpi=30)
    return ax


def wedges(board):
    """By the cell of its cross and the way that it points: each wedge's score and width."""
    found = {}
    shapes = board.collections[-1]
    for path, score in zip(shapes.get_paths(), shapes.get_array().filled(-1), strict=True):
        tip, left, right = path.vertices[:3]
        cross = np.round((left + right) / 2)
        ring = cross + np.sign(np.round(tip - cross, 3))
        move = s5.Move(*(s5.Cell(*map(int, cell)) for cell in (cross, ring)))
        found[str(move)] = score, np.linalg.norm(left - right)
    return found


@pytest.mark.parametrize("source", [GAMES, s5.openings(GAMES)], ids=["games", "explorer"])
def test_first_moves_lie_on_the_board_with_their_score_and_count(source):
    ax = drawn(plots.openings, source)
    board, listed = ax.child_axes
    shown = wedges(board)
    assert len(shown) == 8 + 4 + 8
    assert [shown[move][0] for move in ("a1-a2", "g1-f1", "d4-c4", "b2-c2")] == [75, 75, 0, -1]
    assert shown["a1-a2"][1] == pytest.approx(2 * shown["d4-d5"][1])
    assert [label.get_text() for label in listed.get_yticklabels()] == ["a1-a2", "b2-c2", "d4-d5"]
    assert [text.get_text() for text in listed.texts] == ["4", "1", "1", "Games"]
    assert ax.get_title() == "First moves of 6 games"


def test_the_moves_from_a_position():
    ax = drawn(plots.openings, GAMES, position="a1-a2", count=1)
    board, listed = ax.child_axes
    assert {move: score for move, (score, _) in wedges(board).items()} == {"d4-d5": 100, "c3-c4": 0}
    assert len(listed.get_yticklabels()) == 1
    assert ax.get_title() == "Moves at ply 2 in 3 games"


def test_the_study_is_called_computer_play():
    assert "Computer play" in drawn(plots.openings).get_title()


def test_shapes_are_pictures_beside_their_intervals():
    games = s5.match(1, 1, 20, rules=s5.Rules(6, 6, 20), seed=1, progress=False)
    found = s5.shapes(games, before_end=1)
    ax = drawn(plots.shapes, found, count=3)
    assert len(ax.child_axes) == 3
    assert [label.get_text() for label in ax.get_yticklabels()] == ["1.", "2.", f"{len(found)}."]
    spans = [list(line.get_xdata()) for line in ax.lines if line.get_linewidth() == 1.4]
    assert spans == [[100 * found[place].lift.low, 100 * found[place].lift.high] for place in (0, 1, -1)]
