import io
import zipfile

import pytest

import stack5_widget as s5
from stack5_widget.classroom import name_index
from stack5_widget.teaching.progress.progress import hand_in_id, progress_of_code
from tests.classroom.learners import CLIMB, STEP, WEEK_1, WOBBLE, code, gradebook, old_file, solving

ROSTER = ["Team Red", "Team Blue", "Club"]


def label(hand_in):
    progress = progress_of_code(hand_in)
    return f"{progress.name} ({progress.id[:4]})"


def solved(book):
    return book["solved"].to_dict()


@pytest.mark.parametrize("roster", [ROSTER, None])
def test_two_who_sign_with_one_first_name_have_two_rows_until_the_teacher_says_who(roster):
    one, two = code("Team", CLIMB), code("team", CLIMB, STEP)
    book = gradebook([one, two, one], roster, WEEK_1)
    assert solved(book) == dict.fromkeys(roster or (), 0) | {label(one): 1, label(two): 2}
    assert len(book.notes) == 2
    settled = gradebook([two, one], roster, WEEK_1, aliases={label(one): "Team Red", label(two): "Team Blue"})
    assert (solved(settled)["Team Red"], solved(settled)["Team Blue"], settled.notes) == (1, 2, [])


def test_an_alias_for_a_first_name_does_not_take_in_a_namesake():
    one, two = code("Team", CLIMB), code("Team", STEP)
    assert solved(gradebook(one, ROSTER, WEEK_1, aliases={"Team": "Team Red"}))["Team Red"] == 1
    assert solved(gradebook([one, two], ROSTER, WEEK_1, aliases={"Team": "Team Red"}))["Team Red"] == 0


def test_two_devices_add_up_if_the_list_has_the_name_once_or_the_teacher_says_so():
    codes = [code("Club", CLIMB), code("Club", STEP)]
    assert solved(gradebook(codes, ["Club"], WEEK_1)) == {"Club": 2}
    assert solved(gradebook(codes, None, WEEK_1, aliases={"Club": "Club"})) == {"Club": 2}


def test_a_name_that_the_list_has_twice_gives_two_rows():
    one, two = code("Club", CLIMB), code("Club", CLIMB, STEP)
    roster = ["Club", "Team Red", "Club"]
    assert list(gradebook([], roster, WEEK_1).index) == ["Club", "Team Red", "Club (2)"]
    assert solved(gradebook(one, roster, WEEK_1)) == {"Club": 0, "Team Red": 0, label(one): 1}
    book = gradebook([one, two], roster, WEEK_1)
    assert (solved(book), len(book.notes)) == ({label(one): 1, "Team Red": 0, label(two): 2}, 2)
    book = gradebook([one, two], roster, WEEK_1, aliases={label(one): "Club (2)", label(two): "Club"})
    assert (solved(book), book.notes) == ({"Club": 2, "Team Red": 0, "Club (2)": 1}, [])


@pytest.mark.parametrize("roster", [["Club"], None])
def test_a_learner_who_has_mended_their_name_keeps_one_row(roster):
    board = solving(WEEK_1, CLIMB, name="Clubb")
    progress = board.widget.progress
    earlier = progress.to_code(WEEK_1)
    progress.name = "Club"
    solving(WEEK_1, STEP, progress=progress)
    book = gradebook([progress.to_code(WEEK_1), earlier], roster, WEEK_1)
    assert (solved(book), book.notes) == ({"Club": 2}, [])


def test_learners_who_start_from_copies_of_one_file_stay_apart(tmp_path):
    solving(WEEK_1, WOBBLE).widget.save(path := tmp_path / "handed out.json")
    codes = []
    for name, task in (("Team Red", CLIMB), ("Club", STEP)):
        board = solving(WEEK_1, task, progress=s5.teaching.Progress.load(path), name=name)
        codes.append(board.widget.progress.to_code(WEEK_1))
    assert solved(gradebook(codes, None, WEEK_1)) == {"Club": 2, "Team Red": 2}


def test_one_progress_under_two_listed_names_is_put_to_the_teacher():
    progress = solving(WEEK_1, CLIMB, name="Team Red").widget.progress
    earlier = progress.to_code(WEEK_1)
    progress.name = "Team Blue"
    (note,) = gradebook([earlier, progress.to_code(WEEK_1)], ROSTER, WEEK_1).notes
    assert "under several names: Team Blue / Team Red" in note


def test_a_learner_who_takes_their_progress_to_another_device_stays_one():
    home, school = solving(WEEK_1, CLIMB, name="Club"), solving(WEEK_1, STEP, name="Club")
    apart = [board.widget.progress.to_code(WEEK_1) for board in (home, school)]
    school.upload(home.download("json"))
    assert (school.notice.split("\n")[0], len(school.widget.attempts)) == (
        "That is the progress of Club. Is that you?",
        1,
    )
    school.press("Yes, that is me")
    book = gradebook([*apart, school.widget.progress.to_code(WEEK_1)], None, WEEK_1)
    assert (solved(book), book.notes) == ({"Club": 2}, [])


def test_older_work_goes_by_name_and_is_not_guessed_among_namesakes():
    def old():
        return [old_file(solving(WEEK_1, task, name="Club")) for task in (CLIMB, STEP)]

    one, two = code("Club", WOBBLE), code("Club", WOBBLE)
    assert solved(gradebook([*old(), one], None, WEEK_1)) == {"Club": 3}
    assert solved(gradebook([*old(), one, two], None, WEEK_1)) == {"Club": 2, label(one): 1, label(two): 1}


def test_one_file_can_be_moved_alone(tmp_path):
    for name, task in (("a.json", CLIMB), ("b.json", STEP)):
        (tmp_path / name).write_bytes(old_file(solving(WEEK_1, task, name="Club")).read())
    book = gradebook(tmp_path, ROSTER, WEEK_1, aliases={"b.json": "Team Red"})
    assert solved(book) == {"Team Red": 1, "Team Blue": 0, "Club": 1}


def test_nameless_files_in_a_zip_with_a_long_name_have_a_row_each(tmp_path):
    with zipfile.ZipFile(path := tmp_path / f"{'homework' * 12}.zip", "w") as archive:
        archive.writestr("a.json", old_file(solving(WEEK_1, CLIMB)).read())
        archive.writestr("b.json", old_file(solving(WEEK_1, CLIMB, STEP)).read())
    assert solved(gradebook(path, None, WEEK_1)) == {"a": 1, "b": 2}


def test_a_hand_in_has_one_id_as_a_file_and_as_a_code():
    board = solving(WEEK_1, STEP, name="Club")
    board.do("task", chapter=0, task=2)
    board.press("Hint")
    progress = board.widget.progress
    as_file = hand_in_id(s5.teaching.Progress.load(io.BytesIO(board.download("hand-in"))))
    assert as_file == hand_in_id(progress_of_code(progress.to_code(WEEK_1)))
    board.solve(CLIMB)
    assert as_file != hand_in_id(progress_of_code(progress.to_code(WEEK_1)))


def test_a_long_list_is_searched_without_comparing_every_name(monkeypatch):
    compared = []
    near_misses = name_index.near_misses
    monkeypatch.setattr(
        name_index, "near_misses", lambda name, names: compared.extend(names) or near_misses(name, names)
    )
    index = name_index.NameIndex([*(f"Team {number}" for number in range(3000)), "Chess Club"])
    assert index.near_misses("Taem 2718")[0] == "Team 2718"
    assert index.near_misses("Chess") == ["Chess Club"]
    assert len(compared) <= 16
