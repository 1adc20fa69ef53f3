import _thread
import asyncio
import math
import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from random import Random

import psutil
import pytest

import stack5_widget as s5
from stack5_widget.analysis import match_game as pairing
from stack5_widget.collection.estimates import paired_score, share
from stack5_widget.runtime import parallel

SMALL = s5.Rules(6, 6, 20, 4)
QUICK = {"rules": SMALL, "seed": 7, "nodes": 500, "progress": False}


def first_move(position):
    return str(position.legal_moves()[0])


def cancelled():
    raise asyncio.CancelledError


class Dicer:
    def __init__(self):
        self.random = Random(3)

    def __call__(self, position):
        return self.random.choice(position.legal_moves())


def test_games_come_in_pairs_with_sides_swapped(tmp_path):
    match = s5.match(2, first_move, games=7, **QUICK)
    assert [game.tags["Crosses"] for game in match] == (["Level 2", "first_move"] * 4)[:7]
    openings = [tuple(game.moves[:2]) for game in match]
    assert openings[0:6:2] == openings[1::2]
    assert len(set(openings)) == 4
    assert all(game.position.outcome() for game in match)
    table = s5.results(match).loc["Level 2"]
    assert (match.wins, match.draws, match.losses) == (table.wins, table.draws, table.losses)
    assert match.to_frame()["points"].mean() == pytest.approx(match.score.value)
    match.save(tmp_path / "match.s5")
    assert list(s5.read_games(tmp_path / "match.s5")) == match.games


def test_the_seed_decides_the_games():
    unseeded = s5.match(1, s5.Engine(1), games=4, rules=SMALL, opening_plies=0)
    assert unseeded.names == ("Level 1 A", "Level 1 B")
    assert len({tuple(game.moves) for game in unseeded}) == 4
    assert s5.match(1, 1, games=4, rules=SMALL, opening_plies=0, seed=unseeded.seed) == unseeded
    assert (
        s5.match(1, 1, games=4, rules=SMALL, opening_plies=0, seed=unseeded.seed + 1).games != unseeded.games
    )


def test_a_bot_with_state_plays_the_same_on_any_number_of_threads():
    with ThreadPoolExecutor(1) as one, ThreadPoolExecutor(4) as four:
        assert s5.match(Dicer(), 1, 8, one, **QUICK) == s5.match(Dicer(), 1, 8, four, **QUICK)


def test_spawned_processes_give_the_same_games():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert s5.match(2, 1, 4, pool, **QUICK) == s5.match(2, 1, 4, **QUICK)
        with pytest.raises(TypeError, match="Bot cannot be sent"):
            s5.match(lambda position: "a1-a2", 1, 2, pool)


def test_a_long_match_gives_the_same_games_in_processes_and_ends_them(monkeypatch):
    workers = []
    on_executor = parallel._on_executor

    def watched(*arguments, **options):
        on_executor(*arguments, **options)
        workers.extend(getattr(arguments[-1], "_processes", ()))

    monkeypatch.setattr(parallel, "_on_executor", watched)
    monkeypatch.setattr(parallel, "cores", lambda: 2)
    monkeypatch.setattr(pairing, "_LONG_MATCH", 12)
    with ThreadPoolExecutor(1) as one:
        assert s5.match(2, 1, 12, **QUICK) == s5.match(2, 1, 12, one, **QUICK)
    assert [psutil.pid_exists(worker) for worker in workers] == [False, False]


def test_a_match_without_threads_gives_the_same_games(scheduling):
    with ThreadPoolExecutor(1) as one:
        assert s5.match(2, 4, 4, **QUICK) == s5.match(2, 4, 4, one, **QUICK)


@pytest.mark.thorough
def test_dask_gives_the_same_matches_and_reviews(tmp_path):
    from distributed import Client, LocalCluster

    bot = lambda position: position.legal_moves()[-1]  # noqa: E731
    local = [s5.match(8, 4, 4, **QUICK), s5.match(bot, 3, 4, **QUICK)]
    loopback = {"host": "127.0.0.1", "scheduler_port": 0}
    no_dashboard = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, local_directory=tmp_path, **loopback, **no_dashboard
        ) as cluster,
        Client(cluster) as client,
    ):
        assert s5.match(8, 4, 4, client.get_executor(), **QUICK) == local[0]
        assert s5.match(bot, 3, 4, client, **QUICK) == local[1]
        reviews = s5.review_games(local[1], client, nodes=500)
    assert reviews == s5.review_games(local[1], nodes=500)


