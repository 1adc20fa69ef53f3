import pytest

import stack5_widget as s5
from stack5_widget.collection.packed import outline_of
from stack5_widget.collection.versions import sort_arrivals

ID = '[GameId "0123456789ab"]'


def after(here, arriving):
    """The games of a device that had those `here`, once copies of the others have arrived."""
    arrivals = sort_arrivals(
        [game.copy() for game in arriving], list(map(outline_of, here)), here.__getitem__
    )
    return [arrivals.newer.get(place, game) for place, game in enumerate(here)] + arrivals.new


@pytest.mark.parametrize(
    ("one", "other", "joined"),
    [
        ("e5-f5 *", "e5-f5 a1-a2 *", "e5-f5 a1-a2 *"),
        ("e5-f5 *", "e5-f5 0-1", "e5-f5 0-1"),
        ("e5-f5! {Good} (c1-c2) *", "e5-f5 a1-a2 {Why?} 1-0", "e5-f5! {Good} (c1-c2) a1-a2 {Why?} 1-0"),
        ("e5-f5 {Good} *", "e5-f5 {Good enough} *", "e5-f5 {Good enough} *"),
        ('[Thinking "3.0 s at ply 1"] e5-f5 *', '[Event "Cup"] e5-f5 a1-a2 *', '[Event "Cup"] e5-f5 a1-a2 *'),
    ],
)
def test_two_versions_are_one_game_whichever_arrives(one, other, joined):
    one, other, joined = (s5.parse_game(f"{ID} {text}") for text in (one, other, joined))
    assert after([one], [other]) == after([other], [one]) == after([], [one, other]) == [joined]


@pytest.mark.parametrize("other", ["e5-f5 c1-c2 *", "e5-f5 a1-a2 1-0", "e5-f5 a1-a2 c1-c2 *"])
def test_parted_versions_stay_two_however_often_they_travel(other):
    first, second = [s5.parse_game(f"{ID} e5-f5 a1-a2 0-1")], [s5.parse_game(f"{ID} {other}")]
    for _ in range(3):
        second = after(second, first)
        first = after(first, second)
    for games in (first, second):
        assert len(games) == len({game.tags["GameId"] for game in games}) == 2


def test_games_without_an_id_are_the_same_only_if_equal():
    here = [s5.Game(moves="e5-f5")]
    others = [s5.parse_game(text) for text in ("e5-f5 a1-a2", "e5-f5 {Good}", f"{ID} e5-f5")]
    assert after(here, [*here, *others, *here]) == [*here, *others, *here]
