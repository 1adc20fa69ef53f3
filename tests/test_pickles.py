import pickle
from pathlib import Path

import pytest

import stack5_widget as s5

HERE = Path(__file__).parent


@pytest.mark.parametrize("release", [1, 2])
def test_pickles_of_each_release_load(release):
    position, game, engine = pickle.loads((HERE / f"release-{release}.pickle").read_bytes())
    assert position == s5.Position(s5.Rules(7, 7)).play("d4-e4", "d5-e5", "d4-d5")
    assert position.legal_moves() == s5.Position(position.rules).play(*position.moves).legal_moves()
    assert game == next(s5.read_games(HERE / "records" / "format-1.s5"))
    assert engine(position) == s5.Engine(2, seed=7)(position)
