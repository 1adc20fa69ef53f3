import os
import subprocess
import sys
from pathlib import Path

import pytest

import stack5_widget as s5
from stack5_widget.cli import main

SAMPLE = Path(__file__).parents[1] / "records" / "format-1.s5"
BAD = '[Event "A"]\ne5-f5 *\n\n[Event "B"]\ne5-f5 f5-e5 *\n\n[Event "C"]\nцу *\n'


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("good.s5").write_bytes(SAMPLE.read_bytes())
    Path("bad.s5").write_text(BAD, encoding="utf-8")
    Path("empty.s5").touch()
    return lambda command: (main(command.split()), *capsys.readouterr())


def test_version_and_usage(run):
    assert run("--version") == (0, f"stack5 {s5.__version__}\n", "")
    assert run("")[0] == run("match 1 2 --games 0")[0] == 2


def test_check_sums_up(run):
    summary = "good.s5: 4 games, 8 plies; 1 won by crosses, 1 won by rings, 1 drawn, 1 unfinished\n"
    assert run("check good.s5") == run("check g*.s5") == (0, summary, "")


def test_check_reports_every_error_in_every_file(run):
    Path("photo.png").write_bytes(b"\x89PNG")
    code, out, err = run("check none.s5 bad.s5 empty.s5 photo.png good.s5")
    assert code == 1
    assert out.startswith("bad.s5: 1 game, 1 ply; 1 unfinished; 2 errors\ngood.s5: 4 games")
    assert "error: bad.s5, game 2, line 5, column 7: move 1 (f5-e5) would sit squarely" in err
    assert [line[:6] for line in err.splitlines()] == ["error:"] * 5


def test_a_warning_is_no_failure(run):
    Path("old.s5").write_bytes('[Event "Köln"]'.encode("cp1252"))
    code, out, err = run("check old.s5")
    assert (code, out.endswith("1 warning\n"), "Windows-1252" in err) == (0, True, True)
    assert run("check old.s5 --encoding cp1252")[2] == ""


def test_convert_there_and_back(run):
    assert run("convert good.s5 a.csv") == (0, "Wrote 4 games to a.csv\n", "")
    assert (
        run("convert a.csv b.tsv")[0] == run("convert b.tsv c.s5")[0] == run("convert c.s5 c.s5 -f")[0] == 0
    )
    assert list(s5.read_games("c.s5")) == list(s5.read_games(SAMPLE))


def test_workbooks_archives_and_folders(run):
    Path("club").mkdir()
    Path("club/photo.png").write_bytes(b"\x89PNG")
    assert run("check club")[0] == 1
    assert run("convert good.s5 club/a.xlsx")[0] == run("convert club/a.xlsx club/b.s5.gz")[0] == 0
    code, out, err = run("check club")
    assert (code, out.startswith("club: 8 games"), "photo.png" in err) == (0, True, True)
    assert run("convert club all.csv")[1] == "Wrote 8 games to all.csv\n"
    assert list(s5.read_games("all.csv")) == list(s5.read_games(SAMPLE)) * 2
    assert "among the files that are read" in run("convert club club/a.xlsx -f")[2]


def test_convert_skips_only_when_asked(run):
    code, out, err = run("convert bad.s5 a.csv --skip")
    assert (code, out, err.count("Skipped")) == (0, "Wrote 1 game to a.csv\n", 2)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("convert good.s5 bad.s5", "--force"),
        ("convert bad.s5 good.s5 --force", "game 2"),
        ("convert empty.s5 good.s5 --force", "no games"),
        ("convert bad.s5 bad.s5 --force --skip", "lost"),
        ("convert good.s5 a.ods", ".csv"),
        ("convert good.s5 none/a.csv", "does not exist"),
        ("check good.s5 --encoding none", "not an encoding"),
        ("review good.s5", "--game, from 1 to 4"),
        ("review good.s5 --game 5", "4 games"),
        ("review good.s5 --game 1 -o good.s5 -f", "another file"),
        ("review good.s5 --game 1 -o a.pdf", ".pdf"),
        ("match 1 2 -o good.s5", "--force"),
        ("match 1 9", "from 1 to 8"),
        ("match 1 strong", "module:function"),
        ("match 1 no_such_module:bot", "ModuleNotFoundError"),
        ("match 1 math:pi", "not a function"),
    ],
)
def test_a_refusal_is_one_line_and_changes_no_file(run, command, words):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    code, out, err = run(command)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert words in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_an_ascii_console(run):
    done = subprocess.run(
        [sys.executable, "-m", "stack5_widget", "check", "bad.s5"],
        env={**os.environ, "PYTHONIOENCODING": "ascii", "PYTHONPATH": str(Path(s5.__file__).parents[1])},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "'\\u0446\\u0443' is not a move" in done.stderr


def test_lab_hands_on_its_arguments(run, monkeypatch):
    calls = []

    def launch(folder, extra):
        calls.append((folder, extra))
        if folder is None:
            raise RuntimeError("JupyterLab is not installed.")
        return 7

    monkeypatch.setattr("stack5_widget.cli.notebooks.launch", launch)
    assert run("lab class -- --port 9000")[0] == 7
    assert run("lab -- --no-browser") == (1, "", "error: JupyterLab is not installed.\n")
    assert calls == [(Path("class"), ["--port", "9000"]), (None, ["--no-browser"])]


def test_match_against_a_bot_in_the_current_folder(run):
    Path("first_move_bot.py").write_text("def first(position):\n    return position.legal_moves()[0]\n")
    code, out, _ = run("match 1 first_move_bot:first --games 2 --seed 1 -o a.s5")
    assert (code, out.startswith("Level 1 against first:")) == (0, True)
    assert [game.tags["Crosses"] for game in s5.read_games("a.s5")] == ["Level 1", "first"]
    assert run("match 1 first_move_bot.py:first --games 2 --seed 1 -o b.s5")[0] == 0
    assert Path("a.s5").read_bytes() == Path("b.s5").read_bytes()


def test_review(run):
    code, out, _ = run("review good.s5 --game 1 --nodes 500 --lang de -o a.html")
    assert (code, "Team A" in out, "Genauigkeit" in out) == (0, True, True)
    assert "Team A" in Path("a.html").read_text(encoding="utf-8")
    assert run("review good.s5 --game 1 --nodes 500 -o a.s5")[0] == 0
    assert all(node.evaluation for node in next(s5.read_games("a.s5")).mainline())
