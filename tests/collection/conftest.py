import random
from functools import cache

import pytest

import stack5_widget as s5
from stack5_widget.collection import packed


def random_game(rng, rules=None, plies=99, tags=None):
    position = s5.Position(rules or s5.Rules())
    while position.ply < plies and (moves := position.legal_moves()):
        position = position.play(rng.choice(moves))
    return s5.Game(position.rules, position.moves, tags)


@pytest.fixture
def make_game():
    return random_game


@pytest.fixture
def quickly(monkeypatch):
    """Even the smallest file is read through the kernel."""
    monkeypatch.setattr(packed, "MANY_GAMES", 0)


@cache
def _club():
    rng = random.Random(1)
    games = [
        random_game(rng, tags={"Round": n, "Crosses": f"Team {'ABC'[n % 3]}", "Rings": "Team D"})
        for n in range(1, 301)
    ]
    games[4].end.comment = "A fine finish."
    games[5].root.add("a1-a2")
    return games, "\n".join(map(str, games))


@pytest.fixture
def club():
    return [game.copy() for game in _club()[0]]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "club.s5").write_text(_club()[1])
    return tmp_path / "club.s5"
