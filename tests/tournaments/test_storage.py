import json
import shutil
from pathlib import Path

import pytest

import stack5_widget as s5
from stack5_widget.storage import files
from tests.tournaments.cups import boards, cup_of, finish, finish_round, points

SAMPLE = Path(__file__).with_name("format-1.json")


@pytest.fixture
def file(tmp_path):
    return Path(shutil.copy(SAMPLE, tmp_path / "cup.json"))


def test_format_1_opens_whole_and_is_written_alike(file, tmp_path):
    cup = s5.tournament(file=file)
    assert (cup.round, len(list(cup)), sum(points(cup).values())) == (2, 4, 4)
    assert max(len(game) for game in cup) > 5
    assert "ZeroDivisionError" in str(cup)
    cup.save(tmp_path / "copy.json")
    assert (tmp_path / "copy.json").read_bytes() == file.read_bytes() == SAMPLE.read_bytes()


def test_resuming_after_every_result_gives_the_same_tournament(tmp_path):
    def opened():
        return cup_of(7, rounds=4, file=tmp_path / "cup.json")

    while not opened().complete:
        due = next(each for each in opened().pairings() if each.result == "*")
        opened().report(due.crosses, due.rings, "1-0")
    assert finish(opened()) == finish(cup_of(7, rounds=4))


def test_two_on_one_file_lose_nothing(tmp_path):
    one, other = (cup_of(6, file=tmp_path / "cup.json") for _ in range(2))
    one.report(*boards(one)[0], "1-0")
    other.report(*boards(other)[1], "0-1")
    assert [each.result for each in one.pairings()] == ["1-0", "0-1", "*"]


def test_other_arguments_are_taken_or_refused(tmp_path):
    finish(cup := cup_of(6, rounds=2, file=(file := tmp_path / "cup.json")))
    assert cup_of(6, rounds=3, file=file).round == cup.round == 3
    assert cup_of(6, rounds=2, file=file).complete
    before = file.read_bytes()
    for other in ({"seed": 2}, {"system": "round-robin"}, {"rules": s5.Rules(5, 5)}, {"count": 7}):
        with pytest.raises(ValueError, match="name another file"):
            cup_of(**{"count": 6, "file": file} | other)
    with pytest.raises(ValueError, match="at least 2"):
        cup_of(6, rounds=1, file=file)
    with pytest.raises(FileNotFoundError, match="give its players"):
        s5.tournament(file=tmp_path / "typo.json")
    assert file.read_bytes() == before


def test_a_result_that_cannot_be_written_is_not_taken(tmp_path, monkeypatch):
    cup = cup_of(4, file=tmp_path / "cup.json")
    with monkeypatch.context() as patch:
        patch.setattr(files.os, "fsync", lambda _: open(tmp_path / "no" / "room"))  # noqa: SIM115
        with pytest.raises(FileNotFoundError):
            finish_round(cup)
    assert sum(points(cup).values()) == 0
    (tmp_path / "cup.json").unlink()
    finish_round(cup)
    assert s5.tournament(file=tmp_path / "cup.json").round == 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format": 1', '"format": 2', "from a later release"),
        ('"kind": "stack5 tournament",', "", "other kind of file"),
        ("\n]\n}", "", "cut off"),
        ('"seed"', '"sead"', "'seed' is missing"),
        ('{"name": "Team A"', '{"name": "Team Z"', "'Team A', who is not among"),
        ('{"name": "Team A"', '{"name": 7', r"wrong value in players\[\d\].name"),
        ('"-/+"', '"2-0"', "is no result"),
        ('"round": 2', '"round": 1', "twice in round 1"),
        ("1. ", "1. z9-z8 ", "is damaged"),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(file, old, new, cause):
    file.write_text(text := SAMPLE.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(ValueError, match=f"cup.json as a tournament: .*{cause}"):
        cup_of(4, file=file)
    assert file.read_text("utf-8") == text


def test_any_value_of_the_wrong_kind_is_refused_or_harmless(file):
    stored = json.loads(SAMPLE.read_bytes())
    opened = 0
    for holder in (stored, stored["rules"], *stored["players"], *stored["pairings"][::2]):
        for key, right in list(holder.items()):
            for wrong in (None, -1, 10**30, "?", [[]], {}):
                holder[key] = wrong
                file.write_text(json.dumps(stored))
                try:
                    opened += bool(str(s5.tournament(file=file)))
                except ValueError as error:
                    assert "Cannot open" in str(error)  # noqa: PT017
            holder[key] = right
    assert opened > 0
