"""Files as people save and type them. `expected.json` has each one's right reading."""

import json
from pathlib import Path

import pytest

import stack5_widget as s5

CASES = Path(__file__).parents[1] / "records" / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))


def having(key):
    return [name for name, wanted in EXPECTED.items() if key in wanted]


@pytest.mark.parametrize("name", having("games"))
def test_what_can_be_read_is_read_rightly(name):
    games = s5.read_games(CASES / name, on_warning=lambda _: None)
    for game, wanted in zip(games, EXPECTED[name]["games"], strict=True):
        assert (" ".join(map(str, game.moves)), game.result) == (wanted["moves"], wanted["result"])
        assert wanted.get("tags", {}).items() <= game.tags.items()
        assert all(text in " ".join(str(game).split()) for text in wanted.get("keeps", []))


@pytest.mark.parametrize("name", having("error"))
def test_what_is_wrong_is_named(name):
    wanted = EXPECTED[name]["error"]
    with pytest.raises(s5.RecordError, match=wanted["mentions"]) as caught:
        list(s5.read_games(CASES / name))
    assert [caught.value.game, caught.value.line] == wanted["place"]


@pytest.mark.parametrize("name", having("noisy"))
def test_what_is_uncertain_is_never_silent(name):
    said = []
    list(s5.read_games(CASES / name, on_error="skip", on_warning=said.append))
    assert len(said) == 1
