import json
import os
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

import stack5_widget as s5
from stack5_widget.cli import main
from stack5_widget.text.errors import UserError
from stack5_widget.tournaments.playing import Referee
from stack5_widget.tournaments.tournament import Tournament
from tests.players.bots import CAREFUL, FIRST, running_in, write_bot
from tests.tournaments.cups import points

SMALL = s5.Rules(5, 5, line=4)


def first(position):
    return position.legal_moves()[0]


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_an_interrupted_run_resumes_to_the_same_games(tmp_path, monkeypatch, system):
    def opened(**options):
        return s5.tournament([1, 1.5, 2, first], system, seed=1, rules=SMALL, **options)

    verdict, left = Referee.verdict, iter(range(3))

    def interrupting(*arguments):
        if next(left, None) is None:
            raise KeyboardInterrupt
        return verdict(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Referee, "verdict", interrupting)
        cup = opened(file=tmp_path / "cup.json").play()
    assert (cup.complete, len(list(cup))) == (False, 3)
    with pytest.raises(ValueError, match="first is a function"):
        s5.tournament(file=tmp_path / "cup.json").play()
    with ThreadPoolExecutor(2) as pool:
        assert list(opened(file=tmp_path / "cup.json").play()) == list(opened().play(pool))
    assert cup.complete


def test_play_leaves_peoples_games_and_waits_for_them():
    cup = s5.tournament({"Team A": None, "Weak": 1, "Strong": 2, "Own": first}, seed=1, rules=SMALL).play()
    (waiting,) = [each for each in cup.pairings() if each.result == "*"]
    assert (cup.round, "Team A" in (waiting.crosses, waiting.rings)) == (1, True)
    cup.report(waiting.crosses, waiting.rings, "1-0")
    assert len(list(cup.play())) == 3


def test_a_return_game_has_the_same_opening():
    games = list(s5.tournament([1, 2], "round-robin", cycles=4, seed=1).play())
    openings = [game.moves[:2] for game in games]
    assert openings[0] == openings[1] != openings[2] == openings[3]
    assert [game.player("cross") for game in games] == ["Level 1", "Level 2"] * 2


def test_the_command_runs_a_folder_reports_on_each_and_goes_on_after_a_move(tmp_path, capsys):
    folder = tmp_path / "week"
    write_bot(folder / "good", CAREFUL)
    write_bot(folder / "typo", "def bot(:\n")
    write_bot(folder / "zipped" / "inner", "import nowhere\n")
    (folder / "empty").mkdir()
    (folder / "spins.py").write_text("def bot(position):\n    while True: pass\n")
    assert main(["tournament", str(folder), "--seconds", "0.3", "--cycles", "1", "--seed", "1"]) == 0
    out, err = capsys.readouterr()
    assert "empty is left out: it has no bot.py" in err
    for cause in ("SyntaxError", "No module named 'nowhere' (bot.py, line 1)", "0.3 s (spins.py, line 2)"):
        assert cause in out
    before = points(s5.tournament(file=folder / "tournament.json"))
    assert (before["good"], before["typo"], before["zipped"]) == (3, 0, 0)

    folder = folder.rename(tmp_path / "moved")
    shutil.rmtree(folder / "typo")
    assert main(["tournament", str(folder), "--level", "2", "-o", str(tmp_path / "cup.html")]) == 0
    assert "typo is no longer in the folder" in capsys.readouterr().err
    after = points(s5.tournament(file=folder / "tournament.json"))
    assert (after["Level 2"] + after["good"], after["spins"]) == (6, before["spins"])
    assert "Level 2" in (tmp_path / "cup.html").read_text("utf-8")
    assert not running_in(tmp_path)
    assert main(["tournament", str(folder / "empty")]) == 1
    assert "too few bots" in capsys.readouterr().err


def test_starting_afresh_keeps_every_earlier_tournament(tmp_path, capsys, monkeypatch):
    command = ["tournament", str(tmp_path), "--level", "1", "--level", "1.5", "--afresh"]
    for seed in "123":
        assert main([*command, "--seed", seed]) == 0
    assert main([*command, "--level", "9"]) == 1
    seeds = [json.loads(file.read_bytes())["seed"] for file in sorted(tmp_path.glob("*.json"))]
    assert seeds == [1, 2, 3]
    assert main([*command[:-1], "--seed", "4"]) == 1
    assert "For a new one, add --afresh" in capsys.readouterr().err
    monkeypatch.setattr(Tournament, "play", lambda *_, **__: None)
    assert main([*command, "-o", str(tmp_path / "cup.html")]) == 130
    assert ("Interrupted" in capsys.readouterr().err, (tmp_path / "cup.html").exists()) == (True, False)


