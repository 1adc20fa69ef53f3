import io
import json
from pathlib import Path

import pytest

import stack5_widget as s5
from stack5_widget.storage.copies import KeptCopyWarning
from stack5_widget.teaching import Progress

SAMPLE = Path(__file__).parents[1] / "samples" / "progress-format-1.json"
TASKS = {task.id: task for lesson in s5.lessons() for task in lesson.exercises}


def worked(name, **tries):
    progress = Progress(name)
    for key, answers in tries.items():
        task = TASKS[key.replace("_", ".", 1)]
        trial = task.start()
        for answer in answers:
            if answer == "hint":
                trial.hint()
                continue
            trial = task.start() if trial.solved else trial
            progress.record(task, trial, answer, trial.answer(answer))
    return progress


def test_every_try_is_noted():
    progress = worked(
        "Team A", flat_climb=["a2-b2", "hint", "B2 C2"], board_partners=["d1 b1"], board_edge=[False]
    )
    assert [attempt[:-2] for attempt in progress.attempts] == [
        ("flat.climb", "flat", 4, "a2-b2", False, False, 0, "not_flat"),
        ("flat.climb", "flat", 4, "b2-c2", True, True, 1, ""),
        ("board.partners", "board", 3, "b1 d1", False, False, 0, ""),
        ("board.edge", "board", 3, "not allowed", True, True, 0, ""),
    ]
    assert progress.is_solved(TASKS["flat.climb"])
    assert not progress.is_solved(TASKS["board.partners"])
    assert progress.to_frame().correct.tolist() == [False, True, False, True]


@pytest.mark.parametrize("stream", [io.StringIO, io.BytesIO, None])
def test_progress_survives_saving(stream, tmp_path):
    progress = worked('Grüne "Gruppe"\n', tile_start=["a1-b2", "a1-b1"], cover_see=["a3"])
    file = stream() if stream else str(tmp_path / "a.json")
    progress.save(file)
    loaded = Progress.load(stream(file.getvalue()) if stream else file)
    assert (loaded.name, loaded.attempts) == (progress.name, progress.attempts)


