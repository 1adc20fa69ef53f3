from itertools import compress
from random import Random

import numpy as np
import pytest

import stack5_widget as s5

SIZES = [s5.Rules(), s5.Rules(4, 3, line=4), s5.Rules(3, 5, 12), s5.Rules(12, 12)]


def random_game(rules, seed):
    lots, position = Random(seed), s5.Position(rules)
    while True:
        yield position
        if position.outcome():
            return
        position = position.play(lots.choice(position.legal_moves()))


def test_the_numbering_of_moves_is_fixed():
    moves = list(map(str, s5.Rules().all_moves()))
    assert len(set(moves)) == 288
    assert [moves[n] for n in (0, 1, 2, 16, 144, 145, 287)] == [
        *("a1-b1", "b1-a1", "b1-c1", "a2-b2", "a1-a2", "a2-a1", "i9-i8")
    ]


@pytest.mark.parametrize("rules", SIZES)
@pytest.mark.parametrize("seed", range(3))
def test_planes_and_mask_agree_with_the_tiles(rules, seed):
    for position in random_game(rules, seed):
        top = np.full((rules.height, rules.width), np.nan)
        for number, move in enumerate(position.moves):
            for file, rank in move:
                top[rank, file] = number
        right, above = np.zeros((2, *top.shape))
        right[:, :-1], above[:-1] = top[:, :-1] == top[:, 1:], top[:-1] == top[1:]
        symbols = [position.symbols == side for side in (position.turn, position.turn.other)]
        plain = [np.full(top.shape, n) for n in (position.ply % 2 == 0, 1 - position.ply / rules.tiles)]
        assert np.allclose(position.planes(), [*symbols, position.heights, right, above, *plain])
        assert list(compress(rules.all_moves(), position.legal_mask())) == position.legal_moves()


def test_planes_tell_apart_what_symbols_and_heights_cannot():
    across, upright = s5.Position().play("a1-b1", "b2-a2"), s5.Position().play("a1-a2", "b2-b1")
    assert (across.symbols == upright.symbols).all()
    assert (across.planes() != upright.planes()).any()


@pytest.mark.parametrize(("rules", "count"), [(SIZES[0], 8), (SIZES[1], 4)])
def test_symmetries_turn_a_policy_with_the_position(rules, count):
    position = s5.Position(rules).play("a1-b1", "b2-c2")
    policy = position.legal_mask() * 1.0
    policy[rules.all_moves().index(s5.Move.parse("c3-b3"))] = 9
    pairs = position.symmetries(policy)
    assert (len(set(position.symmetries())), pairs[0][0]) == (count, position)
    for (image, turned), after in zip(pairs, position.play("c3-b3").symmetries(), strict=True):
        assert ((turned > 0) == image.legal_mask()).all()
        assert image.play(rules.all_moves()[turned.argmax()]) == after
    with pytest.raises(ValueError, match="a number for each"):
        position.symmetries([1, 2])
