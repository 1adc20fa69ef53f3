import subprocess
import sys

import pytest
from pettingzoo.test import api_test, render_test, seed_test

import stack5_widget as s5
from stack5_widget.environment import env
from tests.widget.remote import FOUR_EACH


@pytest.mark.filterwarnings("ignore::UserWarning")  # it would rather see no dict, but for its own games
@pytest.mark.parametrize("rules", [s5.Rules(), s5.Rules(4, 3, 9, 3)])
def test_it_passes_pettingzoos_own_tests(rules):
    api_test(env(rules=rules), num_cycles=300)
    seed_test(lambda: env(rules=rules))
    render_test(lambda render_mode: env(s5.Rules(3, 3, 2, 3), render_mode))


@pytest.mark.parametrize(
    ("rules", "moves", "rewards"),
    [
        (s5.Rules(), [*FOUR_EACH, "e1-f1"], [1, -1]),
        (s5.Rules(), [*FOUR_EACH, "a9-a8", "e1-f1"], [1, -1]),  # rings make five for crosses
        (s5.Rules(tiles=1), ["a1-a2"], [0, 0]),
        (s5.Rules(), ["a1-a2", "a1-a2"], [0, -1]),
    ],
)
def test_rewards(rules, moves, rewards):
    (game := env(rules)).reset()
    actions, got = (rules.all_moves().index(s5.Move.parse(move)) for move in moves), {}
    for agent in game.agent_iter():
        seen, got[agent], terminated, truncated, _ = game.last()
        if not (terminated or truncated):
            assert (seen["observation"] == game.unwrapped.position.planes()).all()
            assert (seen["action_mask"] == game.unwrapped.position.legal_mask()).all()
        game.step(None if terminated or truncated else next(actions))
    assert [got["player_0"], got["player_1"]] == rewards


def test_without_pettingzoo_the_error_names_the_extra():
    code = "import sys; sys.modules['pettingzoo'] = None; import stack5_widget.environment"
    assert (
        "`pettingzoo` extra"
        in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    )
