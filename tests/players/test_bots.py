import os
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import stack5_widget as s5
from stack5_widget.players import bot_process
from stack5_widget.records.facts import ending_of
from tests.players.bots import CAREFUL, FIRST, running_in, write_bot
from tests.widget.remote import Remote

SMALL = s5.Rules(4, 4, line=4, tiles=8)
ONCE = """
import ctypes, os, sys, time, pathlib
def bot(position):
    if print("so far", end="") or position.turn.value == 1:
        {}
    return position.legal_moves()[0]
"""


def match(bot, other=1, games=2, **options):
    return s5.match(bot, other, games, seed=1, rules=SMALL, progress=False, **options)


@pytest.mark.parametrize(
    ("accident", "cause", "ending"),
    [
        ("while True: pass", "No move within 1 s", "time"),
        ("time.sleep(999)", "No move within 1 s", "time"),
        ("sum(range(10**15))", "No move within 1 s", "time"),
        ("sys.exit(3)", "SystemExit: 3", "forfeit"),
        ("os._exit(7)", "exited with code 7", "forfeit"),
        ("ctypes.string_at(0)", "crashed: Segmentation fault", "forfeit"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt", "forfeit"),
        ("position.play('z9')", "InvalidMoveError", "forfeit"),
        ("input('Move? ')", "waited for input", "forfeit"),
        ("hoard = [b'x' * 2**20 for _ in range(300)]; time.sleep(999)", "more than 150 MB", "forfeit"),
    ],
)
def test_an_accident_costs_that_game_alone_and_says_where(tmp_path, accident, cause, ending):
    bot = s5.Bot(write_bot(tmp_path / "tëam", ONCE.format(accident)), megabytes=150)
    played = match(bot, seconds=1 if ending == "time" else 30)
    ((game, player, reason),) = played.forfeits
    assert (game, player, played.complete, ending_of(played.games[0])) == (1, "tëam", True, ending)
    assert cause in reason
    assert reason.endswith("(bot.py, line 4)")
    failure = played.forfeits[0]
    assert (failure.output.startswith("so far"), failure.position) == (True, played.games[0].position)
    frame = f'  File "{tmp_path / "tëam" / "bot.py"}", line 4, in bot'
    assert failure.traceback.splitlines()[1:3] == [frame, f"    {accident}"]
    assert "bot_host" not in failure.traceback
    assert s5.parse_game(str(played.games[0])).tags["Forfeit"] == reason
    assert played.games[1].position.outcome()
    assert running_in(tmp_path) == []


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("import helper", "ZeroDivisionError: division by zero (helper.py, line 2)"),
        (
            "\n#\nimport not_installed",
            "ModuleNotFoundError: No module named 'not_installed' (bot.py, line 2)",
        ),
        ("x = 1\ndef bot(:", "SyntaxError: invalid syntax (bot.py, line 2)"),
        ("x = 1", "bot.py has no function called bot"),
        ("x = 1\ndef bot(p): pass", "(bot.py, line 2)"),
    ],
)
def test_a_bot_that_cannot_play_at_all_forfeits_each_game(tmp_path, code, reason):
    played = match(s5.Bot(write_bot(tmp_path / "a", code, helper="#\n1 / 0")))
    assert [forfeit.reason[-len(reason) :] for forfeit in played.forfeits] == [reason] * 2


def test_a_start_that_hangs_is_waited_for_once(tmp_path, monkeypatch):
    monkeypatch.setattr(bot_process, "START_SECONDS", 2)
    played = match(
        s5.Bot(write_bot(tmp_path / "a", "print(file=open('starts', 'a'), flush=True)\nwhile True: pass")),
        games=40,
    )
    assert {forfeit.reason for forfeit in played.forfeits} == {"Not started within 2 s (bot.py, line 2)"}
    assert len((tmp_path / "a" / "starts").read_text()) <= os.cpu_count()


def test_printing_and_a_slow_start_cost_nothing_and_times_are_recorded(tmp_path, capfd):
    code = "import os, time\ntime.sleep(1.2)\ndef bot(p):\n"
    code += "    print('×' * 10**6); os.write(2, b'x' * 10**6)\n"
    played = match(s5.Bot(write_bot(tmp_path / "a", code + "    return p.legal_moves()[0]")), seconds=1)
    assert (played.forfeits, capfd.readouterr()) == ([], ("", ""))
    moves = s5.moves_frame(s5.parse_game(str(played.games[0])))
    assert moves["seconds"].notna().tolist() == [False] * 2 + [True] * (len(moves) - 2)
    assert (moves["seconds"] + moves["clock"]).dropna().between(0.998, 1.002).all()


