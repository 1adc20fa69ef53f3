import _thread
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import stack5_widget as s5
from stack5_widget import engine
from stack5_widget.engine.backends import memory, workers

START = s5.Position()
MIDDLE = START.play("e5-f5", "e4-d4", "c6-c5", "f6-g6")
FOUR = START.play("a1-a2", "i9-i8", "b1-b2", "g9-g8", "c1-c2", "e9-e8", "d1-d2", "a9-a8")
OVER = FOUR.play("e1-f1")

ENDLESS = {
    "move": lambda stop: s5.Engine(8, threads=2).best_move(MIDDLE, seconds=3600, stop=stop),
    "analyse": lambda stop: s5.Engine().analyse(MIDDLE, nodes=10**12, stop=stop),
    "solve": lambda stop: s5.solve(START, nodes=10**14, stop=stop),
    "solve_moves": lambda stop: engine.solve_moves(START, 20, stop=stop, nodes=10**14),
    "perft": lambda stop: s5.perft(START, 5, threads=2, stop=stop),
    "playouts": lambda stop: s5.playouts(START, 10**9, stop=stop),
}


def nothing_is_left_running():
    return not memory._borrowed and not any("stack5-engine" in t.name for t in threading.enumerate())


@pytest.fixture
def in_the_kernel(monkeypatch):
    """Calls what it is given once a task's search is under way, and notes that it did."""
    awaiting, calls = workers.awaiting, []

    def when_there(act):
        def watched(tasks, deadline):
            for step, rest in enumerate(awaiting(tasks, deadline)):
                if step == 2 and not calls:  # the task has outlasted two waits
                    calls.append(act())
                yield rest

        monkeypatch.setattr(workers, "awaiting", watched)
        return calls

    return when_there


@pytest.mark.parametrize("name", ENDLESS)
def test_stop_ends_it(name, in_the_kernel):
    stop = threading.Event()
    calls = in_the_kernel(stop.set)
    with pytest.raises(engine.Stopped):
        ENDLESS[name](stop)
    assert calls
    assert nothing_is_left_running()


@pytest.mark.parametrize("name", ENDLESS)
def test_an_interrupt_ends_it(name, in_the_kernel):
    in_the_kernel(_thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[name](None)
    assert nothing_is_left_running()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: s5.Engine(9), "level must be a number from 1 to 8"),
        (lambda: s5.Engine(threads=0), "threads must"),
        (lambda: s5.Engine(seed="a"), "seed must"),
        (lambda: s5.Engine(1).best_move(OVER), "game is over"),
        (lambda: s5.Engine(8).best_move(OVER), "game is over"),
        (lambda: s5.Engine().analyse(OVER), "game is over"),
        (lambda: s5.solve(OVER), "game is over"),
        (lambda: s5.playouts(OVER, 1), "game is over"),
        (lambda: s5.Engine(1).best_move(START, seconds=-1), "seconds must"),
        (lambda: s5.Engine().analyse(START, seconds=float("nan")), "seconds must"),
        (lambda: s5.Engine().analyse(START, seconds=float("inf")), "seconds must"),
        (lambda: s5.Engine().best_move(START, nodes=-1), "nodes must"),
        (lambda: s5.Engine().analyse(START, lines=0), "lines must"),
        (lambda: s5.Engine().analyse(START, moves=[]), "at least one move"),
        (lambda: s5.Engine().analyse(MIDDLE, moves=["e5-f5"]), "squarely"),
        (lambda: s5.solve(START, plies=-1), "plies must"),
        (lambda: s5.solve(START, nodes=1000), "budget of 1,000 nodes"),
        (lambda: s5.perft(START, -1), "depth must"),
        (lambda: s5.perft(START, 9), "smaller depth"),
        (lambda: s5.playouts(START, 10**12), "games must"),
    ],
)
def test_bad_requests_name_their_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_game_is_not_a_position():
    with pytest.raises(TypeError, match="Expected a Position"):
        s5.solve("e5-f5")


