import io
import json
import random
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image

import stack5_widget as s5
from stack5_widget.storage.copies import KeptCopyWarning
from stack5_widget.teaching import Lesson
from stack5_widget.text.packing import packed

SITE = "https://example.org/stack5/"
SAMPLE = Path(__file__).parents[1] / "teaching" / "samples" / "assignment-format-1.json"
SMALL = s5.Position(s5.Rules(5, 5)).play("b2-b3", "c2-c3")


def from_link(link):
    return s5.Assignment._from_link(link.partition("data=")[2])


def facts(task):
    trial = task.start("de")
    hints = [trial.hint() for _ in range(trial.hints_left)]
    return task.id, task.topic, task.rule, task.question("de"), hints, task.diagram(), task.answer_key("de")


def wordy(count):
    chance = random.Random(1)
    return [s5.Exercise(SMALL, chance.randbytes(100).hex(), "a1", id=f"t{n}") for n in range(count)]


def test_format_1_opens_whole_and_is_written_the_same(tmp_path):
    week = s5.Assignment.load(SAMPLE)
    assert [type(item).__name__ for item in week] == ["Lesson", "Lesson", "Puzzle", "Puzzle"]
    assert [task.kind for task in week.tasks[3:6]] == ["lay", "pick", "judge"]
    assert week.tasks[3].start("de").answer("a1-a2").text == "Too low."
    week.save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == SAMPLE.read_bytes()


def test_every_kind_of_task_travels_by_file_and_by_link(tmp_path):
    twins = [s5.Exercise(SMALL, prompt, "a1-a2") for prompt in ("Corner.", "Edge.")]
    checked = s5.Exercise(
        SMALL, "Rings.", check=lambda p, cell: p.symbol_at(cell) is s5.Side.RING, kind="pick"
    )
    changed = Lesson("flat", "Not the shipped one", [checked, *twins])
    week = s5.Assignment(
        "Größe <b> 2", [changed, *s5.Assignment.load(SAMPLE), s5.load_puzzles(defence=True)[0]]
    )
    week.save(tmp_path / "week.json")
    for arrived in (s5.Assignment.load(tmp_path / "week.json"), from_link(week.link(SITE))):
        assert (arrived, arrived.title) == (week, "Größe <b> 2")
        assert list(map(facts, arrived.tasks)) == list(map(facts, week.tasks))
        assert next(iter(arrived)).title() == "Not the shipped one"
    assert len({task.id for task in week.tasks}) == len(week.tasks) == 12


def test_a_task_that_is_set_twice_counts_once():
    lesson = s5.lessons()[2]
    assert s5.Assignment("A", [lesson.exercises[1], lesson, lesson]).tasks == tuple(
        lesson.exercises[n] for n in (1, 0, 2)
    )
    with pytest.raises(ValueError, match="Two different tasks have the id 'x'"):
        s5.Assignment("A", [s5.Exercise(SMALL, prompt, "a1", id="x") for prompt in "AB"])


def test_the_qr_code_scans_as_the_link(tmp_path):
    link = s5.Assignment("The course", s5.lessons()).link(f"{SITE}#menu", lang="de")
    assert link.startswith(f"{SITE}#assignment?lang=de&data=")
    link.save(tmp_path / "qr.png")
    assert zxingcpp.read_barcode(Image.open(tmp_path / "qr.png").convert("L")).text == link
    assert "data:image/png" in link._repr_html_()


def test_too_much_for_a_qr_code_or_a_link_says_so(tmp_path):
    link = s5.Assignment("Long", wordy(20)).link(SITE)
    assert "too long for a QR code" in link._repr_html_()
    for printing in (
        lambda: link.save(tmp_path / "qr.png"),
        lambda: s5.worksheet(wordy(1), tmp_path / "a.pdf", link=link),
    ):
        with pytest.raises(ValueError, match="too long for a QR code"):
            printing()
    with pytest.raises(ValueError, match=r"too much for a link.*the file.*save"):
        s5.Assignment("Longer", wordy(80)).link(SITE)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("site", [None, "example.org", "javascript:alert(1)"])
def test_a_link_needs_a_web_address(site, monkeypatch):
    monkeypatch.delenv("STACK5_SITE", raising=False)
    with pytest.raises(ValueError, match="needs the address"):
        s5.Assignment("A", s5.lessons()[0]).link(site)