def test_a_script_needs_no_main_guard_and_low_levels_no_heavy_import(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys, stack5_widget as s5\n"
        "match = s5.match(1, lambda p: p.legal_moves()[0], games=2)\n"
        "s5.openings(match).at()\n"
        "heavy = {'stack5_widget.engine.kernel.compiler', 'pandas', 'matplotlib', 'ipywidgets'}\n"
        "print(len(match), *heavy & set(sys.modules))\n"
    )
    assert subprocess.run([sys.executable, script], capture_output=True, text=True).stdout == "2\n"


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (lambda position: 1 / 0, "ZeroDivisionError: division by zero"),
        (lambda position: "a1-c3", "not neighbours"),
        (lambda position: None, "None is not a move"),
        (lambda position: cancelled(), "CancelledError"),
        (lambda position: sys.exit('<b>"bye"}\n'), 'SystemExit: <b>"bye"}'),
    ],
)
def test_a_faulty_bot_forfeits_with_the_reason_kept(bot, reason):
    match = s5.match(bot, 1, games=2, **QUICK)
    assert [game.result for game in match] == ["0-1", "1-0"]
    assert [(game, player) for game, player, _ in match.forfeits] == [(1, "Bot"), (2, "Bot")]
    assert reason in match.forfeits[0].reason
    assert reason in s5.parse_game(str(match.games[1])).tags["Forfeit"]
    assert set(match.to_frame()["ending"]) == {"forfeit"}
    assert "<b>" not in match._repr_html_()


def test_a_clean_sweep_has_one_finite_bound():
    sweep = s5.match(first_move, lambda position: None, games=40, **QUICK)
    assert 200 < sweep.elo.low < sweep.elo.value == sweep.elo.high == math.inf
    assert "+∞" in repr(sweep)
    swept = s5.match(lambda position: None, first_move, games=40, **QUICK)
    assert tuple(swept.elo) == pytest.approx((-math.inf, -math.inf, -sweep.elo.low))


def test_all_draws_do_not_claim_certainty():
    elo = s5.match(1, 1, games=10, rules=s5.Rules(tiles=3)).elo
    assert -300 < elo.low < elo.value == 0 < elo.high < 300


@pytest.mark.parametrize(("win", "draw", "tied"), [(0.4, 0.2, False), (0.9, 0.05, False), (0.6, 0.1, True)])
def test_intervals_hold_the_truth_19_times_in_20(win, draw, tied):
    random, scores, shares = Random(1), 0, 0
    for _ in range(400):
        points = random.choices((1, 0.5, 0), (win, draw, 1 - win - draw), k=60)
        score = paired_score([(a, a if tied else b) for a, b in zip(points[::2], points[1::2], strict=True)])
        scores += score.low <= win + draw / 2 <= score.high
        wins = share(points.count(1), 60)
        shares += wins.low <= win <= wins.high
    assert min(scores, shares) >= 0.92 * 400


def test_an_interruption_keeps_the_finished_games():
    starts, released = [], threading.Event()

    def interrupting(position):
        if position.ply < 4:
            starts.append(position)
            if len(starts) == 4:
                _thread.interrupt_main()
                released.wait(30)
        return first_move(position)

    with ThreadPoolExecutor(1) as pool:
        match = s5.match(interrupting, 1, 50, pool, names=("first_move", "Level 1"), **QUICK)
        released.set()
    assert (match.complete, match.games) == (False, s5.match(first_move, 1, 3, **QUICK).games)
    assert "Incomplete" in repr(match)
    assert len(starts) == 4


def test_no_games():
    match = s5.match(1, 2, games=0)
    assert (match.complete, match.to_frame().empty, match.elo.low) == (True, True, -math.inf)
    assert "0 won" in match._repr_html_()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"a": 9}, "level"),
        ({"a": "three"}, "A player is"),
        ({"games": -1}, "games"),
        ({"nodes": 0}, "nodes"),
        ({"executor": 4}, "executor"),
        ({"names": "AB"}, "two names"),
        ({"rules": (9, 9)}, "Rules"),
    ],
)
def test_bad_input_is_named(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        s5.match(**{"a": 1, "b": 1, "games": 2, **options})


def test_a_match_speaks_german():
    lines = repr(s5.match(lambda position: None, 1, games=2, lang="de", **QUICK)).splitlines()
    assert lines[0] == "Bot gegen Stufe 1: 0 gewonnen, 0 unentschieden, 2 verloren"
    assert (" bis " in lines[1], lines[3].startswith("Partie 1, Bot")) == (True, True)
