import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stack5_widget as s5
from stack5_widget.rules.symmetry import canonical, symmetries
from tests.reference import oracle

VECTORS = Path(__file__).parents[1] / "vectors" / "games.jsonl"
ENDINGS = {
    "line": "line",
    "longer line": "line",
    "line for the opponent only": "opponent_line",
    "lines for both": "both_lines",
    "no tiles left": "no_tiles",
    "blocked": "blocked",
}
FOUR_EACH = "a1-a2 i9-i8 b1-b2 g9-g8 c1-c2 i6-i5 d1-d2 g6-g5"
START = s5.Position()


@st.composite
def positions(draw):
    width, height = draw(st.integers(3, 12)), draw(st.integers(3, 12))
    line = draw(st.integers(3, min(5, max(width, height))))
    position = s5.Position(s5.Rules(width, height, draw(st.integers(1, 99)), line))
    random = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, 99))):
        if moves := position.legal_moves():
            position = position.play(random.choice(moves))
    return position


def after(moves):
    return START.play(*moves.split())


def test_game_vectors():
    for row in map(json.loads, VECTORS.read_text().splitlines()):
        position, counts = s5.Position(s5.Rules(**row["rules"])), []
        for move in row["moves"].split():
            counts.append(len(position.legal_moves()))
            position = position.play(move)
        assert counts == row["legal_counts"]
        assert position.outcome().result == row["result"]
        assert position.outcome().reason == ENDINGS.get(row["ending"], position.outcome().reason)
        assert position.heights.tolist() == row["heights"]
        assert ["".join(".XO"[s] for s in rank) for rank in position.symbols.tolist()] == row["symbols"]
        assert position.legal_moves() == []


@settings(max_examples=60)
@given(positions())
def test_agrees_with_the_oracle_at_every_ply(final):
    rules = final.rules
    table, position = oracle.Table(rules.width, rules.height, rules.tiles, rules.line), s5.Position(rules)
    for move in final.moves:
        table.push(move)
        position = position.play(move)
        assert sorted(position.legal_moves()) == sorted(table.legal_moves())
        assert getattr(position.outcome(), "result", "*") == table.result()


@settings(max_examples=60)
@given(positions())
def test_symmetries_keep_the_game(position):
    for symmetry in symmetries(position.rules):
        image = symmetry.position(position)
        assert set(image.legal_moves()) == set(map(symmetry.move, position.legal_moves()))
        assert str(image.outcome()) == str(position.outcome())
        assert symmetry.inverse().position(image).moves == position.moves
        assert canonical(image)[0] == canonical(position)[0]


@given(positions())
def test_winning_moves_are_those_that_win(position):
    won = position.turn.result
    wins = [m for m in position.legal_moves() if getattr(position.play(m).outcome(), "result", "") == won]
    assert position.winning_moves() == wins


@given(positions())
def test_repr_and_pickle_give_the_position_back(position):
    for copy in (eval(repr(position), {"s5": s5}), pickle.loads(pickle.dumps(position))):
        assert (copy, copy.moves, copy.rules) == (position, position.moves, position.rules)


@pytest.mark.parametrize(
    ("moves", "move", "rule", "cells", "words"),
    [
        ("", "i9-j9", "off_board", "j9", "off the board"),
        ("", "a0-a1", "off_board", "a0", "off the board"),
        ("", "a1-b2", "not_neighbours", "a1 b2", "not neighbours"),
        ("", "a1-a1", "not_neighbours", "a1 a1", "not neighbours"),
        ("e5-f5", "d5-e5", "not_flat", "e5 d5", "d5 is 0 tiles high and e5 is 1"),
        ("e5-f5", "f5-e5", "one_tile", "f5 e5", "squarely on one tile"),
        (f"{FOUR_EACH} e1-f1", "e5-e6", "game_over", "e5 e6", "game is over"),
    ],
)
def test_an_illegal_move_names_its_rule_and_cells(moves, move, rule, cells, words):
    position = after(moves)
    with pytest.raises(s5.IllegalMoveError, match=words) as caught:
        position.play(move)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.rule, " ".join(map(str, error.cells))) == (rule, cells)
    assert error.obstacle.explain("de") != error.obstacle.explain("en")
    assert position == after(moves)


@pytest.mark.parametrize("move", ["", "e5", "hello", "e5-f5-g5", None, 7, ["e5"], {"e5": 1}, (1.5, 2)])
def test_what_is_no_move_is_refused(move):
    with pytest.raises(s5.InvalidMoveError):
        START.play(move)


@pytest.mark.parametrize("move", ["E5 - F5", "e5f5", "e5–f5", ("e5", "f5"), [(4, 4), (np.int64(5), 4)]])
def test_spellings_of_one_move(move):
    assert START.play(move) == after("e5-f5")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"width": 2}, "width .* 3 to 12"),
        ({"height": 13}, "height .* 3 to 12"),
        ({"tiles": 0}, "1 to 99"),
        ({"tiles": True}, "1 to 99"),
        ({"line": 4.0}, "3 to 5"),
        ({"width": 4, "height": 4}, "No line of 5 fits"),
    ],
)
def test_bad_options_name_the_range(options, words):
    with pytest.raises(ValueError, match=words):
        s5.Rules(**options)


def test_move_order_does_not_matter_but_the_joins_between_halves_do():
    assert len({after("a1-a2 c1-c2 e5-f5"), after("e5-f5 c1-c2 a1-a2")}) == 1
    across, upward = after("a1-b1 b2-a2"), after("a1-a2 b2-b1")
    assert (across.symbols == upward.symbols).all()
    assert across != upward


def test_five_for_both_loses_and_shows_both_lines():
    outcome = after(f"{FOUR_EACH} e1-e2").outcome()
    assert outcome.winner is s5.Side.RING
    assert [" ".join(map(str, line)) for line in outcome.lines] == ["a2 b2 c2 d2 e2"]
    assert [" ".join(map(str, line)) for line in outcome.losing_lines] == ["a1 b1 c1 d1 e1"]


def test_six_in_a_row_is_one_line():
    (line,) = after("a1-a2 b1-b2 c1-c2 e1-e2 f1-f2 i9-i8 d1-d2").outcome().lines
    assert len(line) == 6


def test_arrays_are_read_only():
    with pytest.raises(ValueError, match="read-only"):
        START.heights[0, 0] = 1