def test_each_bot_has_its_own_imports_folder_and_name(tmp_path):
    code = "import helper\ndef bot(p):\n    return p.legal_moves()[helper.N * int(open('n').read())]"
    bots = []
    for name, number in (("a", 0), ("b", -1)):
        bots.append(s5.Bot(write_bot(tmp_path / name, code, helper=f"N = {number}", json="1 / 0")))
        (tmp_path / name / "n").write_text("1")
    played = match(*bots, opening_plies=0)
    assert played.names == ("a", "b")
    assert [game.moves[0] for game in played] == [s5.Position(SMALL).legal_moves()[n] for n in (0, -1)]
    assert "helper" not in sys.modules
    assert not list(tmp_path.rglob("__pycache__"))


def test_names_and_refusals(tmp_path, monkeypatch):
    write_bot(tmp_path / "team", smart=FIRST, random=CAREFUL)
    monkeypatch.chdir(tmp_path)
    sources = [
        "team/bot.py:bot",
        "team",
        "team:bot",
        "team/smart.py",
        "team/bot.py:choose",
        "some.module:choose",
    ]
    assert [s5.Bot(each).name for each in sources] == ["team"] * 3 + ["team/smart", "team:choose", "choose"]
    assert s5.Bot("team/random.py")(s5.Position()) in s5.Position().legal_moves()
    with pytest.raises(RuntimeError, match="no function called choose"):
        s5.Bot("team/bot.py:choose")(s5.Position())
    with pytest.raises(FileNotFoundError, match=r"taem.bot\.py"):
        s5.Bot("taem/bot.py:bot")
    with pytest.raises(TypeError, match=r"team-a/bot\.py:bot"):
        s5.Bot(print)


@pytest.mark.thorough
def test_a_seed_gives_the_same_games_on_spawned_processes_and_on_dask(tmp_path):
    from distributed import Client

    bot = pickle.loads(pickle.dumps(s5.Bot(write_bot(tmp_path / "a", CAREFUL))))
    here = match(bot, games=4)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert match(bot, games=4, executor=pool).games == here.games
        assert running_in(tmp_path) == []
    with Client(n_workers=1, threads_per_worker=2, dashboard_address=None) as client:
        assert match(bot, games=4, executor=client).games == here.games
        assert running_in(tmp_path) == []
        (sent,) = match(lambda position: print("hm") or 1 / 0, games=1, executor=client).forfeits
    assert (sent.output, sent.position.ply, "in <lambda>" in sent.traceback) == ("hm\n", 2, True)
    assert here.forfeits == []


def test_a_function_stays_in_our_process_and_forfeits_once_it_returns_late():
    seen = set()

    def slow(position):
        seen.add(os.getpid())
        time.sleep(0.02)
        return position.legal_moves()[0]

    played = match(slow, seconds=0.01)
    assert (seen, played.losses, set(played.to_frame()["ending"])) == ({os.getpid()}, 2, {"time"})
    with pytest.raises(ValueError, match="seconds must be"):
        match(1, seconds=0)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_ending_the_command_leaves_no_process_and_ctrl_c_keeps_the_games(tmp_path, how):
    code = """
    import pathlib, subprocess, sys
    games = 0
    def bot(position):
        global games
        games += position.ply < 4
        if games > 1:
            subprocess.Popen([sys.executable, "-c", "import time; time.sleep(999)"])
            pathlib.Path("hangs").touch()
            while True: pass
        return position.legal_moves()[0]
    """
    command = ["match", write_bot(tmp_path / "a", code), "1", "--games", "999", "-o", tmp_path / "out.s5"]
    with subprocess.Popen(
        [sys.executable, "-m", "stack5_widget", *command], stdout=subprocess.DEVNULL
    ) as process:
        wait_for((tmp_path / "a" / "hangs").exists)
        process.send_signal(how)
    if how == signal.SIGINT:
        assert process.returncode == 130
        assert {bool(game.position.outcome()) for game in s5.read_games(tmp_path / "out.s5")} == {True}
    wait_for(lambda: not running_in(tmp_path))


def test_on_a_board_it_is_stopped_by_an_undo_and_says_why_it_failed(tmp_path):
    code = "def bot(p):\n    while str(p.moves[0]) == 'a1-b1': pass\n    return 1 / (p.ply - 3) and 'i9-i8'"
    board = Remote(s5.play(s5.Bot(write_bot(tmp_path / "a", code)), "cross"))
    board.send("lay", first="a1", second="b1")
    wait_for(lambda: running_in(tmp_path))
    board.do("undo")
    board.lay("e5-f5", "a1-a2")
    assert board.widget.moves == ["e5-f5", "i9-i8", "a1-a2"]
    assert "ZeroDivisionError: division by zero (bot.py, line 3)" in board.notice
    board.widget.close()
    wait_for(lambda: not running_in(tmp_path))


def test_a_bot_sees_only_the_environment_that_python_needs(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADEBOOK_TOKEN", "made-up")
    code = """
    import os
    def bot(position):
        raise ValueError([os.environ.get("GRADEBOOK_TOKEN"), "PATH" in os.environ])
    """
    played = match(s5.Bot(write_bot(tmp_path / "a", code)))
    assert played.forfeits[0].reason.startswith("ValueError: [None, True]")
