from random import Random

import stack5_widget as s5
from stack5_widget.engine.solver import can_force_win


def test_forcing_agrees_with_the_solver_for_either_side():
    random, verdicts = Random(1), set()
    for _ in range(30):
        position = s5.Position(s5.Rules(5, 4, 12, 4))
        while not position.outcome():
            for plies in (1, 2, 3, 4):
                verdicts.add(result := s5.solve(position, plies).result)
                assert can_force_win(position, position.turn, plies) == (result == "win")
                assert can_force_win(position, position.turn.other, plies) == (result == "loss")
            position = position.play(random.choice(position.legal_moves()))
    assert {"win", "loss", None} <= verdicts
