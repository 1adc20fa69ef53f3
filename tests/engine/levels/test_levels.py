import pickle
from random import Random

import pytest

import stack5_widget as s5
from tests.engine.levels.placement import placement


def play(crosses, rings, rules=None):
    positions = [s5.Position(rules or s5.Rules())]
    while not (position := positions[-1]).outcome():
        positions.append(position.play((crosses, rings)[position.ply % 2](position)))
    return positions


def player(level, seed):
    if level == 0:
        return lambda position: Random(f"{seed} {position}").choice(position.legal_moves())
    return lambda position: s5.Engine(level, seed).best_move(position, nodes=8000)


@pytest.mark.parametrize(("strong", "weak"), [(1, 0), (1.5, 1), (2, 1), (2, 1.5), (4, 2), (6, 3), (8, 4)])
@pytest.mark.thorough
def test_higher_levels_win(strong, weak):
    wins = 0
    for seed in range(6):
        players = [player(strong, seed), player(weak, seed)]
        end = play(*(players[::-1] if seed % 2 else players))[-1]
        wins += end.outcome().winner == 1 + seed % 2
    assert wins >= 4


@pytest.mark.parametrize("level", [1, 1.5, 2, 3, 4, 5])
@pytest.mark.thorough
def test_low_levels_open_in_the_middle_and_keep_their_tiles_together(level):
    central, stray = placement(level, games=15)
    assert (central >= 0.8, stray <= 0.03) == (True, True)


def test_a_level_is_any_number_from_1_to_8():
    assert [repr(s5.Engine(level)) for level in (3.0, 1.25)] == [
        "s5.Engine(level=3)",
        "s5.Engine(level=1.25)",
    ]
    assert s5.match(1.25, 2.0, games=0).names == ("Level 1.25", "Level 2")
    for wrong in (0.99, 8.01, float("nan"), True, "3"):
        with pytest.raises(ValueError, match="from 1 to 8"):
            s5.Engine(wrong)


@pytest.fixture(scope="module")
def tense():
    positions = [p for seed in range(8) for p in play(player(1, seed), player(1, seed))[:-1]]
    found = [p for p in positions if p.winning_moves("cross") or p.winning_moves("ring")]
    assert len(found) > 10
    return found


@pytest.mark.parametrize("level", [*range(2, 9), 2.5, 7.5])
def test_from_level_2_on_wins_are_taken_and_threats_stopped(level, tense):
    def loses_at_once(position, move):
        after = position.play(move)
        return bool(after.winning_moves() or (after.outcome() and after.outcome().winner is after.turn))

    for position in tense:
        move = s5.Engine(level, 1).best_move(position, nodes=1)
        if position.winning_moves():
            assert move in position.winning_moves()
        elif loses_at_once(position, move):
            assert all(loses_at_once(position, other) for other in position.legal_moves())


@pytest.mark.parametrize("level", [*range(1, 9), 1.3, 2.5, 5.5])
def test_games_vary_but_a_seed_repeats_them(level):
    position = s5.Position().play("e5-f5")
    moves = [player(level, seed)(position) for seed in range(12)]
    assert len(set(moves)) > 1
    copy = pickle.loads(pickle.dumps(s5.Engine(level, seed=3)))
    assert copy.best_move(position, nodes=8000) == moves[3]


@pytest.mark.parametrize("rules", [(3, 3, 45, 3), (3, 12, 20, 5), (12, 12, 12, 4), (9, 9, 1, 5)])
@pytest.mark.parametrize("level", [1, 3, 5, 7])
def test_every_level_plays_under_other_rules(level, rules):
    assert play(player(level, 1), player(level + 1, 1), s5.Rules(*rules))[-1].outcome()


def test_level_8_plays_a_tiny_game_perfectly():
    for seed in range(5):
        assert play(player(2, seed), player(8, seed), s5.Rules(3, 3, line=3))[-1].outcome().result == "0-1"
