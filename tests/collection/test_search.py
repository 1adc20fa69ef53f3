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
        ("1:0", [0]),
        ("Team B 1–0", [0]),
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


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("Level 1", [0, 1]),
        ("level 1.5", [1, 2]),
        ("Level 1,5", [1, 2]),
        ("Level 1 – Level 1.5", [1]),
        ("Level 1 - Level 2", [0]),
        ("level 2 vs level 1", [0]),
        ("Level 1.5–Level 2", [2]),
        ("Blue, Team", [3, 4]),
        ("Team Blue", [3, 4]),
        ("O\u2019Team", [3, 4]),
        ("o'team", [3, 4]),
        ("Team Blue – O'Team · Cup · Dec 30, 2026", [3]),
        ("30.12.", [3]),
        ("2026", [3, 4]),
        ("abcdef", []),
    ],
)
def test_names_are_found_as_people_type_them(query, numbers):
    games = [
        {"Crosses": "Level 1", "Rings": "Level 2", "GameId": "abcdefabcdef"},
        {"Crosses": "Level 1", "Rings": "Level 1.5"},
        {"Crosses": "Level 1.5", "Rings": "Level 2"},
        {"Crosses": "Team Blue", "Rings": "O'Team", "Event": "Cup", "Date": "2026.12.30"},
        {"Crosses": "O\u2019Team", "Rings": "Blue, Team", "Event": "Cup 2026"},
    ]
    assert list(WordSearch().places([outline_of(s5.Game(tags=tags)) for tags in games], query)) == numbers


def test_a_level_finds_its_games_and_not_the_game_of_that_number():
    games = s5.sample_games()
    found = WordSearch().places(list(map(outline_of, games)), "Level 7")
    assert found == [
        n for n, game in enumerate(games) if any(game.player(s).startswith("Level 7") for s in s5.Side)
    ]
    assert len(found) == 30
