import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import Executor, Future
from pathlib import Path

import pytest

import stack5_widget as s5
from stack5_widget.analysis.reviews import review_file, reviewing

SAMPLE = Path(__file__).with_name("reviews-version-1.jsonl")
THIS_EDITION = SAMPLE.with_name("reviews-of-this-edition.jsonl")
SMALL = s5.Rules(5, 4, 12, 4)
MOVES = ["a1-a2 e4-e3 b1-b2 d4-d3 c1-c2 d2-d1", "c2-c3 b2-b3", "a1-b1 c3-c2 a2-b2", "e4-d4"]
GAMES = [s5.Game(SMALL, moves) for moves in MOVES]
QUICK = {"nodes": 300, "progress": False}


class Here(Executor):
    """Does each job at once, and is interrupted after `limit` of them."""

    def __init__(self, limit=None):
        self.jobs, self.limit = [], limit

    def submit(self, work, job, stop):
        if len(self.jobs) == self.limit:
            raise KeyboardInterrupt
        self.jobs.append(job.moves)
        future = Future()
        future.set_result(work(job, stop))
        return future


@pytest.fixture(scope="module")
def unbroken():
    return [s5.review(game, **QUICK) for game in GAMES]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "reviews.jsonl"


def in_full(reviews):
    return [(review, [ply.weighed for ply in review.plies]) for review in reviews]


def test_an_interrupted_run_goes_on_and_ends_as_an_unbroken_one(file, unbroken):
    first = s5.review_games(GAMES, Here(limit=2), file=file, **QUICK)
    assert (first.complete, first.numbers) == (False, [1, 2])
    second = s5.review_games(iter(GAMES), here := Here(), file=file, **QUICK)
    assert (second.complete, here.jobs, in_full(second)) == (True, MOVES[2:], in_full(unbroken))
    written = file.read_bytes()
    assert s5.review_games(GAMES, Here(limit=0), file=file, **QUICK) == second
    assert (file.read_bytes(), list(file.parent.iterdir())) == (written, [file])


def test_a_killed_process_leaves_what_it_had_done(file, unbroken):
    script = (
        "import os, sys, stack5_widget as s5\n"
        "from stack5_widget.analysis.reviews.review_file import ReviewFile\n"
        "add = ReviewFile.add\n"
        "ReviewFile.add = lambda *given: (add(*given), os._exit(9))\n"
        f"s5.review_games([s5.Game({SMALL!r}, moves) for moves in {MOVES}], file=sys.argv[1], **{QUICK})"
    )
    assert subprocess.run([sys.executable, "-c", script, file], timeout=300).returncode == 9
    assert list(s5.review_games(GAMES, here := Here(), file=file, **QUICK)) == unbroken
    assert len(here.jobs) == 3


def test_only_the_same_moves_rules_and_effort_share_a_review(file, unbroken, monkeypatch):
    s5.review_games(GAMES, file=file, **QUICK)
    renamed = s5.Game(SMALL, MOVES[0], {"Crosses": "Team A"})
    shorter, elsewhere = s5.Game(SMALL, GAMES[0].moves[:2]), s5.Game(s5.Rules(5, 4, 11, 4), MOVES[1])
    games = [GAMES[2], shorter, renamed, s5.Game(), elsewhere, shorter]
    reviews = s5.review_games(games, here := Here(), file=file, lang="de", **QUICK)
    assert here.jobs == ["a1-a2 e4-e3", MOVES[1]]
    assert list(reviews) == [s5.review(game, lang="de", **QUICK) for game in games]
    s5.review_games(GAMES[3], here := Here(), file=file, nodes=301)
    monkeypatch.setattr(review_file, "EDITION", review_file.EDITION + 1)
    s5.review_games(GAMES[3], here, file=file, **QUICK)
    assert here.jobs == [MOVES[3]] * 2


@pytest.mark.parametrize("lost", [1, 2, 40, -4, -1])
def test_a_cut_last_line_is_made_good(file, unbroken, lost):
    s5.review_games(GAMES[2:], Here(), file=file, **QUICK)
    whole = file.read_bytes()
    last = whole.splitlines(keepends=True)[-1]
    file.write_bytes(whole.removesuffix(last) + last[:-lost])
    assert list(s5.review_games(GAMES[:0:-1], Here(), file=file, **QUICK)) == unbroken[:0:-1]
    assert [json.loads(line)["moves"] for line in file.read_text().splitlines()[1:]] == [*MOVES[2:], MOVES[1]]


