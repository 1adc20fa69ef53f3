"""A collection lets go of games that are only looked at, and keeps those that are edited."""

import copy
import gc
import operator
import pickle
import weakref
from contextlib import nullcontext

import pytest

import stack5_widget as s5
from stack5_widget.collection import game_cache
from stack5_widget.picture import Arrow, Mark

RECORD = '[Event "A"]\n[Round "1"]\n\n1. e5-f5 {[%cal Ga1c3,Rb1b3] [%csl Be4]} e4-d4 (1... a1-a2) *\n\n'
ARROW, MARK = Arrow.parse("red c1-c3"), Mark.parse("red c1")


def first(game):
    return game.root.children[0]


# Each is the part that a program holds, and what it does with that part later.
EDITS = {
    "push": (lambda game: game, lambda game: game.push("a1-a2")),
    "pop": (lambda game: game, lambda game: game.pop()),
    "result": (lambda game: game, lambda game: setattr(game, "result", "1-0")),
    "new tags": (lambda game: game, lambda game: setattr(game, "tags", {"Event": "B"})),
    "add": (first, lambda node: node.add("b1-b2")),
    "promote": (lambda game: first(game).children[1], lambda node: node.promote()),
    "remove": (first, lambda node: node.remove()),
    **{
        f"node.{name}": (first, lambda node, name=name, value=value: setattr(node, name, value))
        for name, value in {
            "comment": "x",
            "comment_before": "x",
            "mark": "!",
            "evaluation": "0.62",
            "clock": 3,
            "arrows": [],
            "marks": ["red a1"],
            "children": [],
        }.items()
    },
    **{
        f"tags.{name}": (lambda game: game.tags, operator.methodcaller(name, *arguments))
        for name, arguments in {
            "__setitem__": ("Event", "B"),
            "__delitem__": ("Event",),
            "__ior__": ({"Site": "B"},),
            "clear": (),
            "pop": ("Event",),
            "popitem": (),
            "setdefault": ("Site", "B"),
            "update": ({"Site": "B"},),
        }.items()
    },
    **{
        f"arrows.{name}": (lambda game: first(game).arrows, operator.methodcaller(name, *arguments))
        for name, arguments in {
            "__setitem__": (0, ARROW),
            "__delitem__": (0,),
            "__iadd__": ([ARROW],),
            "__imul__": (0,),
            "append": (ARROW,),
            "clear": (),
            "extend": ([ARROW],),
            "insert": (0, ARROW),
            "pop": (),
            "remove": (Arrow.parse("red b1-b3"),),
            "reverse": (),
        }.items()
    },
    "arrows.sort": (lambda game: first(game).arrows, lambda arrows: arrows.sort(reverse=True)),
    "marks": (lambda game: first(game).marks, lambda marks: marks.clear()),
    "first arrow": (lambda game: game.end.arrows, lambda arrows: arrows.append(ARROW)),
    "first mark": (lambda game: game.end.marks, lambda marks: marks.append(MARK)),
    "children": (lambda game: first(game).children, lambda children: children.reverse()),
}


@pytest.fixture
def games(tmp_path):
    (tmp_path / "many.s5").write_text(RECORD * 60)
    return s5.open_games(tmp_path / "many.s5")


def test_a_held_part_keeps_its_game_and_any_edit_pins_it(games):
    parts = [part_of(games[number]) for number, (part_of, _) in enumerate(EDITS.values())]
    gc.collect()
    expected = {}
    for number, (name, (part_of, edit)) in enumerate(EDITS.items()):
        assert part_of(games[number]) is parts[number], name
        edit(parts[number])
        expected[name] = s5.parse_game(RECORD)
        edit(part_of(expected[name]))
        assert expected[name] != games[-1], name
    parts.clear()
    gc.collect()
    assert dict(zip(EDITS, games, strict=False)) == expected


def test_searches_see_every_later_edit_of_a_pinned_game(games):
    games[3].tags = tags = {}
    for event in ("B", "C"):
        tags["Event"] = event
        gc.collect()
        assert list(s5.find(games, tags={"Event": event}).to_frame().game) == [4]


def test_looking_at_a_game_does_not_pin_it(games, tmp_path):
    game = games[0]
    game.watcher = nullcontext
    assert [(node.position, node.arrows, node.marks, node.diagram()) for node in game.root.walk()]
    game.copy().push("a1-a2")
    game.save(tmp_path / "one.s5")
    gone = weakref.ref(game)
    del game
    gc.collect()
    assert gone() is None


@pytest.mark.thorough
def test_what_is_kept_of_games_that_nobody_holds_does_not_grow(games, monkeypatch):
    monkeypatch.setattr(game_cache, "_FIRST_SWEEP", 4)
    cache = games._selection.store._cache
    cache._sweep_at = 4
    held = games[0]
    for start in range(0, 60, 10):
        assert list(games[start : start + 10])
        gc.collect()
    assert len(cache._lent) < 25
    assert games[0] is held


def test_a_lent_game_and_its_parts_pickle_and_copy_as_plain_ones(games):
    game, plain = games[0], s5.parse_game(RECORD)
    for each in (game, game.copy(), game.end, game.tags, first(game).arrows):
        assert b"collection" not in pickle.dumps(each)
    assert (type(pickle.loads(pickle.dumps(game))), game, repr(game)) == (s5.Game, plain, repr(plain))
    assert (type(copy.copy(game.tags)), type(copy.copy(game.root.children))) == (dict, list)
