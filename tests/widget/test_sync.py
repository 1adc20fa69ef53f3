import base64
import gc
import subprocess
import sys
import threading
import weakref

import ipywidgets
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stack5_widget as s5
from tests.widget.remote import Remote, let_work_run

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=5,
)


def registered():
    instances = getattr(ipywidgets.widgets.widget, "_instances", None)
    return ipywidgets.Widget.widgets if instances is None else instances  # ipywidgets 7


def test_a_view_may_run_ahead_and_repeat_itself():
    board = Remote(s5.play(None))
    intents = [board.intent("lay", first=f"{file}1", second=f"{file}2") for file in "ace"]
    for batch in (intents[:1], intents, intents):
        board.deliver(*batch)
    assert board.widget.moves == ["a1-a2", "c2-c1", "e1-e2"]
    assert board.snapshot["acknowledged"] == {board.view: 3}


def test_a_move_meant_for_an_older_board_is_dropped():
    one, other = Remote(widget := s5.play(None)), Remote(widget)
    late = other.intent("lay", first="a1", second="a2")
    one.lay("e5-f5")
    other.deliver(late)
    assert widget.moves == ["e5-f5"]
    assert "did not count" in other.notice


@given(st.sampled_from(["lay", "go", "step", "new", "resign", "__init__", ""]), JSON, JSON)
def test_a_malformed_intent_changes_nothing(do, junk, other_junk):
    board = Remote(s5.play(None, position=s5.Position().play("e5-f5")))
    record = str(board.widget.game)
    board.widget.set_state({"_intents": junk})
    board.deliver(junk, {**board.intent(do), "action": junk})
    board.send(do, first=junk, second=other_junk)
    assert [str(game) for game in board.widget.games] == [record]
    assert board.snapshot["acknowledged"][board.view] == 2
    board.widget.close()


def test_a_browser_cannot_write_the_state():
    board = Remote(s5.play(None))
    before = board.snapshot
    board.widget.set_state({"_snapshot": {"revision": 99}, "moves": ["a1-a2"], "_esm": ""})
    assert (board.snapshot, board.widget.moves) == (before, [])


def test_racing_threads_leave_the_view_current():
    board = Remote(widget := s5.play(None))

    def churn(move):
        for _ in range(100):
            with widget.game.watcher():
                widget.game.push(move)
                widget.game.pop()
            Remote(widget).send("poll")
        widget.push(move)

    threads = [threading.Thread(target=churn, args=(f"{file}1-{file}2",)) for file in "acg"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert board.ply == len(widget.moves) == len(widget.game) == 3


def test_two_widgets_follow_one_game():
    playing = s5.play(None)
    watching = Remote(s5.view(playing.game))
    Remote(playing).lay("e5-f5")
    assert watching.ply == 1


def test_the_display_has_a_picture_and_nests_in_boxes():
    widget = s5.play(None)
    data, metadata = widget._repr_mimebundle_()
    assert base64.b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert "application/vnd.jupyter.widget-view+json" in data
    assert metadata["image/png"]["width"] > 300
    assert ipywidgets.HBox([widget]).children == (widget,)


def test_two_hundred_closed_widgets_leave_nothing():
    known_before = len(registered())
    references = []
    for _ in range(200):
        widget = s5.play(1, "ring")
        references.append(weakref.ref(widget))
        widget.close()
    del widget
    let_work_run()
    for thread in threading.enumerate():
        if thread.name.startswith("stack5"):
            thread.join(30)
            assert not thread.is_alive()
    gc.collect()
    assert [reference for reference in references if reference()] == []
    assert len(registered()) == known_before


KERNEL = "stack5_widget.engine.kernel.compiler"


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("s5.parse_game('e5-f5').position.legal_moves()", f"{KERNEL} matplotlib pandas ipywidgets"),
        ("s5.play(None).push('e5-f5'); s5.learn().push('a1-a2'); s5.view()", f"{KERNEL} pandas"),
        ("w = s5.play(2, 'ring')\nwhile not w.moves: pass", f"{KERNEL} pandas"),
    ],
)
def test_imports_are_lazy(code, unwanted):
    script = f"import sys, stack5_widget as s5\n{code}\nprint(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert set(unwanted.split()) & set(loaded.split()) == set()


def test_a_state_that_cannot_be_shown_leaves_the_view_alive():
    board = Remote(s5.view(game := s5.Game(moves=["e5-f5"])))
    game.tags["Event"] = 5
    board.do("step", by=1)
    assert "TypeError" in board.notice
    game.tags["Event"] = "5"
    board.do("poll")
    assert (board.notice, board.ply) == ("", 1)