def test_a_file_of_format_1_still_opens_and_its_tasks_still_exist():
    progress = Progress.load(SAMPLE)
    assert progress.name == "Gruppe Grün"
    assert [task for task in TASKS if progress.is_solved(task)] == ["tile.start", "board.edge", "flat.climb"]
    assert {attempt.exercise for attempt in progress.attempts} <= set(TASKS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_by_an_editor_opens(encoding):
    text = json.dumps(json.loads(SAMPLE.read_bytes()), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    progress = Progress.load(io.BytesIO(text.encode(encoding)))
    assert (progress.name, progress.attempts) == ("Gruppe Grün", Progress.load(SAMPLE).attempts)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: "", "it is empty"),
        (lambda text: text[:200], "line 2 is not JSON"),
        (lambda text: "[1]", "not a Stack5 progress file"),
        (lambda text: "[" * 100_000, "is damaged"),
        (lambda text: text.replace('"format": 1', '"format": 4'), "later release. Upgrade"),
        (lambda text: text.replace('"attempts"', '"tries"'), "list of 'attempts'"),
        (
            lambda text: text.replace('"correct": false', '"correct": "no"'),
            "attempt 1 has no valid 'correct'",
        ),
        (lambda text: text.replace('"time": "2', '"time": "x'), "attempt 1 has the time"),
        (lambda text: text.replace('"time": "2026', '"time": "0001'), "attempt 1 has the time"),
        (lambda text: text.replace("2026-12-25T05:23:38+00:00", "2026-W52-5"), "attempt 1 has the time"),
        (lambda text: text.replace('"rule": 1,', '"rule": 1e30,'), "attempt 1 has no valid 'rule'"),
        (lambda text: text.replace('"rule": 1,', f'"rule": {10**30},'), "attempt 1 has no valid 'rule'"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_by_name(spoil, words, tmp_path):
    (tmp_path / "bad.json").write_text(spoil(SAMPLE.read_text()))
    with pytest.raises(ValueError, match=f"bad.json.*{words}"):
        Progress.load(tmp_path / "bad.json")


def test_a_folder_shows_which_rule_is_hard(tmp_path):
    worked("", board_edge=[False, True], flat_climb=["a2-b2", "b2-b3", "b2-c2"]).save(
        tmp_path / "desk 1.json"
    )
    (one := worked("Team", board_edge=[False], flat_climb=["hint", "b2-c2"])).save(tmp_path / "b.JSON")
    (other := worked("Team", board_edge=[True], cover_see=["a3"])).save(tmp_path / "c.json")
    (tmp_path / ".ipynb_checkpoints").mkdir()
    worked("Team", board_edge=[True]).save(tmp_path / ".ipynb_checkpoints" / "c.json")
    (tmp_path / "settings.json").write_text("{}")

    assert s5.progress_frame(tmp_path).learner.unique().tolist() == [
        f"Team ({one.id[:4]})",
        f"Team ({other.id[:4]})",
        "desk 1",
    ]
    rules = s5.progress_frame(str(tmp_path), by="rule")
    assert rules.index.tolist() == [4, 3]
    assert rules.loc[4].tolist() == [2, 2, 2, 2, 1, 0]
    assert rules.loc[3].tolist() == [3, 3, 2, 1, 0, pytest.approx(2 / 3)]
    assert "cover" in s5.progress_frame(tmp_path, by="topic").index
    assert len(s5.progress_frame(sorted(tmp_path.glob("[cd]*.json")))) == 7


def test_nothing_done_gives_empty_tables_but_a_wrong_folder_is_an_error(tmp_path):
    assert Progress().to_frame().columns[:3].tolist() == ["learner", "exercise", "topic"]
    assert s5.progress_frame([], by="rule").empty
    with pytest.raises(ValueError, match="holds no progress files"):
        s5.progress_frame(tmp_path)
    with pytest.raises(ValueError, match="by is"):
        s5.progress_frame([], by="age")


def test_a_file_of_format_2_opens_and_mixes_with_format_1():
    newer = SAMPLE.with_name("progress-format-2.json")
    tasks = s5.progress_frame(newer, by="exercise")
    assert tasks[["solved", "hints", "prompt"]].to_dict("index") == {
        "cover.stop": {"solved": 0, "hints": 2, "prompt": "Stop Rings."},
        "flat.climb": {"solved": 1, "hints": 1, "prompt": "Lay a bridge."},
    }
    assert len(s5.progress_frame([SAMPLE, newer])) == 8
    assert s5.progress_frame(SAMPLE, by="exercise").prompt["board.edge"] == TASKS["board.edge"].question()


def test_a_file_of_format_3_opens_with_its_ids_and_is_written_the_same():
    sample = SAMPLE.with_name("progress-format-3.json")
    progress = Progress.load(sample)
    assert (progress.id, progress.ids) == ("3f2a91bc04de", ("3f2a91bc04de", "77c0ffee1234"))
    assert {attempt.assignment for attempt in progress.attempts} == {"practice", "5e7a10c3b9d2"}
    progress.save(again := io.BytesIO())
    assert again.getvalue() == sample.read_bytes()
    with pytest.raises(ValueError, match="no valid 'learner'"):
        Progress.load(io.BytesIO(sample.read_bytes().replace(b"77c0ffee1234", b"../x")))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("other", ["Team A", "Team B"])
def test_saving_onto_other_work_keeps_that_and_onto_ones_own_makes_no_copy(tmp_path, other):
    board = s5.learn(name="Team A")
    for move in ("a1-c3", "a1-c4"):
        board.push(move)
        board.save(path := tmp_path / "work.json")
    with pytest.warns(KeptCopyWarning):
        s5.learn(name=other).save(path)
    assert [Progress.load(copy).attempts for copy in tmp_path.glob("*.bak*")] == [board.attempts]
