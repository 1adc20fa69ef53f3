import gc
import weakref

import numpy as np
import pytest

import stack5_widget as s5

GAMES = [
    s5.Game(moves=moves, tags={"Result": result})
    for moves, result in [
        ("e5-f5 e4-d4 a1-a2", "1-0"),
        ("e5-f5 e4-d4", "0-1"),
        ("a1-a2 e4-d4", "1/2-1/2"),
        ("a1-a2", "*"),
        ("", "1-0"),
    ]
]


def counts(by, games=GAMES):
    return list(s5.results(games, by=by).games.items())


def test_a_function_gives_the_table_that_a_name_gives():
    table = s5.results(GAMES, by=len)
    assert table.equals(s5.results(GAMES, by="length"))
    assert table.index.name == "len"
    assert s5.results(GAMES, by=lambda game: len(game) > 1).loc[True].points == 1.5


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        (lambda game: game.moves[0] if game.moves else None, [("a1-a2", 2), ("e5-f5", 2), ("?", 1)]),
        (lambda game: game.moves[:2], [("", 1), ("a1-a2", 1), ("a1-a2 e4-d4", 1), ("e5-f5 e4-d4", 2)]),
        (lambda game: game.position.turn, [("cross", 3), ("ring", 2)]),
        (lambda game: game.position.heights.max(), [(0, 1), (1, 4)]),
        (lambda game: game.position.heights[0, :1], [((0,), 2), ((1,), 3)]),
        (lambda game: [np.nan, None, "x", 10][len(game)], [(10, 1), ("x", 2), ("?", 2)]),
        (lambda game: "xX"[len(game) % 2], [("X", 2), ("x", 3)]),
        (lambda game: {m.cross.rank for m in game.moves[:1]}, [((), 1), ((0,), 2), ((4,), 2)]),
        (lambda game: None, [("?", 5)]),
    ],
)
def test_what_a_function_may_return(by, expected):
    assert counts(by) == expected


def test_tuples_give_an_index_of_several_levels():
    table = s5.results(GAMES, by=lambda game: (len(game) > 1, game.position.turn if game.moves else None))
    assert table.loc[True].games.to_dict() == {"cross": 2, "ring": 1}
    assert table.games.unstack().loc[False, "?"] == 1


def test_labels_with_no_order_stay_as_they_came():
    assert counts(lambda game: game.positions()[min(len(game), 1)]) == [
        (s5.Position().play("e5-f5"), 2),
        (s5.Position().play("a1-a2"), 2),
        (s5.Position(), 1),
    ]


def test_no_games_give_an_empty_table():
    assert list(s5.results([], by=len)) == list(s5.results(GAMES, by=len))


def test_an_error_in_the_function_names_the_game():
    with pytest.raises(IndexError) as caught:
        s5.results(GAMES, by=lambda game: game.moves[1])
    assert "game 4" in caught.value.__notes__[0]


@pytest.mark.parametrize("by", [lambda game: game.tags, lambda game: game, lambda game: [1, {}]])
def test_a_value_that_names_no_group_is_refused(by):
    with pytest.raises(TypeError, match=r"For game 1, by= gave a \w+ that cannot name a group"):
        s5.results(GAMES, by=by)


def test_by_is_a_name_or_a_function():
    with pytest.raises(TypeError, match="a function that takes a game"):
        s5.results(GAMES, by=["player", "board"])


def test_files_iterators_and_rows_are_asked_once_and_not_kept(tmp_path):
    s5.write_games(tmp_path / "games.s5", GAMES)
    opened = s5.open_games(tmp_path / "games.s5")
    asked = []

    def length(game):
        asked.append(weakref.ref(game))
        return len(game)

    for source in (tmp_path / "games.s5", iter(GAMES), opened):
        assert counts(length, source) == counts(len)
    gc.collect()
    assert [each() for each in asked] == [None] * 15
    assert counts(len, s5.games_frame(opened).query("plies > 1").iloc[::-1]) == [(2, 2), (3, 1)]