def test_a_cut_at_any_byte_of_the_last_line_is_made_good(file, unbroken, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    job, weighed = review_file.ReviewJob.of(GAMES[3], 300), [ply.weighed for ply in unbroken[3].plies]
    review_file.ReviewFile(file).add(job, weighed)
    heading, line = file.read_bytes().splitlines(keepends=True)
    for length in range(len(line) - 1):
        file.write_bytes(heading + line + line[:length])
        review_file.ReviewFile(file).add(job, weighed)
        assert file.read_bytes() == heading + line + line


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"chance":', '"chance":7'),
        ('"line":"e4-d4', '"line":"a1-a2'),
        ('"plies":[', '"plies":[[],'),
        ('"nodes":300', '"nodes":[]'),
        ("{", "["),
    ],
)
def test_a_damaged_line_is_reviewed_again(file, unbroken, old, new):
    s5.review_games(GAMES[3], file=file, **QUICK)
    heading, line = file.read_text().splitlines()
    file.write_text(f"{heading}\n{line.replace(old, new)}\n42\nmy note")
    assert list(s5.review_games(GAMES[3], here := Here(), file=file, **QUICK)) == unbroken[3:]
    assert (here.jobs, file.read_text().splitlines()[-2:]) == (MOVES[3:], ["my note", line])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (str(GAMES[0]).encode(), "not a file of reviews"),
        (b'{"name": "Team A"}\n', "not a file of reviews"),
        (b"[1]", "not a file of reviews"),
        (b"\x89PNG\xff\x00", "not a file of reviews"),
        (b'{"format":"stack5 reviews","version":2}\n', "version 2"),
    ],
)
def test_another_kind_of_file_is_left_alone(file, content, words):
    file.write_bytes(content)
    with pytest.raises(ValueError, match=words):
        s5.review_games(GAMES, file=file, **QUICK)
    assert file.read_bytes() == content


def test_a_place_that_cannot_be_written_is_named_before_any_search(tmp_path):
    here = Here()
    with pytest.raises(FileNotFoundError, match="does not exist"):
        s5.review_games(GAMES, here, file=tmp_path / "missing" / "reviews.jsonl")
    with pytest.raises(ValueError, match="not a file of reviews"):
        s5.review_games(GAMES, here, file=tmp_path)
    with pytest.raises(TypeError, match="must be a path"):
        s5.review_games(GAMES, here, file=True)
    assert here.jobs == []


def test_a_file_past_the_limit_is_refused_unread(file):
    s5.review_games(GAMES[1], file=file, **QUICK)
    os.truncate(file, 4 * 10**9)  # sparse
    with pytest.raises(ValueError, match="limit of 2 GB"):
        s5.review_games(GAMES[1], file=file, **QUICK)


def test_a_full_file_takes_no_more_and_stays_readable(file, monkeypatch):
    first = s5.review_games(GAMES[1], file=file, **QUICK)
    monkeypatch.setattr(review_file, "_MOST_BYTES", file.stat().st_size + 10)
    with pytest.raises(ValueError, match="at the limit"):
        s5.review_games(GAMES[2], Here(), file=file, **QUICK)
    assert s5.review_games(GAMES[1], Here(0), file=file, **QUICK) == first


def test_the_sample_of_version_1_still_opens(file, monkeypatch):
    monkeypatch.setattr(review_file, "EDITION", 1)
    monkeypatch.setattr(reviewing, "Judge", None)
    reviews = s5.review_games(GAMES[:2], file=shutil.copy(SAMPLE, file), **QUICK)
    assert [len(review.plies) for review in reviews] == [6, 2]
    assert reviews[0].plies[5].reason == "Missed a win in 1 move with e2-d2."


def test_stored_reviews_of_this_edition_are_what_a_search_gives(file, unbroken):
    """After raising the edition, review these two games into the sample of this edition."""
    stored = s5.review_games(GAMES[:2], Here(0), file=shutil.copy(THIS_EDITION, file), **QUICK)
    assert in_full(stored) == in_full(unbroken[:2]), "Raise EDITION in judge.py."


def test_games_of_an_earlier_edition_are_reviewed_again_and_its_lines_stay(file, unbroken):
    reviews = s5.review_games(GAMES[:2], file=shutil.copy(SAMPLE, file), **QUICK)
    assert in_full(reviews) == in_full(unbroken[:2])
    assert file.read_bytes().startswith(SAMPLE.read_bytes())


@pytest.mark.thorough
def test_dask_goes_on_from_the_file(file, tmp_path, unbroken):
    from distributed import Client, LocalCluster

    s5.review_games(GAMES[:1], file=file, **QUICK)
    loopback = {"host": "127.0.0.1", "scheduler_port": 0, "protocol": "tcp://"}
    no_dashboard = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    threads = {"processes": False, "n_workers": 2, "local_directory": tmp_path}  # test_matches has processes
    with LocalCluster(**threads, **loopback, **no_dashboard) as cluster, Client(cluster) as client:
        found = s5.insights(GAMES, executor=client, file=file, **QUICK)
    assert in_full(found.reviews) == in_full(unbroken)
    assert len(file.read_text().splitlines()) == 1 + len(GAMES)
