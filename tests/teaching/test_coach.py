import json
from pathlib import Path
from random import Random
from threading import Event

import pytest

import stack5_widget as s5
from stack5_widget import engine
from stack5_widget.picture import Mark
from stack5_widget.teaching import threats, warning

SMALL = s5.Position(s5.Rules(6, 6))
OPEN_FOUR = SMALL.play("b2-b3", "c2-c3", "d4-d3", "e4-e3")
TWINS = s5.Position(s5.Rules(5, 5)).play("a2-a3", "b2-b3", "c2-c3", "d2-d3")
BEFORE_FORK = SMALL.play("b5-b4", "a5-a6", "c5-c6", "e1-f1", "e2-d2", "e3-f3", "a1-b1")
TACTICS = (Path(__file__).parents[1] / "vectors" / "tactics.jsonl").read_text().splitlines()


@pytest.fixture
def cold(monkeypatch):
    monkeypatch.setattr(engine, "is_ready", lambda: False)
    monkeypatch.delattr(engine, "solve")


@pytest.fixture
def warm():
    engine.warm_up()


def test_threats_of_both_sides_are_marked():
    assert threats(s5.Position()) == []
    assert set(threats(TWINS)) == {Mark.parse("green e2"), Mark.parse("red e3")}


@pytest.mark.usefixtures("cold")
def test_the_plainest_losses_need_no_search():
    assert warning(TWINS, "e2-e3").text.endswith("so it loses. And you could have won right now.")
    assert warning(TWINS, "e2-e1") is None
    told = warning(OPEN_FOUR, "a3-a4", "de")
    assert told.text == "Vorsicht! Dann hat Ring gleich fünf in einer Reihe und gewinnt."
    assert told.scene.marks == (Mark.parse("red f3"),)
    assert told.scene.ghosts[0].ring == (5, 2)
    assert told.frames[-1].lines
    assert warning(OPEN_FOUR, "c3-d3") is None


@pytest.mark.usefixtures("warm")
def test_in_a_lost_position_only_the_quickest_losses_get_a_warning():
    lost = SMALL.play("b5-b4", "a5-a6", "c5-c6", "e1-f1", "e2-d2", "e3-f3", "e5-f5")
    lengths = engine.solve_moves(lost, 2)
    assert set(lengths.values()) == {-1, -2}
    assert [move for move in lengths if warning(lost, move)] == [m for m in lengths if lengths[m] == -1]


@pytest.mark.usefixtures("warm")
def test_a_double_threat_is_foreseen():
    told = warning(BEFORE_FORK, "c1-d1")
    assert told.scene.ghosts[0].cross == s5.Cell.parse("e5")
    assert "Crosses win in 2 moves" in told.text
    assert len(told.frames) == 4


@pytest.mark.usefixtures("warm")
@pytest.mark.parametrize("line", TACTICS[::15])
def test_the_coach_warns_exactly_when_a_move_loses_sooner_than_it_must(line):
    position = s5.Position().play(*json.loads(line)["moves"].split()[:-1])
    lengths = engine.solve_moves(position, 4)
    for move in Random(1).sample(sorted(lengths), 4):
        told = warning(position, move)
        if lengths[move] < 0:
            assert bool(told) == any(other >= 0 or other < lengths[move] for other in lengths.values())
        if told:
            end = position.play(*(tile[:2] for tile in told.frames[-1].tiles[position.ply :]))
            assert end.outcome().winner is position.turn.other


@pytest.mark.usefixtures("warm")
def test_a_warning_can_be_stopped():
    stop = Event()
    stop.set()
    with pytest.raises(engine.Stopped):
        warning(BEFORE_FORK, "c1-d1", stop=stop)
