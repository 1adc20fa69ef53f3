"""Every later release must open these two files. Never change them, or what is asserted here."""

from pathlib import Path

import pytest

import stack5_widget as s5


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["format-1.s5", "format-1.csv"])
def test_format_1_still_opens(name):
    games = list(s5.read_games(Path(__file__).with_name(name)))
    assert [(game.rules, " ".join(map(str, game.moves)), game.result) for game in games] == [
        (s5.Rules(), "e5-f5 e4-d4 e5-e4 f4-f3", "0-1"),
        (s5.Rules(4, 3, 6, 3), "a1-a2 b1-b2 c1-d1", "1-0"),
        (s5.Rules(12, 12), "l12-l11", "1/2-1/2"),
        (s5.Rules(), "", "*"),
    ]
    assert games[0].tags == {
        "Event": 'The "Winter" Cup, Köln \\ Bonn',
        "Crosses": "Team A",
        "Rings": "Team B",
        "Note": "two\nlines",
        "Board": "3",
        "two words": "=1+1",
    }
    assert [
        (node.position.ply, node.comment_before, f"{node.move}{node.mark}", node.evaluation, node.comment)
        for node in games[0].root.walk()
    ] == [
        (0, "", "None", None, "Before the game"),
        (1, "", "e5-f5!", "0.62", "{braces} and [%eval 1]"),
        (2, "", "e4-d4?!", None, ""),
        (3, "now", "e5-e4!?", None, "One paragraph.\n\nAnother, with [%clk 0:01:00]."),
        (4, "", "f4-f3", None, ""),
        (2, "try this first", "e6-f6??", None, ""),
        (3, "", "a1-a2", None, ""),
        (3, "", "b1-b2!!", "#-2", ""),
        (2, "", "d5-d6?", None, ""),
    ]
    first = games[0].mainline()[0]
    assert first.arrows == [((0, 0), (2, 2), "green"), ((4, 4), (5, 4), "red")]
    assert first.marks == [((4, 3), "blue"), ((3, 3), "yellow")]


def test_an_apostrophe_that_the_first_release_did_not_add_stays():
    table = "Format,Note,Round,Board,Result,Moves\r\n1,'May 5,'1-2,9x9,*,*\r\n"
    assert s5.parse_game(table).tags == {"Note": "'May 5", "Round": "1-2"}
