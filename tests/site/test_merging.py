"""Two tabs' versions of one file. These tests need no browser."""

import json

import pytest

import stack5_widget as s5
from stack5_widget.site.merging import merge_into


@pytest.fixture
def merge(tmp_path):
    def merged(name, *, base, ours, theirs):
        paths = [tmp_path / name, tmp_path / "base", tmp_path / "theirs"]
        for path, content in zip(paths, (ours, base, theirs), strict=True):
            path.write_text(content if isinstance(content, str) else json.dumps(content))
        merge_into(*map(str, paths))
        return paths[0]

    return merged


def records(*games):
    return "\n".join(str(s5.Game(moves=moves)) for moves in games)


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "expected"),
    [
        ([], ["a1-a2"], ["b1-b2"], ["a1-a2", "b1-b2"]),
        (["a1-a2"], ["a1-a2 c1-c2"], ["a1-a2", "b1-b2"], ["a1-a2 c1-c2", "b1-b2"]),
        (["a1-a2"], ["a1-a2 c1-c2"], ["a1-a2 e1-e2"], ["a1-a2 c1-c2", "a1-a2 e1-e2"]),
        (["a1-a2", "b1-b2"], ["a1-a2", "b1-b2", "c1-c2"], ["b1-b2"], ["b1-b2", "c1-c2"]),
    ],
)
def test_the_games_of_both_stay(merge, base, ours, theirs, expected):
    path = merge("games.s5", base=records(*base), ours=records(*ours), theirs=records(*theirs))
    assert sorted(" ".join(map(str, game.moves)) for game in s5.read_games(path)) == expected


def test_each_tabs_facts_stay(merge):
    base = {"name": "", "lang": "en", "aliases": {"a": "A"}}
    ours = {"name": "Team A", "lang": "en", "aliases": {"a": "A", "b": "B"}}
    theirs = {"name": "", "lang": "de", "aliases": {"c": "C"}}
    merged = json.loads(merge("learner.json", base=base, ours=ours, theirs=theirs).read_text())
    assert merged == {"name": "Team A", "lang": "de", "aliases": {"b": "B", "c": "C"}}


def test_all_tries_stay_in_their_order(merge):
    first, second, third = ({"time": f"2026-01-0{day}"} for day in (1, 2, 3))
    path = merge("progress.json", base="", ours={"log": [first, second]}, theirs={"log": [first, third]})
    assert json.loads(path.read_text()) == {"log": [first, second, third]}


@pytest.mark.parametrize(("name", "ours"), [("games.s5", records("a1-a2")), ("learner.json", "{}")])
def test_what_cannot_be_read_is_kept_beside_ours(merge, name, ours):
    path = merge(name, base="", ours=ours, theirs="[1, z99-")
    assert (path.read_text(), path.with_name(f"{name}.bak").read_text()) == (ours, "[1, z99-")