def test_counts_at_the_edges():
    assert (s5.perft(OVER, 0), s5.perft(OVER, 1), s5.perft(OVER, 3)) == (1, 0, 0)
    assert s5.perft(s5.Position(s5.Rules(tiles=2)), 3) == 0
    assert s5.playouts(START, 0) == (0, 0, 0)


def test_a_seed_gives_one_tally_on_any_number_of_threads():
    tally = s5.playouts(START, 100_001, seed=1)
    assert tally == s5.playouts(START, 100_001, seed=1, threads=3) != s5.playouts(START, 100_001, seed=2)
    assert [count / tally.games for count in tally] == pytest.approx([0.387, 0.389, 0.224], abs=0.006)


def test_node_limits_are_reproducible_while_others_search():
    def analyse(number):
        return s5.Engine(threads=1 + number % 3).analyse((MIDDLE, START)[number % 2], nodes=60_000)

    alone = [analyse(0), analyse(1)]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(analyse, range(12))) == alone * 6
    assert 60_000 <= alone[0].nodes < 60_100


def test_searches_share_one_table_of_64_megabytes():
    with memory.borrow_table(10**9, None) as one, memory.borrow_table(100, None) as other:
        one[:] = 1
        assert one.base is other.base
        assert one.base.nbytes == 64 << 20
        assert not other.any()


def test_only_a_long_search_waits_for_room_in_the_table_and_can_be_stopped_meanwhile():
    stop = threading.Event()
    parts = [memory.borrow_table(10**9, None) for _ in range(3)]
    with parts[0], parts[1], parts[2]:
        assert MIDDLE.is_legal(s5.Engine(7).best_move(MIDDLE))
        assert MIDDLE.is_legal(s5.Engine(8).best_move(MIDDLE, seconds=0.01))
        threading.Timer(0.05, stop.set).start()
        with pytest.raises(engine.Stopped):
            s5.Engine().analyse(MIDDLE, nodes=10**9, stop=stop)


def test_timed_searches_on_several_threads_give_legal_lines():
    analysis = s5.Engine(threads=3).analyse(MIDDLE, seconds=0.05)
    assert len({line.move for line in analysis.lines}) == 3
    assert all(MIDDLE.play(*line.pv) for line in analysis.lines)


def test_lines_come_best_first_and_keep_proofs_apart():
    lines = s5.Engine(1).analyse(FOUR, nodes=20_000, lines=None).lines
    assert [line.chance for line in lines] == sorted((line.chance for line in lines), reverse=True)
    assert {line.move for line in lines if line.plies == 1 and line.proven == "win"} == set(
        FOUR.winning_moves()
    )
    assert all(0 < line.chance < 1 and line.plies is None for line in lines if not line.proven)


def test_the_root_can_be_restricted():
    lines = s5.Engine().analyse(MIDDLE, nodes=2000, moves=["a1-a2", "A1 - A2", "h8-h9"]).lines
    assert sorted(str(line.move) for line in lines) == ["a1-a2", "h8-h9"]
    assert len(s5.Engine().analyse(MIDDLE, nodes=1, moves="a1-a2").lines) == 1


def test_an_analysis_shows_itself():
    analysis = s5.Engine().analyse(FOUR, nodes=1000, lines=1)
    assert "proven win in 1 ply" in repr(analysis)
    assert str(analysis.lines[0].move) in analysis._repr_html_()
    assert analysis.to_frame().loc[0, ["chance", "proven", "plies"]].tolist() == [1.0, "win", 1]
    assert pickle.loads(pickle.dumps(analysis)) == analysis


def test_a_loss_has_a_line_but_no_winning_moves():
    solution = s5.solve(s5.Position(s5.Rules(3, 3, line=3)))
    assert (solution.result, solution.plies, solution.moves, len(solution.line)) == ("loss", None, (), 6)


def test_nothing_within_the_plies_is_not_a_draw():
    assert s5.solve(MIDDLE, plies=3) == engine.Solution(None)
    assert s5.solve(s5.Position(s5.Rules(4, 4, 8, 4))).result == "draw"
