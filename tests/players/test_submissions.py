import zipfile

import pytest

from stack5_widget.cli.tournament import _bot_files as submissions
from tests.players.bots import notebook

BOT = "def bot(position): ...\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_every_submission_plays_or_is_named(tmp_path, capsys):
    playing = {
        "A.py": BOT,
        "a/bot.py": BOT,
        "_b.py": "import helpers\n" + BOT,
        "c/main.py": BOT,
        "typo.py": "",
    }
    write(tmp_path, playing | {"c/old.py": "", "helpers.py": "", "UP.PY": BOT, "__MACOSX/x": ""})
    found = submissions(tmp_path)
    assert set(found) == {"A.py", "a", "_b", "c", "typo"}
    assert set(found.values()) == {tmp_path / name for name in playing}
    assert [line.split()[1] for line in capsys.readouterr().err.splitlines()] == ["UP.PY", "helpers.py"]


def test_a_clash_of_names_gives_both_files(tmp_path):
    write(tmp_path, {"a b.py": BOT, "a  b.py": BOT})
    with pytest.raises(ValueError, match=r"a  b\.py and .*a b\.py would have the same name"):
        submissions(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_files_from_windows_editors_are_told_apart(tmp_path, encoding):
    (tmp_path / "team").mkdir()
    files = {"team/main.py": BOT, "team/old.py": "", "solo.py": "import helpers\n" + BOT, "helpers.py": ""}
    for name, text in files.items():
        (tmp_path / name).write_text(text + "# Grüße\n", encoding)
    assert submissions(tmp_path) == {"solo": tmp_path / "solo.py", "team": tmp_path / "team" / "main.py"}


def test_notebooks_play_as_files_and_from_folders_and_zips(tmp_path, capsys):
    bot, scratch = notebook("import shared", BOT), notebook("for bot in (min, max): pass")
    playing = {"solo.ipynb": bot, "a/week 3.ipynb": bot, "b/bot.py": BOT, "cteam_1234_56789_05.ipynb": bot}
    others = {
        "a/helper.py": "",
        "a/notes.ipynb": scratch,
        "a/.ipynb_checkpoints/old.ipynb": bot,
        "b/x.ipynb": bot,
    }
    unusable = {
        "cut.ipynb": "",
        "d/1.ipynb": bot,
        "d/2.ipynb": bot,
        "marking.ipynb": scratch,
        "shared.py": "",
    }
    write(
        tmp_path, playing | others | unusable | {"cteam_1234_56790_a.pdf": "", "eteam_4321_56791_a.pdf": ""}
    )
    pack(tmp_path / "f.zip", {"work/final.ipynb": bot, "work/util.py": ""})
    found = submissions(tmp_path)
    assert found.pop("f").name == "final.ipynb"
    assert found == dict(zip(["solo", "a", "b", "cteam"], map(tmp_path.joinpath, playing), strict=True))
    assert capsys.readouterr().err.replace("warning: ", "").replace(" is left out", "").splitlines() == [
        "cut.ipynb: cut.ipynb is damaged, or is no notebook: it is empty.",
        "d: it has several bots: 1.ipynb, 2.ipynb.",
        "eteam_4321_56791_a.pdf: a bot is a .py file or a notebook, or a folder or a zip with one.",
        "marking.ipynb: marking.ipynb has no function called bot.",
        "shared.py: another file imports it, and it has no bot.",
    ]


def pack(file, files):
    file.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)


def test_a_platforms_folders_and_zips_play_under_the_pupils_names(tmp_path, capsys):
    write(tmp_path, {f"Team A_{number}_assignsubmission_file/bot.py": BOT for number in (11, 12)})
    write(tmp_path, {"cteam_1234_56789_bot.py": BOT})
    inside = {"project/main.py": BOT, "project/notes.py": "", "__MACOSX/project/._main.py": BOT}
    pack(tmp_path / "Team B_13_assignsubmission_file" / "Final.ZIP", inside)
    pack(tmp_path / "Team D.zip", {"bot.py": BOT})
    found = submissions(tmp_path)
    assert set(found) == {"Team A (11)", "Team A (12)", "Team B", "cteam", "Team D"}
    assert {file.read_text() for file in found.values()} == {BOT}
    assert (submissions(tmp_path), capsys.readouterr().err) == (found, "")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"bot.py": BOT, "../beside.py": ""}, "outside its folder"),
        ({"bot.py": BOT, "weights": bytes(60_000_000)}, "50 MB"),
        ({"essay.txt": ""}, "no bot.py"),
        (None, "cannot be unpacked"),
    ],
)
def test_a_zip_that_cannot_play_is_named_and_the_others_go_on(tmp_path, capsys, files, cause):
    write(tmp_path, {"sound.py": BOT, "team/work.zip": "cut off"})
    if files:
        pack(tmp_path / "team" / "work.zip", files)
    assert list(submissions(tmp_path)) == ["sound"]
    complaint = capsys.readouterr().err
    assert (complaint.startswith("warning: team is left out"), cause in complaint) == (True, True)
    assert [file.name for file in tmp_path.rglob("*.py")] == ["sound.py"]
