import random
from statistics import mean

import pytest

import stack5_widget as s5
from stack5_widget.teaching import Attempt, Progress
from stack5_widget.teaching.progress.entries import now
from stack5_widget.teaching.progress.practice import FIRST_RATING, REPEAT_GAP, next_puzzle, ratings

PUZZLES = s5.load_puzzles() + s5.load_puzzles(defence=True)


def play(progress, puzzle, *, right):
    for correct in [True] if right else [False, True]:
        progress.attempts.append(
            Attempt(puzzle.id, puzzle.topic, None, "a1-a2", correct, correct, 0, "", now())
        )


@pytest.mark.parametrize("skill", [600, 900, 1400])
def test_the_rating_finds_a_simulated_learners_skill(skill):
    progress, chance, outcomes = Progress(), random.Random(skill), []
    for _ in range(90):
        puzzle = next_puzzle(progress, PUZZLES, 1, may_repeat=False)
        outcomes.append(chance.random() < 1 / (1 + 10 ** ((puzzle.rating - skill) / 400)))
        play(progress, puzzle, right=outcomes[-1])
    assert abs(mean(ratings(progress)[-30:]) - skill) < 130
    assert 0.55 < mean(outcomes[30:]) < 0.85


def test_a_missed_puzzle_comes_back_until_it_goes_right_and_is_rated_once():
    progress, served = Progress(), []
    for _ in range(4 * REPEAT_GAP):
        served.append(puzzle := next_puzzle(progress, PUZZLES, 1, may_repeat=True))
        play(progress, puzzle, right=puzzle != PUZZLES[0] or served.count(puzzle) == 3)
    assert [n for n, puzzle in enumerate(served) if puzzle == PUZZLES[0]] == [
        0,
        REPEAT_GAP + 1,
        2 * REPEAT_GAP + 2,
    ]
    history = ratings(progress)
    assert (len(history), history[0], history[1] < FIRST_RATING) == (len(set(served)) + 1, FIRST_RATING, True)


def test_a_small_set_goes_round():
    progress, served = Progress(), []
    for _ in range(7):
        served.append(puzzle := next_puzzle(progress, PUZZLES[:3], 1, may_repeat=True))
        play(progress, puzzle, right=True)
    assert (set(served[:3]), served[3:]) == (set(PUZZLES[:3]), served[:4])