def test_any_cut_or_changed_link_is_refused_or_means_the_same():
    week = s5.Assignment.load(SAMPLE)
    link, chance = week.link(SITE), random.Random(2)
    for at in chance.sample(range(link.index("data=") + 5, len(link) - 1), 60):
        for broken in (link[:at], link[:at] + "AB"[link[at] == "A"] + link[at + 1 :]):
            with pytest.raises(ValueError, match="Was all of it copied"):
                from_link(broken)
    with pytest.raises(ValueError, match="Was all of it copied"):
        s5.Assignment._from_link(packed([1, "Bomb", ["flat.climb"] * 10**6], b"-_"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3}, "later release"),
        ({"kind": "stack5-progress"}, "no Stack5 assignment"),
        ({"tasks": []}, "at least one"),
        ({"tasks": ["flat.climb", "nothing"]}, "Task 2: There is no task 'nothing'"),
        ({"tasks": [{"answers": "a1-c1"}]}, "cannot be solved"),
        ({"tasks": [{"answers": "a1", "check": "print"}]}, "has no 'check'"),
        ({"tasks": [{"answers": "a1", "rules": 7}]}, "Task 1"),
        ({"tasks": [{"line": "a1-a2", "solutions": "a1-a2"}]}, "must end in a win"),
    ],
)
def test_a_bad_file_names_its_cause(change, cause):
    with pytest.raises(ValueError, match=f"could not be opened as an assignment.*{cause}"):
        s5.Assignment.load(io.StringIO(json.dumps(json.loads(SAMPLE.read_text()) | change)))


def test_format_2_opens_with_its_id_as_a_file_and_as_a_link(tmp_path):
    sample = SAMPLE.with_name("assignment-format-2.json")
    week = s5.Assignment.load(sample)
    assert (week.id, len(week.tasks)) == ("5e7a10c3b9d2", 4)
    assert from_link(sample.with_name("assignment-link-format-2.txt").read_text().strip()) == week
    week.save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == sample.read_bytes()


def test_format_2_opens_with_the_stamp_that_its_cell_gives():
    week = s5.Assignment.load(SAMPLE.with_name("assignment-format-2-stamped.json"))
    assert (week, week.id) == (s5.Assignment("Week 2", s5.lessons()[2]), "74f01213f39c")


def test_format_1_has_the_id_that_its_cell_gives_today():
    old = from_link(SAMPLE.with_name("assignment-link-format-1.txt").read_text().strip())
    assert (old, old._edition) == (s5.Assignment.load(SAMPLE), "42ea49d9eb41")
    assert old.id == s5.Assignment("Week 2", s5.lessons()[0]).id == "74f01213f39c"


def test_no_link_ends_in_what_a_chat_cuts_off():
    task = s5.lessons()[0].exercises[0]
    assert {s5.Assignment(f"Week {n}", task).link(SITE)[-1].isalnum() for n in range(1000)} == {True}


@pytest.mark.filterwarnings("error")
def test_saving_keeps_another_assignment_but_not_one_that_is_corrected(tmp_path):
    path = tmp_path / "week.json"
    for answers in ("a1-a2", "a1-a2 a1-b1"):
        s5.Assignment("Week 1", s5.Exercise(SMALL, "Corner.", answers)).save(path)
    before = path.read_bytes()
    with pytest.warns(KeptCopyWarning):
        s5.Assignment("Week 2", s5.lessons()[0]).save(path)
    assert [copy.read_bytes() for copy in tmp_path.glob("*.bak*")] == [before]


def test_an_assignment_past_the_limits_is_refused(tmp_path):
    with (path := tmp_path / "huge.json").open("wb") as file:
        file.write(b" " * 11_000_000)
        file.truncate(4 * 10**9)
    with pytest.raises(ValueError, match="10 MB"):
        s5.Assignment.load(path)
    many = json.loads(SAMPLE.read_text()) | {"tasks": [{"lesson": "x", "tasks": [{"answers": "a1"}] * 5001}]}
    with pytest.raises(ValueError, match="at most 5,000 tasks"):
        s5.Assignment.load(io.StringIO(json.dumps(many)))
