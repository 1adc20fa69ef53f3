import pytest

import stack5_widget as s5
from stack5_widget.storage.copies import KeptCopyWarning
from tests.tournaments.cups import boards, cup_of, finish_round

pytestmark = pytest.mark.filterwarnings("error")
NAMES = ["out.html", "out.json", "out.csv", "out.s5"]


def kept(file):
    return file.with_name(f"{file.name}.bak").read_bytes()


@pytest.mark.parametrize("name", NAMES)
def test_somebody_elses_file_is_kept(tmp_path, name):
    (file := tmp_path / name).write_bytes(b"My notes")
    finish_round(cup := cup_of(4))
    with pytest.warns(KeptCopyWarning):
        cup.save(file)
    assert kept(file) == b"My notes"


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("name", NAMES)
def test_another_tournaments_results_are_kept(tmp_path, name, seed):
    finish_round(cup := cup_of(4))
    cup.save(file := tmp_path / name)
    before = file.read_bytes()
    with pytest.warns(KeptCopyWarning):
        cup_of(4, seed=seed).save(file)
    assert kept(file) == before


@pytest.mark.parametrize("name", NAMES)
def test_saving_after_each_round_piles_up_no_copies(tmp_path, name):
    cup = cup_of(5)
    for _ in range(3):
        cup.save(tmp_path / name)
        finish_round(cup, lambda: "0-1")
    assert [file.name for file in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(("name", "old", "new"), [("r.csv", ",*,*", ",1-0,*"), ("r.html", "</h1>", "!</h1>")])
def test_what_was_typed_into_an_export_is_kept(tmp_path, name, old, new):
    cup = cup_of(4)
    cup.save(file := tmp_path / name)
    file.write_bytes(edited := file.read_bytes().replace(old.encode(), new.encode(), 1))
    with pytest.warns(KeptCopyWarning):
        cup.save(file)
    assert kept(file) == edited


def test_a_copy_that_was_played_on_is_kept(tmp_path):
    cup = cup_of(4)
    cup.save(file := tmp_path / "copy.json")
    s5.tournament(file=file).report(*boards(cup)[0], "1-0")
    with pytest.warns(KeptCopyWarning):
        cup.save(file)
    assert len(list(s5.tournament(file=tmp_path / "copy.json.bak"))) == 1


def test_a_match_keeps_the_games_that_were_in_its_file(tmp_path):
    s5.match(1, 1, 2, seed=1, progress=False).save(file := tmp_path / "match.s5")
    before = file.read_bytes()
    with pytest.warns(KeptCopyWarning):
        s5.match(1, 1, 2, seed=2, progress=False).save(file)
    assert kept(file) == before