def test_the_command_tells_of_a_changed_bot_and_of_one_that_is_too_late(tmp_path, capsys):
    write_bot(tmp_path / "early")
    command = ["tournament", str(tmp_path), "--level", "1", "--rounds", "1"]
    assert main(command) == 0
    write_bot(tmp_path / "early", CAREFUL)
    os.utime(tmp_path / "early" / "bot.py", (0, 0))
    write_bot(tmp_path / "late")
    assert main(command) == 0
    err = capsys.readouterr().err
    assert ("early has changed" in err, "late has come after the last round" in err) == (True, True)


def test_a_changed_bot_is_told_by_its_code_and_not_by_its_files_times(tmp_path, recwarn):
    source = write_bot(tmp_path / "team", "from helper import bot", helper=FIRST, unused="")
    cup = s5.tournament([s5.Bot(source), 1], "round-robin", rules=SMALL, file=tmp_path / "cup.json").play()
    os.utime(tmp_path / "cup.json", (0, 0))
    (tmp_path / "team" / "unused.py").write_text("x = 1")
    cup.play()
    assert not recwarn
    (tmp_path / "team" / "helper.py").write_text(CAREFUL)
    with pytest.warns(UserWarning, match="team has changed, but its games stay"):
        s5.tournament([s5.Bot(source), 1], file=tmp_path / "cup.json").play()


def test_the_command_plays_a_platforms_download_and_keeps_its_names(tmp_path, capsys):
    write_bot(tmp_path / "Team A_11_assignsubmission_file")
    (packed := tmp_path / "Team B_12_assignsubmission_file").mkdir()

    def hand_in(code):
        with zipfile.ZipFile(packed / "work.zip", "w") as archive:
            archive.writestr("work/bot.py", "from helper import bot")
            archive.writestr("work/helper.py", code)

    hand_in(FIRST)
    command = ["tournament", str(tmp_path), "--cycles", "1", "--seconds", "30"]
    assert (main(command), capsys.readouterr().err) == (0, "")
    write_bot(tmp_path / "Team A_13_assignsubmission_file")
    hand_in(CAREFUL)
    assert main(command) == 0
    assert [line[:27] for line in capsys.readouterr().err.splitlines()[1:]] == ["warning: Team B has changed"]
    table = s5.tournament(file=tmp_path / "tournament.json").standings().set_index("player")
    assert table["games"].to_dict() == {"Team A": 2, "Team B": 2, "Team A (13)": 2}
    assert table["forfeits"].sum() == 0


def test_a_bot_whose_file_is_gone_is_named_in_either_language(tmp_path):
    s5.tournament([s5.Bot(write_bot(tmp_path / "team")), 1], file=tmp_path / "cup.json")
    shutil.rmtree(tmp_path / "team")
    with pytest.raises(UserError, match=r"team is gone.*bot\.py") as refusal:
        s5.tournament(file=tmp_path / "cup.json").play()
    assert "Der Bot von team fehlt" in refusal.value.explain("de")


def test_a_bot_that_changed_since_a_file_of_format_1_is_named_after_a_late_entry_too(tmp_path, recwarn):
    bots = [s5.Bot(write_bot(tmp_path / name)) for name in ("same", "mended")]
    s5.tournament(bots, "round-robin", rules=SMALL, file=(file := tmp_path / "cup.json")).play()
    stored = json.loads(file.read_text()) | {"format": 1}
    del stored["id"]
    for player in stored["players"]:
        del player["digest"]
    file.write_text(json.dumps(stored))
    os.utime(tmp_path / "same" / "bot.py", (0, 0))
    os.utime(file, (1000, 1000))
    s5.tournament(file=file).add("Late")  # which makes the file newer than both bots
    s5.tournament(file=file).play()
    assert [str(each.message)[:18] for each in recwarn] == ["mended has changed"]
