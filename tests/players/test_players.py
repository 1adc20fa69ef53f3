from functools import partial
from threading import Event

import pytest

import stack5_widget as s5
from stack5_widget.players import Limit, PlayerFault, as_player
from stack5_widget.runtime.scheduler import Stopped, finish

START = s5.Position().play("e5-f5")


def nth(position, number=0):
    return position.legal_moves()[number]


class Contrary(s5.Engine):
    def __call__(self, position):
        return nth(position, -1)


@pytest.mark.parametrize(
    ("given", "name", "level", "move"),
    [
        (4, "Level 4", 4, lambda: s5.Engine(4, seed=1).best_move(START, nodes=500)),
        (s5.Engine(2, seed=5), "Level 2", 2, lambda: s5.Engine(2, seed=5)(START)),
        (type("Mine", (s5.Engine,), {})(2, 5), "Level 2", 2, lambda: s5.Engine(2, seed=5)(START)),
        (nth, "nth", None, lambda: nth(START)),
        (partial(nth, number=3), "nth", None, lambda: nth(START, 3)),
        (lambda position: "a1-a2", "Bot", None, lambda: s5.Move.parse("a1-a2")),
        (Contrary(), "Contrary", None, lambda: nth(START, -1)),
    ],
)
def test_every_kind_has_a_name_and_a_move_that_can_be_stopped(given, name, level, move):
    player = as_player(given, seed=1)
    assert (player.name, player.level) == (name, level)
    assert finish(player.move(START, Limit(nodes=500), None)) == move()
    (stop := Event()).set()
    with pytest.raises(Stopped):
        finish(player.move(START, Limit(), stop), stop)
    player.close()


def test_an_illegal_move_is_the_players_own_fault():
    with pytest.raises(PlayerFault) as raised:
        finish(as_player(lambda position: "f5-e5").move(START, Limit(), None))
    assert isinstance(raised.value.__cause__, s5.IllegalMoveError)
