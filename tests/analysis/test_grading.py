import _thread
import math
from pathlib import Path

import pytest

import stack5_widget as s5
from stack5_widget.analysis import match_game
from stack5_widget.players.in_process import LevelPlayer
from tests.players.bots import CAREFUL, FIRST, notebook, running_in, write_bot

SMALL = s5.Rules(5, 5, line=4, tiles=12)
SCORES = ["score", "low", "high"]


def grade(folder, against=1, games=2, **options):
    return s5.grade(folder, against, games, **{"seconds": 30, "rules": SMALL, "progress": False, **options})


def test_scores_are_those_of_a_match_whoever_else_has_handed_in(tmp_path):
    bot = s5.Bot(write_bot(tmp_path / "team", CAREFUL))
    alone = grade(tmp_path, [1, 2.5], 6, seed=3).loc["team"]
    (tmp_path / "early.ipynb").write_text(notebook("%matplotlib inline", CAREFUL, "input()"))
    frame = grade(tmp_path, [2.5, 1], 6, seed=3)
    matches = {n: s5.match(bot, n, 6, seed=3, rules=SMALL, progress=False) for n in (1, 2.5)}
    assert (frame.index.name, list(frame.index), frame.attrs) == (
        "player",
        ["early", "team"],
        {"complete": True},
    )
    for row in (alone, frame.loc["early"], frame.loc["team"]):
        for level, match in matches.items():
            assert tuple(row[[f"{column}_{level}" for column in SCORES]]) == match.score
        assert row.low < row.score == pytest.approx((row["score_1"] + row["score_2.5"]) / 2)
        assert (row.games, row.failures, row.reason, row.failure) == (12, 0, "", None)
        assert 0 < row.mean_seconds <= row.max_seconds
    assert running_in(tmp_path) == []


def test_every_submission_has_a_row_with_its_failure(tmp_path):
    write_bot(tmp_path / "broken", "print('starting')\nimport not_installed")
    write_bot(tmp_path / "rings", "def bot(p):\n    return p.legal_moves()[0 // (2 - p.turn.value)]")
    (tmp_path / "empty").mkdir()
    (tmp_path / "cut.ipynb").write_text("{")
    (tmp_path / "sound.py").write_text("import shared\n" + FIRST)
    (tmp_path / "shared.py").touch()
    frame = grade(tmp_path)
    assert frame["failures"].to_dict() == {"broken": 2, "cut": 2, "empty": 2, "rings": 1, "sound": 0}
    assert [reason[:15] for reason in frame["reason"]] == [
        *("ModuleNotFoundE", "cut.ipynb is da", "it has no bot.p", "ZeroDivisionErr", ""),
    ]
    broken, rings = frame.loc["broken"], frame.loc["rings"]
    assert (broken.score, broken.games, math.isnan(broken.mean_seconds)) == (0, 2, True)
    assert (broken.failure.output, "import not_installed" in broken.failure.traceback) == ("starting\n", True)
    assert (rings.failure.position.turn, Path(rings.file)) == (s5.Side.RING, tmp_path / "rings" / "bot.py")


def test_the_clock_binds_only_the_submission_and_a_late_move_counts_in_full(tmp_path, monkeypatch):
    limits, move = set(), LevelPlayer.move
    monkeypatch.setattr(LevelPlayer, "move", lambda *given: limits.add(given[2]) or move(*given))
    write_bot(tmp_path / "slow", "def bot(p):\n    while True: pass")
    row = grade(tmp_path, seconds=0.2).loc["slow"]
    assert (row.failures, row.mean_seconds, row.max_seconds) == (2, 0.2, 0.2)
    assert limits == {(None, 1_000_000)}


def test_an_interrupt_gives_the_finished_rows(tmp_path, monkeypatch):
    play = match_game.play_pairing

    def interrupting(pairing, stop):
        if "b" in pairing.names.values() and pairing.number == 1:
            _thread.interrupt_main()
        return play(pairing, stop)

    monkeypatch.setattr(match_game, "play_pairing", interrupting)
    for name, code in {"a": FIRST, "b": "def bot(p):\n    while True: pass", "c": FIRST}.items():
        write_bot(tmp_path / name, code)
    with pytest.warns(UserWarning, match="Interrupted: 1 of 3"):
        frame = grade(tmp_path)
    assert (list(frame.index), frame.attrs, running_in(tmp_path)) == (["a"], {"complete": False}, [])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "holds no submissions"),
        ({"folder": "nowhere"}, "no folder nowhere"),
        ({"folder": print}, "folder must be"),
        *(({"against": wrong}, "against must be") for wrong in ([], [1, 9], "12", None, print)),
        ({"games": 0}, "games"),
        ({"seconds": None}, "seconds"),
        ({"seed": None}, "seed"),
        ({"nodes": 0}, "nodes"),
        ({"rules": (9, 9)}, "Rules"),
    ],
)
def test_bad_input_is_named(tmp_path, options, words):
    with pytest.raises((TypeError, ValueError, OSError), match=words):
        grade(**{"folder": tmp_path, **options})


def test_no_misnamed_hand_in_goes_unmentioned(tmp_path):
    for name in ("team-b.pdf", "team-c.py.txt", "team-d.ipynb.json"):
        (tmp_path / name).write_text(FIRST)
    with pytest.warns(UserWarning, match=r"team-b\.pdf is left out"):
        grades = grade(tmp_path)
    assert grades["failures"].to_dict() == {"team-c.py": 2, "team-d.ipynb": 2}
