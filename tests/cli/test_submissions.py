import pytest

from stack5_widget.cli.tournament import submissions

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
