import pytest

import stack5_widget as s5
from stack5_widget.collection.packed import outline_of
from stack5_widget.collection.word_search import WordSearch

CLUB = [
    {"Crosses": "Team A", "Rings": "Team B", "Result": "1-0"},
    {"Crosses": "Team B", "Rings": "Team C", "Event": "A cup", "Seating": "against level 7 as cross"},
    {"Crosses": "Team Alpha", "Rings": "Müller"},
    {"Crosses": "Łukasz", "Rings": "Team A", "Date": "2026.03.01"},
]


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("team a", [0, 3]),
        ("Team Al", [2]),
        ("Muller", [2]),
        ("MUELLER", [2]),
        ("ller", [2]),
        ("lukasz team", [3]),
        ("Team B 1-0", [0]),
        ("1-0", [0]),
        ("2", [1, 3]),
        ("2026.03", [3]),
        ("level 7", []),
        ("Team Z", []),
        ("(", []),
        (" ", [0, 1, 2, 3]),
    ],
)
def test_the_closest_reading_counts(query, numbers):
    assert list(WordSearch().places([outline_of(s5.Game(tags=tags)) for tags in CLUB], query)) == numbers


def test_a_level_finds_its_games_and_not_the_game_of_that_number():
    games = s5.sample_games()
    found = WordSearch().places(list(map(outline_of, games)), "Level 7")
    assert found == [
        n for n, game in enumerate(games) if any(game.player(s).startswith("Level 7") for s in s5.Side)
    ]
    assert len(found) == 30
