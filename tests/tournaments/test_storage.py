import json
import shutil
import threading
from pathlib import Path

import pytest

import stack5_widget as s5
from stack5_widget.storage import files
from stack5_widget.storage.copies import KeptCopyWarning
from stack5_widget.text.errors import UserError
from stack5_widget.tournaments import changes
from stack5_widget.tournaments import file as tournament_file
from tests.tournaments.cups import boards, cup_of, finish, finish_round, points

SAMPLE = Path(__file__).with_name("format-1.json")


@pytest.fixture
def file(tmp_path):
    return Path(shutil.copy(SAMPLE, tmp_path / "cup.json"))


def test_format_1_opens_whole_and_loses_nothing_as_format_2(file, tmp_path):
    cup = s5.tournament(file=file)
    assert (cup.round, len(list(cup)), sum(points(cup).values())) == (2, 4, 4)
    assert max(len(game) for game in cup) > 5
    assert "ZeroDivisionError" in str(cup)
    cup.save(tmp_path / "copy.json")
    assert file.read_bytes() == SAMPLE.read_bytes()
    assert (tmp_path / "copy.json").read_bytes() == file.read_bytes().replace(b'"format": 1', b'"format": 2')


def test_format_2_opens_whole_and_is_written_alike(tmp_path):
    sample = SAMPLE.with_name("format-2.json")
    cup = s5.tournament(["Team A", "Team B", "Team C", 1], file=shutil.copy(sample, tmp_path / "cup.json"))
    assert points(cup) == {"Team A": 1, "Team B": 0, "Team C": 0, "team-d": 0, "Level 1": 1}
    cup.save(tmp_path / "copy.json")
    assert (tmp_path / "copy.json").read_bytes() == sample.read_bytes()
    assert all(
        f'"{name}"' in sample.read_text() for name in ("id", "late", "digest", "earlier", "friendlies")
    )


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
        ('"format": 1', '"format": 3', "from a later release"),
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
    with pytest.raises(UserError, match=f"cup.json as a tournament: .*{cause}") as refusal:
        cup_of(4, file=file)
    assert "bleibt, wie sie ist" in refusal.value.explain("de")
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


def test_a_file_past_the_limit_is_neither_read_nor_written(tmp_path, monkeypatch):
    with (tmp_path / "huge.json").open("wb") as huge:
        huge.truncate(4 * 10**9)
    with pytest.raises(ValueError, match="at most 100 MB"):
        s5.tournament(file=tmp_path / "huge.json")
    cup = cup_of(4, file=(file := tmp_path / "cup.json"))
    monkeypatch.setattr(tournament_file, "_LARGEST", file.stat().st_size + 5)
    with pytest.raises(ValueError, match="at most"):
        finish_round(cup)
    assert not list(s5.tournament(file=file))


@pytest.mark.parametrize("results", [0, 1])
def test_other_players_than_the_files_are_refused_by_name(tmp_path, results):
    cup = s5.tournament(list("ABCDEF"), file=(file := tmp_path / "cup.json"))
    for crosses, rings in boards(cup)[:results]:
        cup.report(crosses, rings, "1-0")
    before = file.read_bytes()
    with pytest.raises(ValueError, match=r"that also has 'E', 'F'\."):
        s5.tournament(list("ABCD"), file=file)
    with pytest.raises(ValueError, match=r"without 'G'\."):
        s5.tournament(list("ABCDEFG"), file=file)
    assert file.read_bytes() == before


def test_the_first_list_still_opens_after_players_have_come_and_gone(tmp_path):
    cup = s5.tournament(list("ABCD"), file=(file := tmp_path / "cup.json"))
    cup.add("E")
    cup.withdraw("A")
    for names in ("ABCD", "BCD", "edcba"):
        assert boards(s5.tournament(list(names), file=file)) == boards(cup)


def test_other_names_start_anew_until_something_is_entered(tmp_path):
    example = s5.tournament(list("ABCDE"), rounds=3, file=(file := tmp_path / "cup.json"))
    before, first_boards = file.read_bytes(), boards(example)
    with pytest.warns(KeptCopyWarning):
        mended = s5.tournament(list("ABCDX"), rounds=3, file=file)
    assert str(boards(mended)) == str(first_boards).replace("E", "X")
    assert (tmp_path / "cup.json.bak").read_bytes() == before
    with pytest.warns(KeptCopyWarning):
        own = s5.tournament(list("WXYZ"), rounds=3, file=file)
    finish_round(own)
    assert set(points(s5.tournament(file=file))) == set("WXYZ")
    with pytest.raises(ValueError, match="without 'V' and that also has 'Z'"):
        s5.tournament(list("VWXY"), file=file)


def test_a_round_is_paired_outside_the_files_lock_and_holds_up_no_reader(tmp_path, monkeypatch):
    cup = cup_of(4, file=(file := tmp_path / "cup.json"))
    first, second = boards(cup)
    cup.report(*first, "1-0")
    pair_round, seen = changes.pair_round, []

    def meanwhile():
        seen.append(cup.round)
        s5.tournament(file=file).report(*first, "0-1")

    def slow(*arguments):
        monkeypatch.setattr(changes, "pair_round", pair_round)
        other = threading.Thread(target=meanwhile)
        other.start()
        other.join(30)
        return pair_round(*arguments)

    monkeypatch.setattr(changes, "pair_round", slow)
    cup.report(*second, "1-0")
    assert (seen, [each.result for each in cup.pairings(1)]) == ([1], ["0-1", "1-0"])
    assert boards(cup, 2) == boards(s5.tournament(file=file), 2)


def test_a_result_is_kept_if_pairing_the_next_round_is_interrupted(tmp_path, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    cup = cup_of(4, file=(file := tmp_path / "cup.json"))
    with monkeypatch.context() as patch:
        patch.setattr(changes, "pair_round", interrupted)
        with pytest.raises(KeyboardInterrupt):
            finish_round(cup)
    finish_round(undisturbed := cup_of(4))
    assert boards(cup) == boards(s5.tournament(file=file)) == boards(undisturbed)
